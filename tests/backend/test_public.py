"""What a public site shows of a corpus that is not shareable."""

import html
import io
import re
import zipfile
from urllib.parse import urljoin

import pandas as pd
import pytest
from fastapi.testclient import TestClient

from helpers import conllu
from lexpair import Workspace
from lexpair.errors import ForbiddenError
from lexpair.words import word_key
from lexpair_backend import pages
from lexpair_backend.app import create_app
from probing.stand_in import Alphabetical, probe_with

# One in each place where a user's text can live. All start alike, so that one search finds any.
MARK = "zq"
RARE_WORD, BURSTY_WORD, ADDRESS, BETWEEN = "zqrare", "zqbursty", "zq@example.org", "zqbetween"
TITLE, FILE, FOLDER, ID, USER, AUTHOR = "zqtitle-0", "zqfile", "zqfolder", "zqid", "zquser-0", "zqauthor"


def document(number):
    fields = {"title": f"zqtitle-{number}", "user": f"zquser-{number}", "author": AUTHOR, "year": 1990 + number}
    fields["genre"] = ("news", "fiction")[number % 2]
    sentences = [f"it was hot/ADJ {BETWEEN} cold/ADJ for {ADDRESS}/NOUN tea/NOUN and cake/NOUN"] * 2
    if number == 0:
        sentences += [f"a good/ADJ or bad/ADJ {RARE_WORD}/NOUN with tea/NOUN"]
        sentences += [f"more tea/NOUN for the {BURSTY_WORD}/NOUN here"] * 9
    sentences += ["there is some milk/NOUN in this"] + ["we have tea/NOUN with milk/NOUN"] * (number < 2) * 3
    return conllu(f"# newdoc id = {ID}{number}", *(f"# meta::{k} = {v}" for k, v in fields.items()), *sentences)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    (texts := folder / "texts" / FOLDER).mkdir(parents=True)
    text = "".join(map(document, range(6))) + conllu("a b c d zq\udce9/zqtag", *["a b c d e"] * 40) + "zqbad line\n"
    (texts / f"{FILE}.conllu").write_bytes(text.encode(errors="surrogateescape"))
    (texts / "zqpicture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (folder / "open.conllu").write_text(document(0).replace(MARK, "open"))
    workspace = Workspace(folder / "workspace")
    for corpus in ("private", "replaced"):
        workspace.add_corpus(corpus, folder / "texts")
    hidden = {"title": [TITLE], "user": [USER], "author": [AUTHOR], "id": [f"{ID}0"], "genre": ["news"]}
    hidden["file"] = [workspace.corpus("private").examples("hot", "cold")["data"][0]["file"]]
    workspace.run_study("private")
    probe_with(Alphabetical(), workspace, "private", "private")
    workspace.run_study("private", "private-part", where=hidden)
    workspace.run_study("replaced", "private-old", where=hidden)
    workspace.add_corpus("replaced", folder / "open.conllu", replace=True, shareable=True)
    return workspace.root


@pytest.fixture(scope="module")
def site(root):
    with TestClient(create_app(Workspace(root, public=True)), base_url="http://127.0.0.1") as client:
        yield client


def readable(answer):
    if answer.content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(answer.content)) as book:
            return " ".join(book.read(name).decode() for name in book.namelist())
    if answer.content.startswith(b"PAR1"):
        return pd.read_parquet(io.BytesIO(answer.content)).to_csv()
    return re.sub(r"(?s)<script.*?</script>", "", answer.text) if len(answer.content) > 1 << 20 else answer.text


def test_nothing_can_be_changed(site):
    routes = site.get("/openapi.json").json()["paths"]
    writes = [(method, path) for path, methods in routes.items() for method in methods if method != "get"]
    assert {site.request(method, re.sub(r"\{\w+\}", "private", path)).status_code for method, path in writes} == {403}


