"""The home page, and that of a job."""

from fastapi.responses import FileResponse, Response

from lexpair_backend.api.common import JobsDep, WorkspaceDep
from lexpair_backend.jobs.queue import ACTIVE
from lexpair_backend.pages.common import page_router
from lexpair_frontend import rendering
from lexpair_frontend.rendering import render

router = page_router()


@router.get("/static/plotly.min.js")
def plotly() -> Response:
    return FileResponse(
        rendering.plotly_script(), media_type="text/javascript", headers={"Cache-Control": "max-age=86400"}
    )


@router.get("/")
def home(workspace: WorkspaceDep, jobs: JobsDep) -> str:
    reports = [] if workspace.database.read_only else jobs.reports()
    shown = [one for one in reports if one.job["state"] in (*ACTIVE, "failed") and not one.dismissed]
    corpora = [corpus.info() for corpus in workspace.corpora()]
    return render(
        "home.html", workspace, studies=workspace.studies(), corpora=corpora, lexicons=workspace.lexicons(), jobs=shown
    )


@router.get("/jobs/{job}")
def job_progress(job: str, workspace: WorkspaceDep, jobs: JobsDep) -> str:
    return render("job.html", workspace, report=jobs.report(job))
