"""Raw text as people really have it: line ends, markup, wrappers and rows."""

import io
import json
import textwrap

import openpyxl
import pandas as pd
import pytest

from helpers import shared, stored_text
from lexpair import LexpairError
from lexpair.formats.gutenberg import without_wrapper
from lexpair.formats.line_ends import line_ends_of, mend_hyphens
from lexpair.formats.markup import first_line_of_no_prose, without_html

LINES = ["The day was very hot", "My sister lost her keys", "The soup was too cold"]
PROSE = (
    "The day was hot and the night was cold, so that nobody in the old town could sleep. Young men walked by the "
    "river. Mr. Archer said that he had never known such a summer, and his mother, who had known many, agreed. "
) * 6


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_a_sentence_a_line_needs_no_full_stops(add, end):
    corpus = add("a.txt", end.join(LINES))
    assert (stored_text(corpus), corpus.info()["report"]["lines"]) == (LINES, {"sentences": 1})


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r\r\n"])
def test_wrapped_prose_joins(add, end):
    corpus = add("a.txt", end.join(textwrap.wrap(PROSE, 60)))
    assert stored_text(corpus) == stored_text(add("b.txt", PROSE))
    assert corpus.info()["report"]["lines"] == {"wrapped": 1}


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize("width", [20, 72, 200])
def test_wrapping_shows_in_any_letter_case_and_width(case, width):
    assert line_ends_of(textwrap.fill(case(PROSE * 3), width)) == "wrapped"
    assert line_ends_of(case(PROSE * 3).replace("Mr.", "Mr").replace("mr.", "mr").replace(". ", "\n")) == "sentences"


def test_each_document_is_judged_by_itself_unless_the_option_decides(add):
    rows = "".join(json.dumps({"text": text}) + "\n" for text in ["\n".join(LINES), "Hot days are\nlong."])
    assert stored_text(add("a.jsonl", rows)) == [*LINES, "Hot days are long ."]
    assert stored_text(add("a.jsonl", rows, lines="wrapped")) == [" ".join(LINES), "Hot days are long ."]
    assert stored_text(add("a.jsonl", rows, lines="sentences")) == [*LINES, "Hot days are", "long ."]
    with pytest.raises(LexpairError, match="wrapped or sentences"):
        add("a.jsonl", rows, lines="long")


def test_a_blank_line_after_every_wrapped_line(add):
    text = "They walked to the\n\ndoor of the\n\nhouse in the\n\nheat.\n\n\n\nA title\n\n\n\nIt was cold."
    assert stored_text(add("a.txt", text))[:2] == ["They walked to the door of the house in the heat .", "A title"]


def test_an_indent_starts_a_paragraph(add):
    text = "He walked to the\ndoor of the\nhouse and said:\n   “The day is\nhot.”"
    assert stored_text(add("a.txt", text)) == ["He walked to the door of the house and said :", "“ The day is hot . ”"]


def test_leipzigs_numbers_are_no_tokens(add):
    corpus = add("a.txt", "1\tThe tea was hot.\n2\tPrices rose in the U.S.\n3\tWages fell.\n")
    assert stored_text(corpus) == ["The tea was hot .", "Prices rose in the U.S.", "Wages fell ."]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("an in-\ncrease", "an increase"),
        ("dif- \n  ﬁcult", "difﬁcult"),
        ("the sum\xad\nmer", "the summer"),
        ("a well-\nknown man", "a well-known man"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("Min-\ngott", "Mingott"),
        ("Beaufort, Beau-\nfort", "Beaufort, Beaufort"),
        ("wait--\nno", "wait--\nno"),
        ("1990-\n1999", "1990-\n1999"),
    ],
)
def test_a_word_broken_at_a_lines_end(broken, whole):
    assert mend_hyphens(broken)[0] == whole


def test_hyphens_are_mended_on_import_and_counted(add):
    corpus = add("a.txt", "There was an in-\ncrease in the heat.")
    assert stored_text(corpus) == ["There was an increase in the heat ."]
    assert corpus.info()["report"]["tidied"]["hyphens"] == 1


def test_html_in_a_cell(add):
    corpus = add("a.csv", "id,text\n1,It was hot &amp; dry.<br /><br />It wasn&#39;t cold.\n")
    assert stored_text(corpus) == ["It was hot & dry .", "It was n't cold ."]


