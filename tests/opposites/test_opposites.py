"""Opposites from the corpus alone."""

import numpy as np
import pandas as pd
import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

import train_opposites
from helpers import conllu
from lexpair import LexpairError, Workspace
from lexpair.errors import NotFoundError
from lexpair.opposites.candidates import candidates_among, candidates_of
from lexpair.opposites.counting import Pairing, count_signals
from lexpair.opposites.model import Signal
from lexpair.opposites.wording import in_lexicon, list_sentence, word_sentence
from lexpair.settings import Settings
from lexpair.words import Term
from lexpair_backend.app import create_app
from lexpair_backend.cli.opposites import opposites as command

FILLER = ["nothing of any note happens here"] * 40


def document(number):
    return [
        f"# newdoc id = d{number}",
        "either sticky/ADJ or slick/ADJ it was",
        "we like sticky/ADJ days/NOUN/day and slick/ADJ days/NOUN/day",
        "it went from hot/ADJ to cold/ADJ",
        "it was hot/ADJ and cold/ADJ",
        *["a sticky/ADJ green/ADJ thing of sorts"] * 3,
        *["so odd/ADJ or even/ADJ they say"] * 2 * (number == 0),
        *["so up/ADV or down/ADV they say"] * (number < 2),
        *FILLER,
    ]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("opposites")
    (folder / "a.conllu").write_text(conllu(*(line for number in range(4) for line in document(number))))
    (folder / "pairs.csv").write_text("word1,word2,relation\ntea,cup,other\n")
    workspace = Workspace(folder / "workspace")
    workspace.add_lexicon("unlinked", folder / "pairs.csv")
    corpus = workspace.add_corpus("c", folder / "a.conllu")
    workspace.run_study("c", "unlinked", lexicon="unlinked")
    return corpus


def test_a_contrasted_partner_beats_a_stronger_one(corpus):
    assert corpus.partners("sticky")["data"][0]["word"] == "green"
    (best,) = corpus.opposites("sticky")["data"]
    assert (best["word"], best["convincing"], best["n"], best["documents"], best["links"]) == ("slick", True, 8, 4, [])


def test_a_words_best_is_named_with_its_score_however_low(corpus):
    found = corpus.opposites("green")
    (best,) = found["data"]
    assert best["score"] < 0.1
    assert word_sentence(found).endswith(f"is “sticky”, but its score of {best['score']:.2f} is not convincing.")


@pytest.mark.parametrize(
    ("a", "b", "between", "convincing", "affixed"),
    [
        ("serve", "deserve", "those who", False, False),
        ("cover", "discover", "what they", False, False),
        ("agree", "disagree", "what they", False, True),
        ("agree", "disagree", "or", True, True),
    ],
)
def test_an_affix_alone_convinces_nobody_and_is_named_only_between_antonyms(
    corpus_of, a, b, between, convincing, affixed
):
    corpus = corpus_of(*["# newdoc", f"we {a}/VERB {between} {b}/VERB here", *FILLER] * 3)
    for row in (corpus.opposites(a)["data"][0], corpus.opposites()["data"][0]):
        assert (row["convincing"], row["score"] >= 0.5, row["affixed"]) == (convincing, convincing, affixed)


@pytest.mark.parametrize(
    ("a", "b", "wording"), [("hard", "easy", "linked by some other"), ("red", "wet", "not linked")]
)
def test_a_link_is_worded_as_a_lookup_of_the_pair_words_it(corpus_of, a, b, wording):
    corpus = corpus_of(*[f"it is {a}/ADJ or {b}/ADJ"] * 2, *FILLER)
    said = in_lexicon(corpus.opposites(a)["data"][0])
    assert said.startswith(wording) and said in corpus.pair(a, b)["left_out"]["rule"]


def test_the_corpus_list_has_no_noise_and_no_pair_of_one_document(corpus):
    assert corpus.opposites("odd")["data"][0]["convincing"]
    assert {row["word1"] for row in corpus.opposites()["data"]} == {"sticky", "cold", "down"}


def test_the_corpus_list_of_a_class_has_that_classs_best_pairs(corpus, monkeypatch):
    for module in ("ranking", "stored"):
        monkeypatch.setattr(f"lexpair.opposites.{module}.KEPT_PAIRS", 1)
    monkeypatch.setattr("lexpair.opposites.stored._RULE", "one pair")
    assert corpus.opposites()["count"] == 1
    for pos in ("ADJ", "ADV"):
        assert [row["pos"] for row in corpus.opposites(pos=pos.lower())["data"]] == [pos]
    assert list_sentence(corpus.opposites(pos="NOUN")).startswith("There is no pair of nouns")
    with pytest.raises(LexpairError, match="no class 'FORM'"):
        corpus.opposites(pos="FORM")


def test_a_list_that_was_stored_under_another_rule_is_not_served(corpus, monkeypatch):
    corpus.opposites()
    monkeypatch.setattr("lexpair.opposites.stored._RULE", "the next")
    assert corpus.opposite_list(None, None).stored() is None


def test_each_piece_of_evidence_leads_to_that_many_sentences(corpus):
    evidence = corpus.opposites("sticky")["data"][0]["constructions"]
    assert evidence == {"parallel": 4, "coordinated": 4}
    assert {name: corpus.examples("sticky", "slick", construction=name)["count"] for name in evidence} == evidence


def test_the_lexicons_links_label_the_answer_and_change_no_score(corpus):
    for word in ("hot", None):
        linked, unlinked = (corpus.opposites(word, study=study).to_pandas() for study in (None, "unlinked"))
        assert "ANT" in set(linked.relation) and set(unlinked.relation) == {"candidate"}
        pd.testing.assert_frame_equal(*(table.drop(columns=["relation", "links"]) for table in (linked, unlinked)))


