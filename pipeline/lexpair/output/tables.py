"""The declaration of a table. Its route, downloads, DataFrame, files and default drawing all come from it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from lexpair.output import files, latex
from lexpair.output.drawing import draw
from lexpair.output.printed import Link, Table
from lexpair.output.queries import Query
from lexpair.output.spreadsheets import MakeSheet, Row, Sheet, columns_of

if TYPE_CHECKING:
    import pandas as pd


class TableOwner(Protocol):
    """A stored study, corpus or probe."""

    @property
    def name(self) -> str: ...

    @property
    def relations(self) -> Collection[str]: ...

    @property
    def out_of_date(self) -> bool: ...

    def require_quoting(self) -> None:
        """Raise the public site's refusal, if only the tables that are declared public may be shown."""


Owner = TypeVar("Owner", bound=TableOwner)
AnyQuery = TypeVar("AnyQuery", bound=Query)


@dataclass(frozen=True)
class Fetched:
    """What a `fetch` returns if it filters and pages for itself, or has more to say than its rows."""

    rows: Iterable[Row]
    """The rows of the query's page. They may be a generator."""
    count: int
    """How many rows match, on all pages."""
    about: Row = field(default_factory=dict)
    """The keys that the answer has beside `data` and `count`."""
    note: str = ""
    """A sentence for a notebook to show above the rows."""
    flatten: MakeSheet | None = None
    """Lays rows out as a sheet, where that depends on the owner or the query."""
    flat: Callable[[], Sheet] | None = None
    """Gives the same rows as a sheet, if there is a quicker way than flattening them."""
    file_name: str = ""
    """Without a suffix, if the owner, the table and the filters are not to name it. It may hold any text."""
    out_of_date: bool = False
    """Whether the rows rest on another study that is out of date."""

    @classmethod
    def of_page(cls, page: Row, **more: Any) -> "Fetched":
        """The rows of a dictionary that has `data`, `count` and further keys."""
        about = {key: value for key, value in page.items() if key not in ("data", "count")}
        return cls(page["data"], page["count"], about, **more)


@dataclass(frozen=True, kw_only=True)
class TableSpec(Generic[Owner, AnyQuery]):
    name: str
    """Its one spelling, in Python and in exports."""
    title: str
    description: str
    row: type
    """A TypedDict. A field that is annotated with a `Column` is drawn with that title and format."""
    query: type[AnyQuery]
    fetch: Callable[[Owner, AnyQuery], Sequence[Row] | Fetched]
    """A plain sequence is then filtered by `Query.select`, and paged."""
    public: bool = False
    """Whether a public site shows it for a corpus that is not shareable."""
    path: str = ""
    """Its route under the owner's, if that is not its name."""
    page_size: int | None = None
    """The rows that a route or a page gives unless `limit` says otherwise; None for all."""
    response: object = None
    """The type of its JSON, if that has more than `data` and `count`."""
    flatten: MakeSheet | None = None
    """Lays rows out as a sheet, if not with a column for each field of `row`."""
    sheet: str = ""
    """The sheet of a study's workbook that holds it, if any."""
    spreadsheet_at_path: "TableSpec[Owner, AnyQuery] | None" = None
    """For rows that hold a list: the table with a row for each item, which the route's CSV and xlsx then hold."""
    link: Callable[[Row, AnyQuery], Link] | None = None
    """The query of the pair's page that a row leads to."""

    @property
    def route(self) -> str:
        return self.path or self.name

    def select(self, owner: Owner, filters: Mapping[str, object]) -> "Selection":
        """Every door asks a table through this."""
        query = self.query.of(filters)
        if not self.public:
            owner.require_quoting()
        query = query.with_relations_of(owner.relations)
        fetched = self.fetch(owner, query)
        if not isinstance(fetched, Fetched):
            rows = query.select(fetched)
            fetched = Fetched(rows[query.page], len(rows))
        if fetched.file_name:
            file_name = files.name_for(fetched.file_name, {})
        else:
            file_name = files.name_for(f"{owner.name}-{self.name}", query.filters())
        return Selection(self, query, fetched, file_name, owner.out_of_date or fetched.out_of_date)


@dataclass(frozen=True)
class Selection:
    """The rows of a table that a query selects. They are streamed, so read them only once, in one form."""

    spec: TableSpec[Any, Any]
    query: Query
    fetched: Fetched
    file_name: str
    out_of_date: bool

    def page(self) -> dict[str, Any]:
        """The rows with their count, in the shape that the API gives."""
        return {"data": list(self.fetched.rows), "count": self.fetched.count, **self.fetched.about}

    def sheet(self) -> Sheet:
        flatten = self.fetched.flatten or self.spec.flatten or partial(Sheet.of, columns_of(self.spec.row))
        return self.fetched.flat() if self.fetched.flat else flatten(self.fetched.rows)

    def sheet_for_a_file(self) -> Sheet:
        return self.sheet().marked_out_of_date() if self.out_of_date else self.sheet()

    def to_pandas(self) -> "pd.DataFrame":
        from lexpair.output.dataframes import data_frame

        return data_frame(self.sheet())

    def printed(self, without: Collection[str] = ()) -> Table:
        """The default drawing, for a page, the terminal and LaTeX."""
        spec = self.spec

        def link(row: Row) -> Link | None:
            return spec.link(row, self.query) if spec.link else None

        columns, rows, labels = draw(self.sheet_for_a_file(), spec.row, without, link)
        return Table(spec.title, spec.description, columns, rows, labels, spec.route, self.query.filters())

    def write(self, path: str | Path) -> None:
        """Write the file that the suffix names: .csv, .parquet, .xlsx or .tex."""
        with files.whole_file(Path(path), [*files.SHEET_KINDS, "tex"]) as (kind, unfinished):
            if kind == "tex":
                unfinished.write_text(latex.document([self.printed()]), "utf-8")
            else:
                files.write_sheet(self.sheet_for_a_file(), self.spec.name, kind, unfinished)
