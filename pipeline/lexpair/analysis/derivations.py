"""Table 5: for each significant related pair, the observed related pairs that are derived from it."""

import numpy as np

from lexpair.analysis.cells import Columns
from lexpair.analysis.rows import Derivation, DerivedPair
from lexpair.native.arrays import Array, Links, among
from lexpair.words import CLASSES, CONTROL, Pos

_LISTED = 500


def derivations(pairs: Columns, links: tuple[Array, Array], relations: list[str]) -> list[Derivation]:
    """Count derived pairs by class and relation. `links` has the numbers of words, and of words derived from them."""
    pos, relation, w, v = (pairs[name] for name in ("pos", "relation", "w", "v"))
    kinds: dict[tuple[Pos, Pos, str, str], list[DerivedPair]] = {}
    for source, target in _derived_rows(pairs, links):
        kinds.setdefault((pos[source], pos[target], relation[source], relation[target]), []).append(
            DerivedPair(
                w=w[source],
                v=v[source],
                derived_w=w[target],
                derived_v=v[target],
                derived_significant=bool(pairs["significant"][target]),
            )
        )
    table = [
        Derivation(
            pos=source_class,
            derived_pos=target_class,
            relation=source_relation,
            derived_relation=target_relation,
            pairs=len(found),
            significant=[pair["derived_significant"] for pair in found].count(True),
            examples=sorted(found, key=lambda pair: list(pair.values()))[:_LISTED],
        )
        for (source_class, target_class, source_relation, target_relation), found in kinds.items()
    ]

    def place(row: Derivation) -> list[int]:
        classes = [CLASSES.index(row["pos"]), CLASSES.index(row["derived_pos"])]
        return [*classes, relations.index(row["relation"]), relations.index(row["derived_relation"])]

    return sorted(table, key=place)


def _derived_rows(pairs: Columns, links: tuple[Array, Array]) -> set[tuple[int, int]]:
    """The (source, derived) rows of pairs whose two words are both linked by derivation."""
    w, v = pairs["w_number"], pairs["v_number"]
    words = 1 + max(int(numbers.max(initial=0)) for numbers in (w, v, *links))

    def key_of(a: Array, b: Array) -> Array:
        return np.ravel_multi_index((np.minimum(a, b), np.maximum(a, b)), (words, words))

    related = np.flatnonzero(pairs["observed"] & (pairs["relation"] != CONTROL))
    related = related[np.argsort(key_of(w[related], v[related]))]
    keys, sources = key_of(w[related], v[related]), related[pairs["significant"][related]]

    derived = Links.between(*links, words)
    sources, from_w = derived.follow(sources, w[sources])
    places, from_v = derived.follow(np.arange(len(sources)), v[sources])
    wanted = key_of(from_w[places], from_v)
    found = among(wanted, keys)
    return set(zip(sources[places][found].tolist(), related[keys.searchsorted(wanted[found])].tolist()))
