import json
from unittest.mock import Mock

import pytest

from helpers import assert_same_pairs, shared, stored_sentences, stored_text
from lexpair import LexpairError
from lexpair.annotate import lemmas
from lexpair.demo import speech
from lexpair.formats.base import ReadOptions
from lexpair.formats.raw import Raw
from lexpair.ingest import blocks, reading
from lexpair.ingest.annotating import annotate
from lexpair.parallel import Compute
from score_tagger import f1

PROSE = (
    "The men were hoping for hotter years, and the women stared at the United States.\n\nIt’s cold--very cold (again)."
)


def test_sentences_end_inside_quotes_and_at_blank_lines_but_not_at_wrapped_ones(add):
    corpus = add("a.txt", 'A title\n \n"It is hot. Go home!" she said to\nMr. Brown. (He left.) "Good."')
    assert stored_text(corpus) == [
        "A title",
        '" It is hot .',
        'Go home ! " she said to Mr. Brown .',
        "( He left . )",
        '" Good . "',
    ]


def test_lemmas_and_classes(add):
    words = [word for _, word in stored_sentences(add("a.txt", PROSE))[0] if word]
    assert words == ["man/NOUN", "hope/VERB", "hot/ADJ", "year/NOUN", "woman/NOUN", "stare/VERB"]


TYPESET = "It is dif\ufb01cult to \ufb01nd a sum\xadmer job\u200b in an o\ufb03ce."


def test_ligatures_and_soft_hyphens_make_no_other_words(add):
    assert stored_text(add("a.txt", TYPESET)) == ["It is difficult to find a summer job in an office ."]


def test_a_participle_before_its_noun_is_an_adjective(add):
    text = "They had a heated debate about segregated schools.\n\nShe heated it, and they segregated them."
    first, second = (dict(sentence) for sentence in stored_sentences(add("a.txt", text)))
    assert (first["heated"], first["segregated"]) == ("heated/ADJ", "segregated/ADJ")
    assert (second["heated"], second["segregated"]) == ("heat/VERB", "segregate/VERB")


def test_annotate_gives_function_words_their_lemmas_and_sentences_their_ids(write, tmp_path):
    rows = [json.dumps({"text": text}) for text in ("It isn't cold. " * 300, "I won't see them.", "Go.")]
    annotate([write("a.jsonl", "\n".join(rows))], tmp_path / "out", ReadOptions(piece_bytes=1000), Compute())
    blocks = [block.splitlines() for block in (tmp_path / "out").read_text().strip().split("\n\n")]
    lemmas = [[line.split("\t")[2] for line in block if line[0] != "#"] for block in blocks]
    assert (lemmas[0], lemmas[300]) == (["it", "be", "not", "cold", "."], ["I", "will", "not", "see", "they", "."])
    ids = [line for block in blocks for line in block if line.startswith("# sent_id = ")]
    assert len(set(ids)) == len(blocks) == 302


def test_the_original_spacing_is_shown_again(add):
    assert add("a.txt", PROSE).examples("man", "woman")["data"][0]["text"] == PROSE.split("\n")[0]


@pytest.mark.parametrize(("treebank", "least"), [("ewt-test", 93.5), ("gum", 93.4)])
def test_accuracy(treebank, least):
    assert f1(shared(f"treebanks/{treebank}.conllu.zst")) >= least


def test_the_weights_are_small():
    assert lemmas.MODEL.stat().st_size < 5_000_000


def test_workers_and_caches_do_not_change_the_output(workspace, monkeypatch):
    path = shared("raw/masc.jsonl.zst")
    two = workspace.add_corpus("two", path, workers=2, piece_bytes=2_500_000)
    monkeypatch.setattr(blocks, "MAX_CACHED_TYPES", 10)
    assert (
        workspace.add_corpus("one", path, workers=1, piece_bytes=2_500_000).info()["fingerprint"]
        == two.info()["fingerprint"]
    )


