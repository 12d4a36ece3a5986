"""A study from start to finish: list the pairs, count them, analyse the counts."""

import json
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import cast

import numpy as np

from lexpair.analysis.cells import Columns
from lexpair.analysis.constructions import ConstructionCounts
from lexpair.analysis.link_rows import LINKS
from lexpair.analysis.links import LinkCounts
from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.analysis.study import StudyCounts, analyse
from lexpair.index.counting import CorpusTotals, count_pairs
from lexpair.index.disclosure import HINT
from lexpair.index.forms import Forms
from lexpair.index.list_classes import list_classes
from lexpair.index.pair_counts import a_is_w, oriented, oriented_counts, tree_counts
from lexpair.index.patterns import table_of
from lexpair.index.reader import Index
from lexpair.index.rows import RelationFrame, RelationPath
from lexpair.index.spellings import spelt_for
from lexpair.index.totals import A_FIRST, B_FIRST, LINK_STEPS, SENTENCES
from lexpair.lexicon.base import EXTRA, Lexicon, LexiconPairs, ListPairs, WordnetPairs
from lexpair.lexicon.keys import NEITHER, pair_words
from lexpair.lexicon.rows import Control, Unscored
from lexpair.native.arrays import Array
from lexpair.output.numbers import joined
from lexpair.parallel import Compute
from lexpair.progress import Progress
from lexpair.settings import Settings
from lexpair.store.details import CountingDetails
from lexpair.studies.rows import StudyTables
from lexpair.words import CONTROL, split_key, split_parts

LISTED_UNSCORED = 10_000


@dataclass
class ComputedStudy:
    pairs: Columns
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
        pairs=int(analysis.pairs["observed"].sum()),
        findings=analysis.findings,
        too_short=None,
        too_long=None,
        repeats=None,
        unscored=0,
        extra_columns=[],
        constructions=counts.constructions.names,
    )
    own = counts.constructions
    pairs = analysis.pairs | {
        "constructions": _as_json(own.names, own.sentences, own.w_first, own.v_first),
        "links": _as_json(list(LINKS), *counts.links) if counts.links else np.full(len(own.sentences), None),
    }
    return ComputedStudy(pairs, StudyTables(**analysis.tables, frames=[], paths=[], unscored=[]), details)


def study_index(
    index: Index, lexicon: Lexicon, settings: Settings, compute: Compute, progress: Progress
) -> ComputedStudy:
    progress("Listing pairs", 0.0)
    listed = spelt_for(index.vocabulary, lexicon).pairs(settings, partial(list_classes, index, settings, compute))
    counted = count_pairs(index, listed, settings, compute, progress)

    progress("Analysing", 0.0)
    control = listed.control if listed.control is Control.LISTED or settings.control_pairs else None
    pairs = _pair_table(listed, counted)
    w_is_a = (pairs["w_number"] < pairs["v_number"])[:, None]
    by_construction = counted.by_construction
    votes = oriented(by_construction[:, :, A_FIRST], by_construction[:, :, B_FIRST], w_is_a)
    counts = StudyCounts(
        pairs,
        counted.sentences,
        relations=[label for label in counted.labels if label != CONTROL or control],
        derivations=listed.derivations if isinstance(listed, WordnetPairs) else None,
        constructions=ConstructionCounts(table_of(settings).names, by_construction[:, :, SENTENCES], *votes),
    )
    if index.has_trees:
        counts.links = LinkCounts(counted.by_link[:, :, SENTENCES], counted.by_link[:, :, LINK_STEPS])
    study = study_counts(counts, settings, control)
    study.details.update({"has_text": True, "too_short": counted.too_short, "too_long": counted.too_long})
    if settings.drop_repeats:
        study.details["repeats"] = counted.repeats
    study.tables["frames"], study.tables["paths"] = counted.frames, list(map(_as_path, counted.paths))
    if isinstance(listed, ListPairs):
        _add_list_columns(study, listed, index.forms)
    return study


def _as_path(row: RelationFrame) -> RelationPath:
    return cast(RelationPath, {"path" if name == "frame" else name: value for name, value in row.items()})


