import csv
import io
import json
import sysconfig
from pathlib import Path

import pandas as pd
import pytest

from helpers import shared, stored_text
from lexpair import LexpairError
from lexpair.formats.base import ReadOptions
from lexpair.ingest.preview import preview
from lexpair.ingest.wording import doubts, left_out, report_notes

ENGLISH = "The day was hot and the night was cold."
PORTUGUESE = "Ontem choveu muito na cidade, mas hoje as crianças voltaram a brincar nas ruas do bairro."
RUSSIAN = "Вчера шёл дождь, а сегодня светит солнце."
CHINESE = "今天天气很好，我们一起去公园散步吧。"
PYTHON = "def is_open(self, file_name):\n    found = self.files.get(file_name)\n    return True if found else False\n"
JAVASCRIPT = "function onClick(event) { const box = event.target; box.hidden = true; showMenu(box); }"
LOREM = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut labore."
ODD_ENGLISH = [
    "lol idk tbh ngl smh fr",
    "omggg sooo tireddd todayyy hahahaa yesss",
    "@zqrt_99 @wkvlm #tbt #nofilter #instagood #wanderlust #foodporn #ootd https://example.org/aB3_x?q=1",
    "Zelenskyy Meets Erdoğan, Scholz In Kyiv",
    "BREAKING: MARKETS FALL",
    "’Twas brillig, and the slithy toves\nDid gyre and gimble in the wabe",
    "eggs\nflour\nmascarpone\nespresso\nladyfingers\ncocoa",
    "What does 今天天气很好 mean?",
    "Solve f(x) = 2x + 3 and g(x) = {1, 2} for x.",
    "Why does my_list.sort() return None when I write x = my_list.sort()? I thought that it would give me the list.",
    "[Removed his hat]",
    "[deleted] was all that it said.",
    "Lorem ipsum is the text that printers use.",
    "🔥🔥🔥",
    "Ok",
]


def jsonl(texts):
    return "".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts))


def as_csv(texts):
    csv.writer(table := io.StringIO()).writerows([("id", "text"), *((f"d{n}", text) for n, text in enumerate(texts))])
    return table.getvalue()


def as_parquet(texts):
    return pd.DataFrame({"id": [f"d{n}" for n in range(len(texts))], "text": texts}).to_parquet()


def counts(corpus):
    report = corpus.info()["report"]
    return report["documents"], report["rows_left_out"]


@pytest.mark.parametrize("piece_bytes", [None, 2000])
@pytest.mark.parametrize("others", [[PORTUGUESE] * 2, [RUSSIAN, CHINESE]])
def test_one_row_in_forty_in_another_language_is_left_out_and_counted(add, others, piece_bytes):
    corpus = add("a.jsonl", jsonl(([ENGLISH] * 78 + others) * 5), piece_bytes=piece_bytes)
    assert counts(corpus) == (390, {"foreign": 10})
    assert (corpus.pair("hot", "cold")["n"], corpus.info()["report"]["tokens"]) == (390, 3900)


def test_python_files_among_prose_are_left_out_and_counted(add):
    prose = [ENGLISH] * 100 + ["One story was true and the other was false."]
    corpus = add("a.jsonl", jsonl([*[PYTHON * 5] * 260, *prose]))
    assert counts(corpus) == (101, {"code": 260})
    assert corpus.pair("true", "false")["n"] == 1


def test_real_python_modules_are_code(add):
    library = Path(sysconfig.get_path("stdlib"))
    modules = [(library / f"{name}.py").read_text("utf-8") for name in ("argparse", "csv", "shlex", "tarfile", "wave")]
    assert counts(add("a.jsonl", jsonl([ENGLISH, *modules]))) == (1, {"code": 5})


