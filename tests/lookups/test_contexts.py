"""What a pair is said of."""

import random

import pytest
from fastapi.testclient import TestClient
from scipy import stats

import reference
from helpers import conllu, lexpair, stored_sentences
from lexpair import Workspace
from lexpair.errors import ForbiddenError
from lexpair_backend.app import create_app

FILLERS = [f"n{number}/NOUN" for number in range(40)] + ["the", "of", ","]
AROUND = ["man/NOUN", "man/VERB", "year/NOUN", "very/ADV", "old/ADJ", "young/ADJ", "the", "n1/NOUN"]


def random_document(draw):
    def sentence():
        size, is_pair = draw.choice([2, 6, 9, 14]), draw.random() < 0.15
        return " ".join(draw.choices(AROUND + FILLERS[:3] if is_pair else FILLERS, k=size))

    return [sentence() for _ in range(draw.randrange(1, 60))]


@pytest.mark.parametrize(("a", "own"), [("old/ADJ", {"old/ADJ"}), ("very old/PHRASE", {"very/ADV", "old/ADJ"})])
@pytest.mark.parametrize("piece_bytes", [None, 2000])
def test_contexts_are_the_methods_and_lead_to_their_sentences(add, a, own, piece_bytes):
    draw = random.Random(0)
    written = [random_document(draw) for _ in range(60)]
    text = conllu(*(line for n, document in enumerate(written) for line in (f"# newdoc id = {n}", *document)))
    corpus = add("c.conllu", text, piece_bytes=piece_bytes)
    stored = iter(stored_sentences(corpus))
    documents = [[next(stored) for _ in document] for document in written]
    kept = [sentence for document in documents for sentence in document if reference.is_kept(sentence)]
    sentences, spread = reference.contexts(documents, a, "young/ADJ")
    n, expected = reference.count_terms(documents, a, "young/ADJ")["n"], {}
    words = sorted(sentences.keys() - own - {"young/ADJ"})
    g2s = [
        reference.g2(sentences[word], sum(reference.holds(one, word) for one in kept), n, len(kept)) for word in words
    ]
    for word, g2, q in zip(words, g2s, stats.false_discovery_control(stats.chi2.sf(g2s, 1))):
        if spread[word] >= 3 and q < 0.01:
            expected[word] = (sentences[word], spread[word], pytest.approx(g2))

    rows = corpus.contexts(a, "young/ADJ")
    assert {f"{row['word']}/{row['pos']}": (row["sentences"], row["documents"], row["g2"]) for row in rows} == expected
    assert "man/NOUN" in expected and [row["g2"] for row in rows] == sorted((row["g2"] for row in rows), reverse=True)
    for word, (count, *_) in expected.items():
        assert corpus.examples(a, "young/ADJ", near=word)["count"] == count
    assert corpus.examples(a, "young/ADJ", near="Man")["count"] > sentences["man/NOUN"]
    assert corpus.examples(a, "young/ADJ", near="unheard")["count"] == 0


def test_shuffled_words_are_said_of_nothing(add):
    draw, words = random.Random(1), [f"w{number}/NOUN" for number in range(60)]
    lines = (line for n in range(3000) for line in (f"# newdoc id = {n}", " ".join(draw.choices(words, k=7))))
    corpus = add("c.conllu", conllu(*lines))
    assert sum(len(corpus.contexts(f"w{number}", f"w{number + 1}")) > 0 for number in range(40)) <= 1


def test_the_opposites_of_a_word_are_told_apart(demo):
    said_of = {row["word"]: [one["word"] for one in row["contexts"]] for row in demo.corpus.opposites("old")["data"]}
    assert said_of["new"] == [row["word"] for row in demo.corpus.contexts("old", "new")[:4]] != said_of["young"]
    client, first = TestClient(create_app(demo.workspace), base_url="http://127.0.0.1"), said_of["new"][0]
    assert f"near={first}%2F" in client.get("/corpora/sotu/word?word=old").text
    assert f"near={first}%2F" in client.get("/corpora/sotu/pair?a=old&b=new").text
    assert f"Said of: {first}, " in lexpair("pair", "sotu", "old", "new", workspace=demo.workspace.root).stdout
    assert first in lexpair("opposites", "sotu", "old", workspace=demo.workspace.root).stdout


def test_a_public_site_treats_them_as_quoting(add):
    sentences = (line for n in range(9) for line in (f"# newdoc id = {n}", "an old/ADJ or young/ADJ man/NOUN"))
    corpus = add("c.conllu", conllu(*sentences, *["it has nothing/NOUN to it"] * 50))
    assert [row["word"] for row in corpus.contexts("old", "young")] == ["man"]
    public = Workspace(corpus.workspace.root, public=True).corpus(corpus.name)
    assert [row["contexts"] for row in public.opposites("old")["data"]] == [[]]
    with pytest.raises(ForbiddenError):
        public.contexts("old", "young")
