"""`where` reads dates, numbers and lists as people mean them. A study that now has other documents is out of date."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import sqlalchemy as sa
from alembic import context, op

from lexpair.errors import LexpairError

if TYPE_CHECKING:
    from lexpair.native.arrays import Array

revision = "0003"
down_revision = "0002"

_NUMBER = r"-?\d+(?:\.\d+)?"

corpora = sa.table("corpora", *map(sa.column, ("name", "folder", "fingerprint")), sa.column("details", sa.JSON))
studies = sa.table("studies", *map(sa.column, ("id", "corpus", "out_of_date")), sa.column("settings", sa.JSON))


def upgrade() -> None:
    connection = op.get_bind()
    for corpus in connection.execute(sa.select(corpora)).all():
        if corpus.details["has_text"]:
            _upgrade_corpus(connection, corpus)


def _upgrade_corpus(connection: sa.Connection, corpus: sa.Row[tuple[object, ...]]) -> None:
    # Imported here, since a new workspace has no corpus and need not wait for Numba.
    from lexpair.files import bundle
    from lexpair.files.sealed import Sealed
    from lexpair.index.documents import Documents

    folder = context.config.attributes["root"] / "indexes" / corpus.folder
    own = connection.execute(sa.select(studies).where(studies.c.corpus == corpus.name))
    wheres = {study.id: study.settings["where"] for study in own if study.settings["where"]}
    try:
        arrays = bundle.unpack(Sealed(folder, corpus.fingerprint, "corpus", corpus.name).read("documents.arrow"))
    except LexpairError:  # a damaged corpus must not keep the workspace from opening
        changed = list(wheres)
    else:
        details = corpus.details | {"fields": Documents(arrays).summary()}
        connection.execute(sa.update(corpora).where(corpora.c.name == corpus.name).values(details=details))
        changed = [study for study, where in wheres.items() if not _selects_the_same(arrays, where)]
    connection.execute(sa.update(studies).where(studies.c.id.in_(changed)).values(out_of_date=True))


def _selects_the_same(arrays: Mapping[str, "Array"], where: Mapping[str, Sequence[str]]) -> bool:
    import numpy as np

    from lexpair.index.documents import Documents

    stored = [key.removeprefix("codes:") for key in arrays if key.startswith("codes:")]
    before = np.ones(len(arrays["codes:id"]), bool)
    for asked, wanted in where.items():
        name = asked if asked in stored else next((one for one in stored if one.casefold() == asked.casefold()), None)
        if name is None:  # the corpus was replaced since
            return False
        values = arrays[f"heap:{name}"].tobytes().decode(errors="replace").split("\n")[:-1]
        before &= np.array(_matched_before(values, wanted))[arrays[f"codes:{name}"]]
    try:
        return bool((Documents(arrays).select(where) == before).all())
    except LexpairError:
        return False


def _matched_before(values: list[str], wanted: Sequence[str]) -> list[bool]:
    """The rule under which the studies of revision 0001 were counted."""
    folded = [value.casefold() for value in values]
    known, joined = set(folded), ", ".join(wanted).casefold()
    exact = {joined} if joined in known else {one.casefold() for one in wanted} & known
    ranges = [
        (float(span[1] or "-inf"), float(span[2] or "inf"))
        for one in wanted
        if joined not in known
        and one.casefold() not in known
        and (span := re.fullmatch(rf"({_NUMBER})?\s*\.\.\s*({_NUMBER})?", one))
    ]

    def matches(value: str) -> bool:
        leading = re.match(_NUMBER, value)
        return value in exact or (leading is not None and any(low <= float(leading[0]) <= high for low, high in ranges))

    return [matches(value) for value in folded]
