"""Addresses such as https://host/file, taken apart so that their credentials are never shown."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote, unquote

from lexpair.errors import LexpairError, printable

_SCHEME = r"[A-Za-z][A-Za-z0-9+.-]+"
_ADDRESS = re.compile(rf"\s*(?:{_SCHEME}::)*{_SCHEME}://")
_CHAINED = re.compile(rf"[^?]*::{_SCHEME}://")
_LOGINS = (
    # A password may hold a slash or a question mark, so a colon that no port follows starts one too.
    r"[^/?#:@\[]*:(?!\d+(?:[/?#]|$))[^@]*(?:@[^/?#@]*)*",
    r"(?i:(?<=s3://)|(?<=s3a://))[^/?#:@]*:[^@]*",  # a bucket has no port, and a secret key may start like one
    r"[^/?#]*",
)
_PARTS = re.compile(
    rf"(?P<scheme>{_SCHEME})://(?:(?P<login>{'|'.join(_LOGINS)})@)?"
    r"(?P<host>[^/?]*)(?P<path>[^?]*)(?:\?(?P<query>.*))?",
    re.DOTALL,
)


@dataclass(frozen=True, repr=False)
class Address:
    """As a string, it has neither its login nor its query."""

    scheme: str
    login: str
    host: str
    path: str
    query: str

    @classmethod
    def of(cls, text: str) -> "Address":
        parts = _PARTS.fullmatch(text.strip())
        if not parts or _CHAINED.match(text):
            raise LexpairError("Addresses cannot be chained with ::. Give that of the file or the archive itself.")
        found = cls(**parts.groupdict("") | {"scheme": parts["scheme"].lower()})
        # In user:12/ab@host the password looks like a port, and in user:p@ss/word@host its end like a host.
        has_password = ":" in found.login and found.is_web
        has_port = not found.login and ":" in found.host and not found.host.startswith("[")
        if (has_password or has_port) and "@" in f"{found.host}{found.path}{found.query}":
            raise LexpairError(
                "In an address with a port or a password, an @ after a /, ? or # leaves it unclear where the host "
                "starts. In a password write those as %40, %2F, %3F and %23; in a path or a query write @ as %40."
            )
        if not found.is_web:
            return found
        return replace(found, path=found.path.partition("#")[0], query=found.query.partition("#")[0])

    def __repr__(self) -> str:
        return printable(f"{self.scheme}://{self.host}{self._plain(self.path)}")

    @property
    def is_web(self) -> bool:
        return self.scheme in ("http", "https")

    @property
    def names(self) -> list[str]:
        """The folders and the file in its path."""
        return [self._plain(name) for name in self.path.split("/") if name]

    def with_names(self, names: list[str]) -> "Address":
        return replace(self, path="".join(f"/{quote(name, safe='') if self.is_web else name}" for name in names))

    def url(self, with_login: bool) -> str:
        login, query = f"{self.login}@" if with_login and self.login else "", f"?{self.query}" if self.query else ""
        return f"{self.scheme}://{login}{self.host}{self.path}{query}"

    def user_and_password(self) -> tuple[str, str]:
        user, _, password = self.login.partition(":")
        return unquote(user), unquote(password)

    def _plain(self, text: str) -> str:
        return unquote(text) if self.is_web else text


@dataclass(frozen=True)
class RemoteFile:
    """A file as its server first described it. Every later answer has to agree."""

    address: Address
    size: int
    version: str | None
    """What changes when the file does, such as its ETag."""
    has_ranges: bool

    def __str__(self) -> str:
        return str(self.address)


def is_address(given: object) -> bool:
    return isinstance(given, str) and _ADDRESS.match(given) is not None


def refuse_address(path: Path) -> None:
    """For an address that was given as a path. The usual message for a missing file would show its credentials."""
    if re.match(rf"{_SCHEME}:/", path.as_posix()) and not Path(path.parts[0]).exists():
        raise LexpairError(
            "Only a corpus's own files can be read from an address, which in Python has to be a string. "
            "Download any other file first."
        )
