"""A reader that fails costs only its file."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from lexpair.formats.base import UnreadableError
from lexpair.formats.documents import isolation

# In the child, the page "crash" ends the process as a fault in a library would, and "hang" never returns.
FAULTS = """
import os, time
from lexpair.formats.documents import isolation as child, readers
faults = {"crash": lambda: os._exit(139), "hang": lambda: time.sleep(60)}
child.read = lambda kind, page: faults[page]() if page in faults else readers.read(kind, page)
child.serve()
"""


@pytest.mark.parametrize("fault", ["crash", "hang"])
def test_the_next_file_is_read_after_a_fault(fault, monkeypatch):
    monkeypatch.setattr(isolation, "_START", isolation._START.partition("; from")[0] + FAULTS)
    monkeypatch.setattr(isolation, "SECONDS", 0.2)
    with ThreadPoolExecutor(1) as thread:
        with pytest.raises(UnreadableError, match="crashed, or ran out of time"):
            thread.submit(isolation.read_apart, "html", fault).result()
        monkeypatch.setattr(isolation, "SECONDS", 60)
        assert thread.submit(isolation.read_apart, "html", "<p>Hot").result().paragraphs == ["Hot"]


def test_a_thread_keeps_one_child_which_ends_with_it():
    before = set(psutil.Process().children())
    with ThreadPoolExecutor(1) as thread:
        thread.submit(isolation.read_apart, "html", "<p>Hot").result()
        with pytest.raises(UnreadableError, match="no running text"):
            thread.submit(isolation.read_apart, "html", "<p>").result()
        (child,) = set(psutil.Process().children()) - before
    assert not child.is_running()


def test_no_library_is_loaded_before_its_format_is_met():
    code = "import sys, lexpair.formats.documents.kinds; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pypdfium2", "trafilatura", "striprtf", "pysubs2"} & set(loaded)
