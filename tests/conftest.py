import itertools
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from helpers import SAMPLE, conllu, shared
from lexpair import Workspace
from lexpair.demo import prepare_demo
from lexpair.progress import silent
from lexpair_backend.process import tune_process

tune_process()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=20, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skip((yield))


def _no_skip(report):
    """`.ci/run` installs everything, so there a skip is a failure."""
    if report.skipped and os.environ.get("LEXPAIR_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skipped, which is a failure here: {report.longrepr}"
    return report


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path / "workspace")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def add(workspace, write):
    """Add one file as a new corpus."""
    numbers = itertools.count()
    return lambda name, content, **options: workspace.add_corpus(f"c{next(numbers)}", write(name, content), **options)


@pytest.fixture
def corpus_of(add):
    return lambda *sentences, **options: add("corpus.conllu", conllu(*sentences), **options)


@pytest.fixture(scope="session")
def small_original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "small.conllu").write_text(SAMPLE, "utf-8")
    workspace = Workspace(folder / "workspace")
    workspace.add_corpus("small", folder / "small.conllu")
    workspace.run_study("small")
    return folder


@pytest.fixture
def small(small_original, workspace, tmp_path):
    """The test's `workspace`, with the corpus and the study "small". Its file small.conllu lies beside it."""
    shutil.copytree(small_original, tmp_path, dirs_exist_ok=True)
    return workspace


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The demo's study. Tests may add studies under other names."""
    return prepare_demo(Workspace(tmp_path_factory.mktemp("demo")), silent)


@pytest.fixture(scope="session")
def gum(tmp_path_factory):
    """GUM with its default study. Tests may add studies under other names."""
    workspace = Workspace(tmp_path_factory.mktemp("gum"))
    workspace.add_corpus("gum", shared("treebanks/gum.conllu.zst"))
    return workspace.run_study("gum")
