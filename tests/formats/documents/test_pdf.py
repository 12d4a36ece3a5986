"""PDFs are written here by hand, in Courier, so that every line is just where a test puts it."""

import textwrap

import pytest

from document_files import at, pdf
from lexpair.files.faults import UnreadableError
from lexpair.formats.documents.readers import read

HOT = "The summer was so hot that nobody in the whole of the town could sleep at night or work by day."
COLD = "The winter that came after it was cold enough to freeze the river from one bank to the other."


def wrap(text):
    return textwrap.wrap(text, 36)


def paragraphs(*pages):
    return read("pdf", pdf(*pages)).paragraphs


@pytest.mark.parametrize("step", [12, 24])
def test_lines_are_joined_and_a_heading_is_not(step):
    page = at(50, 100, "The Weather", *wrap(HOT), step=step) + at(50, 100 + 5 * step, *wrap(COLD), step=step)
    assert paragraphs(page) == ["The Weather", HOT, COLD]


def test_a_sentence_goes_on_in_the_next_column_and_on_the_next_page():
    lines = wrap(text := f"{HOT[:-1]} and {COLD.lower()}")
    assert paragraphs(at(50, 700, *lines[:2]) + at(320, 100, *lines[2:4]), at(50, 100, *lines[4:])) == [text]


def test_a_sentence_goes_on_with_a_capital():
    lines = ["They had all been asked to dinner by", "the oldest of their friends, one Mr.", "Archer, who was away."]
    assert paragraphs(at(50, 700, *lines[:2]), at(50, 100, lines[2])) == [" ".join(lines)]


@pytest.mark.parametrize(
    ("x", "size", "text"),
    [
        (50, 8, "A note in smaller type."),
        (50, 10, "Table 1: The heat, month by month."),
        (150, 10, "hottest day on record 41"),
        (150, 10, "Words in a box."),
    ],
)
def test_what_stands_in_the_way_does_not_cut_a_sentence(x, size, text):
    *start, rest = wrap(HOT)
    assert paragraphs(at(50, 700, *start), at(x, 100, text, size=size) + at(50, 200, rest)) == [HOT, text]


@pytest.mark.parametrize("x", [50, 150])
def test_a_table_does_not_continue_a_sentence(x):
    *start, rest = wrap(HOT)
    table = at(
        x, 100, "Month of year   Highest    Lowest", "in the summer   41.5       20.1", "in the winter   3.0     -12.5"
    )
    assert paragraphs(at(50, 700, *start), table + at(50, 200, rest))[0] == HOT


def test_a_hyphen_at_a_line_end_is_left_for_the_word_list_to_judge():
    page = at(50, 100, "Nobody had expected so great an in-", "crease in the price of bread.")
    assert paragraphs(page) == ["Nobody had expected so great an in-\ncrease in the price of bread."]


def test_headers_and_page_numbers_are_left_out():
    titles = ["Spring", "Summer", "Autumn", "Winter"]
    texts = [" ".join([title] * 20) + "." for title in titles]
    pages = [
        at(50, 40, f"{title} {number}") + at(50, 100, *wrap(text)) + at(50, 760, "Journal of Weather")
        for number, (title, text) in enumerate(zip(titles, texts), 17)
    ]
    assert paragraphs(*pages) == texts


def test_the_page_number_of_a_single_page_is_left_out():
    assert paragraphs(at(50, 100, *wrap(HOT)) + at(280, 760, "Page 1 of 1")) == [HOT]


def test_a_watermark_is_left_out_but_a_turned_page_is_read():
    assert paragraphs(at(50, 100, *wrap(HOT)) + at(100, 600, "DRAFT", size=60, turn=".7 .7 -.7 .7")) == [HOT]
    turned = "".join(at(100 + 12 * number, 700, line, turn="0 1 -1 0") for number, line in enumerate(wrap(HOT)))
    assert paragraphs(turned) == [HOT]


def test_a_raised_note_mark_does_not_change_its_word():
    page = at(50, 100, "It was hot") + at(110, 96, "12", size=7) + at(124, 100, "in 1990 and cold in 1991.")
    assert paragraphs(page) == ["It was hot in 1990 and cold in 1991."]


@pytest.mark.parametrize("drawn_apart", [True, False])
def test_line_numbers_are_left_out(drawn_apart):
    lines = wrap(" ".join([HOT, COLD] * 3))
    numbers = [str(number) for number in range(20, 20 + len(lines))]
    page = at(20, 100, *map(" ".join, zip(numbers, lines)))
    if drawn_apart:
        page = at(50, 100, *lines) + at(20, 100, *numbers)
    assert " ".join(paragraphs(page)) == " ".join(lines)


def test_the_items_of_a_list_stay_apart():
    items = ["1. hot water for all of the guests", "2. cold water for all of the horses", "3. hay"]
    assert paragraphs(at(50, 100, *items)) == items


LOCKED = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(""), "a scan, with no text layer"),
        (pdf(at(50, 100, *wrap(HOT)), "", "", ""), "text on 1 of 4 pages"),
        (pdf(*[at(50, 760, "Downloaded from the library")] * 3), "a scan"),
        (pdf(at(50, 100, "!#$ %&* +,- ./: ;<= >?@")), "symbols"),
        (pdf(at(50, 100, *wrap(HOT)), trailer=LOCKED), "encrypted"),
        (pdf(at(50, 100, *wrap(HOT)))[:100], "damaged"),
    ],
    ids=["scan", "cover", "stamp", "symbols", "encrypted", "truncated"],
)
def test_a_pdf_without_text_names_the_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read("pdf", data)
