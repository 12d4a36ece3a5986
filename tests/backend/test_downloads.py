"""Every download beside a table holds that table's rows, in any format."""

import csv
import io
import shutil
import subprocess

import openpyxl
import pytest

from lexpair.present.spreadsheets import Sheet, write_workbook

STUDY = "/api/v1/studies/small"


def in_each_format(client, address):
    """The header and the number of rows of the CSV, the xlsx and the JSON."""
    lines = list(csv.reader(io.StringIO(client.get(f"{address}&format=csv").text)))
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{address}&format=xlsx").content))
    cells = list(book.active.values)
    page = client.get(f"{address}&all=true").json()
    assert lines[0] == list(cells[0]) and len(lines) == len(cells) == page["count"] + 1 == len(page["data"]) + 1
    return lines[0], page["data"]


def test_a_download_holds_every_row_whatever_the_paging(client):
    header, rows = in_each_format(client, f"{STUDY}/pairs?relation=ANT&limit=1&offset=1")
    assert [row["w"] for row in rows] == ["cold", "bad", "man"] and header == list(rows[0])


def test_an_empty_download_has_its_header(client):
    header, rows = in_each_format(client, f"{STUDY}/pairs?q=nowhere")
    assert (header[:4], rows) == (["pos", "relation", "w", "v"], [])


@pytest.mark.parametrize("letter", ["x", "😀"])
def test_a_cell_that_is_too_long_for_xlsx_is_cut_and_the_rest_of_its_row_is_kept(tmp_path, letter):
    write_workbook(tmp_path / "a.xlsx", {"A": Sheet(["text", "n"], [[letter * 40_000, 7]])})
    text, n = list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)[1]
    assert (len(text.encode("utf-16-le")) // 2, text[-2:], n) == (32_767, letter + "…", 7)


def test_libreoffice_reads_an_xlsx_download_with_its_accents(client, small, corpus_of, write, tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    corpus = corpus_of("the café/NOUN and the erdős/NOUN")
    small.add_lexicon("list", write("list.csv", "word1,word2,relation\ncafé,erdős,冷\n"))
    small.run_study(corpus.name, "accents", lexicon="list")
    path = write("pairs.xlsx", client.get("/api/v1/studies/accents/pairs?format=xlsx").content)
    profile, as_utf8 = (
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "csv:Text - txt - csv (StarCalc):44,34,76",
    )
    subprocess.run(["soffice", profile, "--headless", "--convert-to", as_utf8, path], cwd=tmp_path, check=True)
    assert "NOUN,冷,café,erdős," in path.with_suffix(".csv").read_text("utf-8")
