"""Opposites from the corpus alone."""

import numpy as np
import pandas as pd
import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from helpers import conllu
from lexpair import LexpairError, Workspace
from lexpair.analysis.opposites import Cue
from lexpair.compute.opposite_candidates import candidates_among, candidates_of
from lexpair.errors import NotFoundError
from lexpair.index.cues import Pairing, count_cues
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
    best, other = corpus.opposites("sticky")["data"]
    assert (best["word"], best["convincing"], other["word"], other["convincing"]) == ("slick", True, "green", False)
    assert (best["n"], best["documents"], best["links"]) == (8, 4, [])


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
    assert corpus.workspace.add_lexicon("found", tmp_path / "found.csv")["relations"] == {"ANT": 2, "candidate": 2}
    command("c", "sticky", workspace=corpus.workspace.root)
    assert "the likeliest opposite of “sticky” is “slick”" in capsys.readouterr().out


def test_the_pages_and_the_api(corpus):
    corpus.opposites()
    with TestClient(create_app(corpus.workspace), base_url="http://127.0.0.1") as client:
        assert client.get("/api/v1/corpora/c/opposites?word=cold").json()["data"][0]["word"] == "hot"
        assert client.get("/api/v1/corpora/c/opposites?limit=1").json()["count"] == 4
        assert "4 times in parallel phrases" in client.get("/corpora/c/word?word=sticky").text
        assert "Nothing in this corpus is a convincing" in client.get("/corpora/c/word?word=green").text
        assert "sticky – slick" in client.get("/corpora/c/opposites").text


def test_a_public_site_shows_no_rare_pair_and_no_wording_but_the_same_scores(corpus):
    whole, public = corpus.opposites()["data"], Workspace(corpus.workspace.root, public=True).corpus("c")
    assert list(public.opposites()["data"]) == [row | {"constructions": {}} for row in whole if row["n"] >= 5]
    assert public.opposites("sticky")["data"][0]["score"] == corpus.opposites("sticky")["data"][0]["score"]


def test_a_public_site_ranks_no_corpus(small):
    with pytest.raises(NotFoundError, match="have not been ranked"):
        Workspace(small.root, public=True).corpus("small").opposites()


@pytest.mark.parametrize(
    ("text", "cues"),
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
def test_the_cues_of_one_sentence(corpus_of, text, cues):
    view = corpus_of(text.replace("X", "x/ADJ").replace("Y", "y/ADJ")).index.view(Settings(min_words=1))
    (row,) = count_cues(view, Pairing.with_first(view.index.vocabulary.numbers_of([Term(w, "ADJ") for w in "xy"])))
    assert {cue.name for cue in Cue if cue >= Cue.AND and row[cue]} == set(cues.split())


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
        return {(spelt[a], spelt[b]): cues for part in parts for a, b, cues in zip(*part[:2], part.cues.tolist())}

    among = candidates_among(view, words)
    found = by_pair(among, among.turned())
    assert found == by_pair(*(candidates_of(view, word) for word in words))
    for (a, b), cues in found.items():
        shared = [
            sum({"/".join(a), "/".join(b)} <= set(sentence.split()) for sentence in ("a/ADJ b/ADJ", *sentences))
            for sentences in documents
        ]
        assert (cues[Cue.SENTENCES], cues[Cue.DOCUMENTS]) == (sum(shared), np.count_nonzero(shared))
