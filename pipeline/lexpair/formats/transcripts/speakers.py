"""Which labels name speakers: those that come back at the start of turns, where turns make up most of the text."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from lexpair.formats.transcripts.marks import MarkedLine, is_name

_LONGEST_TURN = 3000
"""Characters after a label that count as its turn. Without a limit, two labels would claim a whole chapter."""
_FEWEST_CHANGES = 3
_NAMED_STAMPS = 0.25  # the least share of stamps with a name on the next line or the one before
_OFTEN = 0.05  # the share of the turns that makes a speaker of a label that is not written as a name


def speakers_of(lines: Sequence[MarkedLine]) -> set[str]:
    """The speakers, or none if the lines are no turns. No line may be blank."""
    counts = Counter(line.label for line in lines if line.label)
    often = max(3, _OFTEN * counts.total())
    speakers = {label for label, count in counts.items() if count >= often or (count > 1 and is_name(label))}
    stamped = [line.label for line in lines if line.stamp]
    is_timed = len(stamped) >= fewest_marks(sum(len(line.unstamped) for line in lines))
    if is_timed and sum(label in speakers for label in stamped) > len(stamped) / 2:
        return speakers | set(filter(is_name, stamped))  # where names go with the stamps, one turn is enough
    return speakers if _take_turns(lines, speakers) else set()


def fewest_marks(chars: int) -> int:
    """How many labels or stamps a transcript of this length has at least."""
    return max(2, chars // _LONGEST_TURN)


def _take_turns(lines: Sequence[MarkedLine], speakers: set[str]) -> bool:
    turns = [line.label for line in lines if line.label in speakers]
    if sum(one != other for one, other in pairwise(turns)) < _FEWEST_CHANGES:
        return len(turns) > len(lines) / 2
    in_turns = room = 0
    for line in lines:
        if line.label in speakers:
            room = _LONGEST_TURN
        taken = min(room, len(line.unstamped))
        in_turns, room = in_turns + taken, room - taken
    return in_turns > sum(len(line.unstamped) for line in lines) / 2


def with_names_as_labels(lines: list[MarkedLine]) -> list[MarkedLine]:
    """Make labels of the names that have a line to themselves, if many stamps have one above them, or many below."""
    stamps = [at for at, line in enumerate(lines) if line.stamp and not line.unstamped]

    def names_at(step: int) -> list[int]:
        places = (at + step for at in stamps if 0 <= at + step < len(lines))
        return [at for at in places if not lines[at].stamp and is_name(lines[at].unstamped)]

    def recurring(places: list[int]) -> int:
        return sum(count for count in Counter(lines[at].unstamped for at in places).values() if count > 1)

    # Under a stamp, a name is followed by speech. A line between two stamps is itself the speech.
    above = [at for at in names_at(-1) if at == 0 or lines[at - 1].unstamped]
    below = [at for at in names_at(1) if at + 1 < len(lines) and lines[at + 1].unstamped]
    places = max(above, below, key=recurring)
    if recurring(places) <= _NAMED_STAMPS * len(stamps):
        return lines
    named = list(lines)
    for at in places:
        stamp, name = at + 1 if places is above else at - 1, lines[at].unstamped
        named[at], named[stamp] = MarkedLine(lines[stamp].stamp, name, "", name), MarkedLine(None, "", "", "")
    return named
