"""A table's column of numbers as people write them: with decimal points or commas, and with missing values."""

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite

from lexpair.index.values import read_number

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", ".", "?"}


def cleaned(cells: Iterable[str]) -> list[str]:
    """The cells without spaces around them; "" for the usual spellings of a missing value."""
    return ["" if cell.lower() in _MISSING else cell for cell in map(str.strip, cells)]


def numbers_of(cells: Iterable[str]) -> dict[str, float]:
    """The value of each cell that is a number, with decimal points or else with decimal commas.

    In a column that mixes the two, a cell that can be read both ways, such as 1,250, has no value.
    """
    points: dict[str, float] = {}
    commas: dict[str, float] = {}
    for cell in set(cells):
        for numbers, span in zip((points, commas), read_number(cell)):
            if span and span[0] == span[1] and isfinite(span[0]):
                numbers[cell] = span[0]
    if points.keys() >= commas.keys():
        return points
    if commas.keys() >= points.keys():
        return commas
    return {cell: number for cell, number in (points | commas).items() if points.get(cell, number) == number}


def are_mostly_numbers(cells: Sequence[str], numbers: Mapping[str, float]) -> bool:
    """Whether most of the filled cells have a value in `numbers`."""
    return 2 * sum(cell in numbers for cell in cells) > sum(map(bool, cells))
