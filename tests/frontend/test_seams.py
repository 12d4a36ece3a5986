"""Where one feature leads to another, the two agree."""

import html
import re
from urllib.parse import urljoin

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from helpers import conllu
from lexpair import Workspace
from lexpair.studies.group_comparison import fields_to_group_by
from lexpair_backend.app import create_app
from lexpair_backend.cli import app
from trees import parsed


def client_of(workspace):
    return TestClient(create_app(workspace), base_url="http://127.0.0.1")


@pytest.fixture
def client(small):
    with client_of(small) as client:
        yield client


def test_the_pairs_that_are_counted_elsewhere_lead_to_just_those_sentences(workspace, write):
    sentences = [*["it was hot/ADJ and cold/ADJ today"] * 3, *["hot/ADJ tea will soon get quite cold/ADJ"] * 2]
    workspace.add_corpus("c", write("c.conllu", conllu(*sentences)))
    workspace.run_study("c")
    with client_of(workspace) as client:
        listed = client.get("/studies/c/constructions/pairs?relation=ANT&construction=elsewhere").text
        page = client.get(html.unescape(re.search(r'/corpora/c/pair\?a=[^"#]+', listed)[0])).text
    assert "2 sentences in 1 pair" in listed and "1–2 of 2 sentences" in page
    assert '<option value="elsewhere" selected>' in page


def test_a_public_site_does_not_pass_the_partners_that_it_shows_for_all(workspace, write):
    document = [*["it was hot/ADJ and cold/ADJ today"] * 2]
    lines = [line for number in range(3) for line in (f"# newdoc id = d{number}", *document)]
    lines += ["it was hot/ADJ and humid/ADJ today", *["it was nothing at all today"] * 20]
    workspace.add_corpus("c", write("c.conllu", conllu(*lines)))
    workspace.run_study("c")
    with client_of(workspace) as owner, client_of(Workspace(workspace.root, public=True)) as visitor:
        assert "Of the adjectives, it goes most strongly with" in owner.get("/corpora/c/word?word=hot").text
        page = visitor.get("/corpora/c/word?word=hot").text
        assert "is in 7 sentences" in page and "Of the adjectives that this site shows, it goes" in page
        assert "/models" in owner.get("/studies/c").text and "/models" not in visitor.get("/studies/c").text
        assert "lexpair probe" not in visitor.get("/studies/c/models").text


def test_verdicts_about_different_relations_are_not_counted_as_agreeing(client, small):
    small.run_study("small", "other", focus="SYN")
    page = client.get("/studies/small/compare?with=other").text
    assert "small is about antonyms and other is about synonyms" in page and "the same verdict" not in page


@pytest.mark.parametrize(("text", "name"), [("novels/one.txt", "novels"), ("one.txt", "one")])
def test_an_upload_is_not_named_after_its_metadata_table(client, text, name):
    files = [("files", ("meta.csv", "file,year\none.txt,1990\n")), ("files", (text, "The tea was very hot today."))]
    upload = client.post("/api/v1/uploads", files=files).json()
    assert re.search(rf'name="name"[^>]*value="{name}"', client.get(f"/uploads/{upload['id']}").text)


def test_a_scored_list_shows_each_pair_once(client):
    files = [("files", ("list.csv", "word1,word2,rating\nhot,cold,0.5\n"))]
    upload = client.post("/api/v1/uploads", files=files, params={"kind": "lexicon"}).json()
    page = client.get(f"/corpora/small/score?upload={upload['id']}").text
    assert ">rating</th>" in page and ">word1</th>" not in page and page.count("of 1 row") == 1


def test_a_field_that_tells_documents_apart_is_offered_last():
    fields = {"summary": {"a": 1, "b": 1}, "speakers": {"1": 5, "2": 4, "3": 1}}
    info = {"fields": [{"name": name, "values": values} for name, values in fields.items()]}
    assert fields_to_group_by(info) == ["speakers", "summary"]


def test_the_command_explains_a_pairs_scores(small):
    shown = CliRunner().invoke(app, ["pair", "small", "hot", "cold", "--full", "--workspace", str(small.root)]).stdout
    assert re.search(r"Sentences +those that hold both words +10\b", shown) and "f_w" not in shown


def test_an_upload_can_keep_the_labels_of_a_transcript(client):
    files = {"files": ("talk.txt", "Ann: The day was hot.\nBo: The night was cold.\n" * 2)}
    page = f"/uploads/{client.post('/api/v1/uploads', files=files).json()['id']}"
    assert "4 speaker labels" in client.get(f"{page}?keep_labels=").text
    kept = client.get(f"{page}?keep_labels=true").text
    assert "4 speaker labels" not in kept and '<option value="true" selected>Keep' in kept


