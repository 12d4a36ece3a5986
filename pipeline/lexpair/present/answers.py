"""What Python is handed: plain lists and dictionaries that also turn into DataFrames and show well in Jupyter."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any, cast

from lexpair.compute.cache import own_copy
from lexpair.present import lookups, numbers
from lexpair.present.lookup_sheets import MakeSheet
from lexpair.results.imports import CorpusInfo
from lexpair.results.lookups import Pair, PairResult

if TYPE_CHECKING:
    import pandas as pd

_ROWS_SHOWN = 20
_VALUES_SHOWN = 8
_DIGITS = 6


class Rows(list[Any]):
    def __init__(self, rows: Iterable[Any], make_sheet: MakeSheet) -> None:
        super().__init__(own_copy(list(rows)))
        self._make_sheet = make_sheet

    def to_pandas(self) -> "pd.DataFrame":
        from lexpair.present.dataframes import data_frame

        return data_frame(self._make_sheet(self))

    def _repr_html_(self) -> str:
        sheet = self._make_sheet(self[:_ROWS_SHOWN])
        rest = f"The first {_ROWS_SHOWN} of {len(self):,} rows." if len(self) > _ROWS_SHOWN else ""
        return html_table(sheet.columns, sheet.rows) + paragraphs(rest)


class PagedRows(dict[str, Any]):
    """Some rows as `data`, and the `count` of all that there are."""

    def __init__(self, page: Mapping[str, Any], make_sheet: MakeSheet) -> None:
        super().__init__(page, data=Rows(page["data"], make_sheet))

    def to_pandas(self) -> "pd.DataFrame":
        """The rows of `data`. Ask with `limit=None` to have all that there are."""
        return cast(Rows, self["data"]).to_pandas()

    def _repr_html_(self) -> str:
        readings = [self["reading"]] if "reading" in self else self.get("readings", [])
        held = f"This answer holds {len(self['data']):,} of {self['count']:,} rows; limit=None gives them all."
        notes = paragraphs(lookups.reading_sentence(readings), held if len(self["data"]) < self["count"] else "")
        return notes + cast(Rows, self["data"])._repr_html_()


class PairAnswer(Pair):
    """A `PairResult`, or a study's stored pair."""

    def __init__(self, pair: Mapping[str, Any]) -> None:
        super().__init__(own_copy(dict(pair)))

    def _repr_html_(self) -> str:
        pair, text = cast(PairResult, self), ""
        if "readings" in pair:
            text = paragraphs(lookups.pair_sentence(pair), lookups.reading_sentence(pair["readings"]))
        return heading(f"{pair['w']} – {pair['v']}") + text + html_table([], plain_values(self))


def plain_values(answer: Mapping[str, Any]) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in answer.items() if not isinstance(value, list | dict)]


def spelt(value: object) -> str:
    if value is None:
        return numbers.BLANK
    if isinstance(value, float):
        return f"{value:.{_DIGITS}g}" if abs(value) < 1 else str(round(value, _DIGITS))
    return str(value)


def corpus_html(info: CorpusInfo) -> str:
    counts = {"document": info["documents"], "sentence": info["sentences"], "token": info["tokens"]}
    size = numbers.joined([numbers.plural(count, noun) for noun, count in counts.items() if count is not None])
    fields = [
        (field["name"], field["distinct"], ", ".join([*field["values"]][:_VALUES_SHOWN])) for field in info["fields"]
    ]
    table = html_table(["Field", "Values", "The first of them"], fields) if fields else ""
    return heading(f"Corpus {info['name']}") + paragraphs(f"{size}.") + table


def heading(text: str) -> str:
    return f"<h4>{_text(text)}</h4>"


def paragraphs(*texts: str) -> str:
    return "".join(f"<p>{_text(text)}</p>" for text in texts if text)


def html_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def line(tag: str, values: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{_text(spelt(value))}</{tag}>" for value in values) + "</tr>"

    head = f"<thead>{line('th', header)}</thead>" if header else ""
    return f"<table>{head}<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"


def _text(text: str) -> str:
    """Jupyter would set what stands between two dollar signs as mathematics, unless they are in separate elements."""
    return escape(text).replace("$", "<span>$</span>")
