"""Ranking a corpus's opposites. Their table is served by `tables`."""

from lexpair_backend.api.common import Body, JobsDep, Name, new_router
from lexpair_backend.jobs.rows import Job
from lexpair_backend.jobs.tasks import RankOpposites

router = new_router("corpora", "/corpora/{corpus}/opposites")


class Ranking(Body):
    study: Name | None = None


@router.post("", status_code=202)
def rank_opposites(corpus: str, body: Ranking, jobs: JobsDep) -> Job:
    """Rank the pairs among the corpus's commonest words, and store the best."""
    return jobs.submit(RankOpposites(name=corpus, settings_of=body.study))
