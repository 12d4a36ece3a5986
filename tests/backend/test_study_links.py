"""A study's pages do what they say, in words that need no knowledge of lexpair's columns."""

import html
import re

import pytest
from fastapi.testclient import TestClient

from lexpair.settings import Settings
from lexpair_backend.app import create_app

STUDY = "/studies/gum"
LISTS = ["/pairs?relation=ANT", "/tables/tests?pos=NOUN", "/constructions/pairs?relation=ANT"]
LISTS += ["/groups/pairs?by=genre&group=news"]


@pytest.fixture(scope="module")
def site(gum):
    with TestClient(create_app(gum.workspace), base_url="http://127.0.0.1") as client:
        yield client


def words_of(page):
    """What a reader sees, with the tooltips."""
    titles = re.findall(r' title="([^"]*)"', page)
    return " ".join(html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *titles])).split())


def follow(site, answer, href):
    return site.get(answer.url.join(html.unescape(href)))


def test_pages_do_not_speak_of_votes_or_of_keys(site):
    keys = [name for name in Settings.model_fields if "_" in name]
    jargon = re.compile(rf"(?i)\b(votes?|[wv]|f_[wv]|{'|'.join(keys)})\b")
    paths = ["", "/constructions", "/derivations", "/groups", "/constructions/pairs?min_votes=8", *LISTS]
    paths += [f"/tables/{name}" for name in ("pairs", "summary", "coordination", "binomials", "derived-pairs")]
    found = {path: jargon.findall(words_of(site.get(STUDY + path).raise_for_status().text)) for path in paths}
    assert {path: words for path, words in found.items() if words} == {}


def test_a_word_is_found_whatever_its_case_and_the_spaces_round_it(site, gum):
    assert gum.rows("pairs", word=" Man ") == gum.rows("pairs", word="man") != []
    assert "man – woman" in site.get(f"{STUDY}/pairs?word=MAN+").text


@pytest.mark.parametrize("path", LISTS)
def test_next_keeps_the_limit_and_an_offset_past_the_end_gives_the_last_page(site, path):
    first = site.get(f"{STUDY}{path}&limit=7")
    assert "8–14 of" in follow(site, first, re.search(r'rel="next" href="([^"]*)"', first.text)[1]).text
    last = site.get(f"{STUDY}{path}&limit=7&offset=999999").text
    assert re.search(r"\d–([\d,]+) of \1 ", last) and 'scope="row"' in last and "No pair matches" not in last


def test_the_form_of_a_sample_takes_exactly_the_seeds_that_work(site):
    form = site.get(f"{STUDY}/constructions/pairs?relation=ANT").text
    least, most = map(int, re.search(r'name="seed"[^>]*min="(\d+)" max="(\d+)"', form).groups())
    sample = f"/api/v1{STUDY}/constructions/sample?relation=ANT&size=1&seed="
    assert [site.get(f"{sample}{seed}").status_code for seed in (least - 1, most, most + 1)] == [422, 200, 422]


def test_each_number_of_table_5_leads_to_as_many_pairs(site):
    page = site.get(STUDY)
    links = re.findall(r'<a href="([^"]*derivations\?[^"]*derived_pos[^"]*)">(\d+)</a>', page.text)
    assert any("derived_significant" in href for href, _ in links)
    for href, number in links:
        listed = follow(site, page, href)
        assert listed.text.count('scope="row"') == int(number)
        assert follow(site, listed, re.search(r'href="([^"]*all=true)"', listed.text)[1]).json()["count"] == int(number)


def test_only_a_figure_whose_points_open_a_pair_says_so(site):
    page = site.get(STUDY).text
    figures = re.findall(r'(?s)<figure class="plot">.*?</figure>', page)
    assert [("point opens" in one) for one in figures] == [("data-link" in one) for one in figures]
    assert page.count("point opens") == page.count("data-link") > 0


def test_latex_sets_in_italics_what_its_caption_says(site, gum):
    table = site.get(f"/api/v1{STUDY}/export?format=tex&by=genre").text.partition("Mean length")[2]
    faint = [row for row in gum.rows("groups", by="genre", pos="all") if row["n"] < 20]
    assert "Italic: n is under 20" in table and table.count(r"\textit") == len(faint) > 0
