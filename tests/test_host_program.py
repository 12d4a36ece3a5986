"""The library inside somebody else's program, which has settings and threads of its own."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers import SAMPLE
from lexpair import LexpairError, Workspace

OVERLAPPING_IMPORTS = """
import csv, gc, sys, threading
from concurrent.futures import ThreadPoolExecutor

def settings():
    return gc.get_threshold(), gc.get_freeze_count(), sys.getswitchinterval(), csv.field_size_limit()

before, both_have_begun, seen = settings(), threading.Barrier(2, timeout=120), set()
from lexpair import Workspace

def add(name):
    def progress(stage, done):
        seen.add(settings())
        if stage == "Saving":
            both_have_begun.wait()
    return Workspace(name).add_corpus("c", "a.conllu", metadata="metadata.csv", progress=progress)

with ThreadPoolExecutor(2) as threads:
    list(threads.map(add, ["one", "two"]))
assert seen | {settings()} == {before}, seen
"""


def test_overlapping_imports_never_change_the_interpreters_settings(write, tmp_path):
    write("a.conllu", SAMPLE)
    write("metadata.csv", f"file,note\na.conllu,{'long ' * 30_000}\n")  # over the limit of the module csv
    subprocess.run([sys.executable, "-c", OVERLAPPING_IMPORTS], cwd=tmp_path, check=True)


def test_a_setting_over_the_limit_of_the_module_csv_is_a_message(small):
    with pytest.raises(LexpairError, match="too long"):
        small.run_study("small", where={"genre": "x" * 200_000})


@pytest.mark.parametrize("names", ["abcd", "aaaa"])
def test_threads_open_new_workspaces_at_once(tmp_path, names):
    together = threading.Barrier(len(names))

    def check(name):
        together.wait()
        return Workspace(tmp_path / name).check()

    with ThreadPoolExecutor(len(names)) as threads:
        assert list(threads.map(check, names)) == [[]] * len(names)