def test_a_form_has_no_opposites(corpus):
    with pytest.raises(LexpairError, match="written form"):
        corpus.opposites("either")


def test_the_corpus_list_is_a_file_that_add_lexicon_reads(corpus, tmp_path, capsys):
    command("c", output=tmp_path / "found.csv", workspace=corpus.workspace.root)
    assert corpus.workspace.add_lexicon("found", tmp_path / "found.csv")["relations"] == {"ANT": 2, "candidate": 1}
    command("c", "sticky", workspace=corpus.workspace.root)
    assert "the likeliest opposite of “sticky” is “slick”" in capsys.readouterr().out


def test_the_pages_and_the_api(corpus):
    corpus.opposites()
    with TestClient(create_app(corpus.workspace), base_url="http://127.0.0.1") as client:
        assert client.get("/api/v1/corpora/c/opposites?word=cold").json()["data"][0]["word"] == "hot"
        assert client.get("/api/v1/corpora/c/opposites?limit=1").json()["count"] == 3
        assert client.get("/api/v1/corpora/c/opposites?pos=ADJ").json()["count"] == 2
        assert "4 times in parallel phrases" in client.get("/corpora/c/word?word=sticky").text
        assert "is not convincing" in client.get("/corpora/c/word?word=green").text
        assert "sticky – slick" in client.get("/corpora/c/opposites").text


def test_a_public_site_shows_no_rare_pair_and_no_wording_but_the_same_scores(corpus):
    whole, public = corpus.opposites()["data"], Workspace(corpus.workspace.root, public=True).corpus("c")
    assert list(public.opposites()["data"]) == [row | {"constructions": {}} for row in whole if row["n"] >= 5]
    assert public.opposites("sticky")["data"][0]["score"] == corpus.opposites("sticky")["data"][0]["score"]


def test_a_public_site_ranks_no_corpus(small):
    with pytest.raises(NotFoundError, match="have not been ranked"):
        Workspace(small.root, public=True).corpus("small").opposites()


@pytest.mark.parametrize(
    ("text", "signals"),
    [
        ("both X and Y", "AND BOTH"),
        ("X or Y", "OR"),
        ("the X and the Y", "LOOSELY_JOINED SAME_BEFORE"),
        ("from the X to a Y", "FROM_TO"),
        ("X rather than Y", "THAN"),
        ("X but not Y", "BUT"),
        ("X tea/NOUN p q r s t u Y tea/NOUN", "SAME_AFTER"),
        ("X it p q r s t u Y it", ""),
        ("X Y", "ADJACENT"),
        ("X of Y", "OF"),
        ("X , Y", "LISTED"),
        ("X p q r Y or X", "OR"),
    ],
)
def test_the_signals_of_one_sentence(corpus_of, text, signals):
    view = corpus_of(text.replace("X", "x/ADJ").replace("Y", "y/ADJ")).index.view(Settings(min_words=1))
    (row,) = count_signals(view, Pairing.with_first(view.index.vocabulary.numbers_of([Term(w, "ADJ") for w in "xy"])))
    assert {signal.name for signal in Signal if signal >= Signal.AND and row[signal]} == set(signals.split())


WORDS = st.sampled_from(["a/ADJ", "b/ADJ", "c/ADJ", "a/NOUN", "d/NOUN", "and", "or"])
SENTENCES = st.lists(st.lists(WORDS, min_size=1, max_size=6).map(" ".join), min_size=1, max_size=8)


@given(st.lists(SENTENCES, min_size=1, max_size=3))
def test_a_words_candidates_are_the_corpuss_and_have_a_lookups_counts(add, documents):
    lines = [line for sentences in documents for line in ("# newdoc", "a/ADJ b/ADJ", *sentences, *["p"] * 9)]
    corpus = add("a.conllu", conllu(*lines), piece_bytes=300)
    view = corpus.index.view(Settings(min_words=1))
    words = np.arange(len(view.frequency))
    spelt = view.index.vocabulary.spell(words)

    def by_pair(*parts):
        return {
            (spelt[a], spelt[b]): signals for part in parts for a, b, signals in zip(*part[:2], part.signals.tolist())
        }

    among = candidates_among(view, words)
    found = by_pair(among, among.swapped())
    assert found == by_pair(*(candidates_of(view, word) for word in words))
    for (a, b), signals in found.items():
        shared = [
            sum({"/".join(a), "/".join(b)} <= set(sentence.split()) for sentence in ("a/ADJ b/ADJ", *sentences))
            for sentences in documents
        ]
        assert (signals[Signal.SENTENCES], signals[Signal.DOCUMENTS]) == (sum(shared), np.count_nonzero(shared))


def test_one_signal_in_two_sentences_does_not_convince(corpus_of):
    found = corpus_of(
        "# newdoc",
        "we agree/VERB or disagree/VERB here",
        "# newdoc",
        "agree/VERB with those who disagree/VERB",
        *FILLER * 3,
    ).opposites("agree")
    assert found["data"][0]["score"] > 0.5 and not found["data"][0]["convincing"]
    assert word_sentence(found).endswith("but chance could explain the 2 sentences that they share.")


def test_the_training_script_labels_wordnets_antonyms(corpus, monkeypatch):
    monkeypatch.setattr(train_opposites, "MIN_FREQUENCY", 4)
    table, with_antonym = train_opposites.examples(corpus)
    assert table["is antonym"].sum() == 2 <= with_antonym and table["beyond chance"].any()
