"""One pair in each group of documents, and whether its rate or its strength differs between them."""

from typing import Any, cast

import numpy as np

from lexpair.analysis.adjusting import adjusted_pair_pmi
from lexpair.analysis.contrasts import Blocks, Contrasts, LeftOver, Strata
from lexpair.analysis.document_sums import count_bands, expected_by_document
from lexpair.analysis.intervals import intervals_by_group, rate_columns
from lexpair.analysis.keyness import Sums, key_test, overlap, trend_test
from lexpair.analysis.scores import expected_sentences, ratio, score
from lexpair.index.groups import BANDS, Groups, group_sizes, length_bands, texts_of, units_of
from lexpair.index.pair_counts import oriented_counts, records
from lexpair.index.totals import totals_of
from lexpair.lookups.live import LivePair
from lexpair.lookups.rows import PairGroup
from lexpair.metrics import MIN_KEY_DOCUMENTS, MIN_TREND_VALUES
from lexpair.native.arrays import Array

_ONE_PAIR = Strata(np.arange(BANDS), np.zeros(BANDS, np.int64), np.ones(BANDS, np.int64))


def pair_groups(pair: LivePair, groups: Groups) -> list[PairGroup]:
    """The pair in each group that has a kept sentence, with the whole corpus's w and v.

    A public site shows only the rows whose `n` passes `LivePair.shows`.
    """
    view, hits, alpha, size = pair.view, pair.hits, pair.settings.alpha, len(groups.values)
    blocks = Blocks.dealt(groups.of_document, size, units_of(view, None))
    sizes = group_sizes(view, blocks.of_document, blocks.starts[-1])
    by_block = [*(_by_band(pair, blocks, own) for own in (hits.sentences, hits.with_a, hits.with_b)), sizes.sentences]
    n, f_a, f_b, sentences, words = (np.add.reduceat(own, blocks.starts[:-1]) for own in (*by_block, sizes.words))

    totals = totals_of(hits.measures, hits.documents, groups.of_document[hits.documents], size)
    counts = oriented_counts(totals, f_a.sum(axis=1), f_b.sum(axis=1), pair.a_is_w)
    columns = counts | score(counts, groups.sentences, pair.settings)
    columns |= {"sentences": groups.sentences, "mean_length": ratio(words, groups.sentences)}
    columns["adjusted_pmi"] = adjusted_pair_pmi(n, f_a, f_b, sentences, columns["documents"])
    contrasts = Contrasts(n, expected_sentences(f_a, f_b, sentences), blocks.documents, groups.x)
    for group in contrasts.groups:
        own_n, own_a, own_b, own_sentences = (counted[blocks.of(group)] for counted in by_block)
        left = LeftOver.of(np.stack([own_a, own_b], axis=-1), own_sentences, own_n)
        contrasts.leave_out_blocks(group, left, _ONE_PAIR, np.arange(BANDS))
    columns |= contrasts.columns(alpha) | _rate_tests(pair, groups)

    by_document, rows = pair.by_document(), []
    intervals = intervals_by_group(by_document, groups.of_document, size, alpha)
    for number, (value, row, own) in enumerate(zip(groups.values, records(columns), intervals)):
        if row["sentences"] and value is not None:
            inside = groups.of_document == number
            whole: dict[str, Any] = {"group": value, **row, **own}
            whole |= rate_columns(by_document.n[inside], by_document.sentences[inside], alpha)
            rows.append(cast(PairGroup, {name: whole[name] for name in PairGroup.__annotations__}))
    return rows


def _by_band(pair: LivePair, blocks: Blocks, sentences: Array) -> Array:
    """How many of some sentences each block has in each band of lengths."""
    cells = blocks.of_document[pair.view.documents_of(sentences)] * BANDS
    cells += length_bands(pair.view.lengths_of(sentences))
    return np.bincount(cells, minlength=blocks.starts[-1] * BANDS).reshape(-1, BANDS)


def _rate_tests(pair: LivePair, groups: Groups) -> dict[str, Array]:
    """The tests of key pairs, for each group against the rest, and that of a trend."""
    view, hits, x, size = pair.view, pair.hits, groups.x, len(groups.values)
    texts = texts_of(view, hits.documents, view.lengths_of(hits.sentences), np.zeros(len(hits)))
    counts, n = count_bands(texts, 1, groups.of_document, size), np.diff(texts.hit_starts)
    shared, sentences = counts.n.sum(axis=0), counts.sentences.sum(axis=0)
    by_group = Sums.by_group(n, expected_by_document(texts, ratio(shared[0], sentences, 0.0)), groups.of_document, size)
    is_tested = overlap(shared, counts.sentences, sentences - counts.sentences) > 0
    is_tested &= by_group.documents.sum() >= MIN_KEY_DOCUMENTS
    p = np.where(is_tested, key_test(by_group, by_group.rest()).p, np.nan)

    has_x, trend = ~np.isnan(x) & (groups.sentences > 0), np.full((2, 1), np.nan)
    if len(set(x[has_x])) >= MIN_TREND_VALUES and by_group.documents[has_x].sum() >= MIN_KEY_DOCUMENTS:
        rates = ratio(counts.n[has_x, 0].sum(axis=0), counts.sentences[has_x].sum(axis=0), 0.0)
        dated = np.array(Sums.by_group(n, expected_by_document(texts, rates), groups.of_document, size))[:, has_x]
        centred = x[has_x, None] - x[has_x].mean()
        trend = np.array(trend_test(*(Sums(*(dated @ centred**power)) for power in range(3))))
    return {
        "n_by_length": by_group.e,
        "rate_p": p,
        "rate_trend": trend[0].repeat(size),
        "rate_trend_p": trend[1].repeat(size),
    }
