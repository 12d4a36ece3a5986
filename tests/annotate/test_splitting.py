import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import stored_sentences
from lexpair.annotate import sentences, tokens
from lexpair.annotate.prose import plain_letters
from lexpair.native.strings import Strings

TEXT = st.text(st.sampled_from("abA[3] .!?'’\"(-\n\n\ufeff\u2029\xa0É") | st.characters(), max_size=80)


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
    plain = re.sub("[\ud800-\udfff]", "\ufffd", text).replace("\u2029", "\n\n")
    plain = unicodedata.normalize("NFC", re.sub("[\xad\u200b\u200e\u200f\u2060\ufeff]", "", plain_letters(plain)))
    paragraphs = re.split(r"\n\s*\n", re.sub("[\0-\t\v-\x1f]", " ", plain))
    found = [unicodedata.normalize("NFC", paragraph) for paragraph in sentences.paragraphs(text)]
    assert found == [" ".join(part.split()) for part in paragraphs if part.strip()]


@settings(max_examples=300)
@given(TEXT)
def test_no_letter_is_lost(text):
    chunks = " ".join(sentences.paragraphs(text)).split()
    assert "".join(sentences.sentences(text)).replace(" ", "") == "".join(chunks)
    apostrophes = str.maketrans("´ʼ`", "’’’")
    assert ["".join(parts).translate(apostrophes) for parts in split(*chunks)] == [
        chunk.translate(apostrophes) for chunk in chunks
    ]


@pytest.mark.parametrize("mark", "´`ʼ")
def test_what_is_typed_for_an_apostrophe_is_read_as_one(mark, add):
    text = "It wasn’t dry at five o’clock, and O’Brien’s dog couldn’t’ve been wet."
    assert stored_sentences(add("a.txt", text.replace("’", mark))) == stored_sentences(add("b.txt", text))


def test_a_backtick_around_a_word_stays():
    assert split("`hot`", "``cold''") == [["`", "hot", "`"], ["``", "cold", "''"]]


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


@pytest.mark.parametrize(
    "marked",
    [
        "The summers are hot.[3] |The winters are cold.[note 4] |Rain is rare.",
        "It is hot. [3][4] |It is “cold.”[5]:12 |It is wet.² |So it is.12,13 |Li et al.[3] saw it.",
        "The soup was hot.|The bread was cold.|We ate it!|Nobody complained.",
        "It was “hot.”|“Go on,” he said in 1990.|I left.[3]|A man came.",
        "See www.Example.com, Amazon.Com, john.Smith@a.org and System.Console.Write in the U.S.Army.",
        "“I don’t.” |“Never?” |She told me. |Archer said no. |No. 5 is John's. |Mary left… |Tom came… and went.",
    ],
)
def test_stops_that_are_easily_missed(marked):
    assert sentences.sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


def test_an_abbreviation_without_its_space_ends_nothing():
    assert sentences.sentences("Then Mr.Brown left St.Louis.") == ["Then Mr. Brown left St. Louis."]


def test_texts_keep_their_starts_when_spaces_are_put_in():
    prose = sentences.sentence_a_line(["It is hot.The end.", "So cold.We left.", "Yes."])
    assert [bytes(prose.data[start : start + 3]) for start in prose.starts] == [b"It ", b"So ", b"Yes"]