def study_with_trees(workspace, write):
    """Its nouns have only a control."""
    line = "{0}/{2}/0/root and/CCONJ/3/cc {1}/{2}/1/conj it/PRON/1/nsubj was/AUX/1/cop"
    text = parsed(*(line.format(*words.split()) for words in ("hot cold ADJ", "wet old ADJ", "tea cake NOUN")))
    workspace.add_corpus("c", write("c.conllu", text))
    rows = "word1,word2,relation,pos\nhot,cold,ANT,ADJ\nwet,old,UNR,ADJ\ntea,cake,UNR,NOUN\n"
    workspace.add_lexicon("own", write("own.csv", rows))
    workspace.run_study("c", lexicon="own")


def test_a_path_leads_to_its_pairs_and_their_sentences(workspace, write):
    study_with_trees(workspace, write)
    with client_of(workspace) as client:
        page = client.get("/studies/c/constructions")
        for pattern in (r'href="([^"]*relation=ANT&amp;path=[^"#]+)', r'href="([^"]*pair\?[^"]*path=[^"#]+)'):
            page = client.get(urljoin(str(page.url), html.unescape(re.search(pattern, page.text)[1])))
    assert "1–1 of 1 sentence" in page.text


def test_a_paths_share_counts_the_sentences_of_a_class_that_has_only_a_control(workspace, write):
    study_with_trees(workspace, write)
    with client_of(workspace) as client:
        assert re.search(r"relation=UNR&amp;path=[^>]*><?b?>?100.0%", client.get("/studies/c/constructions").text)
        assert client.get("/studies/c/constructions?pos=NOUN").status_code == 200
        assert client.get("/api/v1/studies/c/paths?leading=true").status_code == 200


def test_an_upload_that_cannot_be_read_gets_its_options(client):
    files = {"files": ("picture.png", b"\x89PNG\r\n\x1a\n\0\0")}
    page = client.get(f"/uploads/{client.post('/api/v1/uploads', files=files).json()['id']}")
    assert page.status_code == 200 and "Preview again" in page.text


def test_the_reading_options_are_unfolded_once_one_is_set(client):
    files = {"files": ("one.txt", "The tea was very hot today.")}
    page = f"/uploads/{client.post('/api/v1/uploads', files=files).json()['id']}"
    unfolded = re.compile(r"<details open>\s*<summary>Read it differently")
    assert not unfolded.search(client.get(page).text) and unfolded.search(client.get(f"{page}?encoding=cp1252").text)


def test_a_public_site_claims_no_difference_of_groups_that_its_owner_does_not(workspace, write):
    lines = []
    for number in range(48):
        genre, shared = f"g{number // 6}", number < 6 or number % 12 == 0
        lines += [f"# newdoc id = d{number}", f"# meta::genre = {genre}", *["there is nothing in this one"] * 9]
        lines.append("it was hot/ADJ and cold/ADJ today" if shared else "there is nothing in that one")
    workspace.add_corpus("c", write("c.conllu", conllu(*lines)))
    workspace.set_public_fields("c", "genre")
    p = workspace.corpus("c").groups("hot", "cold", "genre")[0]["rate_p"]
    workspace.run_study("c", alpha=4 * p)  # enough for the one group that shows, and not for all eight
    for public in (False, True):
        found = Workspace(workspace.root, public=public).corpus("c").groups("hot", "cold", "genre", study="c")
        assert len(found) == (1 if public else 8) and "commoner" not in found.about["text"]


def test_a_public_site_does_not_pass_the_opposite_that_it_shows_for_the_likeliest(workspace, write):
    lines = [line for number in range(3) for line in (f"# newdoc id = d{number}", *["so hot/ADJ or very dry/ADJ"] * 2)]
    lines += [*["it was either hot/ADJ or cold/ADJ"] * 9, *["it was nothing at all"] * 60]
    workspace.add_corpus("c", write("c.conllu", conllu(*lines)))
    with client_of(workspace) as owner, client_of(Workspace(workspace.root, public=True)) as visitor:
        assert "likeliest opposite of “hot” is “cold”" in owner.get("/corpora/c/word?word=hot").text
        assert "that this site shows is “dry”" in visitor.get("/corpora/c/word?word=hot").text
