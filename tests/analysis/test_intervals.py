"""Seeded simulations of corpora whose documents differ in topic and in order."""

import numpy as np
import pytest
from scipy import stats

from lexpair.analysis.intervals import DocumentCounts, intervals_by_group, pair_intervals

ALPHA, CORPORA = 0.05, 400
SCORES = ("pmi", "order_share", "distance")


def bursty(random, sizes):
    """Each document has its own rate of the two words, its own tie between them, its own order and its own distance."""
    rate = np.minimum(0.06 * random.gamma(2, 1 / 2, len(sizes)), 0.4)
    tie = random.beta(1.2, 2.8, len(sizes))
    n = random.binomial(sizes, rate * tie)
    alone = random.binomial(sizes - n, np.tile(rate * (1 - tie), (2, 1)))
    documents = np.repeat(np.arange(len(sizes)), n)
    votes = np.where(random.random(len(documents)) < random.beta(1.2, 0.8, len(sizes))[documents], 1, -1)
    distances = 1 + random.poisson(random.gamma(4, 1.5, len(sizes))[documents])
    return DocumentCounts.of(sizes, n + alone[0], n + alone[1], documents, votes, distances)


def estimates(counts):
    total = DocumentCounts(*(float(column.sum()) for column in counts))
    pmi = np.log2(total.n * total.sentences / (total.f_w * total.f_v))
    return np.array([pmi, total.w_first / total.n, total.distances / total.n])


def if_independent(counts):
    """The textbook's intervals."""
    total, (pmi, share, distance) = DocumentCounts(*(column.sum() for column in counts)), estimates(counts)
    of_pmi = 1 / total.n - 1 / total.f_w - 1 / total.f_v + 2 * total.n / (total.f_w * total.f_v) - 1 / total.sentences
    variances = [of_pmi / np.log(2) ** 2, share * (1 - share) / total.n]
    variances.append((total.squared_distances / total.n - distance**2) / total.n)
    reach = stats.norm.isf(ALPHA / 2) * np.sqrt(variances)
    return np.array([pmi, share, distance]) - reach, np.array([pmi, share, distance]) + reach


def by_document(counts):
    found = pair_intervals(counts, ALPHA)
    return [np.array([found[f"{score}_{end}"] for score in SCORES]) for end in ("low", "high")]


@pytest.fixture(scope="module")
def truth():
    return estimates(bursty(np.random.default_rng(0), np.full(100_000, 400)))


def coverage(truth, sizes, intervals):
    random = np.random.default_rng(1)
    bounds = np.array([intervals(bursty(random, sizes)) for _ in range(CORPORA)])
    return ((bounds[:, 0] <= truth) & (truth <= bounds[:, 1])).mean(axis=0)


def test_intervals_cover_the_truth_where_those_for_independent_sentences_fail(truth):
    sizes = np.full(60, 600)
    assert all(0.90 <= share <= 0.98 for share in coverage(truth, sizes, by_document))
    assert all(share < 0.80 for share in coverage(truth, sizes, if_independent))


def test_intervals_mostly_cover_the_truth_when_one_document_is_half_the_corpus(truth):
    assert all(share >= 0.85 for share in coverage(truth, np.array([12_000, *[300] * 40]), by_document))


def counts_in(documents, votes=1, others=0):
    """One shared sentence in each of some documents of 100 sentences, and other documents without the words."""
    sizes, occurs = np.full(documents + others, 100), np.repeat([3, 0], [documents, others])
    shared = np.arange(documents)
    return DocumentCounts.of(sizes, occurs, occurs, shared, np.resize(votes, documents), 2 + shared % 2)


def test_under_five_documents_there_is_no_interval():
    assert set(pair_intervals(counts_in(4, others=50), ALPHA).values()) == {None}
    assert None not in pair_intervals(counts_in(5), ALPHA).values()


def test_documents_that_all_agree_are_no_surer_than_independent_sentences():
    found, t = pair_intervals(counts_in(10), ALPHA), stats.t.isf(ALPHA / 2, 9)
    error = np.sqrt(1 / 10 - 2 / 30 + 20 / 900 - 1 / 1000)
    assert found["pmi_high"] == pytest.approx(np.log2(10 / 0.9) + t * error / np.log(2))
    assert (found["order_share_low"], found["order_share_high"]) == pytest.approx((10 / (10 + t**2), 1))
    assert found["distance_high"] == pytest.approx(2.5 * np.exp(t * stats.sem([2, 3] * 5) / 2.5))


def test_sentences_without_votes_give_no_interval_of_the_order():
    found = pair_intervals(counts_in(6, votes=0), ALPHA)
    assert found["order_share_low"] is None and found["pmi_low"] is not None


def test_one_row_can_stand_for_many_documents_without_the_words():
    whole = bursty(np.random.default_rng(2), np.full(20, 500))
    padded = DocumentCounts(*(np.append(column, [0] * 7) for column in whole))
    padded.sentences[20:], padded.times[20:] = 300, 1
    short = padded.take(np.arange(21))
    short.times[20] = 7
    assert pair_intervals(short, ALPHA) == pytest.approx(pair_intervals(padded, ALPHA))


def test_a_groups_intervals_are_those_of_its_documents_alone():
    counts, groups = bursty(np.random.default_rng(3), np.full(40, 500)), np.arange(40) % 2 * 2
    first, empty, _ = intervals_by_group(counts, groups, 3, ALPHA)
    assert first == pair_intervals(counts.take(np.arange(0, 40, 2)), ALPHA) and empty["pmi_low"] is None


def test_one_distance_in_every_sentence_gives_no_interval_of_it():
    sizes, shared = np.full(7, 100), np.arange(7)
    found = pair_intervals(DocumentCounts.of(sizes, sizes // 9, sizes // 9, shared, shared % 2, np.full(7, 2)), ALPHA)
    assert (found["distance_low"], found["distance_high"]) == (None, None) and found["pmi_low"] is not None


def test_an_interval_of_the_distance_never_goes_below_that_of_neighbours():
    sizes, shared, distances = np.full(5, 100), np.arange(5), np.array([2, 2, 2, 2, 60])
    found = pair_intervals(DocumentCounts.of(sizes, sizes // 9, sizes // 9, shared, shared % 2, distances), 0.01)
    assert found["distance_low"] == 1 < 13.6 < found["distance_high"]


def test_words_that_are_in_every_sentence_give_no_interval_of_pmi():
    ones, shared = np.ones(5, int), np.arange(5)
    assert pair_intervals(DocumentCounts.of(ones, ones, ones, shared, ones, shared + 1), ALPHA)["pmi_low"] is None
