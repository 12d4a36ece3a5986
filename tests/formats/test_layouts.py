"""One treebank in every layout, and every layout as people save it."""

import re

import pytest

import layouts
from helpers import as_people_save, assert_same_pairs, class_of, shared, stored_sentences
from lexpair import LexpairError, Workspace
from treebanks import Sentence, Word, read_treebank

EVERY = layouts.WITH_LEMMAS | layouts.WITHOUT_LEMMAS


def has_no_stop_inside_and_no_marker(sentence):
    forms = [word.form for word in sentence.words]
    return not any(re.fullmatch(r"\.|[!?]+", form) for form in forms[:-1]) and not any(
        re.match("[#@<]", form) for form in forms
    )


@pytest.fixture(scope="module")
def corpus_in(tmp_path_factory):
    sentences = read_treebank(shared("treebanks/ewt-dev.conllu.zst"))
    documents = [
        list(filter(has_no_stop_inside_and_no_marker, document)) for document in layouts.documents_of(sentences)
    ]
    workspace = Workspace(tmp_path_factory.mktemp("layouts"))

    def corpus_in(name):
        folder = tmp_path_factory.mktemp(name)
        workers = 1 if name in ("spoken-bnc", "tei") else 2  # XML starts processes, which "bnc" tries for all three
        texts = [EVERY[name](number, document) for number, document in enumerate(documents, 1) if document]
        for number, text in enumerate(texts if name in ("bnc", "spoken-bnc", "tei", "coha") else ["".join(texts)]):
            (folder / f"{number:04}.txt").write_bytes(text.encode())
        return workspace.add_corpus(name, folder, piece_bytes=100_000, workers=workers)

    return corpus_in


def study_of(corpus):
    return corpus.workspace.run_study(corpus.name, control_pairs=500)


@pytest.fixture(scope="module")
def expected(corpus_in):
    """The sentences and the study of the treebank as CoNLL-U."""
    corpus = corpus_in("conllu")
    return stored_sentences(corpus), study_of(corpus)


@pytest.mark.parametrize("name", list(layouts.WITH_LEMMAS)[1:])
def test_every_layout_with_lemmas_gives_the_same_pairs(corpus_in, expected, name):
    corpus, (sentences, study) = corpus_in(name), expected
    assert stored_sentences(corpus) == sentences
    assert_same_pairs(study_of(corpus), study)
    assert corpus.info()["documents"] == study.corpus.info()["documents"]


@pytest.mark.parametrize("name", layouts.WITHOUT_LEMMAS)
def test_tagged_text_gives_the_same_sentences_tokens_and_classes(corpus_in, expected, name):
    def classes(sentences):
        return [[(form, class_of(word)) for form, word in sentence] for sentence in sentences]

    assert classes(stored_sentences(corpus_in(name))) == classes(expected[0])


WORDS = [
    ("The", "the", "DET"),
    ("naïve", "naïve", "ADJ"),
    ("cafés", "café", "NOUN"),
    ("“", "“", "PUNCT"),
    ("closed", "close", "VERB"),
    ("early", "early", "ADV"),
]
DOCUMENT = [Sentence("", [Word(*word, "_") for word in WORDS], True, True)] * 6


@pytest.mark.parametrize("name", EVERY)
def test_a_layout_as_people_save_it(add, name):
    text = EVERY[name](1, DOCUMENT)
    clean = stored_sentences(add("clean.txt", text))
    assert clean[0][2] == ("cafés", "café/NOUN") or name == "penn"
    for form, content in as_people_save(text).items():
        assert stored_sentences(add("saved.txt", content)) == clean, form


def test_the_gum_sample_reads_the_same_as_vertical_text(workspace):
    vrt, conllu = (shared(f"samples/GUM_news_iodine.{suffix}") for suffix in ("vrt", "conllu"))
    upos = "NOUN=NOUN,VERB=VERB,ADJ=ADJ,ADV=ADV"
    rows = [
        [word.upos if word.upos in upos.replace("=", ",").split(",") else None for word in s.words]
        for s in read_treebank(conllu)
    ]
    plain, by_upos = workspace.add_corpus("a", vrt), workspace.add_corpus("b", vrt, columns="word,-,lemma,-,tag")
    assert [[form for form, _ in s] for s in stored_sentences(plain)] == [
        [form for form, _ in s] for s in stored_sentences(workspace.add_corpus("c", conllu))
    ]
    assert [[class_of(word) for _, word in s] for s in stored_sentences(by_upos)] == rows


def test_brown_gives_the_published_counts(workspace):
    corpus = workspace.add_corpus("brown", shared("tagged/brown.tar.zst"))
    adjectives = [
        {form.lower() for form, word in sentence if class_of(word) == "ADJ"} for sentence in stored_sentences(corpus)
    ]
    assert [sum(words <= found for found in adjectives) for words in ({"good", "bad"}, {"good"}, {"bad"}, set())] == [
        16,
        704,
        126,
        57_340,
    ]
    assert corpus.info()["documents"] == 500
    assert {entry["file"].split("/")[-1] for entry in corpus.info()["report"]["skipped_files"]} == {
        "README",
        "CONTENTS",
        "cats.txt",
    }


@pytest.mark.parametrize(
    ("name", "format", "documents"),
    [("tagged/masc_tagged.tar.zst", "tagged", 392), ("samples/de_gsd.conllu", "conllu", 1)],
)
def test_real_corpora_need_no_options(workspace, name, format, documents):
    report = workspace.add_corpus("real", shared(name)).info()["report"]
    assert (list(report["formats"]), report["files"]) == ([format], documents)
    assert 0.1 < report["classes"]["NOUN"] < 0.25


def test_masked_words_are_named_as_the_cause(workspace):
    with pytest.raises(LexpairError, match="words are missing"):
        workspace.add_corpus("reddit", shared("samples/GUM_reddit_masked.conllu"))
