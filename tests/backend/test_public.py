"""What a public site shows of a corpus that is not shareable."""

import html
import io
import re
import zipfile
from urllib.parse import urlencode, urljoin

import pandas as pd
import pytest
from fastapi.testclient import TestClient

from helpers import conllu
from lexpair import Workspace
from lexpair.errors import ForbiddenError, NotFoundError
from lexpair.settings import HIDDEN
from lexpair.words import word_key
from lexpair_backend import pages
from lexpair_backend.api.tables import OWNERS
from lexpair_backend.app import create_app
from probes.stand_in import Alphabetical, probe_with

# One in each place where a user's text can live. All start alike, so that one search finds any.
MARK = "zq"
RARE_WORD, BURSTY_WORD, ADDRESS, BETWEEN = "zqrare", "zqbursty", "zq@example.org", "zqbetween"
TITLE, FILE, FOLDER, ID, USER, AUTHOR = "zqtitle-0", "zqfile", "zqfolder", "zqid", "zquser-0", "zqauthor"
LONE_GENRE, LONE_YEAR = "zqgenre", 1777
"""Values of public fields that only one document has."""
SECRETS = re.compile(rf"(?i)\b{MARK}\w*|(?<![\w.,-])177[07](?![\w.-])")
LISTING_PAGES = ("/pairs", "/unscored", "/derivations")
"""They take just the parameters of their routes in the API."""


