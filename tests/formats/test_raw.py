import gzip
import json
import unicodedata

import pandas as pd
import pytest

from helpers import as_people_save, stored_sentences, stored_text
from lexpair import LexpairError

TEXTS = [
    "The café was hot, and the “naïve” men were cold.\n\nIt’s a good day; the night was bad.",
    "Old and young people don’t agree.",
]
CSV = "id,year,text\n" + "".join(f'd{n},199{n},"{text}"\n' for n, text in enumerate(TEXTS))
JSONL = "".join(
    json.dumps({"id": f"d{n}", "year": 1990 + n, "text": text, "tags": [1]}, ensure_ascii=False) + "\n"
    for n, text in enumerate(TEXTS)
)
GERMAN = (
    "Das Wetter war gestern sehr schlecht, aber heute scheint wieder die Sonne und wir gehen zusammen spazieren. " * 4
)


@pytest.mark.parametrize(("name", "text"), [("a.txt", "\n\n".join(TEXTS)), ("a.csv", CSV), ("a.jsonl", JSONL)])
def test_raw_files_as_people_save_them(add, name, text):
    clean = stored_sentences(add("clean.txt", "\n\n".join(TEXTS)))
    assert len(clean) == 3
    for form, content in as_people_save(text).items():
        assert stored_sentences(add(name, content)) == clean, form


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CSV),
        (
            "a.csv",
            "Speeches;;\n;;\n"
            + CSV.replace("id,year,text", "ID;year;Text").replace(",199", ";199").replace(',"', ';"')
            + ";;\n",
        ),
        ("a.tsv", CSV.replace("id,year,text", "id\tyear\ttext").replace(",199", "\t199").replace(',"', '\t"')),
        ("a.json.gz", gzip.compress(JSONL.encode())),
        ("a.parquet", pd.DataFrame({"id": ["d0", "d1"], "year": [1990.0, 1991.0], "text": TEXTS}).to_parquet()),
    ],
)
def test_a_row_is_a_document_with_its_fields(add, name, content):
    corpus = add(name, content)
    assert corpus.index.documents.describe(1) == {
        "document": "d1",
        "file": name,
        "metadata": {"year": "1991", "decade": "1990"},
    }
    assert len(stored_text(corpus)) == 3


def test_an_unquoted_tsv_keeps_its_quotation_marks(add):
    assert stored_text(add("a.tsv", 'id\ttext\n1\t"Go, said the man.\n2\tHe said "no" twice.\n')) == [
        '" Go , said the man .',
        'He said " no " twice .',
    ]


def test_a_folder_of_texts_skips_and_lists_what_is_not_prose(workspace, write):
    write("texts/index.xml", "<list><item>The list of texts</item></list>")
    write("texts/photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0\1" * 20)
    report = workspace.add_corpus("texts", write("texts/a.txt", TEXTS[0]).parent).info()["report"]
    assert [entry["file"] for entry in report["skipped_files"]] == ["texts/index.xml", "texts/photo.jpg"]


def test_an_english_mail_under_long_headers_is_english(add):
    headers = "".join(f"X-cc: zq{'x' * n}.wkv@qrzt.com \\\\srvq\\usrz\n" for n in range(60))
    assert stored_text(add("mail.txt", f"{headers}\nSee you soon."))[-1] == "See you soon ."


def test_another_text_field(add):
    assert stored_text(add("a.jsonl", '{"body": "The day is hot."}', text_field="body")) == ["The day is hot ."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", JSONL + '{"text": "cut', "a.jsonl, line 3: broken JSON"),
        ("a.jsonl", '{"body": "The day is hot."}\n', "a.jsonl, line 1: .*body.*--text-field"),
        ("a.json", '[{"text": "The day is hot."},\n', "a.json, line 1: broken JSON"),
        ("a.csv", "id,content\n1,The day is hot.\n", "--text-field"),
        ("a.csv", "id,text\n1,The day is hot, the night cold.\n", "line 2: 3 cells.*double quotes"),
        ("a.csv", 'id,text\n1,"The day is hot.\n2,The night is cold.\n', "line 2: a quotation mark"),
        ("a.parquet", pd.DataFrame({"body": ["x"]}).to_parquet(), "--text-field"),
        ("a.txt", GERMAN, "a.txt, line 1: the text is not English.*spacy:MODEL"),
        ("a.txt", "今天天气很好，我们一起去公园散步吧。" * 20, "not English"),
        ("a.jsonl", json.dumps({"text": GERMAN}), "a.jsonl, line 1: the text is not English"),
    ],
)
def test_bad_raw_input(add, name, content, message):
    with pytest.raises(LexpairError, match=message):
        add(name, content)


def test_one_bad_row_in_many_is_skipped_and_listed(add):
    report = add("a.jsonl", JSONL * 100 + "{oops\n" + JSONL, piece_bytes=1000).info()["report"]
    assert (report["documents"], report["skipped_lines"][0]["line"]) == (202, 201)


def test_a_lone_surrogate_is_replaced(add):
    corpus = add("a.jsonl", '{"id": "\\ud800", "text": "The \\ud800 day is hot."}')
    assert stored_text(corpus) == ["The \ufffd day is hot ."]


@pytest.mark.parametrize("text", ["The day is hot and the night is cold. ", "the day is hot and the night is cold "])
def test_a_long_file_on_one_line(add, text):
    corpus = add("a.txt", text * 50_000, piece_bytes=500_000)
    assert corpus.info()["documents"] == 1
    assert corpus.pair("hot", "cold")["n"] == 50_000 * ("." in text)


def test_a_list_of_titles_is_not_taken_for_another_language(add):
    titles = "Parks andRecreation: Limited Progress Made In Documenting Threats. Washington: February 9, 1987. " * 8
    assert add("a.txt", titles + "An old report.").info()["documents"] == 1


def test_a_file_that_starts_with_much_white_space_is_a_document(workspace, write):
    files = [write("a.txt", TEXTS[1]), write("b.txt", " \n" * 3000 + "The day is hot and the night is cold.")]
    corpus = workspace.add_corpus("c", files, piece_bytes=1000)
    assert (corpus.info()["documents"], corpus.examples("hot", "cold")["data"][0]["document"]) == (2, "b")


def test_accents_stored_apart_from_their_letters_change_nothing(add):
    text = "The café was hot. Émile re-édited a naïve résumé, etc. É. Zola left."
    assert stored_sentences(add("a.txt", unicodedata.normalize("NFD", text))) == stored_sentences(add("b.txt", text))


@pytest.mark.parametrize("piece_bytes", [None, 500])
def test_many_short_rows_are_read_as_each_would_be_alone(add, piece_bytes):
    rows = [{"id": f"d{n}", "meta": {"year": 1990 + n % 2}, "text": f"It was hot on day {n}."} for n in range(400)]
    rows[150]["text"], rows[151]["text"] = "It is <b>ﬁne</b> &amp; dry.", "The cafe\u0301 * is cold."
    lines = list(map(json.dumps, rows))
    plain = add("a.jsonl", "\n".join(lines), piece_bytes=piece_bytes)
    assert stored_text(plain)[149:152] == ["It was hot on day 149 .", "It is fine & dry .", "The café * is cold ."]
    assert plain.index.documents.describe(399)["document"] == "d399"
    assert plain.index.documents.describe(399)["metadata"] == {"meta.year": "1991"}

    mixed = add("a.jsonl", "\n".join([*lines[:300], '{"id": 1}', *lines[300:]]), piece_bytes=piece_bytes)
    assert stored_text(mixed) == stored_text(plain)
    assert [bad["line"] for bad in mixed.info()["report"]["skipped_lines"]] == [301]
