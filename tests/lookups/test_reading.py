"""Words as people type them."""

import random

import pytest

import reference
from helpers import conllu
from lexpair import LexpairError, Workspace
from lexpair.index.forms import FORMS
from lexpair.index.reader import Index
from lexpair.lookups.suggesting import UnknownWordError

TEXT = conllu(
    *("# newdoc id = one", "# meta::genre = news"),
    *["the men/NOUN/man and a woman/NOUN came"] * 3,
    "all men/NOUN/men are stray here",
    *["it increased/VERB/increase or decreased/VERB/decrease today"] * 2,
    *["an increase/NOUN or a decrease/NOUN today"] * 3,
    "an increased/ADJ risk/NOUN of this",
    "a decreased/ADJ risk/NOUN of this",
    "the wives/NOUN/wife went/VERB/go to their enemies/NOUN/enemy",
    *["they find the guilty/NOUN here", "they free the innocent/NOUN here"] * 4,
    "is he guilty/ADJ or innocent/ADJ now",
    *["the Senate/PROPN and the House/PROPN met"] * 4,
    "a senate/NOUN in a house/NOUN met",
    *("# newdoc id = two", "# meta::genre = fiction"),
    *["a strong/ADJ economy/NOUN with or without us"] * 2,
    *["he left/VERB/leave the right/NOUN alone"] * 3,
    "the left/ADJ and right/ADJ hands/NOUN/hand",
    "they went/VERB/go up/ADV and down/ADV and go/VERB",
    "a civil/ADJ war/NOUN by day/NOUN and night/NOUN",
    "the light/NOUN is very light/ADJ and\\/or warm/ADJ",
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reading")
    (folder / "a.conllu").write_text(TEXT)
    workspace = Workspace(folder / "workspace")
    corpus = workspace.add_corpus("c", folder / "a.conllu")
    workspace.run_study("c", "news", where={"genre": "news"})
    return corpus


def typed(words):
    return " ".join(f"{word['word']}/{word['pos']}" for word in words)


@pytest.mark.parametrize(
    ("words", "read", "how", "n"),
    [
        ("men woman", "man/NOUN woman/NOUN", "inflected lemma", 3),
        ("increased decreased", "increase/VERB decrease/VERB", "inflected inflected", 2),
        ("increase decrease", "increase/NOUN decrease/NOUN", "lemma lemma", 3),
        ("Wives enemies", "wife/NOUN enemy/NOUN", "inflected inflected", 1),
        ("wife went", "wife/NOUN go/VERB", "lemma inflected", 1),
        ("guilty innocent", "guilty/ADJ innocent/ADJ", "lemma lemma", 1),
        ("left right", "left/ADJ right/ADJ", "lemma lemma", 1),
        ("left alone/FORM", "leave/VERB alone/FORM", "inflected given", 3),
        ("Senate House", "senate/FORM house/FORM", "form form", 5),
        ("with without", "with/FORM without/FORM", "form form", 2),
        ("strong without", "strong/FORM without/FORM", "form form", 2),
        ("strong economy", "strong/ADJ economy/NOUN", "lemma lemma", 2),
        ("go went", "go/FORM went/FORM", "form form", 1),
        ("men/noun woman", "men/NOUN woman/NOUN", "given lemma", 0),
        ("went/VERB wives/NOUN", "go/VERB wife/NOUN", "inflected inflected", 1),
        ("light/NOUN light/adj", "light/NOUN light/ADJ", "given given", 1),
        ("and/or warm/ADJ", "and/or/FORM warm/ADJ", "form given", 1),
    ],
)
def test_typed_words_are_read_as_meant_and_the_answer_says_how(corpus, words, read, how, n):
    pair = corpus.pair(*words.split())
    assert (typed(pair.readings), " ".join(one["read_as"] for one in pair.readings), pair.n) == (read, how, n)
    assert corpus.examples(*words.split())["readings"] == pair.readings
    for other in pair.other_readings:
        again = corpus.pair(*typed(other["words"]).split())
        assert typed(again.readings) == typed(other["words"]) != read and other["n"] == again.n


def test_pos_is_null_across_classes(corpus):
    pair = corpus.pair("strong", "economy")
    assert (pair.w, pair.pos_w, pair.pos_v, pair.pos, pair.relation) == ("economy", "NOUN", "ADJ", None, None)
    assert corpus.pair("with", "economy/NOUN", "form").pos_v == "FORM"


def test_other_classes_are_offered_with_their_counts(corpus):
    others = corpus.pair("guilty", "innocent").other_readings
    assert [(typed(one["words"]), one["n"], one["words"][0]["occurrences"]) for one in others] == [
        ("guilty/NOUN innocent/NOUN", 0, 4),
    ]


@pytest.mark.parametrize(
    ("word", "note"),
    [
        ("men/NOUN", "“men” is mostly a form of the noun “man”"),
        ("senate/NOUN", "“senate” is mostly a name or a function word"),
        ("guilty/ADJ", "“guilty” is mostly a noun"),
        ("woman/VERB", "The corpus never has “woman” as a verb"),
    ],
)
def test_a_given_class_is_obeyed_and_the_answer_says_what_the_word_mostly_is(corpus, word, note):
    assert note in corpus.pair(word, "war")._repr_html_()


def test_a_word_that_only_the_subcorpus_lacks_is_told_apart(corpus):
    pair = corpus.pair("economy", "woman", study="news")
    assert (pair.f_v, pair.where) == (0, {"genre": ["news"]})
    assert "has the noun “economy” 2 times, but in no kept sentence of this subcorpus" in pair._repr_html_()


@pytest.mark.parametrize(
    ("words", "message", "first"),
    [
        (("gulty", "inocent"), "no word “gulty”. Near spellings: guilty.*no word “inocent”", ("guilty", "innocent")),
        (("went/NOUN", "wife/NOUN"), "no lemma “went”", ("go/VERB", "wife/NOUN")),
        (("wife/FORM", "enemy"), "no written form “wife”", ("wife", "enemy")),
        (("civil wars", "day"), "has the phrase “civil wars”", ("civil war", "day")),
    ],
)
def test_an_unknown_word_gets_suggestions_that_work(corpus, words, message, first):
    with pytest.raises(UnknownWordError, match=message) as error:
        corpus.pair(*words)
    assert error.value.suggestions[0] == first
    assert all(corpus.pair(*suggestion).f_v for suggestion in error.value.suggestions)


@pytest.mark.parametrize("words", [(" ", "war"), ("war", "WAR/noun"), ("war\ud800\n\0", "day"), ("/NOUN", "day")])
def test_what_is_no_pair_gets_a_message(corpus, words):
    with pytest.raises(LexpairError):
        corpus.pair(*words)


def test_a_short_word_is_told_the_rule_that_it_fails(corpus):
    assert "fewer than three letters" in corpus.pair("up", "down").left_out["rule"]


def test_a_word_has_all_its_relatives_with_why_each_is_left_out(corpus):
    night, *rest = corpus.relatives("day")["data"]
    assert (night["word"], night["n"], night["left_out"]["links"]) == ("night", 1, ["ANT", "HOL"])
    assert {row["f"] for row in rest if row["word"] == "daytime"} == {0}


def test_a_form_has_partners_of_every_class_but_not_itself(corpus):
    assert typed(corpus.partners("without")["data"]) == "strong/ADJ economy/NOUN"
    assert typed(corpus.partners("Senate")["data"]) == "house/NOUN"


def test_an_index_without_stored_forms_reads_words_alike(corpus):
    older = Index(corpus.workspace.open_folder(corpus.row))
    older.folder.manifest["files"].pop(FORMS, None)
    for form in ("men", "senate", "left", "absent"):
        assert older.forms.uses(form) == corpus.index.forms.uses(form)


@pytest.mark.parametrize(
    ("a", "b", "counts"),
    [
        ("live/VERB", "life/NOUN", (154, 79, 12)),
        ("good/ADJ", "well/ADV", (284, 197, 12)),
        ("with/FORM", "without/FORM", (1086, 62, 14)),
    ],
)
def test_pairs_across_classes_and_of_forms_on_gum(gum, a, b, counts):
    pair = gum.corpus.pair(a, b)
    assert (pair.f_w, pair.f_v, pair.n) == counts


TOKENS = ["run/VERB/run", "ran/VERB/run", "Run/NOUN/run", "RUN/PROPN/run", "fast/ADV/fast", "and/X/and", ",/X/,"]
TERMS = ["run/VERB", "run/NOUN", "run/FORM", "ran/FORM", "fast/ADV", "and/FORM"]


def labelled(token, terms):
    """A token that is both a form and a lemma is the form."""
    form, pos, lemma = token.split("/")
    return form, next((term for term in (f"{form.lower()}/FORM", f"{lemma}/{pos}") if term in terms), None)


def test_any_two_terms_are_counted_as_the_plain_reference_does(corpus_of):
    draw = random.Random(0)
    documents = [
        [[*draw.choices(TOKENS, k=draw.randint(3, 12)), f"w{draw.randrange(30)}/X/w"] for _ in range(15)]
        for _ in range(6)
    ]
    lines = [[f"# newdoc id = {number}", *map(" ".join, document)] for number, document in enumerate(documents)]
    corpus = corpus_of(*(line for document in lines for line in document), piece_bytes=3000)
    assert len(corpus.index.folder.manifest["shards"]) > 3
    for terms in ((a, b) for place, a in enumerate(TERMS) for b in TERMS[:place]):
        pair = corpus.pair(*terms)
        plain = [[[labelled(token, terms) for token in sentence] for sentence in document] for document in documents]
        counts, frames = reference.count(plain, f"{pair.w}/{pair.pos_w}", f"{pair.v}/{pair.pos_v}")[:2]
        del counts["expected_nearby"]
        assert {name: pair[name] for name in counts} == pytest.approx(counts), terms
        assert {row["frame"]: row["sentences"] for row in corpus.frames(*terms, limit=None)["data"]} == frames
