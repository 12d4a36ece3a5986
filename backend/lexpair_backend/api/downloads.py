"""A table as a download. Whatever its format, a download holds every row that the filters select."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import FileResponse, StreamingResponse
from pydantic import Field
from pydantic_core import to_json
from starlette.background import BackgroundTask

from lexpair.output import spreadsheets
from lexpair.output.queries import Filters
from lexpair.output.spreadsheets import Row, Sheet
from lexpair.output.tables import Selection

MEDIA_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "parquet": "application/vnd.apache.parquet",
    "tex": "application/x-tex",
    "txt": "text/plain",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
DOWNLOADS: dict[int | str, dict[str, Any]] = {200: {"content": {MEDIA_TYPES["csv"]: {}, MEDIA_TYPES["xlsx"]: {}}}}
"""The `responses` of a route that answers with a table."""
_CHUNK_BYTES = 1 << 16


class DownloadChoice(Filters):
    """The parameters that every table's route has beside its filters."""

    format: Literal["json", "csv", "xlsx"] = Field(
        default="json", description="CSV and xlsx hold every row that matches, whatever the paging."
    )
    all: bool = Field(default=False, description="Give every row that matches as JSON too.")

    @property
    def wants_download(self) -> bool:
        return self.all or self.format != "json"

    def download(self, selection: Selection) -> Response:
        if self.format != "json":
            return self.download_sheet(selection.file_name, selection.spec.name, selection.sheet_for_a_file())
        rows = selection.fetched.rows
        if selection.out_of_date:
            rows = ({**row, "out_of_date": True} for row in rows)
        headers = _naming("inline", f"{selection.file_name}.json")
        return StreamingResponse(
            _json_chunks(rows, selection.fetched.about), media_type="application/json", headers=headers
        )

    def download_sheet(self, file_name: str, title: str, sheet: Sheet) -> Response:
        if self.format == "xlsx":
            return file_answer(f"{file_name}.xlsx", lambda path: spreadsheets.write_workbook(path, {title: sheet}))
        headers = _naming("attachment", f"{file_name}.csv")
        chunks = spreadsheets.csv_chunks(sheet.columns, sheet.rows)
        return StreamingResponse(chunks, media_type=MEDIA_TYPES["csv"], headers=headers)


def _naming(disposition: str, name: str) -> dict[str, str]:
    """The header that names a file. It can hold only ASCII, so any other name is encoded as RFC 6266 says."""
    encoded = quote(name, safe="")
    parameter = f'filename="{name}"' if encoded == name else f"filename*=utf-8''{encoded}"
    return {"Content-Disposition": f"{disposition}; {parameter}"}


def file_answer(name: str, write: Callable[[Path], object]) -> Response:
    """The file that `write` makes, which is deleted once it is sent."""
    folder = tempfile.TemporaryDirectory()
    path = Path(folder.name, name)
    write(path)
    media_type = MEDIA_TYPES[path.suffix.removeprefix(".")]
    return FileResponse(path, media_type=media_type, filename=name, background=BackgroundTask(folder.cleanup))


def _json_chunks(rows: Iterable[Row], about: Row) -> Iterator[bytes]:
    """A page's `{"data": [...], "count": n}` and the keys of `about`, without holding every row in memory."""
    chunk, count = bytearray(b'{"data":['), 0
    for row in rows:
        if count:
            chunk += b","
        chunk += to_json(row, inf_nan_mode="null")
        count += 1
        if len(chunk) > _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk) + b"]," + to_json({"count": count, **about}, inf_nan_mode="null").removeprefix(b"{")
