"""The kernels against the method in plain Python, and what must not change a result."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reference
from helpers import assert_same_pairs, conllu, stored_sentences
from lexpair import Workspace
from lexpair.index.counting import pair_table
from lexpair.lexicon.keys import pair_keys
from lexpair.native.interner import Interner
from lexpair.native.numbering import Numbering
from lexpair.native.strings import Strings
from lexpair.words import CLASSES, word_key

LEMMAS = "abcdef"
TOKENS = [f"{lemma}/{pos}" for lemma in LEMMAS for pos in ("ADJ", "NOUN")] + ["A/ADJ", "and", "From", ",", "--"]
LISTED = [("a", "b", "x"), ("b", "c", "x"), ("d", "e", "y"), ("a", "f", "y")]
VOTES = ["w_first", "v_first", "w_first_documents", "v_first_documents"]
BOUNDS = {"min_words": 3, "max_words": 10}

sentences = st.lists(st.sampled_from(TOKENS), min_size=1, max_size=14)
documents = st.builds(
    lambda some, times: some * times, st.lists(sentences, min_size=1, max_size=8), st.sampled_from([1, 1, 30])
)
corpora = st.lists(documents, min_size=1, max_size=4).map(lambda found: [[TOKENS[:9]], *found])


@pytest.fixture(scope="module")
def study_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("properties")
    workspace = Workspace(folder / "workspace")
    rows = "".join(f"{a},{b},{label},{pos}\n" for a, b, label in LISTED for pos in ("ADJ", "NOUN"))
    (folder / "list.csv").write_text("word1,word2,relation,pos\n" + rows)
    workspace.add_lexicon("list", folder / "list.csv")

    def study_of(corpus, name="one", workers=1, piece_bytes=None, **settings):
        paths = [folder / f"{number}.conllu" for number in range(len(corpus))]
        for number, (path, document) in enumerate(zip(paths, corpus)):
            path.write_text(conllu(f"# meta::odd = {number % 2}", *map(" ".join, document)))
        workspace.add_corpus(name, paths, replace=True, workers=workers, piece_bytes=piece_bytes)
        defaults = {"lexicon": "list", "control_pairs": 4, "seed": 0, "where": {}, **BOUNDS}
        defaults |= {"min_cooccurrences": 1, "min_documents": 1, "drop_repeats": False}
        return workspace.run_study(name, settings=defaults | settings, workers=workers)

    return study_of


def plain(corpus):
    return [
        [
            [(token.split("/")[0], token[0].lower() + token[1:] if "/" in token else None) for token in sentence]
            for sentence in document
        ]
        for document in corpus
    ]


@given(corpora, st.booleans())
def test_stored_and_live_counts_are_the_methods(study_of, corpus, drop_repeats):
    study, frames = study_of(corpus, drop_repeats=drop_repeats), Counter()
    documents = reference.without_repeats(plain(corpus), **BOUNDS) if drop_repeats else plain(corpus)
    for pair in study.pairs(observed="any").itertuples():
        stored = study.pair(pair.w, pair.v, pair.pos)
        expected, own_frames = reference.count(documents, f"{pair.w}/{pair.pos}", f"{pair.v}/{pair.pos}", **BOUNDS)
        assert (pair.f_w, pair.v) > (pair.f_v, pair.w)
        expected["expected_nearby"] = None if pair.relation == "UNR" else expected["expected_nearby"]
        assert {name: stored[name] for name in expected} == pytest.approx(expected, abs=1e-7)
        frames.update({(pair.relation, frame): count for frame, count in own_frames.items()})
        if pair.f_v:
            live = study.corpus.pair(pair.v, pair.w, pair.pos, study.name)
            assert {name: live[name] for name in expected} == {name: stored[name] for name in expected}
            listed = study.corpus.frames(pair.v, pair.w, pair.pos, study.name)["data"]
            assert {row["frame"]: row["sentences"] for row in listed} == own_frames
    stored_frames = {
        (row["relation"], row["frame"]): row["sentences"] for row in study.rows("frames") if not row["pos"]
    }
    assert stored_frames.items() <= frames.items() and bool(stored_frames) == bool(frames)


@given(corpora, st.integers(0, 99), st.integers(1, 3), st.integers(1, 2), st.integers(0, 5))
def test_the_control_is_the_candidates_with_the_smallest_hashes(study_of, corpus, seed, sentences, documents, size):
    least = {"min_cooccurrences": sentences, "min_documents": documents}
    study = study_of(corpus, piece_bytes=700, workers=2, seed=seed, control_pairs=size, **least)
    control = study.pairs(observed="any").query("relation == 'UNR'")
    for pos in ("NOUN", "ADJ"):
        counts = {}
        for pair in set(combinations(LEMMAS, 2)) - {pair[:2] for pair in LISTED}:
            own = reference.count(plain(corpus), *(f"{word}/{pos}" for word in pair), **BOUNDS)[0]
            if own["n"] >= sentences and own["documents"] >= documents:
                counts[pair] = (own["n"], own["documents"])
        drawn = sorted(counts, key=lambda pair: reference.pair_hash(seed, CLASSES.index(pos), *pair))[:size]
        found = control[control.pos == pos].itertuples()
        assert {tuple(sorted((p.w, p.v))): (p.n, p.documents) for p in found} == {pair: counts[pair] for pair in drawn}


def test_the_hash_of_the_control_never_changes():
    keys = pair_keys(np.array([0]), np.array([1]))
    table = pair_table([word_key("green", "ADJ"), word_key("happy", "ADJ")], keys, seed=0)
    assert table.hashes(keys).tolist() == [3938062242983956766]


@given(corpora, st.randoms())
def test_file_order_and_workers_change_nothing(study_of, corpus, random):
    first, second = (
        study_of(corpus),
        study_of(random.sample(corpus, len(corpus)), "two", workers=3, piece_bytes=200_000),
    )
    assert_same_pairs(first, second)
    assert [first.rows(name) for name in ("summary", "tests", "frames")] == [
        second.rows(name) for name in ("summary", "tests", "frames")
    ]


@given(corpora, st.integers(400, 5000), st.booleans())
def test_shard_size_changes_nothing_but_where_passages_end(study_of, corpus, size, drop_repeats):
    whole = study_of(corpus, drop_repeats=drop_repeats)
    cut = study_of(corpus, "two", workers=2, piece_bytes=size, drop_repeats=drop_repeats)
    assert_same_pairs(whole, cut, ignore=["expected_nearby"])
    assert whole.rows("constructions") == cut.rows("constructions")
    assert stored_sentences(whole.corpus) == stored_sentences(cut.corpus)
    assert cut.corpus.info()["documents"] == cut.corpus.index.documents.size == len(corpus)
    assert whole.corpus.groups("a", "b", "file") == cut.corpus.groups("a", "b", "file")
    assert whole.groups("odd") == cut.groups("odd")


@given(corpora)
def test_reversing_every_sentence_swaps_the_votes(study_of, corpus):
    backward = study_of([[sentence[::-1] for sentence in document] for document in corpus], "two")
    forward = study_of(corpus)
    assert_same_pairs(forward, backward, ignore=[*VOTES, "order_score", "order_share"])
    swapped = ["v_first", "w_first", "v_first_documents", "w_first_documents"]
    assert forward.pairs()[VOTES].values.tolist() == backward.pairs()[swapped].values.tolist()


@given(corpora)
def test_where_equals_a_corpus_of_only_those_documents(study_of, corpus):
    filtered, part = study_of(corpus, where={"odd": "0"}), study_of(corpus[::2], "two")
    assert_same_pairs(filtered, part)
    assert (filtered.rows("summary"), filtered.details["too_short"]) == (
        part.rows("summary"),
        part.details["too_short"],
    )
    for row in filtered.groups("odd"):
        own = part.pairs(observed="any", relation=row["relation"], pos=row["pos"])
        assert (row["group"], row["n"], row["expected"]) == ("0", own.n.sum(), pytest.approx(own.expected.sum()))


@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\n"), max_size=90), max_size=50))
def test_the_interner_numbers_strings_by_first_appearance(texts):
    texts = [*texts, *("x" * 70 + text for text in texts), *map(str, range(5000)), *texts]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    interner = Interner()
    assert interner.add(texts).tolist() == [numbers[text] for text in texts]
    assert interner.strings.to_list() == list(numbers)
    assert interner.find_strings(Strings.of(["y" * 100, *texts])).tolist() == [-1, *map(numbers.get, texts)]
    assert interner.size == len(numbers)


@given(st.lists(st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-3, 3), max_size=80), max_size=5))
def test_keys_are_numbered_by_first_appearance(batches):
    numbering, numbers = Numbering(), {}
    for keys in batches:
        assert numbering.find(np.array(keys, np.int64)).tolist() == [numbers.get(key, -1) for key in keys]
        expected = [numbers.setdefault(key, len(numbers)) for key in keys]
        assert numbering.add(np.array(keys, np.int64)).tolist() == expected
    assert numbering.keys.tolist() == list(numbers)
