"""What lexpair needs of a server, whatever its protocol."""

from collections.abc import Callable, Generator
from typing import NamedTuple, Protocol

from lexpair.files.addresses import Address, RemoteFile

Body = Generator[bytes, None, None]
_FIRST_BLOCK_BYTES, _BLOCK_BYTES = 1 << 18, 16 << 20


class Listed(NamedTuple):
    name: str
    is_folder: bool


class Server(Protocol):
    """Each call is one attempt."""

    def describe(self, address: Address) -> RemoteFile | None:
        """None for a folder. The size is negative if the server does not tell it."""

    def children(self, folder: Address) -> list[Listed]: ...

    def read(self, file: RemoteFile, start: int) -> Body:
        """The content from `start` on, which is 0 unless the file has ranges."""

    def confirm(self, file: RemoteFile) -> None:
        """Raise if what was read may have come from another version of the file."""


def in_blocks(read: Callable[[int], bytes]) -> Body:
    """For a library that makes a request for each read. Blocks start small, since a broken one is lost whole."""
    size = _FIRST_BLOCK_BYTES
    while block := read(size):
        yield block
        size = min(2 * size, _BLOCK_BYTES)
