"""Jobs."""

from lexpair.output.paging import Page
from lexpair_backend.api.common import JobsDep, new_router
from lexpair_backend.jobs.rows import Job

router = new_router("jobs", "/jobs")


@router.get("")
def list_jobs(jobs: JobsDep) -> Page[Job]:
    """The latest hundred."""
    found = [report.job for report in jobs.reports()]
    return {"data": found, "count": len(found)}


@router.get("/{job}")
def get_job(job: str, jobs: JobsDep) -> Job:
    """A job that has failed or was cancelled has changed nothing."""
    return jobs.get(job)


@router.delete("/{job}")
def cancel_job(job: str, jobs: JobsDep) -> Job:
    return jobs.cancel(job)


@router.post("/{job}/dismiss", status_code=204)
def dismiss_job(job: str, jobs: JobsDep) -> None:
    """Take a failed job off the home page."""
    jobs.dismiss(job)
