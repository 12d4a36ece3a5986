"""The rows that name corpora, lexicons, studies and probes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, TypedDict, TypeVar, cast

from sqlalchemy import ColumnElement, Connection, delete, false, insert, select, update

from lexpair.errors import ConflictError, LexpairError, Make, NotFoundError, RemoveStudy, Replace, listing
from lexpair.lexicon.rows import LexiconDetails
from lexpair.settings import NAME_PATTERN
from lexpair.store import corpus_results, schema
from lexpair.store.details import CorpusDetails, StudyDetails

Kind = Literal["corpus", "lexicon", "study", "probe"]
TABLES = {"corpus": schema.corpora, "lexicon": schema.lexicons, "study": schema.studies, "probe": schema.probes}
BUILT_IN_LEXICON = "wordnet"
_IF_REPLACED: dict[Kind, str] = {
    "corpus": "Replacing it deletes its texts. The new ones are not shared, and have no public fields, "
    "unless you choose that for them.",
    "lexicon": "Replacing it deletes its pairs.",
    "study": "Replacing it overwrites its settings and results.",
    "probe": "Replacing it deletes its answers.",
}


@dataclass(frozen=True)
class FolderRecord:
    """A row that names a sealed folder."""

    kind: ClassVar[Kind]

    name: str
    folder: str
    fingerprint: str
    created_at: str


@dataclass(frozen=True)
class CorpusRecord(FolderRecord):
    kind = "corpus"

    details: CorpusDetails

    @property
    def public_fields(self) -> list[str]:
        """The fields that the owner has named for a public site."""
        return self.details.get("public_fields", [])


@dataclass(frozen=True)
class LexiconRecord(FolderRecord):
    kind = "lexicon"

    details: LexiconDetails


@dataclass(frozen=True)
class StudyRecord:
    kind: ClassVar[Kind] = "study"

    id: int
    """Never used again, so it stands for one computation."""
    name: str
    corpus: str
    lexicon: str
    out_of_date: bool
    settings: dict[str, Any]
    details: StudyDetails
    created_at: str


class NewStudy(TypedDict):
    name: str
    corpus: str
    lexicon: str
    settings: dict[str, Any]
    details: StudyDetails


Record = TypeVar("Record", bound=FolderRecord | StudyRecord)


def find(connection: Connection, of: type[Record], name: str) -> Record | None:
    if not re.fullmatch(NAME_PATTERN, name):
        return None
    return next(iter(records(connection, of, name)), None)


def get(connection: Connection, of: type[Record], name: str) -> Record:
    if record := find(connection, of, name):
        return record
    raise _not_found(connection, of.kind, name)


def records(connection: Connection, of: type[Record], name: str | None = None) -> list[Record]:
    table = TABLES[of.kind]
    query = select(*(table.c[field.name] for field in fields(of))).order_by(table.c.name)
    if name is not None:
        query = query.where(table.c.name == name)
    return [cast(Record, of(*row)) for row in connection.execute(query)]


def names(connection: Connection, kind: Kind) -> list[str]:
    return list(connection.scalars(select(TABLES[kind].c.name).order_by(TABLES[kind].c.name)))


def _not_found(connection: Connection, kind: Kind, name: str) -> NotFoundError:
    known = names(connection, kind)
    if kind == "lexicon":
        known.insert(0, BUILT_IN_LEXICON)
    if known:
        return NotFoundError(f"There is no {kind} {name!r}. The workspace has: {listing(known)}.")
    if kind == "probe":  # no page can make one
        return NotFoundError(f"There is no probe {name!r}. Make one with `lexpair probe`.")
    return NotFoundError(f"There is no {kind} {name!r}.", Make(kind))


def check_name(kind: Kind, name: str) -> None:
    if not re.fullmatch(NAME_PATTERN, name):
        raise LexpairError(
            f"{name!r} cannot name a {kind}. Use up to 100 letters, digits, '.', '-' and '_', starting with a letter "
            "or digit."
        )
    _refuse_built_in(kind, name)


def _refuse_built_in(kind: Kind, name: str) -> None:
    if (kind, name) == ("lexicon", BUILT_IN_LEXICON):
        raise ConflictError(
            f"The lexicon {name} is built in, and can be neither replaced nor removed. Choose another name."
        )


def require_free(connection: Connection, kind: Kind, name: str, replace: bool, with_study: str | None = None) -> None:
    """The refusal says what replacing would do. `with_study` is a study that would be computed along with it."""
    check_name(kind, name)
    if replace or name not in names(connection, kind):
        return
    users = [] if kind == "study" else _studies_using(connection, kind, name)
    sentences = [f"The {kind} {name} exists already.", _IF_REPLACED[kind]]
    if with_study in users:
        sentences.append(f"The study {with_study} will be recomputed with its settings.")
    if outdated := [study for study in users if study != with_study]:
        sentences.append(f"The {'study' if len(outdated) == 1 else 'studies'} {listing(outdated)} will be out of date.")
    raise ConflictError(" ".join(sentences), Replace())


def require_not_removed(connection: Connection, kind: Kind, name: str) -> None:
    """For a replacement that was asked for before the removal, and would undo it."""
    if name not in names(connection, kind):
        verb = "recomputed" if kind == "study" else "replaced"
        raise ConflictError(f"The {kind} {name} was removed while it was to be {verb}, and stays removed.")


def publish(connection: Connection, record: FolderRecord) -> None:
    """Name a sealed folder. The studies of what it replaces stay readable, and are marked out of date."""
    kind = record.kind
    table = TABLES[kind]
    connection.execute(delete(table).where(table.c.name == record.name))
    connection.execute(insert(table).values(vars(record)))
    connection.execute(update(schema.studies).where(_uses(kind, record.name)).values(out_of_date=True))
    if isinstance(record, CorpusRecord):
        _share_studies(connection, record, record.details["shareable"])
        corpus_results.drop_orphans(connection)


def _uses(kind: Kind, name: str) -> ColumnElement[bool]:
    """Whether a study was computed from this. None is from a probe."""
    return false() if kind == "probe" else schema.studies.c[kind] == name


def _studies_using(connection: Connection, kind: Kind, name: str) -> list[str]:
    studies = schema.studies
    return list(connection.scalars(select(studies.c.name).where(_uses(kind, name)).order_by(studies.c.name)))


def set_shareable(connection: Connection, name: str, shareable: bool) -> None:
    corpus = get(connection, CorpusRecord, name)
    if shareable and not corpus.details["has_text"]:
        raise ConflictError(f"The corpus {name} holds only counts, so it has no text to share.")
    details = {**corpus.details, "shareable": shareable}
    connection.execute(update(schema.corpora).where(schema.corpora.c.name == name).values(details=details))
    _share_studies(connection, corpus, shareable)


def set_public_fields(connection: Connection, name: str, fields: Iterable[str]) -> None:
    """The fields may be named in any letter case, and are stored as the corpus spells them."""
    corpus = get(connection, CorpusRecord, name)
    known = [field["name"] for field in corpus.details["fields"]]
    spellings = {own.casefold(): own for own in known}
    chosen = {field if field in known else spellings.get(field.casefold(), field) for field in fields}
    if unknown := sorted(chosen.difference(known)):
        raise LexpairError(f"The corpus {name} has no field {unknown[0]!r}. Its fields are: {listing(known, 30)}.")
    details = {**corpus.details, "public_fields": [own for own in known if own in chosen]}
    connection.execute(update(schema.corpora).where(schema.corpora.c.name == name).values(details=details))


def _share_studies(connection: Connection, corpus: CorpusRecord, shareable: bool) -> None:
    """A study holds text of its own, its frames. Hiding reaches every study; sharing, only those of this very text."""
    studies = schema.studies
    for study, details in connection.execute(
        select(studies.c.id, studies.c.details).where(studies.c.corpus == corpus.name)
    ).all():
        if not shareable or details["corpus_fingerprint"] == corpus.fingerprint:
            changed = details | {"shareable": shareable}
            connection.execute(update(studies).where(studies.c.id == study).values(details=changed))


def remove(connection: Connection, kind: Kind, name: str) -> None:
    """Delete a row without reading its details, so that what is damaged can be removed too."""
    _refuse_built_in(kind, name)
    if name not in names(connection, kind):
        raise _not_found(connection, kind, name)
    studies = schema.studies
    if kind == "study":
        study = connection.scalar(select(studies.c.id).where(studies.c.name == name))
        for table in (schema.pairs, schema.study_tables):
            connection.execute(delete(table).where(table.c.study_id == study))
    elif users := _studies_using(connection, kind, name):
        raise ConflictError(f"The {kind} {name} is used by a study: {listing(users)}.", RemoveStudy(users[0]))
    connection.execute(delete(TABLES[kind]).where(TABLES[kind].c.name == name))
    if kind == "corpus":
        corpus_results.drop_orphans(connection)