@pytest.mark.parametrize(("name", "table"), [("a.jsonl", jsonl), ("a.csv", as_csv), ("a.parquet", as_parquet)])
def test_the_preview_and_the_report_count_by_reason(add, write, name, table):
    texts = ["[deleted]", ENGLISH, RUSSIAN, "", JAVASCRIPT, PYTHON, " [Removed]\n", LOREM, "Old men. Young men.", LOREM]
    corpus = add(name, table(texts))
    assert stored_text(corpus) == ["The day was hot and the night was cold .", "Old men .", "Young men ."]
    assert [corpus.index.documents.describe(n)["document"] for n in range(2)] == ["d1", "d8"]
    note = "Left out of the import: 1 row in another language; 2 rows of code; 4 rows with only a placeholder."
    assert note in report_notes(corpus.info()["report"])
    assert note in report_notes(preview(write(name, table(texts)), ReadOptions()))


def test_short_and_odd_english_is_kept(add):
    assert counts(add("a.jsonl", jsonl(ODD_ENGLISH))) == (len(ODD_ENGLISH), {})


@pytest.mark.parametrize("text", ODD_ENGLISH)
def test_short_and_odd_english_is_kept_beside_one_row(add, text):
    assert counts(add("a.jsonl", jsonl([text, ENGLISH]))) == (2, {})


@pytest.mark.parametrize("piece_bytes", [None, 1000])
def test_english_after_many_foreign_rows_is_read_with_a_warning(add, piece_bytes):
    corpus = add("a.jsonl", jsonl(["Muito obrigado", PORTUGUESE] * 100 + [ENGLISH]), piece_bytes=piece_bytes)
    assert counts(corpus) == (1, {"foreign": 200})
    assert doubts(corpus.info()["report"])[0].startswith("Most rows are in another language")


def test_foreign_tables_beside_an_english_one_fail_nothing(workspace, write):
    tables = {"en": [ENGLISH], "pt": [PORTUGUESE, PORTUGUESE, "Lisboa"], "ru": [RUSSIAN] * 3}
    files = [write(f"{language}.jsonl", jsonl(texts)) for language, texts in tables.items()]
    assert counts(workspace.add_corpus("c", files)) == (1, {"foreign": 6})


def test_a_foreign_row_longer_than_a_piece_is_left_out_whole(add):
    texts = [f"{PORTUGUESE} " * 50, f"{ENGLISH} " * 50]
    corpus = add("a.jsonl", jsonl(texts), piece_bytes=1000)
    assert (counts(corpus), corpus.pair("hot", "cold")["n"]) == ((1, {"foreign": 1}), 50)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([PORTUGUESE, "Lisboa", PORTUGUESE, "[deleted]", RUSSIAN], "the text is not English.*spacy:MODEL"),
        (["Muito obrigado", "Até amanhã"] * 20, "the text is not English"),
        ([f"{PORTUGUESE} " * 50], "the text is not English"),
        ([PYTHON, "[deleted]"], "the rows hold only code or placeholders"),
    ],
)
def test_a_table_without_english_is_refused(add, texts, message):
    with pytest.raises(LexpairError, match=f"a.csv, line 2: {message}"):
        add("a.csv", as_csv(texts), piece_bytes=2000)


def test_no_row_is_left_out_for_spacy(add):
    pytest.importorskip("en_core_web_sm", reason="needs the spacy extra and en_core_web_sm")
    texts = jsonl([PORTUGUESE, f"{PORTUGUESE} " * 20, RUSSIAN])
    assert counts(add("a.jsonl", texts, annotator="spacy:en_core_web_sm", piece_bytes=1000)) == (3, {})


def test_a_plain_file_of_code_beside_a_table_is_no_row(workspace, write):
    files = [write("a.jsonl", jsonl([ENGLISH])), write("b.txt", f"See the code. {JAVASCRIPT}")]
    assert counts(workspace.add_corpus("c", files)) == (2, {})


def test_a_report_from_before_rows_were_counted_is_worded(add):
    report = add("a.jsonl", jsonl([ENGLISH, RUSSIAN])).info()["report"]
    del report["rows_left_out"]
    assert (left_out(report), doubts(report)) == ([], [])


def test_every_text_of_masc_is_kept(workspace):
    assert workspace.add_corpus("masc", shared("raw/masc.jsonl.zst")).info()["report"]["rows_left_out"] == {}
