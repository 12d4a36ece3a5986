"""A relation's strength in a group against the whole."""

import numpy as np
import pytest
from scipy import sparse

from lexpair.analysis.adjusting import fitted_effects
from lexpair.analysis.contrasts import Blocks, Contrasts, LeftOver, Strata
from lexpair.analysis.scores import expected_sentences
from lexpair.studies import groups
from lexpair.studies.group_wording import relation_sentence

PAIRS, BLOCKS = 12, 15
STRATA = Strata(np.zeros(PAIRS, np.int64), np.arange(PAIRS), np.arange(PAIRS) + PAIRS)


def counts(random, effects):
    """By group and block: the words' sentences, all sentences, and the pairs'. Blocks differ in their strength."""
    sentences = random.integers(300, 900, (len(effects), BLOCKS, 1))
    frequency = random.binomial(sentences, random.uniform(0.02, 0.1, (len(effects), 1, 2 * PAIRS)))
    rates = random.uniform(0.5, 2, PAIRS) * np.array(effects)[:, None, None] * random.gamma(20, 1 / 20, sentences.shape)
    return frequency, sentences, random.poisson(rates * expected(frequency, sentences))


def expected(frequency, sentences):
    return expected_sentences(frequency[..., :PAIRS], frequency[..., PAIRS:], sentences)


def columns_of(frequency, sentences, n, x):
    contrasts = Contrasts(n.sum(1), expected(frequency.sum(1), sentences.sum(1)), np.full(len(n), BLOCKS), x)
    for group in contrasts.groups:
        left = LeftOver.of(frequency[group][:, None], sentences[group], n[group])
        contrasts.leave_out_blocks(group, left, STRATA, np.arange(PAIRS))
    return contrasts.columns(0.05)


def test_one_step_gives_the_interval_of_a_whole_new_fit_for_each_block():
    frequency, sentences, n = counted = counts(np.random.default_rng(0), [1, 1.5, 1, 0.8])
    weights = np.eye(4)[1] - n.sum((1, 2)) / n.sum()

    def difference(group, block):
        is_kept = np.ones((4, BLOCKS, 1))
        is_kept[group, block] = 0
        f, size, shared = ((own * is_kept).sum(1) for own in counted)
        return weights @ np.log(fitted_effects(sparse.csr_array(shared), sparse.csr_array(expected(f, size)))[0])

    variances = [(BLOCKS - 1) * np.var([difference(group, block) for block in range(BLOCKS)]) for group in range(4)]
    error = np.sqrt(np.maximum(variances, weights**2 / n.sum((1, 2))).sum()) / np.log(2)
    columns = columns_of(frequency, sentences, n, np.full(4, np.nan))
    assert (columns["difference_high"] - columns["difference"])[1] / error == pytest.approx(2.05, abs=0.06)


def test_the_intervals_hold_planted_differences():
    random, effects, held = np.random.default_rng(0), np.array([1, 2, 1, 0.7]), []
    for _ in range(150):
        counted = counts(random, effects)
        columns, n = columns_of(*counted, np.full(4, np.nan)), counted[2].sum((1, 2))
        truth = np.log2(effects) - np.log2(effects) @ n / n.sum()
        held += [*((columns["difference_low"] < truth) & (truth < columns["difference_high"]))]
    assert 0.92 <= np.mean(held) <= 0.99


@pytest.mark.parametrize(
    ("effects", "claim"),
    [
        (np.geomspace(0.6, 1.6, 8), "co-occur more strongly in the later documents (p ="),
        ([1, 1, 1, 1, 1, 1, 1, 2], "co-occur more strongly in “7” than in the documents as a whole."),
        ([1] * 8, "shows no sure difference between 8 groups, and no trend."),
    ],
)
def test_a_sentence_says_only_what_is_found_and_one_group_makes_no_trend(effects, claim):
    columns = columns_of(*counts(np.random.default_rng(1), effects), np.arange(8.0))
    rows = [{"group": str(group), **{name: own[group] for name, own in columns.items()}} for group in range(8)]
    assert claim in relation_sentence(rows, "antonyms", "year", 0.01)


def test_blocks_are_even_and_keep_a_units_documents_together():
    group, units = np.array([0] * 100 + [1] * 12 + [2] * 4), np.append(np.arange(115) // 2 * 2, -1)
    units[100:112] = np.arange(100, 112)
    blocks = Blocks.dealt(group, 3, units)
    assert (blocks.documents.tolist(), np.diff(blocks.starts).tolist()) == ([50, 12, 2], [30, 12, 1])
    assert (blocks.of_document[:100:2] == blocks.of_document[1:100:2]).all()
    assert set(np.bincount(blocks.of_document[:100])) == {2, 4}


def test_groups_that_are_counted_a_few_at_a_time_give_the_same(gum, monkeypatch):
    whole = gum.groups("genre")
    monkeypatch.setattr(groups, "_MOST_FREQUENCIES", 2**23)
    assert gum.groups("Genre") == whole and any(row["difference_p"] for row in whole)


def test_a_relations_rate_order_and_distance_add_up_those_of_its_pairs(gum):
    (row,) = (one for one in gum.groups("genre", relation="ANT", pos="all") if one["group"] == "news")
    pairs = gum.group_pairs("genre", "news", relation="ANT")
    live = [
        next(own for own in gum.corpus.groups(one["w"], one["v"], "genre", one["pos"]) if own["group"] == "news")
        for one in pairs
    ]
    n, w_first, v_first = (sum(one[name] for one in live) for name in ("n", "w_first", "v_first"))
    distance = sum(one["n"] * one["distance"] for one in live) / n
    assert [row["rate"], row["order_share"], row["distance"]] == pytest.approx(
        [1e4 * n / row["sentences"], w_first / (w_first + v_first), distance]
    )


@pytest.mark.parametrize(("p", "claim"), [(0.5, "between 2 groups."), (1e-9, "than in the tested groups as a whole.")])
def test_a_sentence_says_how_few_groups_could_be_tested(p, claim):
    rows = [
        {"group": f"g{n}", "difference": 1, "difference_p": p if n < 2 else None, "slope_p": None} for n in range(18)
    ]
    assert relation_sentence(rows, "antonyms", "author", 0.01).endswith(
        f"{claim} Only 2 of the 18 groups could be tested."
    )
