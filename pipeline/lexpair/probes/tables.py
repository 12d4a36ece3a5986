"""A probe's ranks as a column of a study's exports."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from lexpair.output.spreadsheets import Sheet
from lexpair.probes.stored import StoredProbe


def with_ranks(pairs: Sheet, probes: Sequence[StoredProbe]) -> Sheet:
    """With `rank_NAME` for each probe. A pair list's column of that name gives way, as it does to our others."""
    if not probes:
        return pairs
    added = [f"rank_{probe.name}" for probe in probes]
    identify = itemgetter(*map(pairs.columns.index, ("pos", "relation", "w", "v", "broader")))

    def ranks(row: Sequence[Any]) -> list[int | None]:
        answers = (probe.answer_to(*identify(row)) for probe in probes)
        return [answer["ranks"].get(answer["relation"]) if answer else None for answer in answers]

    own = [f"{name}_list" if name in added else name for name in pairs.columns]
    return Sheet([*own, *added], ([*row, *ranks(row)] for row in pairs.rows), dict.fromkeys(added, int))
