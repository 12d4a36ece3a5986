"""Phrases, against the method in plain Python and on real corpora."""

from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from helpers import conllu, stored_sentences
from lexpair import LexpairError, Workspace
from lexpair.errors import ForbiddenError, NotFoundError
from lexpair.lookups.sides import sides_of

TOKENS = ["a/NOUN", "as/NOUN/a", "B/ADJ", "b", "c", "-", "--", "a-b/ADJ", "b-as/NOUN/b-a", "a-a-b", "c_a", "both"]
TERMS = ["a b/PHRASE", "b-a/PHRASE", "a a b/PHRASE", "c a/PHRASE", "as b/PHRASE", "b/PHRASE", "a/NOUN", "c/FORM"]
corpora = st.lists(st.lists(st.sampled_from(TOKENS), min_size=3, max_size=12), min_size=5, max_size=25)


@pytest.fixture(scope="module")
def corpus_from(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phrases")
    workspace = Workspace(folder / "workspace")

    def corpus_from(sentences, **options):
        (folder / "a.conllu").write_text(conllu(*sentences))
        return workspace.add_corpus("c", folder / "a.conllu", replace=True, **options)

    return corpus_from


@given(corpora, st.sampled_from([None, 900]), st.sampled_from(list(combinations(TERMS, 2))))
def test_lookups_and_score_count_as_the_method_does(corpus_from, sentences, piece_bytes, looked_up):
    every_term = "a/NOUN a/NOUN b a/NOUN c a/NOUN as/NOUN/a b"
    corpus = corpus_from([every_term, *map(" ".join, sentences)], piece_bytes=piece_bytes)
    plain, pairs = [stored_sentences(corpus)], list(combinations(TERMS, 2))
    scored = corpus.score(pd.DataFrame(pairs, columns=["word1", "word2"]))
    for (a, b), row in zip(pairs, scored.astype(object).where(scored.notna(), None).to_dict("records")):
        expected = reference.count_terms(plain, a, b)
        assert {name: row[name] for name in expected} == pytest.approx(expected)

    pair, expected = corpus.pair(*looked_up), reference.count_terms(plain, *looked_up)
    first, second = sides_of(pair)
    live = [pair[key] for key in (f"f_{first.letter}", f"f_{second.letter}", "n", first.order, second.order)]
    assert [*live, pair.distance] == pytest.approx(list(expected.values()))
    closest = (reference.closest_spans(one, *looked_up) for one in plain[0] if reference.is_kept(one))
    starts = [(distance, x[0]) for distance, _, x, _ in filter(None, closest)]
    assert [(one["distance"], len(one["before"].split())) for one in corpus.examples(*looked_up)["data"]] == starts


def test_a_phrase_is_one_term_however_it_is_typed_and_cut(corpus_of):
    ways = ["long/ADJ term/NOUN", "Long/ADJ - terms/NOUN/term", "long-term", "long\u2010term-care"]
    corpus = corpus_of(*(f"the {way} debt/NOUN is here" for way in ways), "the long -- term debt/NOUN is here")
    assert {corpus.pair(typed, "debt").n for typed in ("long term", "Long-Term", "long  term", "long_term")} == {4}
    with pytest.raises(LexpairError, match="two different words"):
        corpus.pair("long term", "long-term")


def test_a_phrase_is_cut_at_its_clitics(corpus_of):
    corpus = corpus_of("women/NOUN/woman 's rights/NOUN/right do n't wait/VERB", "we can not wait/VERB here")
    assert corpus.pair("cannot", "wait").n == corpus.pair("we cannot", "wait").n == 1
    assert (corpus.pair("Women’s rights", "wait").n, corpus.pair("don't", "wait").distance) == (1, 1)


def test_a_hyphenated_lemma_stays_the_first_reading(corpus_of):
    corpus = corpus_of(*["a well-being/NOUN of the state/NOUN"] * 2, "a well - being of the state/NOUN")
    pair = corpus.pair("well-being", "state")
    assert (pair.pos, pair.n) == ("NOUN", 2)
    assert (pair.other_readings[0]["words"][0]["pos"], pair.other_readings[0]["n"]) == ("PHRASE", 3)


def test_frames_and_constructions_look_between_and_around_phrases(corpus_of):
    corpus = corpus_of(
        "it is both long term and short term",
        "we went from New York to Los Angeles",
        "the very long term debt/NOUN beat a short term debt/NOUN",
    )
    first, parallel = corpus.examples("short term", "long term")["data"]
    assert (first["frame"], first["construction"], first["distance"]) == ("both X and Y", "coordinated", 2)
    assert [first[name] for name in ("before", "first", "between", "second")] == [
        *("it is both ", "long term", " and ", "short term")
    ]
    assert parallel["construction"] == "parallel"
    assert corpus.examples("Los Angeles", "New York", pattern="went from X to Y")["count"] == 1


def test_a_phrase_counts_as_one_token_in_the_chance_distance(corpus_of):
    phrases, words = corpus_of("a b c/NOUN d e f g h"), corpus_of("ab c/NOUN d e fgh")
    assert phrases.pair("a b", "f g h").relative_distance == words.pair("ab", "fgh").relative_distance == 2


def test_a_phrase_has_partners_but_none_of_its_own_words(corpus_of):
    corpus = corpus_of("the civil/ADJ wars/NOUN/war ended/VERB/end here", "a civil-war/ADJ that ended/VERB/end here")
    partners = corpus.partners("civil war")
    assert (partners["f"], [(row["word"], row["n"]) for row in partners["data"]]) == (2, [("end", 2)])


def test_a_phrase_that_the_corpus_lacks_gets_its_unknown_word_mended(corpus_of):
    corpus = corpus_of("the civil/ADJ war/NOUN and the peace/NOUN")
    with pytest.raises(NotFoundError, match="has the phrase “civl war”") as error:
        corpus.pair("civl war", "peace")
    assert error.value.suggestions == [("civil war", "peace")]


def test_a_study_of_a_list_leaves_phrases_out_and_says_what_to_write(corpus_of, workspace, write):
    corpus = corpus_of("men/NOUN/man and women/NOUN/woman of America and Europe", "hot/ADJ and cold/ADJ civil war")
    path = write("list.csv", "word1,word2\nhot,cold\ncivil war,cold\nmen,women\nAmerica,Europe\n")
    workspace.add_lexicon("list", path)
    study = workspace.run_study(corpus.name, "listed", lexicon="list")
    phrase, inflected, names = (row["reason"] for row in study.rows("unscored"))
    assert "“score” counts phrases" in phrase and "use “score”" in names
    assert inflected.endswith("write the lemma “man” for “men” and write the lemma “woman” for “women”")
    public = Workspace(workspace.root, public=True).study("listed").rows("unscored")
    assert [row["reason"] for row in public[1:]] == ["no kept sentence has either word"] * 2
    assert corpus.score(path)[["n", "counted1", "class1"]].values.tolist() == [
        [1, "hot", "ADJ"],
        [1, "civil war", "PHRASE"],
        [1, "man", "NOUN"],
        [1, "america", "FORM"],
    ]


@pytest.mark.parametrize("phrase", ["both hot", "hot-and", "no such phrase", "hot/PHRASE"])
def test_a_public_site_treats_a_phrase_as_quoting(small, phrase):
    corpus = Workspace(small.root, public=True).corpus("small")
    for ask in (lambda: corpus.pair(phrase, "cold"), lambda: corpus.partners(phrase)):
        with pytest.raises(ForbiddenError, match="does not show the corpus's text"):
            ask()


@pytest.mark.parametrize(
    ("a", "b", "counts"), [("New York", "United States", (86, 41, 2)), ("you know", "I mean", (154, 77, 10))]
)
def test_the_check_values_on_gum(gum, a, b, counts):
    pair = gum.corpus.pair(a, b)
    assert (pair.f_w, pair.f_v, pair.n, pair.pos) == (*counts, "PHRASE")
