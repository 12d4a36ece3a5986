"""A table as a download. Whatever its format, a download holds every row that the filters select."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from fastapi import Response
from fastapi.responses import FileResponse, StreamingResponse
from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.background import BackgroundTask

from lexpair.output import spreadsheets
from lexpair.output.paging import Page
from lexpair.output.spreadsheets import Sheet

Row = Mapping[str, Any]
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


class TableParams(BaseModel):
    """The query of a route that answers with a table derives from this."""

    format: Literal["json", "csv", "xlsx"] = Field(
        default="json", description="CSV and xlsx hold every row that matches, whatever the paging."
    )
    all: bool = Field(default=False, description="Give every row that matches as JSON too.")

    @property
    def wants_download(self) -> bool:
        return self.all or self.format != "json"

    def filters(self) -> dict[str, Any]:
        """The query without the choice of format."""
        return self.model_dump(exclude=set(TableParams.model_fields))

    def download(
        self, name: str, rows: Iterable[Row], make_sheet: Callable[[Iterable[Any]], Sheet], *, out_of_date: bool = False
    ) -> Response:
        """JSON has the rows as a page has them, and a spreadsheet as `make_sheet` lays them flat.

        `name` is made of workspace names and our own words, never of a user's text.
        """
        if self.format == "json":
            return json_answer(rows, out_of_date=out_of_date)
        sheet = make_sheet(rows)
        return self.download_sheet(name, sheet.marked_out_of_date() if out_of_date else sheet)

    def download_page(self, name: str, page: Row, make_sheet: Callable[[Iterable[Any]], Sheet]) -> Response:
        """A page with every row in its `data`, which may be a generator. JSON keeps the page's other keys."""
        if self.format == "json":
            about = {key: value for key, value in page.items() if key not in Page.__annotations__}
            return StreamingResponse(_json_chunks(page["data"], about), media_type="application/json")
        return self.download_sheet(name, make_sheet(page["data"]))

    def download_sheet(self, name: str, sheet: Sheet) -> Response:
        if self.format == "xlsx":
            return file_answer(f"{name}.xlsx", lambda path: spreadsheets.write_workbook(path, {"Table": sheet}))
        headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
        chunks = spreadsheets.csv_chunks(sheet.columns, sheet.rows)
        return StreamingResponse(chunks, media_type=MEDIA_TYPES["csv"], headers=headers)


def file_answer(name: str, write: Callable[[Path], object]) -> Response:
    """The file that `write` makes, which is deleted once it is sent."""
    folder = tempfile.TemporaryDirectory()
    path = Path(folder.name, name)
    write(path)
    media_type = MEDIA_TYPES[path.suffix.removeprefix(".")]
    return FileResponse(path, media_type=media_type, filename=name, background=BackgroundTask(folder.cleanup))


def json_answer(rows: Iterable[Row], *, out_of_date: bool = False) -> Response:
    if out_of_date:
        rows = ({**row, "out_of_date": True} for row in rows)
    return StreamingResponse(_json_chunks(rows, {}), media_type="application/json")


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
