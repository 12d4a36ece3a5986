"""A file at an address as a stream, which goes on from where its connection broke."""

import io
from contextlib import suppress
from typing import Any

import numpy as np
import xxhash

from lexpair.files.addresses import Address, RemoteFile
from lexpair.files.faults import InputError
from lexpair.files.remote.attempts import CHANGED, LastingError, PassingError, persist
from lexpair.files.remote.filesystems import FsspecServer
from lexpair.files.remote.server import Body, Server
from lexpair.files.remote.web import WebServer

_NEAR_BYTES = 1 << 20
"""Up to this far ahead, reading on is quicker than a new request."""


def server_of(address: Address) -> Server:
    if address.scheme in ("s3", "s3a"):
        from lexpair.files.remote.s3 import S3Server

        return S3Server()
    return WebServer() if address.is_web else FsspecServer()


class RemoteStream(io.RawIOBase):
    """Without ranges, it goes on by reading the file's start again, which must have the checksum that it had."""

    def __init__(self, file: RemoteFile) -> None:
        self._file, self._server = file, server_of(file.address)
        self._body: Body | None = None
        self._position = 0
        self._held, self._held_at = memoryview(b""), 0
        self._checksum = xxhash.xxh3_64()
        self._failure: InputError | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._file.has_ranges

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._file.size)[whence]
        if position < 0:
            raise OSError("a place before the start of the file")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if 0 <= self._file.size <= self._position:
            return 0
        if not self._held_at <= self._position < self._received and not self._failure:
            try:
                persist(self._file.address, self._receive)
            except InputError as error:
                self._failure = error
        if self._failure:
            raise self._failure
        data = self._held[self._position - self._held_at :][: len(buffer)]
        np.copyto(np.frombuffer(buffer, np.uint8, len(data)), data)  # unlike an assignment, it releases the GIL
        self._position += len(data)
        return len(data)

    def confirm(self) -> None:
        """Raise if reading failed, whatever a reader made of the error, or if the file has changed meanwhile."""
        if self._failure:
            raise self._failure from None
        persist(self._file.address, lambda: self._server.confirm(self._file))

    def close(self) -> None:
        self._disconnect()
        super().close()

    @property
    def _received(self) -> int:
        return self._held_at + len(self._held)

    def _receive(self) -> None:
        """One attempt to hold the byte at the position, or to reach the end of a file of unknown size."""
        try:
            if self._body is None or not self._received <= self._position <= self._received + _NEAR_BYTES:
                self._connect()
            while self._body and self._received <= self._position and (data := next(self._body, b"")):
                self._hold(data)
            if self._received <= self._position < self._file.size:
                raise PassingError("the answer ended early")
            if 0 <= self._file.size < self._received:
                raise LastingError(CHANGED)
        except BaseException:
            self._disconnect()
            raise

    def _hold(self, data: bytes) -> None:
        self._held, self._held_at = memoryview(data), self._received
        if not self._file.has_ranges:
            self._checksum.update(data)

    def _connect(self) -> None:
        self._disconnect()
        if self._file.has_ranges:
            self._held, self._held_at = memoryview(b""), self._position
            self._body = self._server.read(self._file, self._position)
            return
        self._body = self._server.read(self._file, 0)
        again, left, beyond = xxhash.xxh3_64(), self._received, b""
        while left:
            if not (data := next(self._body, b"")):
                raise PassingError("the answer ended early")
            again.update(data[:left])
            beyond, left = data[left:], max(0, left - len(data))
        if again.digest() != self._checksum.digest():
            raise LastingError(CHANGED)
        self._hold(beyond)

    def _disconnect(self) -> None:
        body, self._body = self._body, None
        if body:
            with suppress(Exception):  # a broken connection may fail to close too
                body.close()
