"""A study's stored pairs: finding one, listing many, and their counts by construction and by link."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, cast

from lexpair.analysis.construction_rows import (
    COORDINATED,
    ELSEWHERE,
    Binomial,
    PairConstruction,
    construction_named,
    is_elsewhere,
)
from lexpair.analysis.link_rows import PairLink
from lexpair.analysis.pair_rows import COLUMN_TYPES, PAIR_COLUMNS, StoredPair
from lexpair.errors import NotFoundError, printable
from lexpair.lexicon.wording import least_share
from lexpair.output.spreadsheets import Row, Sheet
from lexpair.output.tables import Fetched
from lexpair.store import pairs as stored_pairs
from lexpair.store.pairs import ConstructionFilter, PairQuery, RelatedPair
from lexpair.studies.stored import StoredStudy
from lexpair.words import Pos, Typed, fold


def matching_pairs(study: StoredStudy, query: PairQuery, step: int = 1) -> Fetched:
    """With `step`, only one pair in so many. No transaction stays open while a slow reader takes the rows."""
    query = query.model_copy(update={"word": query.word and query.word.strip()})
    construction = _construction_filter(study, query.construction) if query.construction else None
    with study.reading() as connection:
        ranks, count = stored_pairs.find_ranks(connection, study.row.id, query, construction)
    ranks, extra = ranks[step // 2 :: step], study.details["extra_columns"]
    columns, blank = [*PAIR_COLUMNS, *extra], [None] * len(extra)

    def records() -> Iterator[Sequence[Any]]:
        for start in range(0, len(ranks), stored_pairs.MAX_RANKS):
            with study.reading() as connection:
                rows = stored_pairs.pairs_ranked(
                    connection, study.row.id, ranks[start : start + stored_pairs.MAX_RANKS]
                )
            yield from rows

    def flatten(pairs: Iterable[Row]) -> Sheet:
        rows = ([*map(pair.get, PAIR_COLUMNS), *map(pair["extra"].get, extra)] for pair in pairs)
        return Sheet(columns, rows, COLUMN_TYPES)

    def flat() -> Sheet:
        return Sheet(columns, ((*scores, *(own or blank)) for *scores, own, _rank in records()), COLUMN_TYPES)

    named = (_named(study, scores, own) for *scores, own, _rank in records())
    return Fetched(named, count, flatten=flatten, flat=flat)


def _construction_filter(study: StoredStudy, name: str) -> ConstructionFilter:
    """On a public site a construction counts only where it is a part of the pair's totals that may show."""
    names, disclosure = study.constructions(), study.disclosure
    name = construction_named(name, names)
    inverted = is_elsewhere(name, names)
    least = max(1, disclosure.min_sentences)
    return ConstructionFilter(COORDINATED if inverted else name, inverted, least, disclosure.min_documents)


def _named(study: StoredStudy, scores: Sequence[object], extra: Sequence[object] | None) -> StoredPair:
    """A row of the database, with the names of its columns."""
    extras = dict(zip(study.details["extra_columns"], extra or ()))
    return cast(StoredPair, dict(zip(PAIR_COLUMNS, scores), extra=extras))


def pairs_of(study: StoredStudy, *words: str) -> list[StoredPair]:
    """The stored pairs that hold a word, or two."""
    lemmas = [printable(fold(word.strip())) for word in words]
    with study.reading() as connection:
        found = stored_pairs.pairs_of(connection, study.row.id, lemmas)
    return [_named(study, scores, extra) for *scores, extra in found]


def find_pair(study: StoredStudy, a: str, b: str, pos: str | None) -> StoredPair | None:
    """The pair of two lemmas. Without a class, it is that in which the rarer word is most frequent."""
    first, second = Typed.of(a, pos), Typed.of(b, pos)
    if first.word == second.word:
        return None
    pairs = pairs_of(study, first.word, second.word)
    found = [pair for pair in pairs if {first.pos, second.pos} <= {None, pair["pos"]}]
    return max(found, key=lambda pair: pair["f_v"], default=None)


def require_pair(study: StoredStudy, a: str, b: str, pos: str | None) -> StoredPair:
    if found := find_pair(study, a, b, pos):
        return found
    in_class = f" as {Typed.of('', pos).pos}" if pos else ""
    way_out = "Look it up in the corpus, which counts any two words"
    if not study.details["has_text"]:
        way_out = "Search its pairs"
        if study.settings.min_sense_share:
            least = least_share(study.settings)
            way_out = f"It keeps only related pairs whose linked senses have {least} of each word’s uses. {way_out}"
    raise NotFoundError(f"The study {study.name} does not hold “{a}” and “{b}”{in_class}. {way_out}.")


