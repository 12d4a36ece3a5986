"""The Compare page, its command, and the findings by group."""

import html
import re
from urllib.parse import urljoin

import pytest
from fastapi.testclient import TestClient

from helpers import lexpair
from lexpair import LexpairError, Workspace
from lexpair_backend.app import create_app
from lexpair_backend.pages import compare


@pytest.fixture(scope="module")
def client(demo):
    with TestClient(create_app(demo.workspace), base_url="http://127.0.0.1") as client:
        yield client


def test_the_page_the_command_and_python_say_the_same(demo, client):
    for query, words, answer in (
        ("by=year&group=1945..", ["--by", "year", "1945.."], demo.key_pairs("year", "1945..")),
        (
            "by=decade&unit=president",
            ["--by", "decade", "--unit", "president"],
            demo.trends("decade", unit="president"),
        ),
    ):
        assert answer.about["text"] in html.unescape(client.get(f"/studies/sotu/compare?{query}").text)
        assert lexpair("compare", "sotu", *words, workspace=demo.workspace.root).stdout.startswith(answer.about["text"])


@pytest.mark.parametrize("query", ["by=year&group=1945..", "by=year&group=..1900&against=1950..", "by=year"])
def test_each_rate_leads_to_that_many_sentences(client, query):
    page = client.get(f"/studies/sotu/compare?{query}&relation=ANT")
    cells = re.findall(r'href="([^"]*(?:within|outside)=[^"#]*)[^>]*>[^<]*</a><small>n = (\d+)', page.text)
    assert len(cells) >= 2
    for address, n in cells[:2]:
        assert f"of {n} sentence" in client.get(urljoin(str(page.url), html.unescape(address))).text


def test_the_page_says_that_nothing_is_sure_and_the_old_address_leads_to_it(client):
    assert (
        "none is surely commoner"
        in client.get("/studies/sotu/compare?by=party&group=Democratic&against=Republican").text
    )
    assert "the strength of antonyms shows no sure difference" in client.get("/studies/sotu/groups?by=party").text


def test_a_problem_stands_beside_the_form_as_it_was_filled(client):
    page = client.get("/studies/sotu/compare?by=party&group=Green")
    assert page.status_code == 422 and 'value="Green"' in page.text and "The values of party are" in page.text


def test_a_large_corpus_first_shows_that_it_is_counting(client, monkeypatch):
    monkeypatch.setattr(compare, "SLOW_FROM_SENTENCES", 0)
    busy = client.get("/studies/sotu/compare?by=party&group=Whig")
    assert "Counting in 70,355 sentences" in busy.text and "pairs tested" not in busy.text
    client.get(urljoin(str(busy.url), html.unescape(re.search('data-await="([^"]*)', busy.text)[1])))
    assert "pairs tested" in client.get(str(busy.url)).text


def test_each_group_gets_an_ordinary_study_once(small):
    small.run_study("small", alpha=0.05)
    rows = small.run_group_studies("small", "genre")
    assert {(row["group"], row["study"]) for row in rows} == {("fiction", "small-part-1"), ("news", "small-part-2")}
    news = small.study("small-part-2")
    assert news.settings == small.study("small").settings.updated({"where": {"genre": "news"}})
    assert [row["verdict"] for row in rows if row["group"] == "news"] == list(news.findings().verdict)

    printed = lexpair("compare", "small", "--by", "Genre", "--findings", workspace=small.root).stdout
    assert "news (small-part-2)" in printed and small.study("small-part-2").row.id == news.row.id
    small.run_study("small", "small-part-1", alpha=0.01)
    assert {row["group"] for row in small.study("small").rows("group-findings", by="genre")} == {"news"}


def test_a_public_site_lists_no_group_that_it_hides(small):
    small.run_group_studies("small", "year", ["..1995", 2001])
    assert {row["group"] for row in small.study("small").rows("group-findings", by="year")} == {"..1995", "2001"}
    assert Workspace(small.root, public=True).study("small").rows("group-findings", by="year") == []


def test_groups_that_are_too_many_or_outside_the_study_are_refused(demo, small):
    with pytest.raises(LexpairError, match="1 to 12 groups, and decade gives 24"):
        demo.workspace.run_group_studies("sotu", "decade")
    small.run_study("small", where={"year": "2000.."})
    with pytest.raises(LexpairError, match="reaches outside the study's own year"):
        small.run_group_studies("small", "year", ["1980.."])
    assert small.names("study") == ["small"]
