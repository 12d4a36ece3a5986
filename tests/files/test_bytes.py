"""Encodings, and tables that are not quite what they should be."""

import io

import openpyxl
import pytest

from helpers import SAMPLE, conllu, shared, stored_sentences, stored_text
from lexpair import LexpairError
from lexpair.files import sheets
from lexpair.formats import base

RUSSIAN = conllu(*["горячий/ADJ и холодный/ADJ день/NOUN"] * 3)


def test_utf8_is_never_taken_for_anything_else(add):
    corpus = add("a.txt", "The TGFβ1 signal was strong in young mice.")
    assert "TGFβ1" in stored_text(corpus)[0]
    assert corpus.info()["report"]["encodings"] == {"utf-8": 1}


def test_one_stray_byte_leaves_the_rest_alone(add):
    clean = shared("samples/de_gsd.conllu").read_bytes()
    for padding in (b"", b"# padding\n" * 30_000):  # a small file is decoded, and a large one scanned as it is
        corpus = add("a.conllu", b"# caf\xe9\n" + clean + padding)
        assert stored_sentences(corpus) == stored_sentences(add("b.conllu", clean))
        report = corpus.info()["report"]
        assert (report["replaced_bytes"], report["replaced_words"]) == (1, ["café"])


def test_cp1252_after_a_long_stretch_of_ascii(add):
    text = "The day is hot." + " " * (2 << 20) + "The café is “cold”."
    assert stored_text(add("a.txt", text.encode("cp1252")))[1] == "The café is “ cold ” ."


@pytest.mark.parametrize("times", [1, 50])
def test_another_alphabet_needs_its_encoding_named(add, times):
    content = (RUSSIAN * times).encode("cp1251")
    with pytest.raises(LexpairError, match=r"not UTF-8.*--encoding"):
        add("a.conllu", content)
    assert stored_text(add("a.conllu", content, encoding="cp1251"))[0] == "горячий и холодный день"


def test_a_replacement_character_that_was_there_is_no_stray_byte(add):
    assert add("a.txt", "The \ufffd day is hot.").info()["report"]["replaced_bytes"] == 0


@pytest.mark.parametrize("name", ["latin-1", "latin_1", "windows-1252", "cp850", "utf-16", "utf-8-sig", "mac_roman"])
def test_an_encoding_goes_by_any_of_its_names(add, name):
    assert stored_text(add("a.txt", "The café is hot.".encode(name), encoding=name)) == ["The café is hot ."]


@pytest.mark.parametrize("name", ["rot13", "hex", "idna", "undefined", "nonsense", "a\0b"])
def test_what_is_no_encoding_is_refused(add, name):
    with pytest.raises(LexpairError, match="There is no --encoding"):
        add("a.txt", "The day is hot.", encoding=name)


@pytest.mark.parametrize("end", ["\r\n", "\r\r\n", "\r"])
def test_a_line_end_between_two_parts_of_a_file_is_one_line_end(add, monkeypatch, end):
    monkeypatch.setattr(base, "SAMPLE_BYTES", 60)
    monkeypatch.setattr(base, "_STEP_BYTES", 7)
    assert stored_text(add("a.txt", f"The café is{end}hot and{end}dry.{end}" * 7)) == ["The café is hot and dry ."] * 7


def test_a_metadata_table_in_cp1252_with_a_byte_that_it_lacks(add, write):
    table = write("table.csv", b"id,place\none,Caf\xe9\ntwo,a\x8db\n")
    assert add("a.conllu", SAMPLE, metadata=table).index.documents.describe(0)["metadata"]["place"] == "Café"


def test_a_quotation_mark_that_swallows_rows_is_refused_with_its_line(add):
    with pytest.raises(LexpairError, match="line 2: a quotation mark"):
        add("a.csv", 'id,text\n1,"Hot tea\n2,Cold milk\n3,a 12" pan\n4,Wet roads\n')


def test_a_csv_of_line_ends(add):
    with pytest.raises(LexpairError, match="empty"):
        add("a.csv", "\n" * 5000)


def test_headers_in_capitals(add):
    described = add("a.csv", "Id,Year,Text\nd1,1990,The day is hot.\n").index.documents.describe(0)
    assert described["document"] == "d1"


def test_nows_sources_table_has_a_layout_of_its_own(add, write):
    table = write("sources.txt", "17\t1757\t10-01-02\tUS\tKotaku\thttp://kotaku.example/a\tA title\n")
    fields = add("wlp.txt", "##17\t\t\nhot\thot\tjj\ndays\tday\tnn2\n", metadata=table).index.documents.describe(0)
    assert fields["metadata"].items() >= {"words": "1757", "date": "2010-01-02", "country": "US"}.items()


def test_any_other_table_without_a_header_is_asked_for_one(add, write):
    with pytest.raises(LexpairError, match="no header row"):
        add("a.conllu", SAMPLE, metadata=write("sources.txt", "17\t1757\tUS\n18\t90\tGB\n"))


def test_every_sheet_of_a_workbook_is_seen():
    book = openpyxl.Workbook()
    book.active.append(["A note"])
    book.create_sheet("Empty")
    for title in ("One", "Two"):
        book.create_sheet(title).append(["id", title])
    book.save(saved := io.BytesIO())
    found = sheets.sheets_in(saved.getvalue(), "a.xlsx", lambda cells: "id" in cells)
    assert [(title, list(rows)) for title, rows in found] == [
        ("Sheet", []),
        ("One", [(1, ["id", "One"])]),
        ("Two", [(1, ["id", "Two"])]),
    ]
