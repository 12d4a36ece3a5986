"""Which of a server's jobs are still to end."""

from sqlalchemy import Connection, select

from lexpair.store.schema import jobs

ACTIVE = ("queued", "running")
IS_ACTIVE = jobs.c.state.in_(ACTIVE)


def identity(pid: int) -> list[int] | None:
    """A living process: its number and, since numbers are used again, its start in tenths of a second after boot."""
    import psutil

    try:
        process = psutil.Process(pid)
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        return [pid, round(10 * (process.create_time() - psutil.boot_time()))]
    except psutil.Error:
        return None


def is_alive(server: list[int]) -> bool:
    """Whether the process with this `identity` still runs."""
    return identity(server[0]) == server


def job_computing(connection: Connection, study: str) -> str | None:
    """The id of the first job that is computing this study, or waits to."""
    active = connection.execute(select(jobs).where(IS_ACTIVE).order_by(jobs.c.created_at)).all()
    return next((row.id for row in active if row.arguments.get("study") == study and is_alive(row.server)), None)
