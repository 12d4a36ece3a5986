"""One job, in a process of its own: python -m lexpair_backend.worker WORKSPACE JOB SERVER_PID"""

import sys
import time
from typing import Any

from sqlalchemy import select

from lexpair import LexpairError, Workspace
from lexpair.errors import printable
from lexpair.parallel import end_with
from lexpair.progress import Progress
from lexpair.store.schema import jobs
from lexpair_backend.jobs import note
from lexpair_backend.process import explain, tune_process


def perform(workspace: Workspace, kind: str, job: dict[str, Any], progress: Progress) -> None:
    from lexpair.store.uploads import uploaded

    if kind == "published":
        workspace.add_published(progress=progress)
    elif kind == "study":
        workspace.run_study(job["corpus"], job["name"], job["settings"], progress=progress)
    else:
        add = workspace.add_corpus if kind == "corpus" else workspace.add_lexicon
        add(job["name"], uploaded(workspace.folders, job["upload"]), progress=progress, **job["options"])
        workspace.folders.forget_uploads(job["upload"])
        if job.get("study"):
            workspace.run_study(job["name"], progress=progress)


def main(root: str, job: str, server: int) -> None:
    tune_process()
    end_with(server)
    workspace, noted = Workspace(root), 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal noted
        if time.monotonic() - noted > 0.5:
            note(workspace.database, job, stage=stage, progress=min(done, 1.0))
            noted = time.monotonic()

    with workspace.database.reading() as connection:
        row = connection.execute(select(jobs).where(jobs.c.id == job)).one()
    try:
        perform(workspace, row.kind, row.arguments, progress)
    except (LexpairError, OSError) as error:
        note(workspace.database, job, state="failed", error=printable(explain(error)))
    except KeyboardInterrupt:
        note(
            workspace.database, job, state="failed", error="The job was interrupted. Nothing was lost; start it again."
        )
    except Exception as error:
        note(
            workspace.database,
            job,
            state="failed",
            error=f"lexpair failed with {type(error).__name__}; the server's log has the details.",
        )
        raise
    else:
        note(workspace.database, job, state="done", stage=None, progress=1.0)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
