"""Bytes to text: a byte-order mark decides, else the encoding that the user named, else UTF-8."""

import codecs
import re
from collections import Counter
from contextvars import ContextVar
from dataclasses import dataclass, field

import webencodings

from lexpair.errors import LexpairError

_HANDLER = "lexpair"
_MOST_EXAMPLES = 1000
_WORD_BYTES = 30
_WORD_START, _WORD_END = re.compile(rb"[A-Za-z\x80-\xff]*\Z"), re.compile(rb"[A-Za-z\x80-\xff]*")


@dataclass
class Strays:
    """The bytes that were not valid in their file's encoding."""

    count: int = 0
    words: Counter[str] = field(default_factory=Counter)
    """Some of the words that hold them, as they were read."""

    def add(self, other: "Strays") -> None:
        self.count += other.count
        self.words.update(other.words)


_STRAYS: ContextVar[Strays] = ContextVar("strays")


def _read_as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 nearly always come from Windows. Some files mix the two from line to line."""
    assert isinstance(error, UnicodeDecodeError)
    strays, data = _STRAYS.get(), error.object
    strays.count += error.end - error.start
    if error.encoding != "utf-8":
        return "\ufffd", error.end
    if strays.count <= _MOST_EXAMPLES:
        before = _WORD_START.findall(data[max(error.start - _WORD_BYTES, 0) : error.start])[0]
        rest = _WORD_END.findall(data[error.start : error.end + _WORD_BYTES])[0]
        strays.words[(before + rest).decode("cp1252", "replace")] += 1
    return data[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_HANDLER, _read_as_cp1252)


class Decoder:
    """Decodes one file, a part at a time."""

    def __init__(self, encoding: str | None = None) -> None:
        self.strays = Strays()
        self._decoder = webencodings.IncrementalDecoder(lookup(encoding), _HANDLER)

    def decode(self, data: bytes, final: bool = False) -> str:
        _STRAYS.set(self.strays)
        return str(self._decoder.decode(data, final))

    @property
    def name(self) -> str:
        """The encoding, once some bytes have been decoded."""
        return str(self._decoder.encoding.name)


def decode(data: bytes, encoding: str | None = None) -> str:
    return Decoder(encoding).decode(data, final=True)


def has_strays(data: bytes, encoding: str | None) -> bool:
    decoder = Decoder(encoding)
    decoder.decode(data, final=True)
    return decoder.strays.count > 0


def lookup(label: str | None) -> webencodings.Encoding:
    """An encoding by its name on the web or in Python."""
    if not label:
        return webencodings.UTF8
    try:
        if found := webencodings.lookup(label) or webencodings.lookup(codecs.lookup(label).name.removesuffix("-sig")):
            return found
        b"\xff".decode(label, "ignore")  # some of Python's codecs, such as rot13, are no encodings of text
        codecs.getincrementaldecoder(label)(_HANDLER).decode(b"text")
    except (LookupError, ValueError):
        raise LexpairError(f"There is no encoding {label!r}. Try utf-8, utf-16 or cp1252.") from None
    return webencodings.Encoding(label, codecs.lookup(label))
