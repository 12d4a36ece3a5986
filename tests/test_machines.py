"""What differs on other people's machines."""

import os
import shutil
import subprocess
import sys
import venv

import httpx
import pytest

from helpers import ROOT, SAMPLE, lexpair_process, serving
from lexpair import Workspace, parallel


def test_the_cores_are_those_of_the_containers_quota(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    monkeypatch.setattr("loky.backend.context._cpu_count_cgroup", lambda cores: 2)
    monkeypatch.setattr(parallel, "_usable_cores", parallel._usable_cores.__wrapped__)
    assert parallel.Compute().cores == 2


WITH_OLD_SQLITE = """
import os, sys
sys.setdlopenflags(os.RTLD_LAZY)  # Python's module names newer functions, which lexpair never calls
import sqlite3
from lexpair import Workspace
workspace = Workspace(sys.argv[1])
workspace.run_study("small")
workspace.folders.forget_uploads()
print(sqlite3.sqlite_version, workspace.study("small").pair("hot", "cold")["n"], workspace.check())
"""


def test_the_oldest_sqlite_migrates_a_workspace_and_stores_a_study(tmp_path):
    if not os.environ.get("OLD_SQLITE"):
        pytest.skip("needs the library of SQLite 3.32 in OLD_SQLITE")
    shutil.unpack_archive(ROOT / "tests" / "store" / "workspace-1.zip", tmp_path)
    environment = os.environ | {"LD_PRELOAD": os.environ["OLD_SQLITE"]}
    printed = subprocess.check_output([sys.executable, "-c", WITH_OLD_SQLITE, tmp_path], env=environment, text=True)
    assert printed == "3.32.3 10 []\n"


def test_a_thousand_files_are_uploaded_with_few_descriptors(tmp_path):
    resource = pytest.importorskip("resource", reason="needs POSIX limits")
    large = b"\n" * (1 << 20) + SAMPLE.encode()  # Starlette would keep a smaller file in memory
    files = [("files", (f"news/é{n}.conllu", large if n >= 930 else SAMPLE)) for n in range(1000)]
    with serving(tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))) as (address, _):
        answer = httpx.post(f"{address}/api/v1/uploads?kind=lexicon", files=files, timeout=60)
    assert answer.status_code == 201 and answer.json()["files"] == [name for _, (name, _) in files]
    assert (tmp_path / "uploads" / answer.json()["id"] / "999").read_bytes() == large
    Workspace(tmp_path).folders.forget_uploads(answer.json()["id"])


def make_environment(folder, python):
    """The Makefile's rule, with a `python` that installs nothing."""
    if not shutil.which("make") or os.name != "posix":
        pytest.skip("needs make")
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    (folder / "python").write_text(f"#!/bin/sh\n{python}\n")
    (folder / "python").chmod(0o755)
    return subprocess.run(["make", ".venv/has-test", "PYTHON=./python"], cwd=folder, capture_output=True, text=True)


def test_make_replaces_an_environment_that_has_no_pip(tmp_path):
    venv.create(tmp_path / ".venv", with_pip=False, symlinks=True)
    made = make_environment(tmp_path, '[ "$*" != "-m venv --clear .venv" ] || ln -sf "$PWD/python" .venv/bin/python')
    assert made.returncode == 0 and (tmp_path / ".venv" / "has-test").exists(), made.stderr


def test_make_names_too_old_a_python_and_leaves_nothing(tmp_path):
    assert "needs Python 3.11" in make_environment(tmp_path, "exit 1").stdout and not (tmp_path / ".venv").exists()


def test_the_kernels_give_in_plain_python_what_they_give_compiled(add, monkeypatch, tmp_path):
    corpus = add("a.conllu", SAMPLE)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    added = lexpair_process("add", "plain", tmp_path / "a.conllu", workspace=corpus.workspace.root)
    assert added.returncode == 0, added.stderr
    assert corpus.workspace.corpus("plain").index.folder.fingerprint == corpus.index.folder.fingerprint