def document(number):
    fields = {"title": f"zqtitle-{number}", "user": f"zquser-{number}", "author": AUTHOR}
    # Their values repeat as a genre's do, and their names are on no list.
    fields |= {"username": f"zqname{number % 2}@example.org", "parent_text": "zqparent wrote this whole sentence."}
    fields |= {"Document title": "zqheadline", "filename": f"zqname-{number % 2}.txt"}
    fields["genre"] = LONE_GENRE if number == 6 else ("news", "fiction")[number % 2]
    fields["year"] = LONE_YEAR if number == 6 else 1990 + number % 2
    sentences = [f"it was hot/ADJ {BETWEEN} cold/ADJ for {ADDRESS}/NOUN tea/NOUN and cake/NOUN"] * 2
    if number == 0:
        sentences += [f"a good/ADJ or bad/ADJ {RARE_WORD}/NOUN with tea/NOUN"]
        sentences += [f"more tea/NOUN for the {BURSTY_WORD}/NOUN here"] * 9
        sentences += ["they were both rich/ADJ and poor/ADJ"] * 12
    sentences += ["there is some milk/NOUN in this"] + ["we have tea/NOUN with milk/NOUN"] * (number < 2) * 3
    return conllu(f"# newdoc id = {ID}{number}", *(f"# meta::{k} = {v}" for k, v in fields.items()), *sentences)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("public")
    (texts := folder / "texts" / FOLDER).mkdir(parents=True)
    text = "".join(map(document, range(7))) + conllu("a b c d zq\udce9/zqtag", *["a b c d e"] * 40) + "zqbad line\n"
    (texts / f"{FILE}.conllu").write_bytes(text.encode(errors="surrogateescape"))
    (texts / "zqpicture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    (folder / "open.conllu").write_text(document(0).replace(MARK, "open"))
    workspace = Workspace(folder / "workspace")
    for corpus in ("private", "replaced"):
        workspace.add_corpus(corpus, folder / "texts")
        workspace.set_public_fields(corpus, "Genre")
    hidden = {"title": [TITLE], "user": [USER], "author": [AUTHOR], "id": [f"{ID}0"], "genre": ["news", LONE_GENRE]}
    hidden |= {"filename": ["zqname-0.txt"], "year": [1990, LONE_YEAR]}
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
    taken = {
        path: {one["name"] for one in own["get"].get("parameters", ())} for path, own in routes.items() if "get" in own
    }
    for path in (route.path for router in pages.ROUTERS for route in router.routes if "static" not in route.path):
        taken[path] = taken.get(f"/api/v1{path}") if path.endswith(LISTING_PAGES) else None
    for owners in OWNERS:
        for name, spec in owners.kind.tables.items():
            taken[f"{owners.prefix}/tables/{name}"] = set(spec.query.names())

    def addresses(paths, study, **given):
        """Each path with those of the parameters that it takes."""
        for path in paths:
            own = {name: value for name, value in given.items() if taken[path] is None or name in taken[path]}
            values = {"{study}": study, "{figure}": "strength", "{lexicon}": "wordnet"}
            filled = re.sub(r"\{\w+\}", lambda name: values.get(name[0], "private"), path)  # noqa: B023
            yield f"{filled}?{urlencode(own)}"

    waiting, common = set(), {"word": "tea", "q": "z", "by": "genre", "group": "news", "probe": "private"}
    for study in ("private", "private-part", "private-old"):
        given = common | {"a": "good", "b": "bad", "with": "private-part", "limit": 1000}
        for more in ({}, {"format": "csv"}):
            waiting |= {*addresses(taken, study, **given | more)}
            waiting |= {f"{one}&study={study}" for one in addresses(taken, study, **given | more) if "corpora/" in one}
    given = common | {"a": "hot", "b": "cold", "with": "private"}
    for more in (
        {"format": "xlsx"},
        {"a": "tea", "b": "cake"},
        {"b": "and/FORM", "word": "and/FORM"},
        {"pattern": "X _ Y"},
        {"within": "title=x"},
        {"a": "tea", "b": "yqrare", "word": "yqrare"},
    ):
        waiting |= {*addresses(taken, "private", **given | more)}
    grouping = [path for path in taken if re.search("group|/pair$|key-pairs|trends|compare$", path)]
    for field in ("title", "file", "user", "username", "parent_text", "Document title", "filename", "year", "decade"):
        for group in ("1990", "none"):
            waiting |= {*addresses(grouping, "private", **given | {"by": field, "group": group})}
    for kind in ("csv", "parquet", "xlsx", "tex", "html", "methods"):
        waiting |= {f"/api/v1/studies/{study}/export?format={kind}" for study in ("private-part", "private-old")}

    seen, queue, shown = set(waiting), sorted(waiting), 0
    most = len(seen) + 100
    while queue:
        answer = site.get(address := queue.pop())
        text = readable(answer) + str(answer.headers)
        assert answer.status_code < 500, address
        assert not SECRETS.findall(text) and str(root) not in text, address
        shown += answer.status_code == 200
        links = (
            urljoin(str(answer.url), html.unescape(link)) for link in re.findall(r'href="([^"#]*private[^"#]*)', text)
        )
        for link in sorted(set(links) - seen)[: max(most - len(seen), 0)]:
            seen.add(link)
            queue.append(link)
    assert shown > 200


@pytest.fixture(scope="module")
def both_sites(every_table):
    """The owner's, and the visitor's."""
    apps = (create_app(Workspace(every_table, public=public)) for public in (False, True))
    return [TestClient(app, base_url="http://127.0.0.1") for app in apps]


TABLES = {name: (owners, spec) for owners in OWNERS for name, spec in owners.kind.tables.items()}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_that_has_rows_is_refused_or_shows_them_without_a_secret(both_sites, with_rows, name):
    owners, spec = TABLES[name]
    query = {key: value for key, value in with_rows.items() if key in spec.query.names()}
    address = f"/api/v1/{owners.plural}/{'rated' if name == 'unscored' else 'full'}/{spec.route}?{urlencode(query)}"
    own, shown = (site.get(f"{address}&all=true") for site in both_sites)
    assert own.json()["count"]
    assert shown.json()["count"] if spec.public else shown.status_code == 403
    assert not SECRETS.findall(shown.text)


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/corpora/full", 200),
        ("/api/v1/corpora/full", 200),
        ("/corpora/full/pair?a=hot&b=cold&study=full&by=year", 200),
        ("/corpora/full/pair?a=hot&b=cold&lined=true&sort=after&neighbours=2&link=dependent&within=year=1777", 200),
        ("/corpora/full/word?word=hot&sort=before", 200),
        ("/corpora/full/pair?a=was+hot&b=cold", 403),
        ("/corpora/full/word?word=hot+and+cold", 403),
        ("/api/v1/corpora/full/opposites?word=hot", 200),
        ("/studies/full/constructions?relation=ANT&frame=X+and+Y", 200),
        ("/studies/full/compare?by=year", 200),
        ("/studies/full/compare?by=year&group=1990&against=1991", 200),
        ("/studies/full/compare?by=year&group=1990&unit=user", 403),
        ("/studies/full/compare?by=user", 403),
        ("/studies/full/compare?with=full-part-2", 200),
        ("/studies/full-part-2", 200),
        ("/", 200),
    ],
)
def test_a_page_that_shows_its_owner_a_secret_shows_a_visitor_none(both_sites, address, status):
    own, shown = (site.get(address) for site in both_sites)
    assert (own.status_code, shown.status_code) == (200, status)
    assert SECRETS.findall(own.text + address) and set(SECRETS.findall(shown.text)) <= set(SECRETS.findall(address))


