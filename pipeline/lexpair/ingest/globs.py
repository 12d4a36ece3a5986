"""The user's last word on which files are read: --include and --exclude."""

import fnmatch
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from lexpair.errors import LexpairError, listing
from lexpair.files.sources import is_hidden


@dataclass(frozen=True)
class Globs:
    """A glob names a file or a folder, at any depth. One that starts with / names it from the top."""

    option: str
    globs: tuple[str, ...]
    any_of_them: re.Pattern[str] | None

    @classmethod
    def of(cls, option: str, globs: str | Sequence[str]) -> "Globs":
        globs = (globs,) if isinstance(globs, str) else tuple(globs)
        return cls(option, globs, re.compile("|".join(map(_pattern, globs))) if globs else None)

    def __contains__(self, name: str) -> bool:
        return bool(self.any_of_them and self.any_of_them.match(_as_matched(name)))

    def require_matches(self, names: list[str], exempt: Collection[str]) -> None:
        for glob in self.globs:
            if glob not in exempt and not any(map(re.compile(_pattern(glob)).match, map(_as_matched, names))):
                raise LexpairError(f"{self.option} {glob} matches no file. The files are: {listing(names, 5)}.")


def _as_matched(name: str) -> str:
    return f"/{normalize('NFC', name)}/"


def _pattern(glob: str) -> str:
    glob = normalize("NFC", glob).replace("\\", "/").removeprefix("./").removesuffix("/")
    above = "" if glob.startswith("/") else "*/"
    literal = glob.replace("[", "[[]")  # brackets may be part of a name
    return "|".join(fnmatch.translate(f"{above}{reading}/*") for reading in {glob, literal})


def exactly(name: str) -> str:
    """The glob for this file alone."""
    return "/" + re.sub(r"[*?[]", r"[\g<0>]", name)


@dataclass(frozen=True)
class Choices:
    """The files that the user asked for, and against."""

    included: Globs
    excluded: Globs

    @classmethod
    def of(cls, include: str | Sequence[str], exclude: str | Sequence[str]) -> "Choices":
        return cls(Globs.of("--include", include), Globs.of("--exclude", exclude))

    def leaves_out(self, name: str) -> bool:
        return name in self.excluded and name not in self.included

    def stays_packed(self, name: str) -> bool:
        """Whether nothing in an archive of this name can be read, so that it need not be opened."""
        return not self.included.globs and (is_hidden(name) or name in self.excluded)
