"""The docs' examples run, and nothing that users can name is undocumented."""

import re
import shlex
import tomllib

import pytest
import typer

from helpers import ROOT, lexpair, stored_sentences
from lexpair import Workspace, __version__
from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.ingest.recognise import FORMATS
from lexpair.settings import Settings, spell_value
from lexpair_backend import cli
from lexpair_backend.api.tables import OWNERS
from lexpair_backend.app import create_app


def page(name):
    return (ROOT / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page(name))


def run_commands(name, folder):
    commands = [line for block in blocks(name, "sh") for line in block.splitlines() if line.startswith("lexpair ")]
    assert commands
    for command in commands:
        if not command.startswith("lexpair serve"):
            result = lexpair(*shlex.split(command, comments=True)[1:], workspace=folder / "workspace", cwd=folder)
            assert result.returncode == 0, (command, result.stderr)


def test_the_readme(write, tmp_path):
    write("texts/a.txt", "The days are hot and the nights are cold.")
    run_commands("README.md", tmp_path)


def assert_the_tutorials_numbers(study):
    periods = {"by": "year", "group": "1945..", "against": "..1899"}
    tested = study.table("key-pairs", **periods)
    later, earlier = (sum(tested.key & (tested.commoner_in == side)) for side in ("group", "against"))
    assert f"{later} of {len(tested):,} pairs commoner since 1945, and {earlier} before" in page("docs/tutorial.md")
    assert not study.table("key-pairs", unit="president", **periods).key.any()
    pair = study.corpus.pair("men", "women")
    assert f"in {pair.w_first} of the {pair.n} sentences" in page("docs/tutorial.md")


def test_the_tutorial(write, tmp_path, monkeypatch):
    for name in ("interviews/a.txt", *(f"letters/{letter}.txt" for letter in "abcdef")):
        write(name, "The old man and the young woman came home late.")
    catalogue, pairs = blocks("docs/tutorial.md", "csv")
    write("catalogue.csv", catalogue + "c.txt,1860,C\nd.txt,1870,D\ne.txt,1930,E\nf.txt,1940,F\n")
    write("pairs.csv", pairs)
    run_commands("docs/tutorial.md", tmp_path)
    monkeypatch.setenv("LEXPAIR_WORKSPACE", str(tmp_path / "workspace"))
    exec(blocks("docs/tutorial.md", "python")[0], {})

    study = Workspace().study("sotu")
    assert set(study.findings().query("claim == 'stronger'").verdict) == {"holds"}
    assert study.corpus.info()["documents"] == 237
    assert_the_tutorials_numbers(study)
    assert lexpair("demo", "--no-serve").returncode == 0 and Workspace().study("sotu").row.id == study.row.id


@pytest.mark.parametrize("name", [name for name, kind in FORMATS.items() if not kind.is_binary])
def test_each_formats_example(add, name):
    corpus = add("example", (blocks("docs/formats.md", name) or blocks("docs/annotated.md", name))[0])
    assert list(corpus.info()["report"]["formats"]) == [name]
    assert stored_sentences(corpus)[0][:2] == [("Hot", "hot/ADJ"), ("days", "day/NOUN")]


def test_every_setting_is_documented_with_its_default():
    reference = page("docs/reference.md")
    for name, value in Settings().model_dump().items():
        row = re.search(rf"(?m)^\| `{name}` \|(.*?)\|", reference)
        assert row and row[1].strip() == (spell_value(value) if value != {} else ""), name
    assert Settings().updated(tomllib.loads(blocks("docs/reference.md", "toml")[0])).where == {"year": ["1990..1999"]}


def test_every_command_is_documented_with_its_options():
    for name, command in typer.main.get_command(cli.app).commands.items():
        row = re.search(rf"(?m)^\| `lexpair {name}[ `].*", page("docs/reference.md"))
        options = {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
        assert row and [option for option in options - {"--workspace"} if f"`{option}" not in row[0]] == []


def test_every_route_and_column_is_documented(workspace):
    for path, methods in create_app(workspace).openapi()["paths"].items():
        for method in methods:
            assert re.search(
                re.escape(f"`{method.upper()} {path.removeprefix('/api/v1')}") + "[`?]", page("docs/reference.md")
            )
    assert [name for name in PAIR_COLUMNS if f"`{name}`" not in page("docs/method.md")] == []


def anchors_of(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8").lower())
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_links_lead_somewhere_and_versions_agree():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            linked = path.parent / (target or path.name)
            assert linked.exists(), (path.name, target)
            assert not anchor or anchor in anchors_of(linked), (path.name, target, anchor)
    assert f"## {__version__}" in page("CHANGELOG.md") and f"version: {__version__}" in page("CITATION.cff")


def test_every_table_is_documented_with_its_route():
    for owners in OWNERS:
        for name, spec in owners.kind.tables.items():
            row = rf"(?m)^\| `{name}` \| `GET {re.escape(owners.prefix)}/{spec.route}[`?]"
            assert re.search(row, page("docs/reference.md")), name
