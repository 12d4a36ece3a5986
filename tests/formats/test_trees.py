"""Dependency trees, from CoNLL-U and from spaCy to the shards."""

import random
from itertools import pairwise

import numba
import numpy as np
import pytest
import xopen

from helpers import SAMPLE, as_people_save, lexpair, shared
from lexpair import LexpairError
from lexpair.annotate import annotators
from lexpair.formats import columns
from lexpair.index import shard as shards
from lexpair.index.trees import NO_TREE, ROOT, head_of, label_of
from lexpair.inputs import preview_corpus
from lexpair.tokens.batch import MAX_SENTENCE_TOKENS
from trees import BAD_LINES, plain_tree

STANDARD = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
LABELS = ["nsubj", "nmod", "nmod:poss", "NMod", "compound", "compounds", "reparandum:x", "é", "obj ", "x" * 70]


@numba.njit
def _read_all(trees, heads, labels):
    for token in range(len(heads)):
        heads[token], labels[token] = head_of(trees, token), label_of(trees, token)


def stored_trees(corpus):
    """Each sentence's heads, numbered as in CoNLL-U, with their labels; or None."""
    index, found = corpus.index, []
    for shard in map(index.shard, range(len(index.folder.manifest["shards"]))):
        heads, labels = np.full((2, len(shard.tokens)), NO_TREE)
        if shard.trees:
            _read_all(shard.trees, heads, labels)
        assert bool(shard.trees) == bool(shard.labels) == (heads != NO_TREE).any()
        for start, end in pairwise(shard.sentences.tolist()):
            arcs = list(zip(heads[start:end].tolist(), labels[start:end].tolist()))
            if all(head == NO_TREE for head, _ in arcs):
                found.append(None)
            else:
                found.append([(0 if head == ROOT else head - start + 1, shard.labels[label]) for head, label in arcs])
    return found


def assert_as_read_plainly(corpus, text):
    plain = [plain_tree(block) for block in text.split("\n\n") if "\t" in block]
    trees = [tree if isinstance(tree, list) else None for tree in plain]
    report = corpus.info()["report"]
    assert stored_trees(corpus) == trees
    assert (report["tree_sentences"], report["broken_trees"]) == (len(trees) - trees.count(None), plain.count("broken"))
    assert corpus.index.has_trees == any(trees)


def sentence(heads, labels=None):
    labels = labels or ["dep"] * len(heads)
    rows = enumerate(zip(heads, labels), 1)
    return "".join(f"{n}\tday\tday\tNOUN\t_\t_\t{head}\t{label}\t_\t_\n" for n, (head, label) in rows) + "\n"


def random_sentence(draw):
    size = draw.choice([1, 2, 3, 5, 9, 12, 20, 30, 30, 300])
    order = draw.sample(range(1, size + 1), size)
    reach = draw.choice([1, size])  # a chain, or a bush
    heads = {word: draw.choice(order[max(0, at - reach) : at] or [0]) for at, word in enumerate(order)}
    rows = []
    for word in range(1, size + 1):
        form, features = f"w{draw.randrange(500)}", draw.choice(["_", "A=b:c|" * draw.randrange(1, 30)])
        rows.append([word, form, form, "NOUN", "_", features, heads[word], draw.choice(LABELS), "1:a", "_"])
    row, fault = draw.choice(rows), draw.randrange(16)
    if fault == 0:
        for row in rows:
            row[6:8] = "__"
    elif fault == 1:
        row[6] = draw.choice(["_", "", "x", "-1", "1.1", "2x", size + 1, 65535, 65536 + row[6], f" 0{row[6]} "])
    elif fault in (2, 3):
        row[6] = draw.randrange(size + 1)
    elif fault == 4:
        row[0] += draw.choice([1, 256, 65536])
    elif fault == 5:
        row[7] = draw.choice(["_", "", ":poss"])
    lines = ["\t".join(map(str, row)) for row in rows]
    others = ["1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_", "1.1\ta\ta\tX\t_\t_\t1\tobj\t_\t_", "# note"]
    for line in draw.sample(others, draw.randrange(3)) + [draw.choice(BAD_LINES)] * (fault == 6):
        lines.insert(draw.randrange(len(lines) + 1), line)
    return draw.choice(["", "", "# newdoc\n"]) + "\n".join(lines) + "\n\n"


def random_treebank(seed, sentences=100):
    draw = random.Random(seed)
    return sentence(["_"] * 200) + "".join(random_sentence(draw) for _ in range(sentences))


