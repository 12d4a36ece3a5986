import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexpair.native.interner import hashes
from lexpair.native.strings import Strings
from lexpair.tokens.batch import Types
from lexpair.words import CLASSES, fold, word_key

CHARACTERS = st.sampled_from("aZ_’İΣ\u0301\ufffd") | st.characters(codec="utf-8", exclude_characters="\n")
TEXTS = st.lists(st.text(CHARACTERS, max_size=10), max_size=20)


@given(TEXTS)
def test_mapping_all_lines_is_mapping_each(texts):
    assert Strings.of(["skipped", *texts]).since(1).map(fold).to_list() == list(map(fold, texts))


@given(TEXTS)
def test_put(texts):
    places = np.arange(0, len(texts), 2)
    changed = Strings.of(texts).put(places, Strings.of([f"é{place}" for place in places]))
    assert changed.to_list() == [text if place % 2 else f"é{place}" for place, text in enumerate(texts)]


@given(TEXTS)
def test_edges(texts):
    heads, tails = Strings.of(texts).edges()
    assert heads.tolist() == [int.from_bytes(text.encode()[:7], "little") for text in texts]
    assert tails.tolist() == [int.from_bytes(text.encode()[-7:], "big") for text in texts]


@given(TEXTS)
def test_types_are_described_as_python_would_describe_each(texts):
    texts, types = list(dict.fromkeys(texts)), Types()
    forms, classes = Strings.of(texts), np.arange(len(texts)) % 4
    types.extend(forms, forms, forms, classes)
    keys = [word_key(fold(text), CLASSES[pos]) for text, pos in zip(texts, classes)]
    assert types.words.strings.take(types.word.values).to_list() == keys
    assert types.form_is_word.values.tolist() == [any(map(str.isalnum, text)) for text in texts]
    assert types.masked == [n for n, text in enumerate(texts) if set(text) == {"_"}]


@given(st.lists(st.tuples(*[st.text("aé", max_size=3).map(lambda end: "x" * 62 + end)] * 2), max_size=20))
def test_equal(pairs):
    first, second = (Strings.of([pair[side] for pair in pairs]) for side in (0, 1))
    assert first.equal(second).tolist() == [a == b for a, b in pairs]


def test_the_hashes_are_those_that_indexes_store():
    stored = [0, 8810847386122400586, 439053157548307935, 9744817431986593008]
    assert hashes(Strings.of(["", "hot", "é" * 16, "long " * 20])).tolist() == stored
