"""Work that was asked for over HTTP. Each job runs in a process of its own, one after another.

A job's row becomes done in the commit that publishes its work, and a row that has ended never changes its state. So
however a job is stopped, it is either done or has changed nothing.
"""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from lexpair.errors import ConflictError, ForbiddenError, LexpairError, NotFoundError, Replace, printable
from lexpair.store.active_jobs import ACTIVE, IS_ACTIVE, identity, is_alive
from lexpair.store.database import timestamp
from lexpair.store.folders import new_id
from lexpair.store.schema import jobs
from lexpair.store.storage import Storage
from lexpair_backend.jobs.rows import Job
from lexpair_backend.jobs.tasks import TASKS, Task
from lexpair_frontend.notices import Notice, notice_of

MAX_WAITING = 16
MAX_LISTED = 100
KEPT_DAYS = 30
_STOPPED = "The server stopped before this job had finished. Start it again."
_DIED = "The job's process ended unexpectedly, perhaps for lack of memory or disk space."


class QueueFullError(LexpairError):
    pass


@dataclass(frozen=True)
class JobReport:
    """A job, and what its page needs beside."""

    job: Job
    task: Task
    notice: Notice | None
    dismissed: bool


def note(connection: Connection, job: str, **values: Any) -> bool:
    """Change a job's row, unless the job has ended."""
    return bool(connection.execute(update(jobs).where(jobs.c.id == job, IS_ACTIVE).values(values)).rowcount)


def fail(connection: Connection, job: str, error: LexpairError) -> None:
    note(connection, job, state="failed", error=printable(str(error)), problem=notice_of(error))


def task_of(row: Row[Any]) -> Task:
    return TASKS[row.kind].model_validate(row.arguments)


class Jobs:
    def __init__(self, storage: Storage) -> None:
        self._storage, self._database = storage, storage.database
        self._runner, self._lock = ThreadPoolExecutor(1), threading.Lock()
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._closed = False

    def submit(self, task: Task) -> Job:
        job = self.enter(task)
        self._runner.submit(self._run, job)
        return self.get(job)

    def enter(self, task: Task) -> str:
        """Write a job's row. What was just asked for, as by a double click, is not entered again."""
        self._database.require_writable()
        task = task.noting_what_exists(self._storage)
        task.check(self._storage)
        job, server = new_id(), identity(os.getpid())
        with self._database.writing() as connection:
            connection.execute(delete(jobs).where(jobs.c.created_at < timestamp(KEPT_DAYS)))
            active = connection.execute(select(jobs).where(IS_ACTIVE).order_by(jobs.c.created_at))
            waiting = [row for row in active if row.server == server]
            if namesakes := [row for row in waiting if (row.kind, row.arguments["name"]) == (task.kind, task.name)]:
                if task_of(namesakes[-1]) == task:
                    return str(namesakes[-1].id)
                if task.makes_name and not task.replace:
                    message = f"An earlier job is making the {task.kind} {task.name}, which this one would overwrite."
                    raise ConflictError(message, Replace())
            if len(waiting) >= MAX_WAITING:
                raise QueueFullError(
                    f"{MAX_WAITING} jobs are waiting, which is the limit. Wait for one to end, or cancel one."
                )
            row = {"id": job, "kind": task.kind, "arguments": task.model_dump(), "state": "queued", "progress": 0.0}
            connection.execute(insert(jobs).values(**row, server=server, created_at=timestamp()))
        return job

    def reports(self) -> list[JobReport]:
        """The latest, without their results."""
        return self._find()

    def unsettled(self) -> list[JobReport]:
        """The jobs that have not ended, and the failures that were neither dismissed nor tried again."""
        newest_first = [one for one in self.reports() if one.job["state"] != "cancelled"]
        shown = []
        for place, one in enumerate(newest_first):
            is_settled = one.dismissed or any(later.task.retries(one.task) for later in newest_first[:place])
            if one.job["state"] in ACTIVE or (one.job["state"] == "failed" and not is_settled):
                shown.append(one)
        return shown

    def report(self, job: str) -> JobReport:
        found = self._find(jobs.c.id == job)
        if not found:
            raise NotFoundError(f"There is no job {job!r}. A job is kept for {KEPT_DAYS} days.")
        with self._database.reading() as connection:
            found[0].job["result"] = connection.scalar(select(jobs.c.result).where(jobs.c.id == job))
        return found[0]

    def get(self, job: str) -> Job:
        return self.report(job).job

    def cancel(self, job: str) -> Job:
        self.get(job)
        with self._lock:
            self._kill(job)
            with self._database.writing() as connection:
                is_cancelled = note(connection, job, state="cancelled")
        if not is_cancelled:
            raise ConflictError(f"This job has ended ({self.get(job)['state']}), so it cannot be cancelled.")
        return self.get(job)

    def dismiss(self, job: str) -> None:
        """Take a job that has ended off the home page."""
        self.get(job)
        with self._database.writing() as connection:
            connection.execute(update(jobs).where(jobs.c.id == job, ~IS_ACTIVE).values(dismissed=True))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for job in self._running:
                self._kill(job)
        self._runner.shutdown()

    def _kill(self, job: str) -> None:
        if process := self._running.get(job):
            process.kill()
            process.wait()

    def _run(self, job: str) -> None:
        command = [
            sys.executable,
            "-P",
            "-m",
            "lexpair_backend.jobs.worker",
            str(self._storage.root),
            job,
            str(os.getpid()),
        ]
        try:
            with self._lock:
                with self._database.writing() as connection:
                    if self._closed or not note(connection, job, state="running", stage="Starting"):
                        return
                process = self._running[job] = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            process.wait()
        finally:
            with self._lock, self._database.writing() as connection:
                self._running.pop(job, None)
                fail(connection, job, LexpairError(_STOPPED if self._closed else _DIED))
            self._storage.close_unnamed()
            self._storage.folders.tidy()

    def _find(self, *conditions: ColumnElement[bool]) -> list[JobReport]:
        if self._storage.public:
            raise ForbiddenError("This is a public results site, which has no jobs.")
        orphans = self._fail_orphans()
        columns = [column for column in jobs.columns if column is not jobs.c.result]
        query = select(*columns).where(*conditions).order_by(jobs.c.created_at.desc()).limit(MAX_LISTED)
        with self._database.reading() as connection:
            return [_report(row, is_orphan=row.id in orphans) for row in connection.execute(query)]

    def _fail_orphans(self) -> list[str]:
        """The jobs of a server that is gone. Once that is written, a worker that outlived it cannot publish."""
        with self._database.reading() as connection:
            active = connection.execute(select(jobs.c.id, jobs.c.server).where(IS_ACTIVE)).all()
        orphans = [job for job, server in active if not is_alive(server)]
        if orphans and not self._database.read_only:
            with self._database.writing() as connection:
                for job in orphans:
                    fail(connection, job, LexpairError(_STOPPED))
        return orphans


def _report(row: Row[Any], is_orphan: bool) -> JobReport:
    task = task_of(row)
    job = Job(
        id=row.id,
        kind=row.kind,
        name=task.name,
        study=task.study,
        state=row.state,
        stage=row.stage,
        progress=row.progress,
        error=row.error,
        created_at=row.created_at,
    )
    if is_orphan and row.state in ACTIVE:  # in a read-only workspace
        job["state"], job["error"] = "failed", _STOPPED
    notice = row.problem or (Notice(message=job["error"], control=None) if job["error"] else None)
    return JobReport(job, task, notice, bool(row.dismissed))