def _as_json(names: list[str], sentences: Array, *others: Array) -> Array:
    """Each pair's counts as the columns `constructions` and `links` store them; None for a pair that has none."""
    rows, columns = np.nonzero(sentences)
    entry = [f"{json.dumps(name).replace('%', '%%')}:[%d{',%d' * len(others)}]" for name in names]
    numbers = zip(*(own[rows, columns].tolist() for own in (sentences, *others)))
    entries = [entry[column] % own for column, own in zip(columns.tolist(), numbers)]
    starts = np.flatnonzero(np.diff(rows, prepend=-1))
    texts = np.full(len(sentences), None)
    texts[rows[starts]] = ["{" + ",".join(entries[a:b]) + "}" for a, b in pairwise([*starts.tolist(), len(rows)])]
    return texts


def _pair_table(listed: LexiconPairs, counted: CorpusTotals) -> Columns:
    a, b = pair_words(counted.keys)
    words = [split_key(word) for word in listed.words]
    lemmas = np.array([lemma for lemma, _ in words], object)
    alphabetical = np.argsort(lemmas.argsort())
    w_is_a = a_is_w(counted.frequency[a], counted.frequency[b], alphabetical[a] < alphabetical[b])
    w, v = oriented(a, b, w_is_a)
    broader = np.pad(listed.broader, (0, len(a) - len(listed.keys)), constant_values=NEITHER)
    classes = np.array([pos for _, pos in words], object)[a]
    if isinstance(listed, ListPairs):
        classes[np.flatnonzero(~listed.rows.has_class.to_numpy())] = None
    shares = {}
    if isinstance(listed, WordnetPairs) and listed.sense_share is not None:
        shares["sense_share"] = np.pad(listed.sense_share, (0, len(a) - len(listed.keys)), constant_values=np.nan)
    return {
        **shares,
        "pos": classes,
        "relation": np.array(counted.labels, object)[counted.relation],
        "w": lemmas[w],
        "v": lemmas[v],
        "broader": np.where(broader == NEITHER, np.array(None), lemmas[broader]),
        "w_number": w,
        "v_number": v,
        "direction": np.select([broader == w, broader == v], [1, -1], 0).astype(np.int8),
        "expected_nearby": counted.expected_nearby,
        **oriented_counts(counted.totals, counted.frequency[a], counted.frequency[b], w_is_a),
        **tree_counts(counted.by_link),
    }


def _add_list_columns(study: ComputedStudy, listed: ListPairs, forms: Forms) -> None:
    """Carry a list's other columns along, and say which of its rows could not be scored."""
    study.extra = [name for name in listed.rows if name.startswith(EXTRA)]
    pairs, control = study.pairs, np.full(len(study.pairs["w"]) - len(listed.rows), None)
    for name in study.extra:
        pairs[name] = np.append(listed.rows[name].to_numpy(object, na_value=None), control)
    names = [name.removeprefix(EXTRA) for name in study.extra]
    study.details["extra_columns"] = [f"{name}_list" if name in PAIR_COLUMNS else name for name in names]

    absent, line = np.flatnonzero(pairs["f_v"] == 0), listed.rows["row"].to_numpy()
    unscored = listed.left_out + [
        Unscored(
            row=int(line[place]),
            word1=pairs["w"][place],
            word2=pairs["v"][place],
            relation=pairs["relation"][place],
            reason=_absence(
                forms, [pairs[side][place] for side in "wv" if not pairs[f"f_{side}"][place]], pairs["pos"][place]
            ),
        )
        for place in absent[np.argsort(line[absent], kind="stable")[:LISTED_UNSCORED]].tolist()
    ]
    study.tables["unscored"] = sorted(unscored, key=lambda entry: entry["row"])[:LISTED_UNSCORED]
    study.details["unscored"] = len(listed.left_out) + len(absent)


def _absence(forms: Forms, words: list[str], pos: str | None) -> str:
    """Why a row has no score, and for each word that is no lemma of the corpus, what to write or do."""
    missing = f"“{words[0]}”" if len(words) == 1 else "either word"
    hints = []
    for word, uses in zip(words, forms.uses_of(words)):
        lemma, _ = uses.usual_lemma(word)
        if lemma is None or (not uses.tokens and len(split_parts(word)) > 1):
            hints.append("use “score”, which also reads names and phrases")
        elif lemma != word:
            hints.append(f"write the lemma “{lemma}” for “{word}”")
    reason = f"no kept sentence has {missing}" + (f" as {pos}" if pos else "")
    return reason + HINT + joined(dict.fromkeys(hints)) if hints else reason
