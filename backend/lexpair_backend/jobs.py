"""Imports and studies asked for over HTTP. Each runs in a process of its own, one after another."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import psutil
from sqlalchemy import Row, delete, insert, select, update

from lexpair import LexpairError, Workspace
from lexpair.errors import ConflictError, ForbiddenError, NotFoundError
from lexpair.store.database import Database, timestamp
from lexpair.store.folders import new_id
from lexpair.store.schema import jobs

MAX_WAITING = 16
KEPT_DAYS = 30
ACTIVE = ("queued", "running")
_STOPPED = "The server stopped before this job had finished. Nothing was lost; start it again."


class QueueFullError(LexpairError):
    pass


def note(database: Database, job: str, **values: Any) -> bool:
    """Change a job's row, unless the job has ended."""
    with database.writing() as connection:
        return bool(
            connection.execute(update(jobs).where(jobs.c.id == job, jobs.c.state.in_(ACTIVE)).values(values)).rowcount
        )


class Jobs:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._database = workspace, workspace.database
        self._runner, self._lock = ThreadPoolExecutor(1), threading.Lock()
        self._running: dict[str, subprocess.Popen[bytes]] = {}
        self._closed = False

    def start(self, kind: str, **arguments: Any) -> dict[str, Any]:
        job, server = new_id(), _identity(os.getpid())
        with self._database.writing() as connection:
            connection.execute(delete(jobs).where(jobs.c.created_at < timestamp(KEPT_DAYS)))
            waiting = [
                row for row in connection.execute(select(jobs).where(jobs.c.state.in_(ACTIVE))) if row.server == server
            ]
            if len(waiting) >= MAX_WAITING:
                raise QueueFullError(
                    f"{MAX_WAITING} jobs are waiting, which is the limit. Wait for one to end, or cancel one."
                )
            row = {"id": job, "kind": kind, "arguments": arguments, "state": "queued", "progress": 0.0}
            connection.execute(insert(jobs).values(**row, server=server, created_at=timestamp()))
        self._runner.submit(self._run, job)
        return self.get(job)

    def all(self) -> list[dict[str, Any]]:
        return self._find(select(jobs).order_by(jobs.c.created_at.desc()).limit(100))

    def get(self, job: str) -> dict[str, Any]:
        found = self._find(select(jobs).where(jobs.c.id == job))
        if not found:
            raise NotFoundError(
                f"There is no job {job!r}. Jobs are listed at /api/v1/jobs, and kept for {KEPT_DAYS} days."
            )
        return found[0]

    def cancel(self, job: str) -> dict[str, Any]:
        if (state := self.get(job)["state"]) not in ACTIVE:
            raise ConflictError(f"This job has ended ({state}), so it cannot be cancelled.")
        self._stop(job, state="cancelled")
        return self.get(job)

    def close(self) -> None:
        self._closed = True
        for job in list(self._running):
            self._stop(job, state="failed", error=_STOPPED)
        self._runner.shutdown(cancel_futures=True)

    def _stop(self, job: str, **ending: Any) -> None:
        with self._lock:
            if process := self._running.get(job):
                process.kill()  # its work is published by one commit or not at all
                process.wait()
            note(self._database, job, **ending)

    def _run(self, job: str) -> None:
        command = [
            sys.executable,
            "-P",
            "-m",
            "lexpair_backend.worker",
            str(self._workspace.root),
            job,
            str(os.getpid()),
        ]
        try:
            with self._lock:
                if self._closed or not note(self._database, job, state="running", stage="Starting"):
                    return
                process = self._running[job] = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            process.wait()
        finally:
            with self._lock:
                self._running.pop(job, None)
                note(
                    self._database,
                    job,
                    state="failed",
                    error="The job's process ended unexpectedly, perhaps for lack of memory or disk space.",
                )
            self._workspace.folders.tidy()

    def _find(self, query: Any) -> list[dict[str, Any]]:
        if self._workspace.public:
            raise ForbiddenError("This is a public results site, which has no jobs.")
        with self._database.reading() as connection:
            return [_describe(row) for row in connection.execute(query)]


def _describe(row: Row[Any]) -> dict[str, Any]:
    job = {name: getattr(row, name) for name in ("id", "kind", "state", "stage", "progress", "error", "created_at")}
    if row.state in ACTIVE and _identity(row.server[0]) != row.server:
        job |= {"state": "failed", "error": _STOPPED}
    return job | {"name": row.arguments["name"], "study": row.arguments.get("study")}


def _identity(pid: int) -> list[int] | None:
    """A living process: its number and, since numbers are used again, when it started."""
    try:
        process = psutil.Process(pid)
        return (
            None
            if process.status() == psutil.STATUS_ZOMBIE
            else [pid, round(10 * (process.create_time() - psutil.boot_time()))]
        )
    except psutil.Error:
        return None
