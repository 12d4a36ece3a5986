"""Every declared table gives the same rows, and the same errors, through Python, HTTP and the command."""

import ast
import io
import re
from collections import Counter

import pandas as pd
import pytest
from fastapi.testclient import TestClient
from typing_extensions import TypedDict

from helpers import ROOT, SAMPLE, conllu, lexpair
from lexpair import LexpairError, Workspace
from lexpair.errors import ForbiddenError
from lexpair.output.queries import CellQuery
from lexpair.studies.tables import StudyTable
from lexpair.study import Study
from lexpair_backend.api.tables import OWNERS
from lexpair_backend.app import create_app
from probes.stand_in import Alphabetical, probe_with
from trees import parsed

TABLES = {name: (owners, spec) for owners in OWNERS for name, spec in owners.kind.tables.items()}
NEEDED = {"a": "hot", "b": "cold", "word": "hot", "by": "genre", "group": "news", "with": "c"}
GOOD = {"pos": "adj", "relation": "ant", "related": "true", "construction": "Coordinated", "limit": "1"}
IN_A_TREE = "it/X/3/nsubj is/X/3/cop hot/ADJ/0/root or/X/5/cc cold/ADJ/3/conj"
BAD = [
    ({"relatoin": "ANT"}, "There is no filter 'relatoin'. The filters are: limit, offset"),
    ({"relation": "antonym"}, "There is no relation 'antonym'. The choices are: ANT"),
    ({"pos": "adjektiv"}, "There is no class 'adjektiv'. Use NOUN"),
    ({"construction": "joined"}, "There is no construction 'joined'. The choices are: compound"),
    ({"offset": "-1"}, "The filter offset cannot be that. Input should be greater than or equal to 0."),
]


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A corpus, a study and a probe, all named c. The study "listed" has a row that cannot be scored."""
    folder = tmp_path_factory.mktemp("tables")
    derived = [
        "a strong/ADJ or weak/ADJ one here",
        "we say it strongly/ADV or weakly/ADV",
        "a big/ADJ and large/ADJ one",
    ] * 9
    for year in range(1991, 1997):
        fields = [f"# meta::genre = {('news', 'fiction')[year % 2]}", f"# meta::year = {year}"]
        derived += [f"# newdoc id = {year}", *fields, "it was hot/ADJ and cold/ADJ water/NOUN"]
    (folder / "c.conllu").write_text(SAMPLE + conllu(*derived) + parsed(IN_A_TREE), "utf-8")
    (folder / "pairs.csv").write_text("word1,word2,relation\nhot,cold,ANT\nhot,zzz,ANT\n", "utf-8")
    workspace = Workspace(folder / "workspace")
    workspace.add_corpus("c", folder / "c.conllu")
    workspace.add_lexicon("pairs", folder / "pairs.csv")
    workspace.run_study("c")
    workspace.run_study("c", "listed", lexicon="pairs")
    workspace.run_group_studies("c", "genre", ["news"])
    probe_with(Alphabetical(), workspace, "c", "c")
    return workspace


@pytest.fixture(scope="module")
def client(filled):
    with TestClient(create_app(filled), base_url="http://127.0.0.1") as client:
        yield client


def needed_by(spec):
    own = {"opposites": {"word": "hot"}, "trends": {"by": "year"}}
    return {name: NEEDED[name] for name in spec.query.required()} | own.get(spec.name, {})


def export(workspace, name, table, filters, *options):
    conditions = (word for key, value in filters.items() for word in ("--filter", f"{key}={value}"))
    return lexpair("export", name, "--table", table, *conditions, *options, workspace=workspace.root)


@pytest.mark.parametrize("table", TABLES)
def test_every_door_gives_the_same_rows(filled, client, tmp_path, table):
    owners, spec = TABLES[table]
    name = "listed" if table == "unscored" else "c"
    owner, address = owners.open(filled, name), f"/api/v1/{owners.plural}/{name}"
    narrowed = needed_by(spec) | {key: value for key, value in GOOD.items() if key in spec.query.names()}
    assert len(owner.rows(table, **needed_by(spec))) >= len(owner.rows(table, **narrowed))
    assert owner.rows(table, **needed_by(spec)), "the fixture should fill every table"

    for filters in (needed_by(spec) | {"limit": 1000}, narrowed):
        rows, page = owner.rows(table, **filters), client.get(f"{address}/{spec.route}", params=filters).json()
        assert (page["data"], page["count"]) == (rows, rows.total)

        rows.write(tmp_path / "python.csv")
        assert export(filled, name, table, filters, "-o", tmp_path / "command.csv").returncode == 0
        assert (tmp_path / "command.csv").read_bytes() == (tmp_path / "python.csv").read_bytes()
        frame, read = owner.table(table, **filters), pd.read_csv(tmp_path / "command.csv")
        assert (list(frame), len(frame)) == (list(read), len(read)) and frame.equals(rows.to_pandas())

        whole = owner.rows(table, **filters | {"limit": None})
        assert client.get(f"{address}/{spec.route}", params=filters | {"all": True}).json()["data"] == whole
        in_sheet = spec.spreadsheet_at_path.name if spec.spreadsheet_at_path else table
        owner.rows(in_sheet, **filters | {"limit": None}).write(tmp_path / "whole.csv")
        download = client.get(f"{address}/{spec.route}", params=filters | {"format": "csv"})
        assert download.content == (tmp_path / "whole.csv").read_bytes()

    lines = len(owner.table(table, **narrowed))
    page = client.get(f"/{owners.plural}/{name}/tables/{table}", params=narrowed)
    assert page.text.count('<th scope="row">') == lines and spec.title in export(filled, name, table, narrowed).stdout


@pytest.mark.parametrize("table", TABLES)
def test_every_door_gives_the_same_error(filled, client, tmp_path, table):
    owners, spec = TABLES[table]
    for bad, start in BAD:
        filters = needed_by(spec) | bad
        with pytest.raises(LexpairError) as raised:
            owners.open(filled, "c").rows(table, **filters)
        message = str(raised.value)
        assert message.startswith(start if bad.keys() <= set(spec.query.names()) else "There is no filter")
        for more in ({}, {"format": "csv"}):
            answer = client.get(f"/api/v1/{owners.plural}/c/{spec.route}", params=filters | more)
            assert (answer.status_code, answer.json()["detail"]) == (422, message)
        assert export(filled, "c", table, filters, "-o", tmp_path / "t.csv").stderr == message + "\n"
    assert not list(tmp_path.iterdir())


def test_only_these_tables_are_hidden_on_a_public_site(filled):
    """A new table is hidden unless it says otherwise. One that is to be public is added here."""
    assert {name for name, (_, spec) in TABLES.items() if spec.public} == {
        *("pairs", "summary", "tests", "distributions", "derivations", "derived-pairs", "unscored", "differing"),
        *("findings", "comparisons", "check-verdicts", "checks", "construction-check-verdicts", "construction-checks"),
        *("constructions", "construction-pairs", "coordination", "binomials", "groups", "group-pairs"),
        *("models-success", "models-correlations", "models-advantages", "models-pairs", "answers", "best"),
        *("pair-groups", "words", "partners", "relatives", "opposites", "key-pairs", "trends", "group-findings"),
        *("pair-senses", "links", "link-pairs", "models-answers"),
    }
    visitor = Workspace(filled.root, public=True)
    for name, (owners, spec) in TABLES.items():
        if not spec.public:
            with pytest.raises(ForbiddenError):
                owners.open(visitor, "c").rows(name, **needed_by(spec))


class Total(TypedDict):
    relation: str
    pairs: int


def test_one_declaration_reaches_every_door_and_stays_hidden(filled, monkeypatch, tmp_path):
    def totals(study, query):
        return [Total(relation=relation, pairs=len(relation)) for relation in study.relations]

    spec = StudyTable(
        name="totals", title="Totals", description="", row=Total, query=CellQuery, fetch=totals, sheet="Mine"
    )
    monkeypatch.setitem(Study.tables, spec.name, spec)
    owner, visitor = (
        TestClient(create_app(Workspace(filled.root, public=public)), base_url="http://127.0.0.1") for public in (0, 1)
    )
    assert filled.study("c").rows("totals", relation="syn") == [{"relation": "SYN", "pairs": 3}]
    assert export(filled, "c", "totals", {}, "-o", tmp_path / "t.tex").returncode == 0
    assert "SYN & 3" in (tmp_path / "t.tex").read_text()
    for path in ("/api/v1/studies/c/totals", "/api/v1/studies/c/totals?format=xlsx", "/studies/c/tables/totals"):
        assert (owner.get(path).status_code, visitor.get(path).status_code) == (200, 403)
    assert ["/tables/totals" in one.get("/studies/c/export").text for one in (owner, visitor)] == [True, False]
    books = (one.get("/api/v1/studies/c/export?format=xlsx").content for one in (owner, visitor))
    assert ["Mine" in pd.ExcelFile(io.BytesIO(book), "openpyxl").sheet_names for book in books] == [True, False]


def test_elsewhere_means_the_same_sentences_in_every_table(filled):
    study = filled.study("c")
    rows = study.construction_pairs(relation="ANT", construction="elsewhere")
    listed = study.pairs(relation="ANT", construction="elsewhere")
    assert {row["w"] for row in rows} == set(listed.w) == {"bad"}
    sample = study.sample(relation="ANT", construction="elsewhere")
    assert len(sample) == sum(row["sentences"] for row in rows) == 1
    assert study.corpus.examples("good", "bad", construction="elsewhere")["count"] == 1


def test_the_two_forms_of_findings_and_checks_are_two_tables(filled, client):
    study = filled.study("c")
    assert len(study.checks()) == len(study.table("check-verdicts")) < len(study.table("checks"))
    assert len(study.findings()) == len(study.table("findings")) < len(study.table("comparisons"))
    asked = ("findings?format=csv", "export?format=csv&table=comparisons")
    assert len({client.get(f"/api/v1/studies/c/{one}").content for one in asked}) == 1


def test_a_study_is_compared_by_name_and_grouped_by_the_likeliest_field(filled, tmp_path):
    study = filled.study("c")
    assert study.compare("listed") == study.compare(filled.study("listed"))
    assert export(filled, "c", "groups", {}, "-o", tmp_path / "groups.csv").returncode == 0
    assert set(pd.read_csv(tmp_path / "groups.csv").group) == {"news", "fiction"}


@pytest.mark.parametrize("route", ["studies", "studies/c", "corpora/c/pair?a=hot&b=cold", "uploads/x", "jobs"])
def test_any_route_refuses_a_parameter_that_it_does_not_know(client, route):
    answer = client.get(f"/api/v1/{route}{'&' if '?' in route else '?'}limti=3")
    assert answer.status_code == 422 and re.match("There is no (parameter|filter) 'limti'", answer.json()["detail"])


def test_no_class_name_has_two_meanings(client):
    assert [name for name in client.get("/openapi.json").json()["components"]["schemas"] if "lexpair" in name] == []
    sources = (path for package in ("pipeline", "backend", "frontend") for path in (ROOT / package).rglob("*.py"))
    classes = (node for path in sources for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ClassDef))
    assert [
        name for name, times in Counter(node.name for node in classes).items() if times > 1 and name[0] != "_"
    ] == []