@pytest.mark.parametrize("address", ["/studies/full/models", "/studies/rated/models", "/studies/rated/models/pairs"])
def test_a_models_answers_and_a_lists_ratings_show_without_a_secret(both_sites, address):
    shown = both_sites[1].get(address, params={"column": "rating"} if "rated" in address else {})
    assert shown.status_code == 200 and not SECRETS.findall(shown.text)


def test_a_shareable_corpus_is_quoted(site):
    assert "openbetween" in site.get("/corpora/replaced/pair?a=hot&b=cold").text


@pytest.fixture
def corpus(root):
    return Workspace(root, public=True).corpus("private")


def test_only_year_decade_and_the_named_fields_show_with_their_values_of_three_documents(corpus):
    assert {field["name"]: field["values"] for field in corpus.info()["fields"]} == {
        "genre": {"fiction": 3, "news": 3},
        "year": {"1990": 3, "1991": 3},
        "decade": {"1990": 6},
    }
    with pytest.raises(ForbiddenError, match="does not show that field"):
        corpus.groups("hot", "cold", "username")


@pytest.mark.parametrize(("field", "lone"), [("genre", LONE_GENRE), ("year", str(LONE_YEAR))])
def test_a_group_of_one_document_is_as_if_absent_and_the_others_keep_their_scores(root, field, lone):
    visitor, owner = (Workspace(root, public=public).study("private") for public in (True, False))
    assert visitor.groups(field) == [row for row in owner.groups(field) if row["group"] != lone] != owner.groups(field)
    no_trend = {"rate_trend": None, "rate_trend_p": None}  # two values are too few for one
    of_pair = [visitor.corpus.groups("hot", "cold", field)]
    of_pair.append([row | no_trend for row in owner.corpus.groups("hot", "cold", field)])
    assert of_pair[0] == [row for row in of_pair[1] if row["group"] != lone] != of_pair[1]
    assert owner.group_pairs(field, lone)
    with pytest.raises(NotFoundError, match=r"The groups are: \w+, \w+\.$"):
        visitor.group_pairs(field, lone)


def test_a_where_value_is_hidden_as_on_the_corpuss_page_and_still_counts(root):
    study = Workspace(root, public=True).study("private-part")
    where = study.info()["settings"]["where"]
    assert (where["title"], where["genre"], where["year"]) == ([HIDDEN], ["news", HIDDEN], ["1990", HIDDEN])
    assert study.corpus.pair("hot", "cold", study="private-part").n == 2


def test_a_group_is_hidden_when_a_subcorpus_keeps_only_one_of_its_documents(root):
    assert Workspace(root, public=True).study("private-part").groups("genre") == []
    assert Workspace(root).study("private-part").groups("genre") != []


def test_a_part_of_a_pairs_totals_needs_five_sentences_of_a_pair_in_three_documents(root):
    """good/bad share one sentence, rich/poor twelve of one document, and hot/cold fourteen of seven."""

    def parts(study):
        coordinated, other = (study.pairs(relation="ANT", construction=name) for name in ("coordinated", "other"))
        rows = [*study.construction_pairs(relation="ANT"), *study.group_pairs("genre", "news")]
        return {
            "rows": {row["v"] for row in rows if row["relation"] == "ANT"},
            "filtered": {*coordinated.v, *other.v},
            "binomials": set(study.table("binomials").query("relation == 'ANT'")["second"]),
            "bars": [sum(bar["sentences"] for bar in pair.histogram) for pair in lookups(study)],
        }

    def lookups(study):
        return [study.corpus.pair(*words, study="private") for words in (("good", "bad"), ("rich", "poor"))]

    everything = {"good", "rich", "hot"}
    owner, visitor = (parts(Workspace(root, public=public).study("private")) for public in (False, True))
    assert owner == {"rows": everything, "filtered": everything, "binomials": {"poor"}, "bars": [1, 12]}
    assert visitor == {"rows": {"hot"}, "filtered": {"hot"}, "binomials": set(), "bars": [0, 0]}
    assert Workspace(root, public=True).corpus("private").groups("good", "bad", "genre", study="private") == []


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
