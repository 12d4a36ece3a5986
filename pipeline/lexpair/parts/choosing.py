"""Which documents a comparison sets against each other. What cannot be compared is refused with the way out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexpair.errors import ForbiddenError, LexpairError, listing
from lexpair.index.fields import comparable
from lexpair.index.groups import Groups, units_of
from lexpair.index.reader import View
from lexpair.metrics import MIN_KEY_DOCUMENTS, MIN_TREND_VALUES
from lexpair.native.arrays import Array
from lexpair.output.numbers import plural
from lexpair.parts.rows import ComparedPart
from lexpair.parts.wording import part_name

_LEAST_ON_A_SIDE = 2


class Division(NamedTuple):
    """Arrays by document. Both have -1 for one that is not compared."""

    sides: Array
    units: Array
    """Numbered from 0. The documents of one unit count as one."""
    parts: list[ComparedPart]


def documents_with(view: View, field: str, values: Sequence[str]) -> Array:
    """A mask of the study's documents that have one of some values, as `where` reads them."""
    disclosure = view.index.disclosure
    if disclosure.may_quote:
        chosen = view.index.documents.matching(field, values)
    else:
        groups = Groups.by(view, field)
        shown = {comparable(value): number for number, value in enumerate(groups.values) if value}
        if not {*map(comparable, values)} <= shown.keys():
            raise ForbiddenError(
                f"This site compares only whole values of {field} that it shows, since two ranges could single out a "
                f"document. It shows: {listing(filter(None, groups.values), 30)}."
            )
        chosen = np.isin(groups.of_document, [shown[comparable(value)] for value in values])
    if not (chosen := chosen & (view.document_sizes > 0)).any():
        raise LexpairError(f"The study has no kept sentence with {field} {part_name(values)}. Choose another group.")
    return np.asarray(chosen)


def two_groups(view: View, field: str, group: list[str], against: list[str] | None, unit: str | None) -> Division:
    first, present = documents_with(view, field, group), view.document_sizes > 0
    second = documents_with(view, field, against) if against else present & ~first
    if both := int(np.count_nonzero(first & second)):
        raise LexpairError(
            f"The two groups share {plural(both, 'document')}. Choose values or ranges that do not overlap, or leave "
            "the second out to compare with the rest."
        )
    if not second.any():
        raise LexpairError(
            f"Every document has {field} {part_name(group)}, so no rest is left. Choose a smaller group."
        )
    sides = np.select([first, second], [0, 1], -1)
    # A unit with documents on both sides is one on each.
    division = _divided(view, sides, 2 * units_of(view, unit) + sides, [group, against])
    least = max(_LEAST_ON_A_SIDE, view.index.disclosure.min_documents)
    if small := [part for part in division.parts if part["documents"] < least]:
        raise _too_few(f"The group {part_name(small[0]['values'])} has fewer than {least}", unit)
    return _with_enough(division, unit)


def two_halves(view: View, field: str, unit: str | None) -> tuple[Division, Array]:
    """The documents that have a number, in an early and a late half of their sentences; and each one's number."""
    documents = view.index.documents
    x = documents.numbers(field)
    if not view.index.disclosure.may_quote:
        groups = Groups.by(view, field)
        x = groups.x[groups.of_document]
    dated = np.flatnonzero(~np.isnan(x) & (view.document_sizes > 0))
    values, firsts, places = np.unique(x[dated], return_index=True, return_inverse=True)
    if len(values) < MIN_TREND_VALUES:
        raise LexpairError(
            f"A trend needs a field with {MIN_TREND_VALUES} or more different numbers or dates, and {field} has "
            f"{len(values)}. Choose another, or compare two of its groups."
        )
    sentences = np.bincount(places, view.document_sizes[dated]).cumsum()
    last_early = int(np.abs(sentences[:-1] - sentences[-1] / 2).argmin())
    sides = np.full(len(x), -1)
    sides[dated] = places > last_early
    early, late = (documents.measured_value(field, dated[firsts[place]]) for place in (last_early, last_early + 1))
    return _with_enough(_divided(view, sides, units_of(view, unit), [[f"..{early}"], [f"{late}.."]]), unit), x


def without_a_value(view: View, field: str, division: Division, lacks: Array) -> str:
    """Says what became of the documents of the mask `lacks`. A public site gives no number, which may be small."""
    sides = division.sides[lacks & (view.document_sizes > 0)]
    if not len(sides):
        return ""
    documents = plural(len(sides), "document") if view.index.disclosure.may_quote else "documents"
    fate = "This leaves out" if (sides < 0).all() else "The rest includes"
    return f" {fate} the {documents} without a value of {field}."


def _divided(view: View, sides: Array, units: Array, values: list[list[str] | None]) -> Division:
    numbers = np.full(len(sides), -1)
    numbers[sides >= 0] = np.unique(units[sides >= 0], return_inverse=True)[1]
    parts = [
        ComparedPart(
            values=own,
            documents=len(np.unique(numbers[sides == side])),
            sentences=int(view.document_sizes[sides == side].sum()),
        )
        for side, own in enumerate(values)
    ]
    return Division(sides, numbers, parts)


def _with_enough(division: Division, unit: str | None) -> Division:
    if division.units.max() + 1 < MIN_KEY_DOCUMENTS:
        raise _too_few(
            f"A pair is tested if it is in {MIN_KEY_DOCUMENTS}, and these are only {division.units.max() + 1}", unit
        )
    return division


def _too_few(start: str, unit: str | None) -> LexpairError:
    if unit:
        return LexpairError(f"{start} values of {unit}. Choose larger groups, or another unit.")
    return LexpairError(f"{start} documents. Choose larger groups, or add the texts again in smaller documents.")
