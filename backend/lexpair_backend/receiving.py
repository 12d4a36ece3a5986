"""An upload goes straight to its folder. Starlette's own form parser would keep every file open until the last."""

from typing import IO

from fastapi import HTTPException, Request
from fastapi.concurrency import contextmanager_in_threadpool, run_in_threadpool
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import ClientDisconnect

from lexpair.errors import LexpairError
from lexpair.store.folders import Folders
from lexpair.store.uploads import Incoming, receiving

MAX_FILES = 1000
_NO_FILE = "The request holds no file. Send multipart/form-data with one or more parts named files."
_CUT_OFF = "The upload was cut off, or is not multipart/form-data. Send it again."


async def receive_upload(request: Request, folders: Folders) -> str:
    """The id of the new upload."""
    folders.database.require_writable()
    boundary = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary")
    if not boundary:
        raise LexpairError(_NO_FILE)
    async with contextmanager_in_threadpool(receiving(folders)) as incoming:
        try:
            form = _Form(incoming, boundary)
            async for chunk in request.stream():
                await run_in_threadpool(form.parser.write, chunk)
        except (FormParserError, ClientDisconnect):
            raise HTTPException(400, _CUT_OFF) from None
        if not incoming.names:
            raise LexpairError(_NO_FILE)
        if not form.is_whole:
            raise HTTPException(400, _CUT_OFF)
    return incoming.id


class _Form:
    """Writes the parts that are files, and passes over the others."""

    def __init__(self, incoming: Incoming, boundary: bytes) -> None:
        self._incoming, self.is_whole = incoming, False
        self._header, self._value = bytearray(), bytearray()
        self._file: IO[bytes] | None = None
        self.parser = MultipartParser(
            boundary,
            {
                "on_part_begin": self._begin_part,
                "on_header_field": lambda data, start, end: self._header.extend(data[start:end]),
                "on_header_value": lambda data, start, end: self._value.extend(data[start:end]),
                "on_header_end": self._end_header,
                "on_part_data": self._write,
                "on_end": self._end,
            },
        )

    def _begin_part(self) -> None:
        self._file = None

    def _end_header(self) -> None:
        if self._header.lower() == b"content-disposition":
            name = parse_options_header(bytes(self._value))[1].get(b"filename")
            if name is not None:
                self._start_file(name.decode(errors="replace"))
        self._header.clear()
        self._value.clear()

    def _start_file(self, name: str) -> None:
        if len(self._incoming.names) == MAX_FILES:
            raise HTTPException(400, f"An upload may hold {MAX_FILES:,} files. Zip more files into one.")
        self._file = self._incoming.start_file(name)

    def _write(self, data: bytes, start: int, end: int) -> None:
        if self._file:
            self._file.write(data[start:end])

    def _end(self) -> None:
        self.is_whole = True
