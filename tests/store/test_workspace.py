import os
import random
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import crash
from helpers import LEXPAIR, SAMPLE, conllu
from lexpair import LexpairError, Workspace
from lexpair.errors import ConflictError, DamagedError, ForbiddenError, NotFoundError, SupersededError
from lexpair.store import database, schema
from lexpair_backend.pages.studies import overview


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_the_migrations_give_the_schema(workspace):
    with workspace.database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert (context.get_current_revision(), compare_metadata(context, schema.metadata)) == (schema.REVISION, [])


@pytest.mark.parametrize("stored", sorted(Path(__file__).parent.glob("workspace-*.zip")), ids=lambda path: path.name)
def test_a_workspace_of_every_released_format_opens_whole(stored, tmp_path):
    with zipfile.ZipFile(stored) as archive:
        archive.extractall(tmp_path)
    workspace = Workspace(tmp_path)
    study, corpus = workspace.study("small"), workspace.corpus("small")
    assert workspace.check() == []
    assert (study.pair("hot", "cold")["n"], study.pair("hot", "cold")["extra"], study.info()["sentences"]) == (
        10,
        {"item": "1"},
        41,
    )
    assert corpus.frames("hot", "cold", study="small")["data"][0]["frame"] == "both X and Y"
    assert corpus.examples("day", "night")["data"][0]["metadata"]["genre"] == "fiction"
    assert study.figure("strength").data and study.groups("genre")
    before = study.pairs().dropna(axis="columns", how="all")  # what was added since is empty
    assert len(before.columns) > 18
    assert workspace.run_study("small").pairs()[before.columns].equals(before) and "UNR" in set(before.relation)


def test_a_study_keeps_the_settings_that_are_not_given(small):
    small.run_study("small", alpha=0.05)
    assert small.run_study("small", seed=3).settings.changed() == {"alpha": 0.05, "seed": 3}


def test_a_study_that_keeps_no_sentence_says_so(small):
    study = small.run_study("small", min_words=500, max_words=600)
    assert (study.info()["sentences"], len(study.pairs()), set(study.findings().verdict)) == (0, 0, {"too few pairs"})
    assert study.corpus.pair("hot", "cold", study="small").g2 == 0 and study.groups("genre") == []
    assert "No sentence is kept" in overview(study) and not study.figure("strength").data


def test_a_misspelt_filter_is_refused_and_a_limit_is_kept(small):
    with pytest.raises(LexpairError, match=r"relaton.*relation"):
        small.study("small").pairs(relaton="ANT")
    assert small.study("small").pairs(relation="ANT", offset=1, limit=1).w.tolist() == ["bad"]


def test_an_old_handle_never_answers_with_new_results(small):
    old = small.study("small")
    small.run_study("small", min_words=9)
    with pytest.raises(SupersededError):
        old.pairs()


def test_replacing_a_corpus_dates_its_studies_which_stay_readable(small, write):
    with pytest.raises(ConflictError, match="--replace"):
        small.add_corpus("small", write("b.conllu", SAMPLE))
    corpus = small.add_corpus("small", write("b.conllu", conllu("hot/ADJ cold/ADJ a b c")), replace=True)
    assert (small.study("small").info()["out_of_date"], small.study("small").pair("hot", "cold")["n"]) == (True, 10)
    with pytest.raises(ConflictError, match="Recompute"):
        corpus.pair("hot", "cold", study="small")
    assert not small.run_study("small").info()["out_of_date"]
    assert len(list(small.root.glob("indexes/*"))) == 1


def test_a_failed_replacement_keeps_the_old_corpus(small, write):
    with pytest.raises(LexpairError):
        small.add_corpus("small", write("b.conllu", SAMPLE + "oops\n" * 99), replace=True)
    assert small.corpus("small").pair("hot", "cold", study="small")["n"] == 10


def test_a_study_of_another_corpus_is_not_overwritten(small, add):
    with pytest.raises(ConflictError, match="is of the corpus small"):
        small.run_study(add("b.conllu", SAMPLE).name, "small")


