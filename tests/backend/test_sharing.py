"""Whether a corpus is shareable can be changed, also while a public site runs."""

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from helpers import SAMPLE, SECRET, lexpair
from lexpair import Workspace
from lexpair_backend import cli
from lexpair_backend.app import create_app

TITLED = SAMPLE.replace("# meta::genre = news", f"# meta::genre = news\n# meta::title = {SECRET}")
PATHS = [
    "/",
    "/studies/small",
    "/studies/small/settings",
    "/studies/small/frames",
    "/corpora/small/pair?a=good&b=bad&study=small",
    "/api/v1/studies",
    "/api/v1/studies/small/frames",
    "/api/v1/studies/small/export?format=tex",
]


@pytest.fixture
def shared(workspace, write):
    workspace.add_corpus("small", write("small.conllu", TITLED), shareable=True)
    workspace.add_lexicon("mine", write("pairs.csv", "word1,word2,relation\nhot,cold,ANT\ngood,bad,ANT\n"))
    workspace.run_study("small", lexicon="mine", where={"title": SECRET})
    return workspace


@pytest.fixture
def showing(shared):
    """The addresses at which one public site, which keeps running, shows the corpus's text."""
    site = TestClient(create_app(Workspace(shared.root, public=True)), base_url="http://127.0.0.1")
    return lambda: [path for path in PATHS if SECRET in site.get(path).text]


def test_the_api_hides_the_text_and_the_command_shares_it_again(shared, showing):
    before, owner = showing(), TestClient(create_app(shared), base_url="http://127.0.0.1")
    assert len(before) > 5
    assert owner.patch("/api/v1/corpora/small", json={"shareable": False}).status_code == 204
    assert showing() == [] and shared.check() == [] and not shared.study("small").info()["out_of_date"]
    assert CliRunner().invoke(cli.app, ["share", "small", "--workspace", str(shared.root)]).exit_code == 0
    assert showing() == before


def test_sharing_new_texts_does_not_share_what_a_study_holds_of_the_old(shared, showing, write):
    shared.set_shareable("small", False)
    shared.add_corpus("small", write("new.conllu", TITLED.replace(SECRET, "footbridge")), replace=True, shareable=True)
    assert showing() == []
    shared.set_shareable("small")
    assert showing() == []


def public_fields(workspace):
    return [field["name"] for field in Workspace(workspace.root, public=True).corpus("c").info()["fields"]]


@pytest.fixture
def replies(workspace, write):
    rows = (
        f"user{n % 2}@example.org,The parent said this.,news,1990,The tea was hot and cold today." for n in range(6)
    )
    workspace.add_corpus("c", write("c.csv", "\n".join(["username,parent_text,Genre,year,text", *rows])))
    return workspace


def test_naming_fields_shows_them_and_never_shares_the_text(replies):
    assert public_fields(replies) == ["year", "decade"]
    told = lexpair("share", "c", "--fields", "genre, year", workspace=replies.root).stderr
    assert told == "A public site does not show the text of c. Of its fields it shows Genre, year and decade.\n"
    assert public_fields(replies) == ["Genre", "year", "decade"] and not replies.corpus("c").info()["shareable"]
    replies.set_shareable("c")
    lexpair("share", "c", "--fields", "", workspace=replies.root)
    assert (replies.corpus("c").info()["shareable"], replies.corpus("c").info()["public_fields"]) == (True, [])


def test_a_field_that_the_corpus_lacks_is_refused_and_changes_nothing(replies):
    owner = TestClient(create_app(replies), base_url="http://127.0.0.1")
    answer = owner.patch("/api/v1/corpora/c", json={"shareable": True, "public_fields": ["Genre", "gerne"]})
    assert answer.status_code == 422 and "has no field 'gerne'. Its fields are: " in answer.json()["detail"]
    assert public_fields(replies) == ["year", "decade"]


def test_new_texts_name_no_public_fields(replies, tmp_path):
    replies.set_public_fields("c", ["username"])
    replies.add_corpus("c", tmp_path / "c.csv", replace=True)
    assert public_fields(replies) == ["year", "decade"]
