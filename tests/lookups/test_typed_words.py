"""Words as people type them, on the demo and on the raw texts."""

import pandas as pd
import pytest

from helpers import shared
from lexpair import LexpairError, Workspace
from lexpair.errors import NotFoundError
from lexpair.index import terms
from lexpair.lookups.wording import as_typed, pair_sentence


def read(pair):
    return " ".join(map(as_typed, pair.readings))


def offered(pair):
    return {" ".join(map(as_typed, other["words"])): other["n"] for other in pair.other_readings}


READINGS = [
    ("long-term", "short-term", None, "long-term/PHRASE short-term/PHRASE", 3),
    ("United States", "Mexico", None, "united states/PHRASE mexico/FORM", 183),
    ("civil war", "peace", None, "civil war/PHRASE peace/NOUN", 4),
    ("civil war", "peace", "NOUN", "civil war/PHRASE peace/NOUN", 4),
    ("self-government", "liberty", None, "self-government/PHRASE liberty/NOUN", 14),
    ("home", "abroad", None, "home/NOUN abroad/ADV", 176),
    ("home", "abroad", "ADV", "home/ADV abroad/ADV", 1),
    ("North", "South", None, "north/FORM south/FORM", 92),
    ("Congress", "law", None, "congress/FORM law/FORM", 276),
    ("won", "lost", "VERB", "win/VERB lose/VERB", 4),
    ("laws", "order", "NOUN", "law/NOUN order/NOUN", 107),
    ("men", "women", None, "man/NOUN woman/NOUN", 217),
    ("America", "Europe", None, "america/FORM europe/FORM", 55),
]


@pytest.mark.parametrize(("a", "b", "pos", "reading", "n"), READINGS)
def test_the_reading_that_was_meant(demo, a, b, pos, reading, n):
    pair = demo.corpus.pair(a, b, pos)
    assert (read(pair), pair.n) == (reading, n)


def test_score_reads_what_is_no_lemma_as_a_lookup_does(demo):
    rows = [row for row in READINGS if row[0] != "North"]  # the corpus has those two as lemmas
    scored = demo.corpus.score(pd.DataFrame([row[:3] for row in rows], columns=["word1", "word2", "pos"]))
    found = [(f"{row.counted1}/{row.class1} {row.counted2}/{row.class2}", row.n) for row in scored.itertuples()]
    assert found == [row[3:] for row in rows]


def test_score_keeps_a_row_of_lemmas_as_lemmas(demo):
    assert read(demo.corpus.pair("left", "economy")).startswith("leave/VERB")
    assert demo.corpus.score(pd.DataFrame({"word1": ["left"], "word2": ["economy"]})).counted1[0] == "left"


def test_a_rare_lemma_is_not_taken_for_the_form_of_a_common_one(corpus_of):
    corpus = corpus_of(*["we saw/VERB/see them cut/VERB it"] * 30, "they saw/VERB the wood here")
    scored = corpus.score(pd.DataFrame({"word1": ["saw"], "word2": ["cut"], "pos": ["VERB"]}))
    assert (corpus.pair("saw", "cut", "VERB").n, scored.n[0]) == (0, 0)


def test_the_name_with_the_noun_is_offered(demo):
    assert offered(demo.corpus.pair("Congress", "law"))["congress/FORM law/NOUN"] == 456


def test_no_offered_reading_has_three_times_the_sentences_and_each_leads_to_its_count(demo):
    for a, b in [*demo.pairs(relation="ANT").head(60)[["w", "v"]].values, ("left", "right"), ("east", "west")]:
        pair = demo.corpus.pair(a, b)
        assert [reading["word"] for reading in pair.readings] == [a, b]
        for other in pair.other_readings:
            assert 3 * pair.n >= other["n"] == demo.corpus.pair(*map(as_typed, other["words"])).n


def test_plain_lemmas_and_words_with_a_class_need_no_pass_over_the_tokens(demo, monkeypatch):
    monkeypatch.delattr(terms, "_scan")
    assert [demo.corpus.pair(*words).n for words in (("rich", "poor"), ("north", "south", "ADV"))] == [33, 7]


@pytest.mark.parametrize(("typed", "meant"), [("Rusia", "russia"), ("Amercia", "america"), ("chidren", "children")])
def test_names_and_forms_are_suggested(demo, typed, meant):
    with pytest.raises(NotFoundError) as error:
        demo.corpus.partners(typed)
    assert error.value.suggestions[0] == (meant,)


def test_names_are_completed_but_not_on_a_public_site(small):
    assert small.corpus("small").words("Zebra") == [{"word": "zebracrossing", "pos": "FORM", "sentences": None}]
    assert Workspace(small.root, public=True).corpus("small").words("Zebra") == []


def test_two_words_in_one_box_are_offered_as_a_pair(demo):
    assert demo.corpus.partners("war and peace")["as_pair"] == ["war", "peace"]
    assert demo.corpus.partners("civil war")["as_pair"] is None
    for typed in ("war/peace", "war, peace", "war vs. peace", "war  peace"):
        with pytest.raises(NotFoundError) as error:
            demo.corpus.partners(typed)
        assert error.value.suggestions == [("war", "peace")]


def test_a_pair_is_worded_in_the_order_typed(demo):
    for a, b in (("rich", "poor"), ("poor", "rich")):
        sentence = pair_sentence(demo.corpus.pair(a, b))
        assert sentence.startswith(f"“{a}” and “{b}”") and "“rich” comes first in 30 of 33 sentences." in sentence


def test_a_relative_of_several_words_is_not_said_to_be_absent(demo):
    (row,) = (row for row in demo.corpus.relatives("war")["data"] if row["word"] == "civil_war")
    assert (row["pos"], row["f"], row["n"]) == ("PHRASE", None, None)
    assert demo.corpus.partners("civil_war/PHRASE")["f"] == 97


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("raw")).add_corpus("raw", shared("raw"))


def test_the_check_values_on_the_raw_texts(raw):
    for words, counts in {
        ("working class", "middle class"): (223, 159, 14),
        ("long run", "short run"): (305, 148, 47),
    }.items():
        pair = raw.pair(*words)
        assert (pair.f_w, pair.f_v, pair.n) == counts
    assert raw.pair("on", "off").n == 720


def test_the_other_classes_that_have_opposites_are_offered(raw):
    assert {other["pos"]: other["opposite"] for other in raw.opposites("light")["other_classes"]}["ADJ"] == "heavy"
    with pytest.raises(LexpairError, match="These have some: up/ADV"):
        raw.opposites("up")