@pytest.mark.parametrize("seed", range(4))
def test_random_trees_are_stored_as_a_plain_reading_finds_them(add, monkeypatch, seed):
    monkeypatch.setattr(columns, "_RUN_BYTES", [1000, 1 << 20][seed % 2])
    monkeypatch.setattr(shards, "MAX_TYPES", [65_535, 255][seed // 3])
    text = random_treebank(seed)
    assert_as_read_plainly(add("a.conllu", text, piece_bytes=[20_000, None, 9_000, None][seed], workers=2), text)


def test_the_trees_of_gum_are_those_of_its_file(gum):
    with xopen.xopen(shared("treebanks/gum.conllu.zst"), encoding="utf-8", threads=0) as file:
        assert_as_read_plainly(gum.corpus, file.read())


def test_trees_are_the_same_however_the_file_is_saved(add):
    text = random_treebank(5, 20)
    for content in as_people_save(text).values():
        assert_as_read_plainly(add("a.conllu", content), text)


@pytest.mark.parametrize("names", ["ID FORM UPOS DEPREL HEAD", "HEAD FORM DEPREL UPOS", "ID HEAD FORM UPOS X DEPREL"])
def test_conllu_plus_may_have_the_columns_anywhere(add, names):
    text = sentence([2, 0, 2], ["a", "root", "b:c"]) + sentence([0, 0]) + sentence("__") + sentence([0])
    rows = [dict(zip(STANDARD.split(), line.split("\t"))) for line in text.split("\n")]
    lines = ["\t".join(row.get(name, "_") for name in names.split()) if row["ID"] else "" for row in rows]
    assert_as_read_plainly(add("a.conllup", "\r\n".join([f"# global.columns = {names}", *lines])), text)


@pytest.mark.parametrize("labels", [1, 2, 65, 300])
def test_any_number_of_labels_and_arcs_of_any_length_are_kept(add, labels):
    text = sentence([*[151] * 150, 0, *[151] * 150], [f"l{number % labels}" for number in range(301)])
    assert_as_read_plainly(add("a.conllu", text), text)


def test_a_bad_line_between_sentences_breaks_no_tree(add):
    text = sentence(range(200)) + "no row\n\n" + sentence([2, 0])
    assert all(stored_trees(add("a.conllu", text)))


def test_a_sentence_that_is_cut_has_no_tree(add):
    corpus = add("a.conllu", sentence([0, *[1] * MAX_SENTENCE_TOKENS]) + sentence([0]))
    assert stored_trees(corpus) == [None, None, [(0, "dep")]]
    assert corpus.info()["report"]["broken_trees"] == 1


def test_files_with_and_without_trees_share_a_shard(workspace, write):
    texts = [sentence("__"), sentence([0, 1], "ba"), sentence("_"), sentence([2, 0], "cb")]
    corpus = workspace.add_corpus("mixed", [write(f"{n}.conllu", text) for n, text in enumerate(texts)])
    assert_as_read_plainly(corpus, "".join(texts))
    assert corpus.index.shard(0).labels == ["a", "b", "c"]


def test_a_corpus_without_a_valid_tree_stores_nothing_of_trees(add):
    broken, missing = (add("a.conllu", sentence(heads)).index for heads in ([0, 0], "__"))
    assert broken.folder.fingerprint == missing.folder.fingerprint
    assert not broken.has_trees


def test_the_report_and_the_preview_count_trees_if_there_are_any(write, tmp_path):
    path = write("a.conllu", sentence([0, 1]) * 2 + sentence([2, 1]) + sentence("__"))
    line = "Dependency trees: 2 sentences; 1 broken tree left out."
    assert line in lexpair("add", "a", path, workspace=tmp_path / "w").stderr
    assert line in lexpair("add", "a", path, "--preview").stdout
    assert "trees" not in lexpair("add", "a", write("b.conllu", SAMPLE), "--preview").stdout


def test_spacy_gives_the_same_trees_to_add_and_through_annotate(add, write, tmp_path):
    pytest.importorskip("en_core_web_sm", reason="needs the spacy extra and en_core_web_sm")
    model, text = "spacy:en_core_web_sm", "Parents love children.\n\nThe days are hot, and the nights cold. We left."
    trees = stored_trees(add("a.txt", text, annotator=model, parse=True))
    assert trees[0] == [(2, "nsubj"), (0, "root"), (2, "dobj"), (2, "punct")]
    assert all(trees)
    lexpair("annotate", write("a.txt", text), "-o", tmp_path / "a.conllu", "--annotator", model, "--parse")
    assert stored_trees(add("b.conllu", (tmp_path / "a.conllu").read_bytes())) == trees
    assert not add("a.txt", text, annotator=model).index.has_trees


def test_white_space_that_a_parser_leaves_unattached_breaks_no_tree(add, monkeypatch):
    spacy = pytest.importorskip("spacy", reason="needs the spacy extra")

    class Parser:
        pipe_names = ("parser",)

        def get_pipe_meta(self, name):
            return spacy.Language.get_factory_meta(name)

        def pipe(self, texts, batch_size):
            parsed = spacy.tokens.Doc(spacy.blank("en").vocab, ["Hot", " ", "days"], pos=["ADJ", "SPACE", "NOUN"])
            parsed[0].head, parsed[0].dep_, parsed[2].dep_ = parsed[2], "amod", "ROOT"
            parsed.user_hooks["sents"] = lambda whole: [whole[:]]
            return [parsed]

    monkeypatch.setattr(annotators, "_load", lambda model: (Parser(), model))
    corpus = add("a.txt", "Hot days", annotator="spacy:stand-in", parse=True)
    assert stored_trees(corpus) == [[(3, "amod"), (3, "dep"), (0, "root")]]


def test_parsing_needs_a_parser(write):
    path = write("a.txt", "It is hot.")
    with pytest.raises(LexpairError, match="--parse needs --annotator spacy:MODEL"):
        preview_corpus(path, parse=True)
    pytest.importorskip("spacy", reason="needs the spacy extra")
    with pytest.raises(LexpairError, match="has no parser"):
        preview_corpus(path, annotator="spacy:blank:en", parse=True)
