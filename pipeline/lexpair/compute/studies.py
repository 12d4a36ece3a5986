"""A study from start to finish: list the pairs, count them, analyse the counts."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd

from lexpair.analysis.study import Counts, analyse
from lexpair.compute.pair_counts import a_is_w, counts_of
from lexpair.index.counting import Counted, count_pairs
from lexpair.index.reader import Index
from lexpair.lexicon.listing import EXTRA, NEITHER, Lexicon, Listing, pair_words
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings
from lexpair.store.schema import PAIR_COLUMNS
from lexpair.words import CLASSES, CONTROL

LISTED_UNSCORED = 10_000


@dataclass
class Computed:
    pairs: pd.DataFrame
    tables: dict[str, Any]
    details: dict[str, Any]
    extra: list[str] = field(default_factory=list)
    """The columns of `pairs` that came with a pair list."""


def study_counts(counts: Counts, settings: Settings, control: str | None) -> Computed:
    results = analyse(counts, settings)
    details = {
        "sentences": counts.sentences,
        "has_text": counts.has_text,
        "relations": [label for label in counts.labels if label != CONTROL or counts.has_control],
        "control": control if counts.has_control else None,
        "pairs": int(results.pairs.observed.sum()),
        "findings": results.tables.pop("findings"),
        "too_short": None,
        "too_long": None,
        "unscored": 0,
        "extra_columns": [],
    }
    return Computed(results.pairs, results.tables | {"frames": [], "unscored": []}, details)


def study_index(index: Index, lexicon: Lexicon, settings: Settings, compute: Compute, progress: Progress) -> Computed:
    progress("Listing pairs", 0.0)
    listing = lexicon.listing(settings, index.vocabulary.choose_class)

    def meanwhile(stage: str, done: float) -> None:
        progress(stage, done)
        if compute.cores > 1:  # this thread only waits for the workers, so it can load what the analysis will need
            import_module("scipy.stats")

    counted = count_pairs(index, listing, settings, compute, meanwhile)
    progress("Analysing", 0.0)
    pairs = _pairs(listing, counted)
    has_control = listing.linked is None or settings.control_pairs > 0
    counts = Counts(pairs, counted.sentences, counted.labels, has_control, True, listing.derivations)
    control = (
        "unrelated pairs"
        if listing.rows is None
        else "other pairings of your words"
        if listing.linked
        else "your UNR pairs"
    )
    computed = study_counts(counts, settings, control)
    computed.details |= {"too_short": counted.too_short, "too_long": counted.too_long}
    computed.tables["frames"] = counted.frames
    if listing.rows is not None:
        _add_list_columns(computed, listing)
    return computed


def _pairs(listing: Listing, counted: Counted) -> pd.DataFrame:
    a, b = pair_words(counted.keys)
    lemmas = pd.array([word[:-2] for word in listing.words], "str")
    place = np.argsort(lemmas.argsort())
    keep = a_is_w(counted.frequency[a], counted.frequency[b], place[a] < place[b])
    w, v = np.where(keep, a, b), np.where(keep, b, a)
    broader = np.pad(listing.broader, (0, len(a) - len(listing.keys)), constant_values=NEITHER)
    classes = np.array([int(word[-1]) for word in listing.words])[a]
    if listing.rows is not None:
        classes[np.flatnonzero(~listing.rows.has_class.to_numpy())] = -1
    return pd.DataFrame(
        {
            "pos": pd.Categorical.from_codes(classes, CLASSES),
            "relation": pd.Categorical.from_codes(counted.relation, counted.labels),
            "w": lemmas.take(w),
            "v": lemmas.take(v),
            "broader": lemmas.take(broader, allow_fill=True),
            "w_number": w,
            "v_number": v,
            "direction": (broader == w).astype(np.int8) - (broader == v),
            "expected_nearby": counted.expected_nearby,
            **counts_of(counted.totals, counted.frequency[a], counted.frequency[b], keep),
        }
    )


def _add_list_columns(computed: Computed, listing: Listing) -> None:
    """Carry a list's other columns along, and say which of its rows could not be scored."""
    assert listing.rows is not None
    computed.extra = [name for name in listing.rows if name.startswith(EXTRA)]
    computed.pairs = computed.pairs.join(listing.rows)
    names = [name.removeprefix(EXTRA) for name in computed.extra]
    absent = computed.pairs[computed.pairs.f_v == 0]
    unscored = listing.left_out + [
        {"row": int(pair.row), "word1": pair.w, "word2": pair.v, "relation": pair.relation, "reason": _absence(pair)}
        for pair in absent.nsmallest(LISTED_UNSCORED, "row").itertuples()
    ]
    computed.tables["unscored"] = sorted(unscored, key=lambda entry: entry["row"])[:LISTED_UNSCORED]
    computed.details["unscored"] = len(listing.left_out) + len(absent)
    computed.details["extra_columns"] = [name + "_list" * (name in PAIR_COLUMNS) for name in names]


def _absence(pair: Any) -> str:
    missing = f"“{pair.v}”" if pair.f_w else "either word"
    return f"no kept sentence has {missing}" + (f" as {pair.pos}" if isinstance(pair.pos, str) else "")
