"""Errors that a user can act on. Each message names the cause and the way out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Make:
    """Add a first corpus, lexicon or study."""

    kind: str

    def __str__(self) -> str:
        command = {"corpus": "add", "lexicon": "add-lexicon", "study": "run"}[self.kind]
        return f"Make one with `lexpair {command}`."


@dataclass(frozen=True)
class Replace:
    """Ask again, and allow what has the name to be replaced."""

    def __str__(self) -> str:
        return "Choose another name, or replace it with --replace."


@dataclass(frozen=True)
class AddAgain:
    """Add a damaged corpus or lexicon from its files once more."""

    kind: str

    def __str__(self) -> str:
        return "Restore it from a backup, or add it again with --replace."


@dataclass(frozen=True)
class Recompute:
    corpus: str
    study: str

    def __str__(self) -> str:
        return f"Recompute it: lexpair run {self.corpus} --name {self.study}"


@dataclass(frozen=True)
class ChangeSettings:
    corpus: str
    study: str

    def __str__(self) -> str:
        return f"Change its settings: lexpair run {self.corpus} --name {self.study} --set KEY=VALUE"


@dataclass(frozen=True)
class RemoveStudy:
    study: str

    def __str__(self) -> str:
        return f"Remove the study first: lexpair remove study {self.study}"


WayOut = Make | Replace | AddAgain | Recompute | ChangeSettings | RemoveStudy
"""What to do about an error. As a string it is a command; a page shows it as a link or a button."""


class LexpairError(Exception):
    """Bad input, or a request that cannot be met."""

    def __init__(self, message: str, way_out: WayOut | None = None) -> None:
        super().__init__(message)
        self.message, self.way_out = message, way_out

    def __str__(self) -> str:
        return f"{self.message} {self.way_out}" if self.way_out else self.message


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
