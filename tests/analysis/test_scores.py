import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from helpers import shared
from lexpair.analysis.scores import log_likelihood, score, sign_test
from lexpair.output.numbers import p_value
from lexpair.settings import Settings


def scored(n, f_w, f_v, total, **settings):
    counts = {"n": n, "f_w": f_w, "f_v": f_v, "w_first": 0, "v_first": 0, "distances": 0, "chances": 0}
    return {
        name: value.item()
        for name, value in score(
            {k: np.array([v], np.int32) for k, v in counts.items()}, total, Settings(**settings)
        ).items()
    }


@pytest.mark.parametrize(
    ("table", "g2"),
    [
        ((2, 4, 4, 20), 2.414274),
        ((2, 5, 2, 5), 0),
        ((0, 10, 10, 120), -1.820695),
        ((1, 50, 50, 100), -119.021613),
        ((25, 50, 50, 100), 0),
        ((0, 7, 0, 10), 0),
        ((0, 0, 0, 0), 0),
    ],
)
def test_g2_of_known_tables(table, g2):
    assert scored(*table)["g2"] == pytest.approx(g2, abs=1e-6)


def test_g2_of_the_published_brown_table():
    assert scored(16, 703, 126, 56582)["g2"] == pytest.approx(47.558, abs=1e-3)


def test_large_counts_do_not_wrap_and_p_is_never_zero():
    pair = scored(80315, 385861, 312813, 17718403)
    assert pair["g2"] == pytest.approx(284167.064, abs=1e-3)
    assert pair["p"] > 0 and p_value(pair["p"]) == "< 1e-300"


def test_counts_of_a_hundred_billion_tokens_do_not_wrap():
    table = np.array([[3e6, 197e6], [97e6, 7703e6]])
    expected = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert log_likelihood(*np.array([[3 * 10**6], [2 * 10**8], [10**8]]), 8 * 10**9)[0] == pytest.approx(expected)


def test_a_repelled_pair_is_significant_only_unsigned():
    assert not scored(1, 50, 50, 100)["significant"]
    assert scored(1, 50, 50, 100, signed=False)["significant"]


def test_an_absent_word_has_p_one_and_no_pmi():
    pair = scored(0, 7, 0, 10)
    assert pair["p"] == 1 and np.isnan([pair["pmi"], pair["distance"], pair["order_share"]]).all()


def test_order_p_of_known_votes():
    assert sign_test(np.array([4, 7, 8, 0]), np.array([5, 0, 0, 0])).tolist() == [1, 0.015625, 0.0078125, 1]


@given(st.integers(0, 3000), st.integers(1, 3000))
def test_order_p_is_scipys_binomial_test(a, b):
    assert sign_test(np.array(a), np.array(b)) == pytest.approx(max(stats.binomtest(a, a + b).pvalue, 1e-300), rel=1e-9)


def test_g2_matches_the_ucs_toolkit():
    gold = pd.read_csv(shared("samples/ucs-gold-100.ds"), sep="\t", comment="#", quoting=3)
    assert log_likelihood(gold.f, gold.f1, gold.f2, gold.N) == pytest.approx(
        gold["am.log.likelihood"].to_numpy(), abs=1e-6
    )
