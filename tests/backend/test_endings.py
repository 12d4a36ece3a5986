"""A command that is interrupted, or whose output has nowhere to go."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from helpers import LEXPAIR

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and /dev/full")

SLOW_LIBRARY = """
import os, pathlib, time
pathlib.Path(__file__).with_name(f"{os.getpid()}.reading").touch()
time.sleep(60)
"""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGINT, 130), (os.kill, signal.SIGTERM, -signal.SIGTERM)],
    ids=["Ctrl-C", "SIGINT to the command alone", "SIGTERM"],
)
def test_an_import_of_pdfs_ends_promptly_with_its_children(workspace, write, tmp_path, send, number, status):
    library = write("slow/pypdfium2.py", SLOW_LIBRARY).parent
    for name in range(30):  # two blocks, of which the second is read by a worker process
        write(f"texts/{name}.pdf", b"%PDF-1.4\n" + bytes(300_000))
    paths = os.pathsep.join([str(library), *sys.path])
    with psutil.Popen(
        [*LEXPAIR, "add", "c", tmp_path / "texts", "--workers", "2", "--workspace", workspace.root],
        env=os.environ | {"PYTHONPATH": paths},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as command:
        try:
            wait_until(lambda: len(list(library.glob("*.reading"))) == 2, 120)
            children = command.children(recursive=True)
            send(command.pid, number)
            assert command.wait(10) == status
            wait_until(lambda: not any(map(is_alive, children)), 10)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)
    assert len(list(library.glob("*.reading"))) == 2 and not workspace.names("corpus")


def run(workspace, arguments, **options):
    buffered = os.environ | {"PYTHONUNBUFFERED": "", "LEXPAIR_WORKSPACE": str(workspace.root)}
    ended = subprocess.run([*LEXPAIR, *arguments.split()], env=buffered, stderr=subprocess.PIPE, text=True, **options)
    return ended.returncode, ended.stderr


@pytest.mark.parametrize("arguments", ["run small --name piped", "list --json", "--help"])
def test_a_pipe_without_a_reader_ends_a_command_as_sigpipe_would(small, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        assert run(small, arguments, stdout=pipe) == (128 + signal.SIGPIPE, "")
    assert ("piped" in small.names("study")) == ("piped" in arguments)


@pytest.mark.parametrize("descriptor", [1, 2])
def test_a_closed_stream_is_not_written_to(small, descriptor):
    assert run(small, "list", preexec_fn=lambda: os.close(descriptor)) == (0, "")


@pytest.mark.parametrize("arguments", ["list", "--version"])
def test_output_to_a_full_disk_is_one_message(small, arguments):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        status, message = run(small, arguments, stdout=full)
    assert status == 1 and message.startswith("The disk is full") and len(message.splitlines()) == 1


@pytest.mark.parametrize("room", [1_000, 10_000], ids=["for no sheet", "for no workbook"])
def test_an_xlsx_export_to_a_full_disk_is_one_message_and_leaves_no_file(small, tmp_path, monkeypatch, room):
    import resource

    (folder := tmp_path / "full").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))  # noqa: E731
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    status, message = run(small, "export small -o small.xlsx", cwd=folder, preexec_fn=limit)
    assert status == 1 and message.startswith("The disk is full") and len(message.splitlines()) == 1, message
    assert not list(folder.iterdir())
