"""What a study's pages and exports say of unusual studies."""

import csv
import io
import re

import openpyxl
import pandas as pd
import pytest

from helpers import conllu
from probes.stand_in import Alphabetical, probe_with

TABS = ["", "/pairs", "/derivations", "/frames", "/groups", "/compare", "/export", "/settings", "/unscored"]
TABS += ["/constructions", "/constructions/pairs"]


@pytest.fixture
def outdated(client, small, write):
    small.add_corpus("small", write("b.conllu", conllu("hot/ADJ cold/ADJ a b c")), replace=True)
    return client


def test_an_out_of_date_study_says_so_on_every_page(outdated, small):
    small.run_study("small", "fresh")
    paths = [f"/studies/small{tab}" for tab in TABS]
    paths += ["/studies/fresh/compare?with=small", "/corpora/small/pair?a=hot&b=cold&study=small"]
    assert [path for path in paths if "is out of date" not in outdated.get(path).text] == []
    assert "out of date" not in outdated.get("/studies/fresh").text


def test_an_out_of_date_study_says_so_in_every_export(outdated):
    def exported(format):
        return outdated.get(f"/api/v1/studies/small/export?format={format}")

    assert all("is out of date" in exported(format).text for format in ("tex", "html", "methods"))
    assert pd.read_parquet(io.BytesIO(exported("parquet").content)).out_of_date.all()
    assert "is out of date" in openpyxl.load_workbook(io.BytesIO(exported("xlsx").content)).active["A1"].value
    for text in (exported("csv").text, outdated.get("/api/v1/studies/small/tests?format=csv").text):
        assert {row["out_of_date"] for row in csv.DictReader(io.StringIO(text))} == {"True"}
    assert outdated.get("/api/v1/studies/small/figures/strength").json()["layout"]["title"]["text"] == "Out of date"


def test_every_page_opens_for_a_list_whose_own_control_is_in_another_class(client, small, write, corpus_of):
    corpus = corpus_of("it is hot/ADJ and cold/ADJ", "a cup/NOUN and an idea/NOUN")
    small.add_lexicon("mine", write("a.csv", "word1,word2,relation,pos\nhot,cold,ANT,ADJ\ncup,idea,UNR,NOUN\n"))
    small.run_study(corpus.name, "mine", lexicon="mine")
    paths = [*TABS, "/frames?pos=NOUN", "/frames?pos=ADV"]
    assert [path for path in paths if client.get(f"/studies/mine{path}").status_code != 200] == []
    assert "The control was the pairs that the list labels UNR" in client.get("/studies/mine/export").text


def test_every_row_that_was_not_scored_can_be_reached(client, small, write):
    rows = "".join(f"hot,absent{'x' * number},ANT\n" for number in range(130))
    small.add_lexicon("mine", write("a.csv", f"word1,word2,relation\nhot,cold,ANT\n{rows}"))
    small.run_study("small", "mine", lexicon="mine")
    top = client.get("/studies/mine").text.partition('id="findings"')[0]
    assert "130 rows of the pair list could not be scored" in top
    assert "101–130 of 130 rows" in client.get("/studies/mine/unscored?offset=100").text


def test_two_studies_of_one_corpus_before_and_after_it_changed_do_not_pass_for_the_same(outdated, small):
    fingerprint = small.run_study("small", "fresh").details["corpus_fingerprint"][:12]
    page = outdated.get("/studies/fresh/compare?with=small").text
    assert fingerprint in page and "have the same corpus" not in page


def test_the_export_page_offers_no_table_that_needs_texts_which_are_gone(outdated):
    links = re.findall(r'href="../..(/studies/small/tables/[^"]+)', outdated.get("/studies/small/export").text)
    assert len(links) > 15 and [link for link in links if outdated.get(link).status_code != 200] == []


def test_a_choice_that_can_have_no_rows_is_refused_by_name(client, small):
    probe_with(Alphabetical(), small, "small")
    for page in ("groups/pairs?by=genre&group=news&pos=all", "models/pairs?probe=abc&pos=all", "derivations?pos=all"):
        assert "There is no class" in client.get(f"/studies/small/{page}").text
    assert "The choices are: ANT, HOL, HYP, SYN." in client.get("/studies/small/compare?relation=UNR").text


def test_compare_opens_without_an_error_where_only_ids_tell_the_documents_apart(client, small, corpus_of):
    corpus = corpus_of(*(line for n in range(301) for line in (f"# newdoc id = d{n}", "hot/ADJ and cold/ADJ a b")))
    small.run_study(corpus.name)
    page = client.get(f"/studies/{corpus.name}/compare")
    assert page.status_code == 200 and "no field to group its documents by" in page.text
    assert client.get(f"/studies/{corpus.name}/compare?group=d1").status_code == 422
