"""Groups like for like: a change of style or topic must not pass for a change in the pairs."""

import numpy as np
import pytest

from helpers import conllu
from lexpair.analysis.adjusting import adjusted_pmi
from lexpair.errors import NotFoundError
from lexpair.studies.groups import pairs_in_group
from lexpair.studies.pairs import related_pairs

PAIRS = 8


def antonyms(study, by, pos=None):
    return {row["group"]: row for row in study.groups(by) if (row["relation"], row["pos"]) == ("ANT", pos)}


@pytest.mark.parametrize(
    ("genre", "plain", "adjusted"),
    [("academic", 2.9081, 2.4872), ("fiction", 2.5218, 2.0853), ("news", 1.9514, 2.7086)],
)
def test_gums_antonyms_by_genre(gum, genre, plain, adjusted):
    row = antonyms(gum, "genre")[genre]
    assert (round(row["pmi"], 4), round(row["adjusted_pmi"], 4)) == (plain, adjusted)


def test_a_group_whose_effect_has_no_bound_gets_no_value_and_moves_no_other(gum):
    nouns = antonyms(gum, "genre", "NOUN")
    assert (nouns["vlog"]["n"], nouns["vlog"]["adjusted_pmi"]) == (2, None)
    assert nouns["fiction"]["adjusted_pmi"] == pytest.approx(nouns["fiction"]["pmi"], abs=0.1)


def test_the_pairs_behind_a_cell_add_up_to_it(gum):
    view, related = gum.corpus.index.view(gum.settings), related_pairs(gum.stored)
    pairs = [pair for pair in pairs_in_group(view, "genre", "speech", related) if pair["relation"] == "ANT"]
    assert sum(pair["n"] for pair in pairs) == antonyms(gum, "genre")["speech"]["n"] == 24
    live = gum.corpus.groups(pairs[0]["w"], pairs[0]["v"], "genre", pairs[0]["pos"])
    (speech,) = (row for row in live if row["group"] == "speech")
    assert all(pairs[0][name] == speech[name] for name in ("f_w", "f_v", "n", "expected", "pmi"))
    with pytest.raises(NotFoundError, match="academic"):
        pairs_in_group(view, "genre", "opera", related)


def test_groups_that_share_too_few_strata_get_no_value():
    n = np.array([[10, 0, 0], [10, 11, 0], [0, 0, 5], [0, 0, 0]])
    expected = np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1], [1, 0, 0]])
    assert np.isnan(adjusted_pmi(n, expected, expected.sum(axis=1))).tolist() == [False, True, True, True]


def group(random, name, lengths=(12, 32), mix=(1, 1), lift=1.0):
    """Sentences in which a pair's words occur at a rate by length, and together at a multiple of chance that falls
    with length. `mix` weighs the loosely and the tightly knit pairs."""
    size = 6000
    length = random.choice([8, 13, 18, 25, 35], size, p=_shares(*lengths))[:, None]
    rate = length / 250 * np.repeat(mix, PAIRS // 2)
    both = rate**2 * lift * np.repeat([1, 4], PAIRS // 2) * (20 / length)
    draw = random.random((size, PAIRS))
    has_a, has_b = draw < rate, (draw < both) | ((draw >= rate) & (draw < 2 * rate - both))
    lines = [f"<text group='{name}'>".replace("'", '"')]
    for words, a, b in zip(length[:, 0], has_a, has_b):
        own = [f"{side}{n}\tADJ\t{side}{n}" for side, has in (("a", a), ("b", b)) for n in np.flatnonzero(has)]
        lines += ["<s>", *own, *["of\tADP\tof"] * (words - len(own)), "</s>"]
    return "\n".join([*lines, "</text>\n"])


def _shares(mean, spread):
    weights = np.exp(-(((np.array([8, 13, 18, 25, 35]) - mean) / spread) ** 2))
    return weights / weights.sum()


@pytest.fixture
def differences(add, workspace, write):
    """By how much the second of two groups exceeds the first, in `pmi` and in `adjusted_pmi`."""
    rows = "".join(f"a{n},b{n},ANT,ADJ\n" for n in range(PAIRS))
    workspace.add_lexicon("list", write("list.csv", "word1,word2,relation,pos\n" + rows))

    def differences(first, second):
        random = np.random.default_rng(0)
        text = group(random, "first", **first) + group(random, "second", **second)
        corpus = add("groups.vrt", text, columns="word,tag,lemma")
        found = antonyms(workspace.run_study(corpus.name, lexicon="list", control_pairs=0), "group")
        return [found["second"][name] - found["first"][name] for name in ("pmi", "adjusted_pmi", "mean_length")]

    return differences


def test_shorter_sentences_are_no_change_in_the_pairs(differences):
    plain, adjusted, length = differences({"lengths": (35, 15)}, {"lengths": (10, 13)})
    assert plain > 0.6 and abs(adjusted) < plain / 4 and length < -10


def test_another_mix_of_pairs_is_no_change_in_the_pairs(differences):
    plain, adjusted, _ = differences({"mix": (1.5, 0.6)}, {"mix": (0.6, 1.5)})
    assert plain > 0.6 and abs(adjusted) < plain / 4


def test_a_planted_bit_comes_back_despite_other_lengths(differences):
    _, adjusted, _ = differences({"lengths": (15, 15)}, {"lengths": (30, 15), "lift": 2})
    assert adjusted == pytest.approx(1, abs=0.15)


def test_a_word_in_more_sentences_than_sixteen_bits_count(add):
    hot, cold, both = (
        conllu(f"it was {a}/ADJ or {b}/ADJ today") for a, b in [("hot", "wet"), ("cold", "wet"), ("hot", "cold")]
    )
    corpus = add("c.conllu", "# newdoc id = one\n# meta::genre = news\n" + hot * 66_000 + cold * 9 + both)
    study = corpus.workspace.run_study(corpus.name, control_pairs=0)
    (pair,) = (
        row
        for row in pairs_in_group(study.stored.view(), "genre", "news", related_pairs(study.stored))
        if row["v"] == "cold"
    )
    assert (pair["f_w"], pair["f_v"], pair["n"]) == (66_001, 10, 1)
