"""A comparison of parts in sentences. Each speaks of the documents, and claims only what a test has found."""

from collections import Counter
from collections.abc import Sequence

from lexpair.metrics import MIN_KEY_DOCUMENTS
from lexpair.output.numbers import plural
from lexpair.output.spreadsheets import Row
from lexpair.parts.rows import ComparedPart
from lexpair.settings import spell_value

INDEPENDENCE = (
    "The tests take documents to be independent. If one author or source has several, make that field the unit. "
    "A few very long documents against many short ones can still give false pairs."
)
VERDICTS_DIFFER = "A larger group decides more claims, so two different verdicts do not show that the groups differ."


def part_name(values: Sequence[str] | None) -> str:
    return f"“{spell_value(list(values))}”" if values else "“the rest”"


def part_title(part: ComparedPart) -> str:
    """An open range is put in words."""
    if not part["values"]:
        return "the rest"
    low, dots, high = spell_value(part["values"]).partition("..")
    if len(part["values"]) > 1 or not dots or (low and high):
        return spell_value(part["values"])
    return f"{low} and up" if low else f"up to {high}"


def key_sentence(rows: Sequence[Row], tested: int, parts: Sequence[ComparedPart], alpha: float) -> str:
    found = Counter(row["commoner_in"] for row in rows if row["key"])
    first, second = (f"“{part_title(part)}”" if part["values"] else "the rest" for part in parts)
    if not found:
        return _nothing(rows, tested, f"surely commoner in {first} or in {second}", alpha)
    return (
        f"Of {plural(tested, 'pair')} tested, {_are(found['group'])} commoner in the documents of {first}, and "
        f"{found['against']:,} in those of {second}, {_level(alpha)}.{_hidden(rows, tested)}"
    )


def trend_sentence(rows: Sequence[Row], tested: int, by: str, alpha: float) -> str:
    found = Counter(row["direction"] for row in rows if row["significant"])
    if not found:
        return _nothing(rows, tested, f"surely rising or falling with the documents’ {by}", alpha)
    return (
        f"Of {plural(tested, 'pair')} tested, {_are(found['rising'])} rising with the documents’ {by}, and "
        f"{found['falling']:,} falling, {_level(alpha)}.{_hidden(rows, tested)}"
    )


def _nothing(rows: Sequence[Row], tested: int, claim: str, alpha: float) -> str:
    if not tested:
        return f"No pair could be tested. One needs {MIN_KEY_DOCUMENTS} documents, and sentences like those of others."
    among = "that this site shows" if len(rows) < tested else "tested"
    return f"Of {plural(len(rows), 'pair')} {among}, none is {claim}, {_level(alpha)}."


def _hidden(rows: Sequence[Row], tested: int) -> str:
    return " That counts only the pairs that this site shows." if len(rows) < tested else ""


def _are(pairs: int) -> str:
    return "1 is" if pairs == 1 else f"{pairs:,} are"


def _level(alpha: float) -> str:
    return f"at a false discovery rate of {100 * alpha:g}%"
