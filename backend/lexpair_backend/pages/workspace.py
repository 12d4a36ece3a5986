"""The home page, and that of a job."""

from fastapi.responses import FileResponse, Response

from lexpair.ingest.wording import nothing_new
from lexpair_backend.api.common import JobsDep, WorkspaceDep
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
    return render(
        "home.html",
        workspace,
        studies=workspace.studies(),
        corpora=[corpus.info() for corpus in workspace.corpora()],
        lexicons=workspace.lexicons(),
        jobs=[
            (report, report.task.start_page(workspace, report.job["id"]))
            for report in ([] if workspace.database.read_only else jobs.unsettled())
        ],
    )


@router.get("/jobs/{job}")
def job_progress(job: str, workspace: WorkspaceDep, jobs: JobsDep) -> str:
    report = jobs.report(job)
    start_page = report.task.start_page(workspace, job)
    return render("job.html", workspace, report=report, start_page=start_page, nothing_new=nothing_new)
