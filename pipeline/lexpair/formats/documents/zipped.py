"""The parts of a document that is a zip file, within the limits on expansion."""

import io
import posixpath
import zipfile
from urllib.parse import unquote

from lexpair.files.faults import UnreadableError
from lexpair.files.members import check_expansion
from lexpair.formats.documents.markup import Element, parse_xml
from lexpair.formats.documents.running_text import damaged, encrypted

_ENCRYPTED = 0x1  # a bit of an entry's flags
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"  # Word still wraps an encrypted document in one
_ENCRYPTED_PACKAGE = "EncryptedPackage".encode("utf-16-le")


class Package:
    def __init__(self, data: bytes) -> None:
        if data.startswith(_OLD_OFFICE_FILE):
            if _ENCRYPTED_PACKAGE in data:
                raise encrypted()
            raise UnreadableError("an old Word file under a new name. Open it, and save it as docx")
        check_expansion(data)
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {entry.filename.lower(): entry for entry in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entries

    def read(self, name: str) -> bytes:
        if name not in self:
            raise damaged(f"it has no part {name[:100]}")
        entry = self._entries[name.lower()]
        if entry.flag_bits & _ENCRYPTED:
            raise encrypted()
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged("it is packed by a method that no document uses")
        with self._zip.open(entry) as part:
            return part.read(entry.file_size)  # no more than it claims to hold

    def xml(self, name: str) -> Element:
        return parse_xml(self.read(name))


def part_name(link: str, base: str = "") -> str:
    """The part that a link in the part `base` leads to."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(base), unquote(link))).lstrip("/")
