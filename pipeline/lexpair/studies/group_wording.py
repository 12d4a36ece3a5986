"""What the tests find between groups, for a relation or one pair. A sentence claims nothing else."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lexpair.metrics import MIN_GROUP_DOCUMENTS, MIN_GROUP_SENTENCES
from lexpair.output.group_figures import group_name
from lexpair.output.numbers import joined, p_clause, plural
from lexpair.output.spreadsheets import Row

_MOST_NAMED = 6


class GroupClaims(NamedTuple):
    tested: int
    """How many groups were."""
    higher: list[str]
    lower: list[str]
    trend: float | None
    """Its sign is the direction. It is 0 if no trend was found, and None if none could be tested."""
    trend_p: float | None
    groups: list[str]
    """All of them, tested or not."""

    @classmethod
    def of(
        cls, rows: Sequence[Row], p: str, excess: Callable[[Row], float], trend: str, alpha: float, hidden: int = 0
    ) -> "GroupClaims":
        """`p` and `trend` name columns. Where a trend is tested, it and the groups each have half of `alpha`.

        `hidden` more groups were tested than `rows` has, and count in Bonferroni's correction all the same.
        """
        tested, trend_p = [row for row in rows if row[p] is not None], rows[0][f"{trend}_p"] if rows else None
        level = alpha if trend_p is None else alpha / 2
        differing = [row for row in tested if row[p] < level / (len(tested) + hidden)]
        higher, lower = ([row["group"] for row in differing if sign * excess(row) > 0] for sign in (1, -1))
        direction = None if trend_p is None else rows[0][trend] * (trend_p < level)
        return cls(len(tested), higher, lower, direction, trend_p, [row["group"] for row in rows])

    @property
    def found(self) -> bool:
        return bool(self.higher or self.lower or self.trend)

    def clause(self, more: str, less: str, by: str) -> str:
        """What was found, as in "commoner in the documents of “a”"."""
        if self.trend:
            where = (
                "later documents" if by.casefold() in ("year", "decade", "date") else f"documents with a higher {by}"
            )
            return f"{more if self.trend > 0 else less} in the {where} ({p_clause(self.trend_p)})"
        sides = [f"{word} in {_named(groups)}" for word, groups in ((more, self.higher), (less, self.lower)) if groups]
        whole = "the documents" if self.tested == len(self.groups) else "the tested groups"
        return f"{', and '.join(sides)} than in {whole} as a whole"

    def nothing(self) -> str:
        """What was looked for in vain."""
        groups = [f"no sure difference between {plural(self.tested, 'group')}"] if self.tested else []
        return ", and ".join([*groups, *([] if self.trend is None else ["no trend"])])

    def limits(self, by: str) -> str:
        """The sentences that say what the tests left out, each after a space."""
        text = ""
        if 0 < self.tested < len(self.groups):
            text += f" Only {self.tested:,} of the {len(self.groups):,} groups could be tested."
        if self.trend is not None and "" in self.groups:
            text += f" The test of a trend leaves out the documents without a value of {by}."
        return text


def _named(groups: Sequence[str]) -> str:
    names = [f"“{group_name(group)}”" for group in groups]
    return joined(names) if len(names) <= _MOST_NAMED else plural(len(names), "group")


def strength_claims(rows: Sequence[Row], alpha: float) -> GroupClaims:
    return GroupClaims.of(rows, "difference_p", lambda row: row["difference"], "slope", alpha)


def rate_claims(rows: Sequence[Row], alpha: float, hidden: int = 0) -> GroupClaims:
    return GroupClaims.of(rows, "rate_p", lambda row: row["n"] - row["n_by_length"], "rate_trend", alpha, hidden)


def relation_sentence(rows: Sequence[Row], relation: str, by: str, alpha: float) -> str:
    """`rows` has one relation's groups, and `relation` its name in words."""
    claims = strength_claims(rows, alpha)
    if claims.found:
        found = claims.clause("more strongly", "less strongly", by)
        return f"Like for like, {relation} co-occur {found}.{claims.limits(by)}"
    if claims.tested:
        return f"Like for like, the strength of {relation} shows {claims.nothing()}.{claims.limits(by)}"
    return (
        f"The strength of {relation} cannot be compared by {by}: that takes two groups with {MIN_GROUP_DOCUMENTS} "
        f"documents and {MIN_GROUP_SENTENCES} shared sentences each."
    )


def pair_groups_sentence(rows: Sequence[Row], by: str, alpha: float, hidden: int) -> str:
    """The rate and the strength each have half of `alpha`. The rate was also tested in `hidden` other groups."""
    rate, strength = rate_claims(rows, alpha / 2, hidden), strength_claims(rows, alpha / 2)
    sentences = []
    if rate.found:
        found = rate.clause("commoner", "rarer", by)
        sentences.append(f"Allowing for sentence length, the pair is {found}.{rate.limits(by)}")
    elif rate.nothing():
        sentences.append(f"Its rate shows {rate.nothing()}.{rate.limits(by)}")
    if strength.found:
        found = strength.clause("more often", "less often", by)
        sentences.append(f"Given their frequencies, the words meet {found}.{strength.limits(by)}")
    elif strength.tested:
        sentences.append(f"Its strength shows {strength.nothing()}.{strength.limits(by)}")
    return " ".join(sentences) or f"The pair is too rare, or the groups are too small, to test it by {by}."