@pytest.mark.parametrize("text", ["if a<b and c>d", "write to <jo@example.org>", "R&D; AT&T", "x &notanentity; <3"])
def test_what_only_looks_like_html_stays(text):
    assert without_html(text) == (text, 0)


def test_project_gutenbergs_wrapper_is_left_out_and_reported(workspace):
    for name in ("pg1952.txt", "alice-pg.epub"):
        corpus = workspace.add_corpus(name, shared(f"documents/{name}"))
        text = " ".join(stored_text(corpus))
        assert not any(word in text for word in ("Gutenberg", "indirect", "Volunteer", "eBook"))
        assert 2900 < corpus.info()["report"]["tidied"]["gutenberg_words"] < 3200


def test_what_stands_between_joined_books_is_kept():
    book = shared("documents/pg1952.txt").read_text("utf-8-sig")
    own = without_wrapper(book)[0].split()
    assert own[:3] == ["THE", "YELLOW", "WALLPAPER"] and own[-1] == "time!"
    assert without_wrapper(f"{book}\n{book}\nMy own text.")[0].split() == [*own, *own, "My", "own", "text."]


@pytest.mark.parametrize(
    "text",
    [
        "(S (NP (DT The) (NN tea)) (VP (VBD was) (ADJP (JJ hot))))",
        "The DT B-NP O\ntea NN I-NP O\nwas VBD B-VP O\n",
        "The|det tea|n was|v hot|a",
        "The\\at tea\\nn was\\bedz hot\\jj",
        "The\ta\ntea\tb\nwas\tc\n",
        '<doc id="1">\nThe tea was hot.\n</doc>\n',
        '<?xml version="1.0"?>\n<story>The tea was hot.</story>',
    ],
)
def test_unknown_tags_and_markup_are_not_read_as_words(add, text):
    with pytest.raises(LexpairError, match=r"a\.txt, line \d"):
        add("a.txt", f"\n{text}")
    assert first_line_of_no_prose(f"\n{text}")[0] == 2


@pytest.mark.parametrize(
    "text",
    [PROSE, PROSE.upper(), "He said <unk> to <unk> and <unk>.", "See a_b.txt #hot #cold #dry", "Hot<br>Cold</p>"],
)
def test_prose_is_not_refused(text):
    assert first_line_of_no_prose(text) is None


NESTED = [{"doc": {"text": f"{line}."}, "meta": {"source": "a", "tags": [1]}} for line in LINES]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "\n".join(map(json.dumps, NESTED))),
        ("a.json", json.dumps(NESTED)),
        ("a.json", json.dumps({"version": 1, "data": NESTED}, indent=2)),
        ("a.json", "\n".join(json.dumps(row, indent=2) for row in NESTED)),
        ("a.parquet", pd.DataFrame(NESTED).to_parquet()),
        ("a.xlsx", workbook(Posts=[["My posts"], ["doc.text", "meta.source"], *([f"{line}.", "a"] for line in LINES)])),
    ],
    ids=lambda value: value if value[:2] == "a." else "",
)
def test_nested_fields_arrays_and_workbooks(add, name, content):
    corpus = add(name, content, text_field="doc.text")
    assert (corpus.info()["documents"], stored_text(corpus)) == (3, [f"{line} ." for line in LINES])
    assert corpus.index.documents.describe(2)["metadata"] == {"meta.source": "a"}


def test_a_workbooks_sheets_are_all_read_or_named(add):
    corpus = add("a.xlsx", workbook(Old=[["text"], [LINES[0]]], Notes=[["Mine"]], New=[["text"], [LINES[1]]]))
    assert [corpus.index.documents.describe(n)["metadata"]["sheet"] for n in (0, 1)] == ["Old", "New"]
    assert corpus.info()["report"]["skipped_files"][0]["file"] == "a.xlsx, sheet Notes"


@pytest.mark.parametrize("field", ["text", "body"])
def test_a_table_of_ten_columns_is_not_conllu(add, field):
    rows = [["id", *"abcdefgh", field], *([str(n), *"12345678", line] for n, line in enumerate(LINES, 1))]
    assert stored_text(add("a.tsv", "\n".join(map("\t".join, rows)), text_field=field)) == LINES
