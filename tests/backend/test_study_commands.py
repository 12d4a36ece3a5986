"""The options of `run` and `export`."""

import io
import re
from dataclasses import replace

import pandas as pd
from rich.cells import cell_len
from rich.console import Console
from typer.testing import CliRunner

import helpers
from lexpair_backend.cli import app
from lexpair_backend.cli.terminal.verdicts import print_verdicts

LINES_OF_THE_SERVER = 3


def lines_on_a_screen(printed):
    return sum(max(1, -(-cell_len(line) // 80)) for line in printed.splitlines())


def verdicts_of(results):
    console = Console(file=io.StringIO(), width=80)
    print_verdicts(console, results, is_served=False)
    return console.file.getvalue()


def test_run_fits_a_screen_and_full_prints_the_rest(small, write):
    rows = "".join(f"hot,absent{'x' * number},opposed\n" for number in range(40))
    small.add_lexicon("mine", write("a.csv", f"word1,word2,relation\nhot,cold,opposed\n{rows}"))
    short, full = (
        helpers.lexpair("run", "small", "--set", "lexicon=mine", *more, workspace=small.root)
        for more in ([], ["--full"])
    )
    assert lines_on_a_screen(short.stdout + short.stderr) <= 30
    assert re.search(r"\nAdjectives +too few pairs +too few pairs +too few pairs\n", short.stdout)
    assert all(part in short.stdout for part in ("40 rows of the list", "small for such", "--full", "lexpair serve"))
    assert [part in full.stdout and part not in short.stdout for part in ("absentx", "Table 2")] == [True, True]


def test_doubts_that_do_not_fit_the_screen_are_counted(gum):
    results = gum.results()
    notes = [f"Note {number} is {'長い ' * 40}" for number in range(12)]
    findings = [row | {"verdict": "reversed" if row["pos"] == "ADV" else "holds"} for row in results.info["findings"]]
    settings = results.info["settings"] | {"where": {"genre": [f"genre{number}" for number in range(90)]}}
    info = results.info | {"name": "n" * 64, "notes": notes, "findings": findings, "settings": settings}
    printed = verdicts_of(replace(results, info=info | {"out_of_date": True}))
    assert lines_on_a_screen(printed) <= 30 - LINES_OF_THE_SERVER
    assert "out of date" in printed and re.search(r"\d+ more doubts, which --full prints", printed)
    assert "holds †" in printed and "stand farther apart among adverbs" in " ".join(printed.split())


def test_a_check_that_disagrees_is_marked_and_named_but_one_without_a_test_is_not(gum):
    results = gum.results()
    findings = [row | {"verdict": "holds"} for row in results.info["findings"]]
    verdicts = {("length", "NOUN"): "not separated", ("length", "VERB"): "reversed", ("topic", "ADJ"): "too few pairs"}
    checks = [row | {"verdict": verdicts.get((row["check"], row["pos"]), "holds")} for row in results.checks]
    info = results.info | {"findings": findings}
    printed = verdicts_of(replace(results, info=info, checks=checks, construction_checks=[]))
    assert re.findall(r"(?m)^(\w+) +holds +holds +holds †$", printed) == ["Nouns", "Verbs"]
    assert printed.count("holds †") == 2 and "shared topic" not in printed
    assert "† Closer, allowing for sentence length: not separated among nouns; reversed among verbs." in " ".join(
        printed.split()
    )


def test_a_study_with_its_own_constructions_from_the_command_line(small, write, tmp_path):
    def lexpair(*arguments):
        result = CliRunner().invoke(app, [*map(str, arguments), "--workspace", str(small.root)])
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    table = write("mine.txt", "# sal e pimenta\r\nligação X and Y\r\n".encode("utf-16"))
    assert "83.3% are “ligação”" in lexpair("run", "small", "--constructions", table, "--full")
    lexpair("export", "small", "-o", tmp_path / "by.csv", "--table", "construction-pairs")
    assert set(pd.read_csv(tmp_path / "by.csv").construction) == {"ligação", "other"}
    lexpair("export", "small", "-o", tmp_path / "all.csv", "--unobserved")
    assert (pd.read_csv(tmp_path / "all.csv").n == 0).any()


def test_add_can_study_at_once_and_keeps_the_corpus_if_the_study_fails(workspace, write):
    done = helpers.lexpair("add", "mine", write("a.conllu", helpers.SAMPLE), "--study", workspace=workspace.root)
    assert done.returncode == 0 and "Next: lexpair run" not in done.stderr
    assert done.stdout == helpers.lexpair("run", "mine", workspace=workspace.root).stdout
    assert helpers.lexpair(
        "add", "mine", write("b.conllu", helpers.SAMPLE), "--append", "--study", workspace=workspace.root
    ).stdout
    assert workspace.study("mine").pair("hot", "cold")["n"] == 20 and not workspace.study("mine").row.out_of_date
    workspace.run_study("mine", "taken")
    failed = helpers.lexpair("add", "taken", write("c.conllu", helpers.SAMPLE), "--study", workspace=workspace.root)
    assert failed.returncode and "Added the corpus taken." in failed.stderr and "taken" in workspace.names("corpus")
