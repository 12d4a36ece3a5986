"""A study's tables of links and paths in the dependency tree. They have no rows for a corpus without trees."""

from collections.abc import Sequence
from functools import partial

from lexpair.analysis.link_rows import HOW_TO_GET_TREES, LinkFilter, PairLink, RelationLink
from lexpair.index.rows import RelationPath
from lexpair.output.queries import CellQuery, ClassFilter
from lexpair.output.spreadsheets import Row, Sheet, columns_of
from lexpair.output.tables import Fetched
from lexpair.studies import pairs
from lexpair.studies.frames import PATHS, leading_rows
from lexpair.studies.stored import StoredStudy
from lexpair.studies.tables import FrameQuery, StudyTable, pair_link


class LinkQuery(CellQuery):
    link: LinkFilter = None


def _links(study: StoredStudy, query: LinkQuery) -> Fetched:
    stored = study.load("links")
    rows = query.select(stored)
    return Fetched(rows[query.page], len(rows), note="" if stored else HOW_TO_GET_TREES)


LINKS = StudyTable(
    name="links",
    title="Links",
    description="The sentences, pairs and steps of each relation with each link in the dependency tree.",
    row=RelationLink,
    query=LinkQuery,
    fetch=_links,
    public=True,
    sheet="Links",
)


class LinkPairQuery(LinkQuery):
    pos: ClassFilter = None


LINK_PAIRS = StudyTable(
    name="link-pairs",
    title="Pairs by link",
    description="Each observed pair's sentences with each link, and the sum of their steps, the most sentences first.",
    row=PairLink,
    query=LinkPairQuery,
    fetch=lambda study, query: pairs.pairs_by_link(study, query.pos, query.relation, query.link),
    public=True,
    path="links/pairs",
    page_size=50,
    link=lambda row, query: pair_link(row, link=row["link"]),
)


def _paths(study: StoredStudy, query: FrameQuery) -> Sequence[Row]:
    return leading_rows(study, PATHS) if query.leading else study.load("paths")


PATH_TABLE = StudyTable(
    name="paths",
    title="Paths",
    description="The commonest paths of each relation in the dependency tree.",
    row=RelationPath,
    query=FrameQuery,
    fetch=_paths,
    flatten=partial(Sheet.of, columns_of(RelationPath, without=["examples"])),
)

STUDY_TABLES = (LINKS, LINK_PAIRS, PATH_TABLE)
