"""Kill lexpair, or fill its disk, at seeded moments, and see that the old state or the new is left, whole.

python scripts/crash.py --kills 200 --full-disks 40 [--small-disk FOLDER]

A full disk is a limit on the size of files, or with --small-disk a real file system of a few megabytes that is filled.
"""

import argparse
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from lexpair import Workspace
from lexpair.store.uploads import receiving
from lexpair_backend.jobs.queue import Jobs
from lexpair_backend.jobs.tasks import AddCorpus, RunStudy, Task

COMMANDS = {
    "add": ["add", "new", "{second}"],
    "replace": ["add", "first", "{second}", "--replace"],
    "append": ["add", "first", "{first}", "{second}", "--append"],
    "run": ["run", "first", "--set", "alpha=0.05"],
    "remove study": ["remove", "study", "first"],
    "remove corpus": ["remove", "corpus", "spare"],
    "migrate": ["list"],
}
JOBS = ("replace as a job", "run as a job")
"""The same work in a server's worker, whose row must say done exactly if the state is the new one."""
_SENTENCE = "1\thot\thot\tADJ{0}2\tcold\tcold\tADJ{0}3\tw{1}\t_\tNOUN{0}4\tx\t_\tX{0}5\ty\t_\tX{0}\n"


def state_of(root: Path) -> Any:
    """Everything that a user could see, as the next command finds it. It must have left no rubbish."""
    workspace = Workspace(root)
    assert workspace.check() == []
    assert {folder.name for folder in root.glob("indexes/*")} == {corpus.row.folder for corpus in workspace.corpora()}
    corpora = [(corpus.name, corpus.row.fingerprint, corpus.pair("hot", "cold")["n"]) for corpus in workspace.corpora()]
    return corpora, [
        (study.name, study.row.out_of_date, study.row.settings, study.rows("summary"), len(study.pairs(observed="any")))
        for study in workspace.studies()
    ]


class Trials:
    def __init__(self, folder: Path, root: Path | None = None) -> None:
        self._before, self.root = folder / "before", root or folder / "workspace"
        self._files = {name: folder / f"{name}.conllu" for name in ("first", "second")}
        for path, size in zip(self._files.values(), (1000, 40_000)):
            path.write_text("".join(_SENTENCE.format("\t_" * 6 + "\n", n) for n in range(size)))
        workspace = Workspace(self._before)
        workspace.add_corpus("spare", self._files["first"])
        workspace.run_study(workspace.add_corpus("first", self._files["first"]).name)
        self._known: dict[str, tuple[Any, Any, float]] = {}

    def _start(self, command: str, prepare: Callable[[], Any] = lambda: None, **options: Any) -> subprocess.Popen[str]:
        self._reset(command)
        if command in JOBS:
            job = Jobs(Workspace(self.root)).enter(self._task(command))
            line = [sys.executable, "-m", "lexpair_backend.jobs.worker", str(self.root), job, str(os.getpid())]
        else:
            line = self._command_line(command)
        prepare()
        return subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)

    def _task(self, command: str) -> Task:
        if command == "run as a job":
            return RunStudy(name="first", study="first", corpus="first", settings={"alpha": 0.05}, replace=True)
        with receiving(Workspace(self.root).folders) as upload:
            upload.start_file("second.conllu").write(self._files["second"].read_bytes())
        return AddCorpus(name="first", study="first", upload=upload.id, replace=True)

    def _reset(self, command: str) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        if command != "migrate":
            shutil.copytree(self._before, self.root)

    def _expected(self, command: str) -> tuple[Any, Any, float]:
        """The old state, the new, and how long the command takes."""
        if command not in self._known:
            self._reset(command)
            old, process, start = state_of(self.root), self._start(command), time.monotonic()
            process.communicate()
            assert process.returncode == 0
            seconds = time.monotonic() - start
            self._known[command] = old, state_of(self.root), seconds
        return self._known[command]

    def _outcome(self, command: str, process: subprocess.Popen[str]) -> str:
        (old, new, _), state = self._expected(command), state_of(self.root)
        if command in JOBS:
            is_done = Jobs(Workspace(self.root)).reports()[0].job["state"] == "done"
            may_be_new, may_be_old = is_done, not is_done
        else:
            may_be_new, may_be_old = True, process.returncode != 0
        if state == old and may_be_old:
            return "old"
        return "new" if state == new and may_be_new else "mixed"

    def kill(self, command: str, chance: random.Random) -> str:
        """Half the signals come at any moment, and half just after the command has begun to write."""
        seconds, process = self._expected(command)[2], self._start(command)
        if chance.random() < 0.5:
            time.sleep(seconds * chance.uniform(0.3, 1.0))
        else:
            journal, folders = self.root / "lexpair.sqlite-journal", set(self.root.glob("indexes/*"))
            watch_folders = chance.random() < 0.5
            while process.poll() is None and not journal.exists():
                if watch_folders and set(self.root.glob("indexes/*")) != folders:
                    break
                time.sleep(0.0003)
            time.sleep(chance.choice([0.001, 0.01, 0.3]) * chance.random())
        if chance.random() < 0.3 and os.name == "posix":
            process.send_signal(signal.SIGINT)
        else:
            process.kill()
        process.communicate()
        outcome = self._outcome(command, process)
        return "mixed" if command == "append" and not self._is_whole_when_run_again(command) else outcome

    def _is_whole_when_run_again(self, command: str) -> bool:
        subprocess.run(self._command_line(command), capture_output=True, check=True)
        return bool(state_of(self.root) == self._expected(command)[1])

    def _command_line(self, command: str) -> list[str]:
        arguments = [part.format(**self._files) for part in COMMANDS[command]]
        return [sys.executable, "-m", "lexpair_backend", *arguments, "--workspace", str(self.root)]

    def fill_disk(self, command: str, room: int, really: bool = False) -> str:
        import resource

        self._expected(command)
        ballast = self.root.parent / "ballast"
        if really:
            process = self._start(
                command, lambda: ballast.write_bytes(bytes(max(shutil.disk_usage(ballast.parent).free - room, 0)))
            )
        else:
            process = self._start(command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        message = process.communicate()[1]
        with suppress(FileNotFoundError):
            ballast.unlink()
        assert "Traceback" not in message and (process.returncode == 0 or "disk" in message), message
        return self._outcome(command, process)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--full-disks", type=int, default=40)
    parser.add_argument("--small-disk", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    chance = random.Random(given.seed)
    with tempfile.TemporaryDirectory() as folder:
        trials = Trials(Path(folder), given.small_disk and given.small_disk / "workspace")
        outcomes: Counter[tuple[str, str, str]] = Counter()
        for command in islice(cycle([*JOBS, *COMMANDS]), given.kills):
            outcomes["kill", command, trials.kill(command, chance)] += 1
        for command in islice(cycle(COMMANDS), given.full_disks):
            room = int(2 ** chance.uniform(12, 23))  # from 4 kB to 8 MB
            outcomes["full disk", command, trials.fill_disk(command, room, bool(given.small_disk))] += 1
    for (fault, command, state), count in sorted(outcomes.items()):
        print(f"{fault}, {command}: {count} left the {state} state")
    if any(state == "mixed" for _, _, state in outcomes):
        sys.exit("Some left neither the old state nor the new.")


if __name__ == "__main__":
    main()
