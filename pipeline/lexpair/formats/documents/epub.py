"""EPUB: the chapters in the order of reading."""

from lexpair.files.encoding import decode
from lexpair.formats.documents.html import whole_page
from lexpair.formats.documents.markup import Element
from lexpair.formats.documents.running_text import RunningText, damaged, encrypted
from lexpair.formats.documents.zipped import Package, part_name

_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes) -> RunningText:
    package = Package(data)
    root_file = package.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root_file is None:
        raise damaged("it names no list of chapters")
    listing = part_name(root_file.get("full-path", ""))
    chapters = [part_name(link, listing) for link in _chapter_links(package.xml(listing))]
    if _encrypted_parts(package) & set(chapters):
        raise encrypted()
    pages = (whole_page(decode(package.read(chapter))) for chapter in chapters)
    return RunningText([paragraph for page in pages for paragraph in page])


def _chapter_links(listing: Element) -> list[str]:
    """The links of the book's pages in spine order, each once, without the table of contents."""
    pages = {
        item.get("id"): item.get("href", "")
        for item in listing.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = (entry.get("idref") for entry in listing.iterfind("{*}spine/{*}itemref"))
    return list(dict.fromkeys(pages[name] for name in order if name in pages))


def _encrypted_parts(package: Package) -> set[str]:
    """The names of the encrypted parts. A book without copy protection may still have encrypted fonts."""
    if _ENCRYPTION not in package:
        return set()
    return {part_name(part.get("URI", "")) for part in package.xml(_ENCRYPTION).iter("{*}CipherReference")}
