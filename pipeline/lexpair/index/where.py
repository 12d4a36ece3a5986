"""Which documents a condition of `where` keeps. Where a value leaves that in doubt, the condition is refused."""

import re
from collections.abc import Sequence

import numpy as np

from lexpair.errors import LexpairError, listing
from lexpair.index.fields import Field, comparable
from lexpair.index.values import DATES, without_times
from lexpair.native.arrays import Array

_VALUES_LISTED = 30
_VALUES_SORTED = 10_000


def matching(field: Field, wanted: Sequence[str]) -> Array:
    """For each document, whether it has one of the values, or a date or a number in one of the ranges."""
    numbers = field.find(wanted)
    chosen = np.isin(field.codes, numbers[numbers >= 0])
    for condition, number in zip(wanted, numbers.tolist()):
        ends = _ends(field, condition, is_a_value=number >= 0)
        inside = _within(field.measured, condition, *ends) if ends else np.zeros(1, bool)
        if inside.any():
            chosen |= inside[field.measured.codes]
        elif number < 0:
            raise _no_match(field, condition)
    return chosen


def midpoints(field: Field) -> Array:
    """The middle of each value's span, or NaN. It is an error if a value cannot be read, or not in one way."""
    middles, scale, asked = field.spans.mean(axis=2), field.scale, f"Cannot put the values of {field.name} in order"
    mend = f"Write such values like {scale.example} in the metadata."
    if odd := _unreadable(field):
        raise LexpairError(f"{asked}: “{odd}” is no {scale.noun}. {mend}")
    if len(doubtful := np.flatnonzero(np.abs(middles[0] - middles[-1]) > 0)):
        raise LexpairError(f"{asked}: “{field.values[doubtful[0]]}” depends on whether {scale.doubt}. {mend}")
    return np.where(np.isfinite(middles[0]), middles[0], np.nan)


def _unreadable(field: Field) -> str | None:
    """A value that has digits and is no number or date. One without any, such as "unknown", is no value."""
    unread = (field.values[number] for number in np.flatnonzero(np.isnan(field.spans[0, :, 0])))
    return next((value for value in unread if re.search(r"\d", value)), None)


def _ends(field: Field, condition: str, is_a_value: bool) -> tuple[str, str] | None:
    """A condition's two ends if it is a range, or None. In a date field, one year, month or day is a range too."""
    low, dots, high = (part.strip() for part in comparable(condition).partition(".."))
    if dots and not is_a_value:
        return low, high
    if field.scale is DATES and any(DATES.read(low)) and without_times(low) == low and not dots:
        return low, low
    return None


def _within(field: Field, condition: str, low: str, high: str) -> Array:
    """For each value, whether it lies in the range under every convention that may be the field's."""
    first, last = _points(field, low, 0, -np.inf), _points(field, high, 1, np.inf)
    starts, ends = field.spans[:, :, 0], field.spans[:, :, 1]
    inside, touching = (starts >= first) & (ends <= last), (ends >= first) & (starts <= last)
    scale, asked = field.scale, f"Cannot select {field.name} {condition}"
    mend = f"Write such values like {scale.example} in the metadata"

    if odd := _unreadable(field):
        raise LexpairError(f"{asked}: the value “{odd}” is no {scale.noun}. {mend}, or list the values to keep.")
    if len(doubtful := np.flatnonzero(inside.any(axis=0) != inside.all(axis=0))):
        raise LexpairError(
            f"{asked}: whether “{field.values[doubtful[0]]}” lies in it depends on whether {scale.doubt}. "
            f"{mend} and in the range."
        )
    if len(partly := np.flatnonzero((touching & ~inside).any(axis=0))):
        raise LexpairError(f"{asked}: “{field.values[partly[0]]}” lies only partly in it. Choose wider limits.")
    return np.asarray(inside[0])


def _points(field: Field, text: str, side: int, unlimited: float) -> Array:
    """Where one end of a range lies under each of the field's conventions, as a column."""
    if not text:
        return np.array([[unlimited]])
    scale = field.scale
    parses = scale.read(text)
    if not any(parses) or without_times(text) != text:
        raise LexpairError(
            f"“{text}” cannot be an end of a range of {field.name}. Write a {scale.noun} like {scale.example}."
        )
    if scale is not DATES and parses[0]:  # a limit is typed here, where the point is the decimal mark
        return np.array([[parses[0][side]]])
    only = next(filter(None, parses))
    return np.array([[(parses[convention] or only)[side]] for convention in field.conventions])


def _may_mean_a_range(field: Field, condition: str) -> bool:
    """Such as 1945-2020, 1900s or >1945, in a field of numbers or dates."""
    if ".." in condition or condition.strip().isdecimal() or not re.search(r"\d", condition):
        return False
    return any(any(field.scale.read(value)) for value in field.values[:_VALUES_SORTED])


def _no_match(field: Field, condition: str) -> LexpairError:
    order = field.in_order() if field.size <= _VALUES_SORTED else range(field.size)
    values = [field.values[number] for number in order if number and field.documents[number]]
    pieces = ([comparable(piece.strip()) for piece in value.split(",")] for value in values)
    whole = next((value for value, own in zip(values, pieces) if comparable(condition) in own), None)
    way_out = f'Put a value that holds a comma in double quotes, like "{whole}". ' if whole else ""
    if not whole and _may_mean_a_range(field, condition):
        way_out = "Write a range with two dots, like 1945..2020, 1945.. or ..1899. "
    return LexpairError(
        f"No document has {field.name} {condition!r}. {way_out}"
        f"The values of {field.name} are: {listing(values, _VALUES_LISTED)}."
    )