def place_of(study: StoredStudy, pair: Mapping[str, Any]) -> tuple[int, int] | None:
    """An observed pair's rank by G² within its class and relation, and how many pairs those are."""
    cell = [row for row in study.load("summary") if (row["pos"], row["relation"]) == (pair["pos"], pair["relation"])]
    documents = pair.get("documents") or 1  # the authors' counts and the studies of 0.1 have none
    if not cell or not study.settings.observes(pair["n"], documents):
        return None
    with study.reading() as connection:
        return stored_pairs.count_stronger(connection, study.row.id, pair) + 1, cell[0]["pairs"]


def related_pairs(study: StoredStudy) -> list[RelatedPair]:
    with study.reading() as connection:
        return stored_pairs.related_pairs(connection, study.row.id)


def shared_sentences(study: StoredStudy) -> dict[tuple[str, str], int]:
    """Σn of the observed pairs, by class and relation."""

    def load() -> dict[tuple[str, str], int]:
        with study.reading() as connection:
            return stored_pairs.shared_sentences(connection, study.row.id)

    return study.remembered("shared sentences", load)


def sentences_with_a_tree(study: StoredStudy) -> dict[tuple[str, str], int]:
    """The part of `shared_sentences` that has a dependency tree."""

    def load() -> dict[tuple[str, str], int]:
        totals: Counter[tuple[str, str]] = Counter()
        with study.reading() as connection:
            for row in stored_pairs.pair_links(connection, study.row.id, None, None):
                totals[row["pos"], row["relation"]] += row["sentences"]
        return totals

    return study.remembered("sentences with a tree", load)


def pairs_by_construction(
    study: StoredStudy, pos: Pos | None, relation: str | None, construction: str | None
) -> list[PairConstruction]:
    """The observed pairs in one construction or in each, the most sentences first."""
    with study.reading() as connection:
        rows = stored_pairs.pair_constructions(connection, study.row.id, pos, relation)
    if construction:
        names = study.constructions()
        name = construction_named(construction, names)
        rows = _elsewhere(rows) if is_elsewhere(name, names) else [row for row in rows if row["construction"] == name]
    return [row for row in rows if _shows_part(study, row["pos"], row["w"], row["v"], row["sentences"])]


def pairs_by_link(study: StoredStudy, pos: Pos | None, relation: str | None, link: str | None) -> list[PairLink]:
    """The observed pairs with one link or with each, the most sentences first."""
    with study.reading() as connection:
        rows = stored_pairs.pair_links(connection, study.row.id, pos, relation)
    rows = [row for row in rows if link in (None, row["link"])]
    return [row for row in rows if _shows_part(study, row["pos"], row["w"], row["v"], row["sentences"])]


def _elsewhere(rows: list[PairConstruction]) -> list[PairConstruction]:
    """Each pair's sums over all its constructions but COORDINATED."""
    totals: dict[Hashable, PairConstruction] = {}
    for row in rows:
        if row["construction"] != COORDINATED:
            empty: PairConstruction = {**row, "construction": ELSEWHERE, "sentences": 0, "w_first": 0, "v_first": 0}
            total = totals.setdefault((row["pos"], row["relation"], row["w"], row["v"]), empty)
            for count in ("sentences", "w_first", "v_first"):
                total[count] += row[count]
    return sorted(totals.values(), key=lambda row: -row["sentences"])


def binomials(study: StoredStudy) -> list[Binomial]:
    rows = study.load("binomials")
    return [row for row in rows if _shows_part(study, row["pos"], row["first"], row["second"], row["votes"])]


def _shows_part(study: StoredStudy, pos: str, a: str, b: str, sentences: int) -> bool:
    """Whether the public site's rule lets a count of some of a pair's sentences show."""
    if not (least := study.disclosure.min_documents):
        return True

    def load() -> set[tuple[str, str, str]]:
        with study.reading() as connection:
            return stored_pairs.pairs_in_documents(connection, study.row.id, least)

    spread = study.remembered("pairs in enough documents", load)
    return sentences >= study.disclosure.min_sentences and ((pos, a, b) in spread or (pos, b, a) in spread)