def test_no_route_page_or_export_shows_a_secret(site, root):
    routes = site.get("/openapi.json").json()["paths"]
    paths = [path for path, methods in routes.items() if "get" in methods]
    paths += [route.path for router in pages.ROUTERS for route in router.routes if "static" not in route.path]
    waiting = set()
    for study in ("private", "private-part", "private-old"):
        values = {"{corpus}": "private", "{study}": study, "{figure}": "strength", "{lexicon}": "wordnet"}
        values["{probe}"] = "private"
        own = [re.sub(r"\{\w+\}", lambda name: values.get(name[0], "0"), path) for path in paths]  # noqa: B023
        query = f"a=good&b=bad&word=tea&study={study}&with=private-part&q=z&limit=1000&by=genre&probe=private"
        waiting |= {f"{path}?{query}{more}" for path in own for more in ("", "&format=csv")}
    for more in (
        "format=xlsx",
        "by=title",
        "by=file",
        "by=user",
        "a=tea&b=cake",
        "b=and/FORM&word=and/FORM",
        "pattern=X+_+Y",
        "within=title%3Dx",
        "a=tea&b=yqrare&word=yqrare",
    ):
        query = f"a=hot&b=cold&word=tea&with=private&by=genre&{more}"
        waiting |= {re.sub(r"\{\w+\}", "private", path) + f"?{query}" for path in paths}
    for kind in ("csv", "parquet", "xlsx", "tex", "html", "methods"):
        waiting |= {f"/api/v1/studies/{study}/export?format={kind}" for study in ("private-part", "private-old")}

    seen, queue, shown = set(waiting), sorted(waiting), 0
    most = len(seen) + 100
    while queue:
        answer = site.get(address := queue.pop())
        text = readable(answer) + str(answer.headers)
        assert answer.status_code < 500, address
        assert not re.findall(rf"(?i)\b{MARK}\w*", text) and str(root) not in text, address
        shown += answer.status_code == 200
        links = (
            urljoin(str(answer.url), html.unescape(link)) for link in re.findall(r'href="([^"#]*private[^"#]*)', text)
        )
        for link in sorted(set(links) - seen)[: max(most - len(seen), 0)]:
            seen.add(link)
            queue.append(link)
    assert shown > 200


def test_a_shareable_corpus_is_quoted(site):
    assert "openbetween" in site.get("/corpora/replaced/pair?a=hot&b=cold").text


@pytest.fixture
def corpus(root):
    return Workspace(root, public=True).corpus("private")


def test_a_field_shows_when_its_median_value_has_three_documents(corpus):
    assert [field["name"] for field in corpus.info()["fields"]] == ["year", "genre", "decade"]
    with pytest.raises(ForbiddenError, match="does not show that field"):
        corpus.groups("hot", "cold", "author")


def test_a_where_value_is_hidden_with_its_field_and_still_counts(root):
    study = Workspace(root, public=True).study("private-part")
    assert (study.info()["settings"]["where"]["title"], study.settings.where["genre"]) == (["(hidden)"], ["news"])
    assert study.corpus.pair("hot", "cold", study="private-part").n == 2
    assert study.groups("genre") == Workspace(root).study("private-part").groups("genre") != []


def test_a_word_needs_five_sentences_in_three_documents_and_a_plain_spelling(corpus):
    assert {word["word"] for word in corpus.words("", 100)} == {"hot", "cold", "tea", "cake", "milk"}
    assert [partner["word"] for partner in corpus.partners("tea")["data"]] == ["cake"]


@pytest.mark.parametrize("word", [RARE_WORD, BURSTY_WORD, ADDRESS, "absent", "milk"])
def test_what_is_rare_gets_the_same_answer_as_what_is_absent(corpus, word):
    with pytest.raises(ForbiddenError, match=r"^This site shows only words and pairs that occur in at least 5"):
        corpus.pair("tea", word)


def test_a_studys_own_pair_shows_however_rare(corpus):
    assert corpus.pair("good", "bad", study="private").n == 1
    with pytest.raises(ForbiddenError):
        corpus.pair("good", "bad")


def test_a_question_that_knows_nothing_of_the_rule_obeys_it(corpus):
    index = corpus.index
    rare = index.vocabulary.find([word_key(RARE_WORD, "NOUN")])
    for leak in (
        lambda: index.shard(0).forms(0, 5),
        lambda: index.documents.describe(0),
        lambda: index.documents.groups("title"),
        lambda: index.vocabulary.spell(rare),
    ):
        with pytest.raises(ForbiddenError):
            leak()
