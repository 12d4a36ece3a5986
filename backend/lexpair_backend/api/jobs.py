"""Jobs."""

from lexpair_backend.api import models
from lexpair_backend.api.common import JobsDep, listed, new_router

router = new_router("jobs", "/jobs")


@router.get("", response_model=models.Page[models.Job])
def list_jobs(jobs: JobsDep) -> object:
    """The latest hundred."""
    return listed(jobs.all())


@router.get("/{job}", response_model=models.Job)
def get_job(job: str, jobs: JobsDep) -> object:
    return jobs.get(job)


@router.delete("/{job}", response_model=models.Job)
def cancel_job(job: str, jobs: JobsDep) -> object:
    return jobs.cancel(job)
