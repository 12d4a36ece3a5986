"""Compiled kernels on disk: after an upgrade, when damaged, and under another Numba."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from importlib.util import module_from_spec, spec_from_file_location

import pytest
from numba.core import caching
from packaging.requirements import Requirement
from packaging.version import Version

from helpers import ROOT
from lexpair.native import cache

LIBRARY = ROOT / "pipeline" / "lexpair"

COUNT_SIGNALS = """
import sys
import numpy as np
from lexpair import Workspace
from lexpair.opposites.model import Signal
from lexpair.opposites import counting
from lexpair.settings import Settings
view = Workspace(sys.argv[1]).corpus("small").index.view(Settings())
words = np.arange(len(view.index.vocabulary.frequency))
totals = counting.count_signals(view, counting.Pairing.within_classes(words, np.zeros(len(words)))).sum(axis=0)
print(f"and {totals[Signal.AND]}, or {totals[Signal.OR]}, compiled {bool(counting._count.stats.cache_misses)}")
"""


def test_a_build_installed_over_another_gives_its_own_counts(small, tmp_path):
    installed = shutil.copytree(LIBRARY, tmp_path / "site-packages" / "lexpair")
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(installed.parent), *sys.path]),
        "NUMBA_CACHE_DIR": "",
    }

    def counts():
        return subprocess.check_output([sys.executable, "-c", COUNT_SIGNALS, small.root], env=environment, text=True)

    assert counts().startswith("and 10, or 0,")
    assert counts() == "and 10, or 0, compiled False\n"
    enum = installed / "opposites" / "model.py"
    enum.write_text(enum.read_text("utf-8").replace(" AND = 3", " AND = 4").replace(" OR = 4", " OR = 3"), "utf-8")
    shutil.rmtree(enum.parent / "__pycache__", ignore_errors=True)  # Python's bytecode; the kernel is in another file
    assert counts() == "and 10, or 0, compiled True\n"


def test_a_kernel_depends_on_all_that_its_module_imports():
    files = {".".join(path.relative_to(LIBRARY.parent).with_suffix("").parts): path for path in LIBRARY.rglob("*.py")}
    modules = {name.removesuffix(".__init__"): path for name, path in files.items()}
    for module, path in modules.items():
        imported = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import, which the cache does not follow"
                imported |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
            elif isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
        assert imported & modules.keys() <= cache.dependencies(module), module


@pytest.fixture
def start(write, monkeypatch):
    """Import a module of one kernel, as a new process would, and give the kernel."""
    path = write("doubling.py", "from lexpair.native.kernels import kernel\n@kernel\ndef double(n): return 2 * n\n")
    monkeypatch.setattr(cache, "_build_of", lambda module: b"outside the library")
    monkeypatch.setattr("numba.config.CACHE_DIR", "")

    def start():
        spec = spec_from_file_location("doubling", path)
        monkeypatch.setitem(sys.modules, "doubling", module := module_from_spec(spec))
        spec.loader.exec_module(module)
        return module.double

    return start


def was_compiled(double):
    assert double(21) == 42
    return bool(double.stats.cache_misses)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[:500] + bytes(1000) + data[1500:]],
    ids=["empty", "cut short", "partly zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(start, tmp_path, damage):
    assert was_compiled(start())
    (file,) = tmp_path.glob("__pycache__/*.kernel")
    file.write_bytes(damage(file.read_bytes()))
    assert was_compiled(start()) and not was_compiled(start())


def test_a_kernel_runs_when_its_file_cannot_be_written(start, tmp_path):
    assert was_compiled(start())
    (file,) = tmp_path.glob("__pycache__/*.kernel")
    file.unlink()
    file.mkdir()
    assert was_compiled(start())


def test_a_kernel_without_bounds_checks_is_not_loaded_when_they_are_asked_for(start, monkeypatch):
    assert was_compiled(start())
    monkeypatch.setattr("numba.config.BOUNDSCHECK", 1)
    assert was_compiled(start())


def test_the_cache_needs_no_private_method_of_numbas_cache(start, monkeypatch):
    for name in ("_load_overload", "_save_overload", "_guard_against_spurious_io_errors"):
        monkeypatch.delattr(caching.Cache, name)
    assert was_compiled(start()) and not was_compiled(start())


def test_no_release_of_numba_after_the_locked_one_is_allowed():
    def numba_in(lines):
        return [Requirement(line) for line in lines if line.startswith("numba")]

    pins = numba_in((ROOT / "requirements.lock").read_text("utf-8").splitlines())
    locked = max(Version(pin.version) for requirement in pins for pin in requirement.specifier)
    allowed = numba_in(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])[0]
    assert locked in allowed.specifier and f"{locked.major}.{locked.minor + 1}" not in allowed.specifier
