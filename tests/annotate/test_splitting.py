import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexpair.annotate import sentences, tokens
from lexpair.native.strings import Strings

TEXT = st.text(st.sampled_from("ab .!?'’\"(-\n\n\ufeff\u2029\xa0É") | st.characters(), max_size=80)


def split(*chunks):
    found, starts = tokens.split(Strings.of(chunks))
    return [found.to_list()[start:end] for start, end in pairwise(starts)]


@pytest.mark.parametrize(
    "expected",
    [
        "word -- word",
        "do n’t",
        "should n't 've",
        "( U.S. ) ,",
        "U.S. officials",
        "well - known",
        "e-mail",
        "$ 3.50",
        "5 pm",
        "Mr.",
        "etc ...",
        "can not",
        "Gon na",
        '" John \'s "',
        "‘ naïve ’",
        "O'Brien",
        "http://a.org/b .",
        "< me@a.org >",
        "great :)",
    ],
)
def test_tokens(expected):
    assert split(expected.replace(" ", "")) == [expected.split()]


def test_a_very_long_run_stays_one_token():
    assert split("a,", "a." * 300, "b!") == [["a", ","], ["a." * 300], ["b", "!"]]


@settings(max_examples=300)
@given(TEXT)
def test_paragraphs_have_single_spaces(text):
    plain = re.sub("[\ud800-\udfff]", "\ufffd", text).replace("\ufeff", "").replace("\u2029", "\n\n")
    plain = unicodedata.normalize("NFC", plain)
    paragraphs = re.split(r"\n\s*\n", re.sub("[\0-\t\v-\x1f]", " ", plain))
    found = [unicodedata.normalize("NFC", paragraph) for paragraph in sentences.paragraphs(text)]
    assert found == [" ".join(part.split()) for part in paragraphs if part.strip()]


@settings(max_examples=300)
@given(TEXT)
def test_no_letter_is_lost(text):
    chunks = " ".join(sentences.paragraphs(text)).split()
    assert " ".join(sentences.sentences(text)).split() == chunks
    assert ["".join(parts) for parts in split(*chunks)] == chunks


@pytest.mark.parametrize("between", [" ", "\n\n"])
def test_sentences_keep_their_places_through_a_long_text(between):
    expected = [f"“Él café {n} is hot{'!.?'[n % 3]}”" for n in range(3000)]
    found = sentences.sentences(between.join(f"{a} {b}" for a, b in zip(expected[::2], expected[1::2])))
    assert found == expected


@pytest.mark.parametrize("shift", range(4))
def test_a_window_ends_no_sentence(shift):
    text = "x" * shift + "the day " * 5000 + "ends."
    assert sentences.sentences(text) == [text]


def test_the_size_of_the_windows_changes_nothing(monkeypatch):
    text = "It is hot (very hot.) Mr. Brown left.\n\n" * 2000 + "A day. " * 5000
    expected = ["It is hot (very hot.)", "Mr. Brown left."] * 2000 + ["A day."] * 5000
    assert sentences.sentences(text) == expected
    monkeypatch.setattr(sentences, "_WINDOW", 30_000)
    assert sentences.sentences(text) == expected
