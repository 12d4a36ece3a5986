"""The pages of a pair and of a word, and the downloads beside their tables."""

import csv
import html
import io
import re
from urllib.parse import urljoin

import openpyxl
import pytest
from fastapi.testclient import TestClient

from helpers import conllu
from lexpair import Workspace
from lexpair_backend.app import create_app


def document(number):
    lines = [f"# newdoc id = {number}", f"# meta::party = {'ab'[number % 2]}", f"# meta::year = {1990 + number % 3}"]
    lines += [f"it is hot/ADJ w{number}x{n} cold/ADJ" for n in range(10)] + ["both cold/ADJ and hot/ADJ tea/NOUN"]
    lines += ["the men/NOUN/man and Women/NOUN/woman of the Senate/PROPN", "a hot/NOUN day/NOUN in the Senate/PROPN"]
    if not number:
        lines += ["a good/ADJ or bad/ADJ person/NOUN", "a man/NOUN and a boy/NOUN by night/NOUN", "a senate/NOUN b c d"]
    return lines


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lookups")
    (folder / "a.conllu").write_text(conllu(*(line for number in range(6) for line in document(number))))
    workspace = Workspace(folder / "workspace")
    workspace.add_corpus("c", folder / "a.conllu")
    workspace.set_public_fields("c", "party")
    workspace.run_study("c")
    workspace.run_study("c", "part", where={"party": "b"})
    return workspace.root