def test_many_threads_on_one_annotator_give_the_same_index(workspace):
    path = shared("raw/masc.jsonl.zst")
    one, many = (workspace.add_corpus(f"w{n}", path, workers=n, piece_bytes=50_000).info() for n in (1, 8))
    assert (one["fingerprint"], one["report"]) == (many["fingerprint"], many["report"])


@pytest.mark.parametrize("files", [1, 12])
def test_processes_give_the_same_index_as_threads(workspace, write, monkeypatch, files):
    paths = [write(f"{n}.txt", f"{PROSE} It is day {n}.\n\n" * (240 // files)) for n in range(files)]
    threads = workspace.add_corpus("threads", paths, workers=2, piece_bytes=2000).info()
    monkeypatch.setattr(Raw, "holds_gil", True)
    monkeypatch.setattr(reading, "processes", started := Mock(wraps=reading.processes))
    processes = workspace.add_corpus("processes", paths, workers=2, piece_bytes=2000).info()
    started.assert_called_once()
    assert (threads["fingerprint"], threads["report"]) == (processes["fingerprint"], processes["report"])


def test_a_text_is_annotated_alike_whatever_stands_beside_it(add):
    texts = [PROSE, '"', "He left. (", "\x01", "so it goes. " * 3000, ") Good. It is", "hot. Go!"]
    together = stored_sentences(add("all.jsonl", "\n".join(json.dumps({"text": text}) for text in texts)))
    alone = [stored_sentences(add("one.jsonl", json.dumps({"text": f"A day.\n\n{text}"})))[1:] for text in texts]
    assert together == [sentence for text in alone for sentence in text]


def test_annotate_writes_what_add_reads_to_the_same_study(workspace, write, tmp_path):
    rows = [{"id": n, "genre": "a\nb", "text": f"{PROSE} # _ = {n}.\n\n" * 30} for n in range(5)]
    raw = write("raw.jsonl", "\n".join(map(json.dumps, rows)))
    annotate([raw], tmp_path / "out.conllu.gz", ReadOptions(), Compute())
    corpora = workspace.add_corpus("raw", raw), workspace.add_corpus("annotated", tmp_path / "out.conllu.gz")
    assert stored_sentences(corpora[0]) == stored_sentences(corpora[1])
    assert_same_pairs(workspace.run_study("raw"), workspace.run_study("annotated"))
    first, second = (corpus.examples("man", "woman", offset=149)["data"][0] | {"file": ""} for corpus in corpora)
    assert first == second


def test_annotate_keeps_its_input_and_an_old_output(write):
    raw, old = write("a.txt", PROSE), write("old.conllu", "precious")
    with pytest.raises(LexpairError, match="also an input"):
        annotate([raw], raw, ReadOptions(), Compute())
    with pytest.raises(LexpairError, match="broken JSON"):
        annotate([write("a.jsonl", "{")], old, ReadOptions(), Compute())
    assert (raw.read_text("utf-8"), old.read_text()) == (PROSE, "precious")


def test_spacy_as_the_annotator(add):
    pytest.importorskip("en_core_web_sm", reason="needs the spacy extra and en_core_web_sm")
    corpus = add("a.txt", PROSE, annotator="spacy:en_core_web_sm")
    assert corpus.examples("man", "woman")["data"][0]["text"] == PROSE.split("\n")[0]
    assert stored_text(add("a.txt", TYPESET, annotator="spacy:en_core_web_sm")) == stored_text(add("a.txt", TYPESET))
    assert "en_core_web_sm" in corpus.info()["report"]["annotator"]
    with pytest.raises(LexpairError, match="spacy download"):
        add("a.txt", PROSE, annotator="spacy:xx_missing")


def test_notes_and_other_speakers_are_no_part_of_an_address():
    text = (
        "The President. Good evening. [Applause]\n\nAudience members. Boo!\n\nRep. Omar. No!\n\nMr. Speaker, I go on."
    )
    assert speech(text).split() == ["Good", "evening.", "Mr.", "Speaker,", "I", "go", "on."]
