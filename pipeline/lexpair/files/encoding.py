"""Bytes to text."""

import charset_normalizer

from lexpair.errors import LexpairError

HEAD_BYTES = 2 << 20


def guess_encoding(head: bytes) -> str | None:
    """The encoding of a file that starts with `head`; None if it is no text that we know."""
    if len(head) >= HEAD_BYTES:
        # Half a character misleads the guess: end after a newline (or a space), at an even length.
        end = head.rfind(b"\n", 0, HEAD_BYTES - 1) + 1 or head.rfind(b" ", 0, HEAD_BYTES - 1) + 1 or HEAD_BYTES
        head = head[: end + 1 if end % 2 and head[end] < 0x80 else end - end % 2]
    best = charset_normalizer.from_bytes(head, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    return best.encoding if best else None


def decode(data: bytes, name: str) -> str:
    """The text of a small file that a person saved."""
    encoding = guess_encoding(data)
    if encoding is None:
        raise LexpairError(f"{name}: cannot tell its encoding. Save it as UTF-8 text.")
    return data.decode(encoding, "replace").removeprefix("\ufeff")
