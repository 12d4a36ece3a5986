"""A document counts once."""

import numpy as np
import pytest

from lexpair.analysis.scores import sign_test
from lexpair.index.occurrences import MEASURES, UNIT, VOTE
from lexpair.index.totals import PairTotals, totals_of
from lexpair.store.details import is_complete

COLUMNS = ("documents", "largest_document_share", "w_first_documents", "v_first_documents")


@pytest.mark.parametrize(
    ("a", "b", "values"),
    [("man", "woman", (19, 3 / 23, 14, 5)), ("good", "bad", (5, 2 / 6, 1, 3)), ("white", "black", (5, 3 / 7, 3, 2))],
)
def test_gums_pairs_by_document(gum, a, b, values):
    assert tuple(gum.pair(a, b)[name] for name in COLUMNS) == values
    assert is_complete(gum.details)


def with_votes(votes):
    measures = np.ones((len(votes), MEASURES), np.int64)
    measures[:, VOTE] = votes
    return measures


def test_where_the_corpus_is_cut_changes_no_total():
    random = np.random.default_rng(0)
    keys, documents = random.integers(0, 6, 300), np.sort(random.integers(0, 12, 300)).astype(np.int32)
    votes, kinds = random.integers(-1, 2, 300), random.integers(0, 3, 300).astype(np.int32)

    def counted(cuts):
        whole = PairTotals(3)
        for stretch in np.split(np.arange(300), cuts):
            own = PairTotals(3)
            own.add(keys, with_votes(votes), documents, kinds, np.isin(np.arange(300), stretch))
            whole.append(own)
        return [table.tolist() for table in whole.finished(np.arange(7))]

    assert all(counted(np.sort(random.integers(0, 300, size))) == counted([]) for size in (1, 2, 5, 20, 100))
    own = [votes[(keys == 0) & (documents == number) & (votes != 0)] for number in range(12)]
    total = totals_of(with_votes(votes), documents, keys, 6)[0]
    assert total["leans"] / UNIT == pytest.approx(sum(one.mean() for one in own if len(one)))
    assert total["voting_documents"] == sum(len(one) > 0 for one in own)


def test_an_order_that_each_document_chooses_by_a_coin_is_no_preferred_order():
    random, pairs, documents = np.random.default_rng(1), 2000, 30
    sentences = random.geometric(0.15, pairs * documents)
    cells = np.repeat(np.arange(pairs * documents), sentences)
    votes = random.choice([-1, 1], pairs * documents)[cells]
    totals = totals_of(with_votes(votes), cells // pairs, cells % pairs, pairs)
    assert (sign_test(totals["a_first"], totals["b_first"]) < 0.05).mean() > 0.4
    assert (sign_test(totals["a_first_documents"], totals["b_first_documents"]) < 0.05).mean() <= 0.055


@pytest.fixture
def orders(corpus_of, workspace, write):
    """A study of 12 ANT and 12 SYN pairs in 20 documents. `sentences` gives a pair's, as w first and v first."""
    pairs = [(relation, n, f"{relation}{n}") for relation in ("ant", "syn") for n in range(12)]
    rows = "".join(f"a{name},b{name},{relation.upper()},ADJ\n" for relation, _, name in pairs)
    workspace.add_lexicon("list", write("list.csv", "word1,word2,relation,pos\n" + rows))

    def study(sentences, **settings):
        lines = []
        for document in range(20):
            lines.append(f"# newdoc id = {document}")
            for relation, n, name in pairs:
                w_first, v_first = sentences(relation, n, document)
                lines += [f"a{name}/ADJ b{name}/ADJ"] * w_first + [f"b{name}/ADJ a{name}/ADJ"] * v_first
        return workspace.run_study(corpus_of(*lines).name, lexicon="list", min_words=2, control_pairs=0, **settings)

    return study


def verdict(study, check):
    return next(row["verdict"] for row in study.rows("checks") if row["check"] == check)


def test_an_order_that_one_document_dictates_fails_the_check(orders):
    def sentences(relation, n, document):
        if relation == "ant" and document == 0:
            return 40 + n, 0
        return (1, 0) if (document + n) % 19 < 6 + n // 2 else (0, 1)

    study = orders(sentences)
    assert study.findings().query("claim == 'first'").verdict.tolist() == ["holds"]
    assert verdict(study, "documents") == "not separated"
    assert len(study.pairs(ordered=True)) == 12 and study.pairs(ordered_documents=True).empty
    assert set(study.pairs(max_document_share=0.5).relation) == {"SYN"}
    assert study.pairs(sort="-votes", limit=1).w.tolist() == ["aant11"]


def test_an_order_that_the_documents_share_passes_the_check(orders):
    study = orders(
        lambda relation, n, document: (1, 0) if document < n // 2 + {"ant": 15, "syn": 8}[relation] else (0, 1)
    )
    assert verdict(study, "documents") == "holds"
    assert len(study.pairs(ordered_documents=True)) == 8


def test_a_pair_in_too_few_documents_is_not_observed(orders):
    study = orders(lambda relation, n, document: (int(document <= n), 0), min_documents=10)
    assert sorted(study.pairs().documents) == [10, 10, 11, 11, 12, 12]
    assert len(study.pairs(observed="any", min_documents=9)) == 8
    assert [row["sentences"] for row in study.rows("frames") if not row["pos"]] == [33, 33]
