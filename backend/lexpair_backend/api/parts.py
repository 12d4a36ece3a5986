"""Making a study of each group. The tables that compare parts are served by `tables`."""

from typing import Annotated

from pydantic import Field

from lexpair.parts.findings import MAX_GROUP_STUDIES
from lexpair_backend.api.common import Body, JobsDep, new_router
from lexpair_backend.jobs.rows import Job
from lexpair_backend.jobs.tasks import StudyGroups

router = new_router("studies", "/studies/{study}/groups/findings")


class GroupsToStudy(Body):
    by: str = Field(max_length=200)
    groups: list[Annotated[str, Field(max_length=2000)]] = Field(
        default=[], max_length=MAX_GROUP_STUDIES, description="Each as `where` takes it. Default: the field's values."
    )


@router.post("", status_code=202)
def study_groups(study: str, body: GroupsToStudy, jobs: JobsDep) -> Job:
    """Compute a study like this one for each group that lacks one."""
    return jobs.submit(StudyGroups(name=study, by=body.by, groups=body.groups))
