"""One job, in a process of its own: python -m lexpair_backend.jobs.worker WORKSPACE JOB SERVER_PID"""

import sys
import time
from pathlib import Path

from sqlalchemy import Connection, select

from lexpair.errors import ConflictError, LexpairError
from lexpair.parallel import Compute, end_with
from lexpair.progress import Progress
from lexpair.store.draft import drafting
from lexpair.store.schema import jobs
from lexpair.store.storage import Storage
from lexpair_backend.jobs.queue import fail, note, task_of
from lexpair_backend.process import explain, tune_process

SECONDS_BETWEEN_NOTES = 0.5


def work(storage: Storage, job: str, progress: Progress) -> None:
    """Do a job, and write in its row how it ended."""

    def failed(error: LexpairError) -> None:
        with storage.database.writing() as connection:
            fail(connection, job, error)

    try:
        _perform(storage, job, progress)
    except LexpairError as error:
        failed(error)
    except OSError as error:
        failed(LexpairError(explain(error)))
    except KeyboardInterrupt:
        failed(LexpairError("The job was interrupted. Start it again."))
    except Exception as error:
        failed(LexpairError(f"lexpair failed with {type(error).__name__}; the server's log has the details."))
        raise


def _perform(storage: Storage, job: str, progress: Progress) -> None:
    with storage.database.reading() as connection:
        task = task_of(connection.execute(select(jobs).where(jobs.c.id == job)).one())
    with drafting(storage, Compute(), progress) as draft:
        task.check(storage)
        result = task.perform(storage, draft)

        def finish(connection: Connection) -> None:
            if not note(connection, job, state="done", stage=None, progress=1.0, result=result):
                raise ConflictError("The job was ended before it could be published.")

        draft.steps.append(finish)


def main(root: str, job: str, server: int) -> None:
    tune_process()
    end_with(server)
    storage, noted = Storage(Path(root), public=False), 0.0

    def progress(stage: str, done: float) -> None:
        nonlocal noted
        if time.monotonic() - noted > SECONDS_BETWEEN_NOTES:
            with storage.database.writing() as connection:
                if not note(connection, job, stage=stage, progress=min(done, 1.0)):
                    raise ConflictError("The job was ended elsewhere.")
            noted = time.monotonic()

    work(storage, job, progress)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
