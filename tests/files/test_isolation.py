"""A reader that fails costs only its file."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

from lexpair.files import isolation
from lexpair.files.faults import UnreadableError
from lexpair.files.isolation import call_in_child
from lexpair.formats.documents.readers import read

read_page = partial(call_in_child, partial(read, "html"))


@pytest.mark.parametrize("fault", ["import os; os._exit(139)", "import time; time.sleep(60)", "raise MemoryError"])
def test_the_next_file_is_read_after_a_fault(fault, monkeypatch):
    with ThreadPoolExecutor(1) as thread:
        with monkeypatch.context() as patch, pytest.raises(UnreadableError, match="crashed, or ran out of time"):
            patch.setattr(isolation, "SECONDS", 0.2)
            thread.submit(call_in_child, exec, fault).result()
        assert thread.submit(read_page, "<p>Hot").result().paragraphs == ["Hot"]


def test_a_thread_keeps_one_child_which_ends_with_it():
    before = set(psutil.Process().children())
    with ThreadPoolExecutor(1) as thread:
        thread.submit(read_page, "<p>Hot").result()
        with pytest.raises(UnreadableError, match="no running text"):
            thread.submit(read_page, "<p>").result()
        (child,) = set(psutil.Process().children()) - before
    assert not child.is_running()


def test_no_library_is_loaded_before_its_format_is_met():
    code = "import sys, lexpair.formats.documents.kinds; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pypdfium2", "trafilatura", "striprtf", "pysubs2"} & set(loaded)
