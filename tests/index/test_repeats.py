import pytest

from lexpair.index import repeats

SENTENCE = "it was hot/ADJ and cold/ADJ"


def test_gum_without_its_repeats(gum):
    study = gum.workspace.run_study("gum", "without-repeats", drop_repeats=True)
    related = study.pairs().query("relation != 'UNR'")
    assert (study.details["sentences"], len(related), related.n.sum()) == (10_671, 1598, 2567)
    assert study.details["repeats"] == gum.details["sentences"] - 10_671 and gum.details["repeats"] is None
    assert gum.details["repeated_share"] == pytest.approx(study.details["repeats"] / gum.details["sentences"])


def test_letter_case_and_tags_make_no_new_sentence_but_punctuation_and_order_do(corpus_of, workspace):
    same, other = ["It was HOT/ADJ and cold/ADJ", "it was/VERB hot/ADJ and cold/ADJ"], f"{SENTENCE} ."
    corpus = corpus_of(SENTENCE, "# newdoc id = two", *same, other, "it was cold/ADJ and hot/ADJ")
    study = workspace.run_study(corpus.name, drop_repeats=True)
    assert (study.pair("hot", "cold")["n"], study.details["repeats"]) == (3, 2)
    assert corpus.examples("hot", "cold", study=study.name)["count"] == 3


def test_a_sentence_that_where_leaves_out_makes_no_later_one_a_repeat(corpus_of, workspace):
    corpus = corpus_of(
        *("# newdoc id = one", "# meta::genre = news", SENTENCE),
        *("# newdoc id = two", "# meta::genre = fiction", SENTENCE, SENTENCE),
    )
    assert workspace.run_study(corpus.name, drop_repeats=True, where={"genre": "fiction"}).pair("hot", "cold")["n"] == 1


def test_a_corpus_too_large_for_one_table_gives_the_same_in_several_passes(corpus_of, workspace, monkeypatch):
    corpus = corpus_of(*(f"{SENTENCE} {n % 70}" for n in range(200)), piece_bytes=5000)
    monkeypatch.setattr(repeats, "SENTENCES_A_PASS", 30)
    study = workspace.run_study(corpus.name, drop_repeats=True)
    assert (study.details["sentences"], study.details["repeats"]) == (70, 130)
