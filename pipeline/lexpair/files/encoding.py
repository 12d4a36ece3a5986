"""Bytes to text: a byte-order mark decides, else the encoding that the user named, else UTF-8."""

import codecs
import re
from collections import Counter
from contextvars import ContextVar
from dataclasses import dataclass, field

import webencodings

from lexpair.errors import LexpairError, printable

_HANDLER = "lexpair"
_MOST_EXAMPLES = 1000
_JUDGED_BYTES, _ENOUGH_TOKENS = 1 << 14, 100
_OTHER_ALPHABET = re.compile(rb"[\x80-\xff]{3}")
_WORD_BYTES = 30
_WORD_START, _WORD_END = re.compile(rb"[A-Za-z\x80-\xff]*\Z"), re.compile(rb"[A-Za-z\x80-\xff]*")


@dataclass
class Strays:
    """Stray bytes: those that were not valid in their file's encoding."""

    count: int = 0
    words: Counter[str] = field(default_factory=Counter)
    """Examples of words that contain stray bytes, as they were decoded."""

    def add(self, other: "Strays") -> None:
        self.count += other.count
        self.words.update(other.words)


_STRAYS: ContextVar[Strays] = ContextVar("strays")


def _read_as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """The codec error handler. Invalid UTF-8 nearly always comes from Windows, so it is decoded as cp1252.

    That is done byte by byte, since some files mix the two encodings from line to line.
    """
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


def mended(data: bytes, strays: Strays) -> bytes:
    """Make whole lines valid UTF-8 by decoding invalid bytes as cp1252. Those are counted in `strays`."""
    decoder = Decoder()
    decoder.strays = strays
    return decoder.decode(codecs.BOM_UTF8 + data, final=True).encode()


def is_another_encoding(head: bytes, encoding: str | None) -> bool:
    """Whether over a quarter of a file's first tokens have stray bytes. Where there are columns, a line is a token."""
    lines = head[:_JUDGED_BYTES].splitlines()
    rows = [line for line in lines if b"\t" in line and line.count(b" ") <= line.count(b"\t")]
    tokens = rows if len(rows) > len(lines) / 2 else head[:_JUDGED_BYTES].split()
    # In a small sample a quarter may be accented words, so only runs of high bytes (another alphabet) count.
    suspects = tokens if len(tokens) >= _ENOUGH_TOKENS else filter(_OTHER_ALPHABET.search, tokens)
    return sum(has_strays(token, encoding) for token in suspects) > len(tokens) / 4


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
        raise LexpairError(f"There is no --encoding {printable(label)}. Try utf-8, utf-16 or cp1252.") from None
    return webencodings.Encoding(label, codecs.lookup(label))
