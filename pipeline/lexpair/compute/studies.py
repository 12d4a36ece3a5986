"""A study from start to finish: list the pairs, count them, analyse the counts."""

import json
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lexpair.analysis.constructions import ConstructionCounts
from lexpair.analysis.study import StudyCounts, analyse
from lexpair.compute.pair_counts import a_is_w, oriented, oriented_counts
from lexpair.index.counting import CorpusTotals, count_pairs
from lexpair.index.patterns import table_of
from lexpair.index.reader import Index
from lexpair.index.totals import A_FIRST, B_FIRST, SENTENCES
from lexpair.lexicon.base import EXTRA, Lexicon, LexiconPairs, ListPairs, WordnetPairs
from lexpair.lexicon.keys import NEITHER, pair_words
from lexpair.native.arrays import Array, offsets_of
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.results.pairs import PAIR_COLUMNS
from lexpair.results.studies import Control, CountingDetails, StudyTables, Unscored
from lexpair.settings import Settings
from lexpair.words import CLASSES, CONTROL, split_key

LISTED_UNSCORED = 10_000


@dataclass
class ComputedStudy:
    pairs: pd.DataFrame
    tables: StudyTables
    details: CountingDetails
    extra: list[str] = field(default_factory=list)
    """The columns of `pairs` that came with a pair list."""


def study_counts(counts: StudyCounts, settings: Settings, control: Control | None) -> ComputedStudy:
    """As much of a study as counts give. `study_index` adds what needs the text."""
    analysis = analyse(counts, settings)
    details = CountingDetails(
        sentences=counts.sentences,
        has_text=False,
        relations=counts.relations,
        control=control,
        pairs=int(analysis.pairs.observed.sum()),
        findings=analysis.findings,
        too_short=None,
        too_long=None,
        repeats=None,
        unscored=0,
        extra_columns=[],
        constructions=counts.constructions.names,
    )
    pairs = analysis.pairs.assign(constructions=_as_json(counts.constructions))
    return ComputedStudy(pairs, analysis.tables, details)


def study_index(
    index: Index, lexicon: Lexicon, settings: Settings, compute: Compute, progress: Progress
) -> ComputedStudy:
    progress("Listing pairs", 0.0)
    listed = lexicon.pairs(settings, index.vocabulary.choose_class)
    counted = count_pairs(index, listed, settings, compute, progress)

    progress("Analysing", 0.0)
    control = listed.control if listed.control is Control.LISTED or settings.control_pairs else None
    pairs = _pair_table(listed, counted)
    w_is_a = (pairs.w_number < pairs.v_number).to_numpy()[:, None]
    by_construction = counted.by_construction
    votes = oriented(by_construction[:, :, A_FIRST], by_construction[:, :, B_FIRST], w_is_a)
    counts = StudyCounts(
        pairs,
        counted.sentences,
        relations=[label for label in counted.labels if label != CONTROL or control],
        derivations=listed.derivations if isinstance(listed, WordnetPairs) else None,
        constructions=ConstructionCounts(table_of(settings).names, by_construction[:, :, SENTENCES], *votes),
    )
    study = study_counts(counts, settings, control)
    study.details.update({"has_text": True, "too_short": counted.too_short, "too_long": counted.too_long})
    if settings.drop_repeats:
        study.details["repeats"] = counted.repeats
    study.tables["frames"] = counted.frames
    if isinstance(listed, ListPairs):
        _add_list_columns(study, listed)
    return study


def _as_json(counts: ConstructionCounts) -> Array:
    """Each pair's counts as the column `constructions` stores them; None for a pair that has none."""
    rows, columns = np.nonzero(counts.sentences)
    names = pa.array([f"{json.dumps(name)}:[" for name in counts.names], pa.string()).take(columns)
    numbers = [
        pa.array(own[rows, columns]).cast(pa.string()) for own in (counts.sentences, counts.w_first, counts.v_first)
    ]
    entries = pc.binary_join_element_wise(names, pc.binary_join_element_wise(*numbers, ","), "]", "")
    sizes = np.bincount(rows, minlength=len(counts.sentences))
    by_pair = pa.LargeListArray.from_arrays(offsets_of(sizes), entries, mask=pa.array(sizes == 0))
    return np.asarray(pc.binary_join_element_wise("{", pc.binary_join(by_pair, ","), "}", ""))


def _pair_table(listed: LexiconPairs, counted: CorpusTotals) -> pd.DataFrame:
    a, b = pair_words(counted.keys)
    words = [split_key(word) for word in listed.words]
    lemmas = pd.array([lemma for lemma, _ in words], "str")
    alphabetical = np.argsort(lemmas.argsort())
    w_is_a = a_is_w(counted.frequency[a], counted.frequency[b], alphabetical[a] < alphabetical[b])
    w, v = oriented(a, b, w_is_a)
    broader = np.pad(listed.broader, (0, len(a) - len(listed.keys)), constant_values=NEITHER)
    classes = pd.Categorical([pos for _, pos in words], CLASSES).take(a)
    if isinstance(listed, ListPairs):
        classes[np.flatnonzero(~listed.rows.has_class.to_numpy())] = None
    return pd.DataFrame(
        {
            "pos": classes,
            "relation": pd.Categorical.from_codes(counted.relation, counted.labels),
            "w": lemmas.take(w),
            "v": lemmas.take(v),
            "broader": lemmas.take(broader, allow_fill=True),
            "w_number": w,
            "v_number": v,
            "direction": np.select([broader == w, broader == v], [1, -1], 0).astype(np.int8),
            "expected_nearby": counted.expected_nearby,
            **oriented_counts(counted.totals, counted.frequency[a], counted.frequency[b], w_is_a),
        }
    )


def _add_list_columns(study: ComputedStudy, listed: ListPairs) -> None:
    """Carry a list's other columns along, and say which of its rows could not be scored."""
    study.extra = [name for name in listed.rows if name.startswith(EXTRA)]
    study.pairs = study.pairs.join(listed.rows)
    names = [name.removeprefix(EXTRA) for name in study.extra]
    study.details["extra_columns"] = [f"{name}_list" if name in PAIR_COLUMNS else name for name in names]

    absent = study.pairs[study.pairs.f_v == 0]
    unscored = listed.left_out + [
        Unscored(
            row=int(pair.row),
            word1=pair.w,
            word2=pair.v,
            relation=pair.relation,
            reason=_absence(f"“{pair.v}”" if pair.f_w else "either word", pair.pos),
        )
        for pair in absent.nsmallest(LISTED_UNSCORED, "row").itertuples()
    ]
    study.tables["unscored"] = sorted(unscored, key=lambda entry: entry["row"])[:LISTED_UNSCORED]
    study.details["unscored"] = len(listed.left_out) + len(absent)


def _absence(missing: str, pos: str | float) -> str:
    """`pos` is NaN for a pair without a class."""
    return f"no kept sentence has {missing}" + (f" as {pos}" if isinstance(pos, str) else "")
