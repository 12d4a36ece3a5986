"""Errors that a user can act on. Each message names the cause and the way out."""

import re
from collections.abc import Iterable


class LexpairError(Exception):
    """Bad input, or a request that cannot be met."""


class NotFoundError(LexpairError):
    """A name or a word that does not exist."""


class ConflictError(LexpairError):
    """A request that the workspace's present state does not allow."""


class SupersededError(ConflictError):
    """The study or corpus in hand has been recomputed, replaced or removed since it was opened."""


class DamagedError(ConflictError):
    """A stored file is missing or is not what was written."""


class ForbiddenError(LexpairError):
    """Corpus text that may not be shown, or a write to something that is read-only."""


def printable(text: str) -> str:
    """A user's text without what could drive a terminal or break an encoder."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", text)


def listing(items: Iterable[object], most: int = 12) -> str:
    """Items as a message names them: "a, b, c and 9 more"."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest or "none"
