"""Every download beside a table holds that table's rows, in any format."""

import csv
import io
import re
import shutil
import subprocess
from html import unescape
from urllib.parse import unquote, urljoin

import openpyxl
import pytest
from fastapi.testclient import TestClient

from lexpair.output.files import name_for
from lexpair.output.spreadsheets import Sheet, write_workbook
from lexpair_backend.app import create_app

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
    assert [row["w"] for row in rows] == ["cold", "bad", "man"] and [*header, "extra"] == list(rows[0])


@pytest.mark.parametrize(
    "route",
    [
        *(f"pair/{table}?a=hot&b=cold" for table in ("examples", "frames", "constructions")),
        "pair/groups?a=hot&b=cold&by=genre",
        *(f"{table}?word=hot&limit=1000" for table in ("partners", "relatives", "opposites")),
    ],
)
def test_all_rows_as_json_are_a_page_like_any_other(client, route):
    address = f"/api/v1/corpora/small/{route}"
    page = client.get(address).json()
    assert page["data"] and client.get(f"{address}&all=true").json() == page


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


@pytest.fixture(scope="module")
def gum_client(gum):
    with TestClient(create_app(gum.workspace), base_url="http://127.0.0.1") as client:
        yield client


def table_and_download(client, path, title):
    """The cells of a table on a page, and the rows of the CSV beside it."""
    page = client.get(path).text
    start = page.index(f'aria-label="{title}')
    address = unescape(re.findall(r'href="([^"]*)"', page[:start])[-1])
    body = re.search(r"<tbody>(.*?)</tbody>", page[start:], re.S)[1]
    cells = [
        [unescape(re.sub("<small>.*?</small>|<.*?>", "", cell)) for cell in re.findall(r"<t[hd].*?>(.*?)</t[hd]>", row)]
        for row in body.split("</tr>")[:-1]
    ]
    return cells, list(csv.DictReader(io.StringIO(client.get(urljoin(path, address)).text)))


def test_the_download_beside_a_table_of_tests_has_that_metric(gum_client):
    cells, rows = table_and_download(gum_client, "/studies/gum", "Tests: Distance as CSV")
    assert [row[:3] for row in cells] == [[row["pos"], row["relation_a"], row["relation_b"]] for row in rows]
    assert {row["metric"] for row in rows} == {"distance"}


@pytest.mark.parametrize(
    ("path", "title", "key", "labels"),
    [
        ("frames", "Frames by relation, all classes", "frame", 1),
        ("frames?pos=ADJ", "Frames by relation, adjectives", "frame", 1),
        ("constructions?pos=NOUN", "Constructions by relation, nouns", "construction", 1),
        ("constructions", "Preferred order in coordination and elsewhere, all classes", "place", 1),
        ("groups?by=genre", "Adjusted PMI by genre, all classes", "group", 3),
        ("groups?by=genre&pos=NOUN", "Adjusted PMI by genre, nouns", "group", 3),
    ],
)
def test_a_download_has_a_row_for_each_cell_of_its_table(gum_client, path, title, key, labels):
    cells, rows = table_and_download(gum_client, f"/studies/gum/{path}", f"{title} as CSV")
    assert {row[0] for row in cells} == {row[key].removeprefix("'") for row in rows}
    filled = [cell for row in cells for cell in row[labels:] if key != "frame" or cell != "–"]
    assert len(filled) == len(rows)


def test_the_download_of_table_6_has_no_control(gum_client):
    _, rows = table_and_download(gum_client, "/studies/gum", "Table 6. Partners of a word as CSV")
    assert {row["relation"] for row in rows} == {"ANT", "HOL", "HYP", "SYN"}


def test_derived_pairs_are_downloaded_as_pairs(gum_client):
    cells, rows = table_and_download(gum_client, "/studies/gum/derivations", "These derived pairs as CSV")
    assert [row[1] for row in cells] == [f"{row['derived_w']} – {row['derived_v']}" for row in rows] != []


def name_of(answer):
    return unquote(re.search(r"""filename(?:="|\*=utf-8'')([^"]+)""", answer.headers["content-disposition"])[1])


def test_a_download_is_named_for_its_content(client, small):
    small.run_study("small", "other", control_pairs=0)
    names = {
        "pairs?format=csv&sort=-n&limit=1": "small-pairs.csv",
        "pairs?format=xlsx&pos=adj&relation=ant&min_n=2": "small-pairs-ADJ-ANT-min_n-2.xlsx",
        "pairs?all=true&significant=false": "small-pairs-not-significant.json",
        "pairs?format=csv&q=горячий": "small-pairs-q-горячий.csv",
        "pairs?format=xlsx&q=../a%22%0D%0Ab": "small-pairs-q-..-a-b.xlsx",
        "groups?format=csv&by=genre": "small-groups-by-genre.csv",
        "compare?format=csv&with=other": "small-differing-with-other.csv",
        "constructions/sample?format=csv&relation=ANT&size=5&seed=3": "small-sample-ANT-size-5-seed-3.csv",
        "export?format=csv&unobserved=true&by=genre": "small-pairs-with-unobserved.csv",
        "export?format=tex&table=summary&pos=ADJ": "small-summary-ADJ.tex",
        "export?format=tex&by=year&unobserved=true": "small-tables-by-year.tex",
        "export?format=methods&by=year": "small-methods.txt",
    }
    assert {address: name_of(client.get(f"{STUDY}/{address}")) for address in names} == names


def test_a_scored_list_is_named_after_the_list(client):
    files = {"files": ("my list.csv", "word1,word2\nhot,cold\n")}
    upload = client.post("/api/v1/uploads?kind=lexicon", files=files).json()["id"]
    assert name_of(client.get(f"/api/v1/corpora/small/scores/{upload}?format=csv")) == "small-scores-of-my-list.csv"


def test_a_name_keeps_the_marks_of_its_letters_and_fits_a_file_system():
    assert name_for("c", {"word": "हिन्दी\u202e"}) == "c-word-हिन्दी"
    assert len(name_for("c", {"word": "語" * 200}).encode()) <= 200