@pytest.fixture(scope="module")
def own(root):
    with TestClient(create_app(Workspace(root)), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture(scope="module")
def public(root):
    with TestClient(create_app(Workspace(root, public=True)), base_url="http://127.0.0.1") as client:
        yield client


def link(page, label):
    """The address of the link with this label or text."""
    found = re.search(rf'href="([^"#]*)[^>]*?(aria-label="{re.escape(label)}|>{re.escape(label)}</a>)', page.text)
    return urljoin(str(page.url), html.unescape(found[1]))


def links(page, text):
    return [urljoin(str(page.url), html.unescape(one)) for one in re.findall(r'href="([^"#]*)', text)]


def shown(page):
    return int(re.search(r"(\d+) sentences?</span>", page.text.partition('id="sentences"')[2])[1])


HOT = "/corpora/c/pair?a=hot&b=cold&study=c"


@pytest.mark.parametrize(
    ("address", "label", "rows"),
    [
        (HOT, "Frames", 61),
        (HOT, "Constructions", 8),
        (f"{HOT}&by=year", "Groups", 3),
        (HOT, "These sentences", 66),
        (f"{HOT}&order=w_first&within=party%3Da&within=year%3D1990&offset=1", "These sentences", 1),
        (f"{HOT}&distance=7", "These sentences", 0),
        ("/corpora/c/pair?a=men&b=senate/FORM&sample=4&seed=3", "These sentences", 4),
        ("/corpora/c/word?word=men&study=c", "Partners", 3),
    ],
)
def test_each_download_holds_all_the_rows_of_its_table(own, address, label, rows):
    page = own.get(address)
    as_csv, as_xlsx, as_json = (own.get(link(page, f"{label} as {kind}")) for kind in ("CSV", "xlsx", "JSON"))
    header, *lines = csv.reader(io.StringIO(as_csv.text))
    sheet = list(openpyxl.load_workbook(io.BytesIO(as_xlsx.content), read_only=True).active.values)
    assert (len(lines), len(sheet) - 1, len(as_json.json()["data"])) == (rows, rows, rows)
    assert list(sheet[0]) == header and "{" not in as_csv.text


def test_a_words_relatives_are_its_download_and_each_link_works(own):
    page = own.get("/corpora/c/word?word=man&study=c")
    table = page.text.partition('role="group" aria-label="Relatives"')[2].partition("</table>")[0]
    rows = own.get(link(page, "Relatives as JSON")).json()["data"]
    assert table.count('<th scope="row">') == len(rows) > 200 and rows[0]["word"] == "woman"
    assert "UNR" not in {row["relation"] for row in rows}
    words, phrases = ([one for one in links(page, table) if ("PHRASE" in one) == kind] for kind in (False, True))
    assert len(words) == 3 and {own.get(one).status_code for one in (*words, phrases[0])} == {200}


def test_a_studys_pair_has_a_page_even_if_the_corpus_lacks_a_word(own):
    assert "The corpus never has “guy” as a noun" in own.get("/corpora/c/pair?a=man&b=guy&pos=NOUN&study=c").text


def test_each_step_narrows_and_each_filter_comes_off_alone(own):
    page = own.get(f"{HOT}&order=w_first&by=party")
    page = own.get(link(page, "both X and Y"))
    assert shown(page) == 6
    for by, count in (("party", 3), ("year", 1)):
        page = own.get(re.sub(r"by=\w+", f"by={by}", str(page.url)))
        page = own.get(links(page, page.text.partition('role="group" aria-label="Groups"')[2])[0])
        assert shown(page) == count
    without = {"year: 1990": 3, "party: a": 2, "frame “both X and Y”": 1, "cold first": 1}
    assert {label: shown(own.get(link(page, f"Remove the filter {label}"))) for label in without} == without
    assert shown(own.get(link(page, "Show all 66"))) == 66


def test_a_bad_pattern_is_explained_beside_its_control(own):
    page = own.get(f"{HOT}&pattern=Y+or+X")
    assert page.status_code == 422 and 'value="Y or X"' in page.text and "share 66 sentences" in page.text


def test_a_subcorpus_is_named_on_the_page_and_in_the_download(own):
    page = own.get("/corpora/c/pair?a=hot&b=cold&study=part")
    assert "c, only party=b" in page.text
    assert (
        "c-part-hot-cold-sentences-ADJ.csv"
        in own.get(link(page, "These sentences as CSV")).headers["content-disposition"]
    )


def test_suggestions_and_other_readings_are_links(own):
    page = own.get("/corpora/c/pair?a=hott&b=colt&study=c")
    assert page.status_code == 404
    page = own.get(link(page, "hot – cold"))
    assert "share 66 sentences" in page.text
    page = own.get(link(own.get("/corpora/c/pair?a=Senate&b=men"), "senate/FORM – man/NOUN"))
    assert "Read as the written form “senate” and the noun “man”" in page.text
    assert "share 6 sentences" in own.get(link(own.get("/corpora/c/pair?a=day+hot"), "day – hot")).text


def test_the_api_reads_words_as_python_does(own, root):
    answer = own.get("/api/v1/corpora/c/pair?a=men&b=Senate/FORM").json()
    assert answer == Workspace(root).corpus("c").pair("men", "Senate/FORM")
    assert (answer["pos"], answer["pos_w"], answer["pos_v"], answer["n"]) == (None, "FORM", "NOUN", 6)


@pytest.mark.parametrize(
    "route",
    [
        "pair?a=hot&b=cold&pos=FORM",
        "pair?a=hot/FORM&b=absent",
        "pair?a=Senate&b=men",
        "pair/groups?a=hot&b=cold/FORM&by=party",
        "pair/examples?a=hot&b=cold&pattern=X+_+Y",
        "pair/constructions?a=hot&b=cold",
        "partners?word=of",
        "relatives?word=hot/FORM",
    ],
)
def test_a_public_site_treats_forms_and_patterns_as_quoting(public, route):
    assert public.get(f"/api/v1/corpora/c/{route}").status_code == 403


def test_a_public_site_reads_a_common_inflection_and_tells_nothing_of_forms(public):
    pair = public.get("/api/v1/corpora/c/pair?a=men&b=women").json()
    assert (pair["w"], pair["v"], pair["n"], pair["other_readings"]) == ("man", "woman", 6, [])


def test_a_public_site_hides_a_rare_relative_as_it_does_an_absent_one(public):
    rows = {row["word"]: row for row in public.get("/api/v1/corpora/c/relatives?word=day&all=true").json()["data"]}
    assert [rows["night"][name] for name in ("f", "n", "expected")] == [None] * 3 == [*rows["daytime"].values()][2:5]


def test_no_link_on_a_public_site_leads_to_a_refusal(public):
    waiting = ["/corpora/c/pair?a=good&b=bad&study=c", f"{HOT}&by=party", "/corpora/c/word?word=men&study=c"]
    waiting += ["/corpora/c/word?word=day", "/corpora/c/pair?a=man&b=boy&study=part"]
    seen = set(waiting)
    while waiting:
        answer = public.get(address := waiting.pop())
        assert answer.status_code == 200, address
        new = {one for one in links(answer, answer.text) if "/corpora/c/" in one and "xlsx" not in one} - seen
        seen |= new
        waiting += new
    assert len(seen) > 30


def test_a_link_of_a_table_sets_all_of_that_tables_filters(own):
    page = own.get(f"{HOT}&frame=both+X+and+Y&x=v&construction=other&order=v_first")
    assert "x=" not in link(page, "both X and Y") and "order=" not in link(page, "coordinated")


def test_the_page_and_its_links_keep_the_order_typed(own):
    for a, b, share in (("hot", "cold", "91%"), ("cold", "hot", "9%")):
        page = own.get(f"/corpora/c/pair?a={a}&b={b}&by=party")
        assert re.search(rf"“{a}” first</dt>\s*<dd>{share}", page.text) and f"<title>{a} – {b}" in page.text
        assert re.search(rf">\s*{share}\s*<", page.text.partition('id="groups"')[2].partition("</section>")[0])
        assert f"a={a}&b={b}" in link(page, "Next →")


def test_paging_keeps_the_limit_and_an_offset_past_the_end_gives_the_last_page(own):
    assert "26–50 of 66" in own.get(link(own.get(f"{HOT}&limit=25&lined=true"), "Next →")).text
    assert "61–66 of 66" in own.get(f"{HOT}&offset=999").text


def test_a_subcorpus_offers_only_its_own_values_and_counts(own):
    whole, part = (own.get(f"/corpora/c/word?word=hot&study={study}").text for study in ("c", "part"))
    assert all(f'value="{one}"' in whole for one in ("party=a", "party=b", "year=1990"))
    assert 'value="party=a"' not in part and 'value="party=b"' in part
    assert "hot/NOUN</a> (6 sentences)" in whole and "hot/NOUN</a> (3 sentences)" in part


def test_a_phrase_has_a_page_with_its_sentences_and_their_neighbours(own):
    page = own.get(link(own.get("/corpora/c/pair?a=cold+and+hot&b=tea"), "cold and hot"))
    assert shown(page) == 6 and "<mark>cold and hot</mark>" in page.text
    assert "w0x9 cold <b>both cold and hot tea</b> the men" in page.text
    assert "share 66 sentences" in own.get(link(page, "cold – hot")).text


def test_a_pairs_constructions_are_explained_where_their_name_misleads(own):
    assert "adjacent or hyphenated" in own.get("/corpora/c/pair?a=hot&b=tea").text
