"""The database file: damage, killed writers, and other machines."""

import os
import shutil
import sqlite3
import struct
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from helpers import SAMPLE
from lexpair import LexpairError, Workspace
from lexpair.errors import ConflictError, ForbiddenError, SupersededError
from lexpair.store import corpus_results, database


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("database")
    (folder / "small.conllu").write_text(SAMPLE)
    (folder / "list.csv").write_text(
        "word1,word2,relation,item\nhot,cold,ANT,café\ngood,bad,ANT,\nday,man,X,3\n", "utf-8"
    )
    workspace = Workspace(folder / "workspace")
    workspace.add_corpus("small", folder / "small.conllu")
    workspace.add_lexicon("mine", folder / "list.csv")
    workspace.run_study("small", lexicon="mine")
    return workspace


@pytest.fixture
def root(original, tmp_path):
    return shutil.copytree(original.root, tmp_path / "copy")


def execute(root, statement):
    with closing(sqlite3.connect(root / database.FILE_NAME)) as connection, connection:
        connection.execute(statement)


def flip_a_bit(root, stored, place, bit):
    path = root / database.FILE_NAME
    data = bytearray(path.read_bytes())
    data[data.rindex(stored) + place] ^= bit
    path.write_bytes(data)


def test_one_flipped_bit_in_a_score_is_found_and_recomputing_mends_it(original, root):
    workspace = Workspace(root)
    assert workspace.check() == []
    flip_a_bit(root, struct.pack(">d", original.study("small").pair("hot", "cold")["g2"]), 7, 1)
    assert workspace.check() == [
        "The study small is damaged: it is not as it was written. Recompute it: lexpair run small --name small"
    ]
    workspace.run_study("small")
    assert workspace.check() == []


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE pairs SET n = n + 1 WHERE rank = 0",
        "UPDATE pairs SET n = 'many' WHERE rank = 0",
        "UPDATE pairs SET pmi = NULL WHERE rank = 0",
        "UPDATE pairs SET relation = 'ANU' WHERE rank = 0",
        "UPDATE pairs SET relation = CAST(x'c14e54' AS TEXT) WHERE rank = 0",
        "UPDATE pairs SET extra = '[null]' WHERE rank = 0",
        "DELETE FROM pairs WHERE rank = 1",
        "UPDATE study_tables SET rows = '[]' WHERE name = 'summary'",
        "UPDATE studies SET settings = replace(settings, '0.01', '0.03')",
        "UPDATE studies SET details = substr(details, 2)",
    ],
)
def test_check_finds_any_change_to_a_study_which_can_then_be_removed(root, statement):
    execute(root, statement)
    workspace = Workspace(root)
    assert [problem.partition(":")[0] for problem in workspace.check()] == ["The study small is damaged"]
    workspace.remove("study", "small")
    assert workspace.check() == []


def test_a_checksum_outlives_an_empty_column(root):
    """As a migration adds one: here, a column of the schema in which this study has no value."""
    execute(root, "ALTER TABLE pairs DROP COLUMN broader")
    assert Workspace(root).check() == []


def interrupt_a_commit(root, scratch):
    """Leave the files as a kill does in the middle of a commit: the database half written, and its journal."""
    shutil.copytree(root, scratch)
    with closing(sqlite3.connect(scratch / database.FILE_NAME, isolation_level=None)) as connection:
        connection.executescript(
            "PRAGMA cache_size = 1; BEGIN; UPDATE pairs SET n = 0; CREATE TABLE filler AS SELECT zeroblob(500000);"
        )
        for name in (database.FILE_NAME, f"{database.FILE_NAME}-journal"):
            shutil.copyfile(scratch / name, root / name)


def test_a_public_site_recovers_from_a_writer_that_was_killed_in_its_commit(root, tmp_path):
    running = Workspace(root, public=True)
    interrupt_a_commit(root, tmp_path / "first")
    assert running.study("small").pair("hot", "cold")["n"] == 10
    interrupt_a_commit(root, tmp_path / "second")
    assert Workspace(root, public=True).check() == []
    with pytest.raises(ForbiddenError):
        running.remove("study", "small")
    with pytest.raises(ConflictError), running.database.reading() as connection:
        connection.exec_driver_sql("DELETE FROM pairs")


def test_without_permission_to_recover_it_names_check(root, tmp_path, monkeypatch):
    interrupt_a_commit(root, tmp_path / "scratch")
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda path, mode: False)  # modes would not stop root
        with pytest.raises(ConflictError, match="lexpair check"):
            Workspace(root, public=True)
    assert Workspace(root).check() == []


def test_too_old_a_sqlite_is_named_on_opening(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.26.0")
    with pytest.raises(LexpairError, match=r"SQLite 3\.26\.0, and lexpair needs 3\.32"):
        Workspace(tmp_path)


def test_the_address_of_a_workspace_on_windows(root):
    assert database.address_of(PureWindowsPath(r"C:\my data\w.sqlite")) == "file:///C:/my%20data/w.sqlite"
    on_a_share = PureWindowsPath(f"/{root / database.FILE_NAME}")  # POSIX reads //tmp/… as /tmp/…
    assert on_a_share.as_uri().startswith(f"file://{root.parts[1]}/")
    with closing(sqlite3.connect(f"{database.address_of(on_a_share)}?mode=ro", uri=True)) as connection:
        assert connection.execute("SELECT name FROM studies").fetchall() == [("small",)]


def test_a_result_of_a_corpus_lasts_as_long_as_the_corpus_and_is_never_read_damaged(original, root):
    workspace, folder = Workspace(root), original.corpus_record("small").folder
    with workspace.database.writing() as connection:
        for name, rows in (("kept", [1]), ("kept", [{"n": 2}]), ("damaged", [3])):
            corpus_results.save(connection, folder, name, rows)
        connection.exec_driver_sql("UPDATE corpus_results SET rows = '[7]' WHERE name = 'damaged'")
        assert [corpus_results.load(connection, folder, name) for name in ("kept", "damaged")] == [[{"n": 2}], None]
    workspace.add_corpus("small", original.root.parent / "small.conllu", replace=True)
    with workspace.database.writing() as connection:
        assert corpus_results.load(connection, folder, "kept") is None
        with pytest.raises(SupersededError):
            corpus_results.save(connection, folder, "late", [])