def test_removing(small):
    with pytest.raises(ConflictError, match="Remove the study first"):
        small.remove("corpus", "small")
    small.remove("study", "small")
    small.remove("corpus", "small")
    assert not list(small.root.glob("indexes/*"))
    with pytest.raises(NotFoundError, match="lexpair add"):
        small.corpus("small")


@pytest.mark.parametrize("name", ["", "../up", "a b", ".hidden", "a\n", "é"])
def test_names(workspace, write, name):
    with pytest.raises(LexpairError, match="cannot name a corpus"):
        workspace.add_corpus(name, write("a.conllu", SAMPLE))


@pytest.mark.parametrize("file", ["*.shard", "*.map", "words.arrow", "documents.arrow", "manifest.json"])
@pytest.mark.parametrize("damage", ["flip", "truncate", "delete"])
def test_a_damaged_file_is_a_message_and_never_a_count(small, file, damage):
    small.corpus("small").examples("hot", "cold")  # a running server has it open already
    path = next(small.root.glob(f"indexes/*/{file}"))
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.unlink()
    if damage != "delete":
        path.write_bytes(data if damage == "flip" else data[:40])
    for question in (
        lambda: small.corpus("small").examples("hot", "cold"),
        lambda: small.run_study("small", where={"genre": "news"}),
    ):
        with pytest.raises(DamagedError, match="--replace"):
            question()
    assert path.name in small.check()[0] and small.study("small").pair("hot", "cold")["n"] == 10


def test_a_damaged_or_missing_database_costs_no_index(small):
    indexes = contents(small.root / "indexes")
    (small.root / database.FILE_NAME).write_bytes(b"not a database" * 99)
    with pytest.raises(DamagedError, match="backup"):
        Workspace(small.root)
    (small.root / database.FILE_NAME).unlink()
    with pytest.raises(DamagedError, match="missing"):
        Workspace(small.root)
    assert contents(small.root / "indexes") == indexes


def test_a_newer_workspace_is_refused_untouched(small):
    with closing(sqlite3.connect(small.root / database.FILE_NAME)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = contents(small.root)
    with pytest.raises(ConflictError, match="newer lexpair"):
        Workspace(small.root)
    assert contents(small.root) == before


def test_a_workspace_can_be_moved_and_browsed_read_only(small, tmp_path, monkeypatch):
    moved = Path(shutil.move(small.root, tmp_path / "el sewhere?#é"))
    (moved / "write.lock").unlink(missing_ok=True)
    before = contents(moved)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # modes would not stop root
    workspace = Workspace(moved)
    assert workspace.corpus("small").pair("hot", "cold", study="small")["n"] == 10 and workspace.check() == []
    with pytest.raises(ForbiddenError, match="read-only"):
        workspace.run_study("small")
    assert contents(moved) == before


def test_an_older_read_only_workspace_is_migrated_in_a_copy(tmp_path):
    (tmp_path / database.FILE_NAME).touch()
    assert Workspace(tmp_path, public=True).studies() == []
    assert contents(tmp_path) == {tmp_path / database.FILE_NAME: b""}


def test_two_writers_take_turns(tmp_path, write):
    path, root = write("a.conllu", SAMPLE * 200), tmp_path / "new"
    writers = [subprocess.Popen([*LEXPAIR, "add", name, path, "--workspace", root]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert [corpus.pair("hot", "cold")["n"] for corpus in Workspace(root).corpora()] == [2000] * 3


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return crash.Trials(tmp_path_factory.mktemp("crash"))


@pytest.mark.parametrize("command", crash.COMMANDS)
def test_a_kill_leaves_the_old_state_or_the_new(trials, command):
    for seed in range(2):
        assert trials.kill(command, random.Random(f"{command} {seed}")) != "mixed"


@pytest.mark.parametrize(
    ("command", "room"), [("replace", 50_000), ("replace", 1_000_000), ("run", 100_000), ("migrate", 9000)]
)
def test_a_full_disk_is_a_message_and_loses_nothing(trials, command, room):
    pytest.importorskip("resource", reason="needs POSIX limits")
    assert trials.fill_disk(command, room) == "old"
