import json
import os
import subprocess
import sys

import pytest

from helpers import SAMPLE, conllu, lexpair, lexpair_process


def test_add_run_pair_list_export_check_remove(write, tmp_path):
    def run(*arguments):
        result = lexpair_process(*arguments, workspace=tmp_path / "w")
        assert result.returncode == 0, result.stderr
        return result

    path = write("a.conllu", SAMPLE)
    assert "hot[hot ADJ]" in run("add", "c", path, "--preview").stdout and not (tmp_path / "w").exists()
    assert "Format: conllu" in run("add", "c", path).stderr
    config = write("settings.toml", "alpha = 0.2\nseed = 4\n[where]\nyear = [1990]\n".encode("utf-8-sig"))
    printed = run("run", "c", "--config", config, "--set", "alpha=0.05", "--full").stdout
    assert all(
        part in printed
        for part in ("alpha=0.05 seed=4 where.year=1990", "too few pairs", "Table 2", "Table 3", "Table 4")
    )
    assert [
        json.loads(run("pair", "c", "cold", "hot", "--json", *study).stdout)["n"] for study in ((), ("--study", "c"))
    ] == [10, 9]
    assert "share 10 sentences" in run("pair", "c", "hot", "cold").stdout
    assert json.loads(run("list", "--json").stdout)["studies"][0]["settings"]["seed"] == 4
    assert "seed=4" in run("list").stdout
    run("export", "c", "-o", tmp_path / "report.html")
    assert "Table 6" in (tmp_path / "report.html").read_text("utf-8")
    run("check")
    run("remove", "study", "c")
    assert json.loads(run("list", "--json").stdout)["studies"] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("add c missing.conllu", "missing.conllu does not exist"),
        ("add c small.conllu --format latex", "The formats are"),
        ("add c small.conllu --encoding klingon", "no --encoding klingon"),
        ("add c small.conllu --workers 0", "at least 1"),
        ("run nothing", "no corpus 'nothing'. The workspace has: small"),
        ("run small --set alhpa=1", "no setting 'alhpa'"),
        ("run small --set alpha=2", "less than 1"),
        ("run small --set alpha", "like alpha=0.05"),
        ("run small --set min_words=300", "exceeds max_words"),
        ("run small --set lexicon=other", "The workspace has: wordnet"),
        ("run small --config missing.toml", "missing.toml: No such file"),
        ("run small --config small.conllu", "not valid TOML"),
        ("pair small hot cold --pos X", "NOUN, VERB"),
        ("remove lexicon wordnet", "built in"),
        ("list --workspace small.conllu", "cannot be a workspace"),
    ],
)
def test_a_mistake_is_one_message_and_changes_nothing(small, tmp_path, arguments, message):
    before = (small.root / "lexpair.sqlite").read_bytes()
    result = lexpair(*arguments.split(), workspace=small.root, cwd=tmp_path)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1), result.stderr
    assert message in result.stderr and (small.root / "lexpair.sqlite").read_bytes() == before


def test_corpus_text_is_neither_markup_nor_an_escape_sequence(write):
    printed = lexpair("add", "c", write("a.conllu", conllu("[bold]x/NOUN \x1b]0;title a b c")), "--preview").stdout
    assert "[bold]x" in printed and "\x1b" not in printed


def test_lookups_work_where_numba_can_keep_no_cache(small, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "IPythonCacheLocator")  # which has no place for a module
    assert "share 10 sentences" in lexpair_process("pair", "small", "hot", "cold", workspace=small.root).stdout


def test_help_loads_no_heavy_library():
    code = "import sys, lexpair_backend.cli; print({'numpy', 'sqlalchemy', 'pandas', 'fastapi'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_cached_kernels_load_without_the_compiler_and_all_output_arrives(small):
    command = [sys.executable, "-X", "importtime", "-m", "lexpair_backend", "run", "small", "--workspace", small.root]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    expected = lexpair("run", "small", workspace=small.root).stdout  # which also fills the cache
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", env=buffered, check=True)
    assert ran.stdout == expected
    assert "numba.np.arraymath" not in ran.stderr and "scipy.linalg" not in ran.stderr
