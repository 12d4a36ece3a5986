"""An ordinary study for each group. Nothing ties it to the whole's but its settings, which differ only in `where`."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, cast

from lexpair.errors import LexpairError
from lexpair.metrics import CLAIMS
from lexpair.output.numbers import BLANK
from lexpair.output.printed import Cell, Table
from lexpair.parts.rows import GroupFinding
from lexpair.parts.wording import VERDICTS_DIFFER, part_name
from lexpair.settings import Settings, as_list, spell_value
from lexpair.store.catalogue import StudyRecord
from lexpair.studies.plan import StudyPlan, plan_study
from lexpair.studies.stored import StoredStudy

MAX_GROUP_STUDIES = 12
_LONGEST_STEM = 80


def studies_of_groups(study: StoredStudy, by: str) -> Iterator[tuple[list[str], StoredStudy]]:
    """Each other study that has this one's settings but for its values of one field, with those values."""
    own = _apart_from(study.row.settings, by)
    for record in study.workspace.records(StudyRecord):
        settings, values = _apart_from(record.settings, by)
        if record.corpus == study.row.corpus and settings == own[0] and values and values != own[1]:
            yield values, StoredStudy(study.workspace, record)


def _apart_from(stored: dict[str, Any], by: str) -> tuple[dict[str, Any], list[str]]:
    """Some settings without a field of `where`, and that field's values."""
    settings = Settings.model_validate(stored).model_dump()
    where = {field.casefold(): values for field, values in settings["where"].items()}
    values = where.pop(by.casefold(), [])
    return settings | {"where": where}, values


def group_findings(study: StoredStudy, by: str) -> list[GroupFinding]:
    """A public site's lack the studies whose `where` it does not show in full."""
    study.view().index.documents.codes(by)  # refuses a field that the corpus lacks or hides
    current = [
        (spell_value(values), one)
        for values, one in studies_of_groups(study, by)
        if not one.out_of_date and _apart_from(one.settings.model_dump(), by)[1] == values
    ]
    return [
        GroupFinding(
            group=group,
            study=one.name,
            sentences=one.details["sentences"],
            claim=finding["claim"],
            pos=finding["pos"],
            verdict=finding["verdict"],
        )
        for group, one in sorted(current, key=lambda entry: entry[0].casefold())
        for finding in one.details["findings"]
    ]


def plan_group_studies(study: StoredStudy, by: str, groups: Sequence[object] | None) -> list[StudyPlan]:
    """The studies that some groups, or all, still lack. Each group is given as `where` takes its values.

    They are numbered, since a public site shows every study's name but not every value.
    """
    corpus, taken = study.corpus.row, {name.casefold() for name in study.workspace.names("study")}
    stem = study.name[:_LONGEST_STEM]
    free_names = (name for number in count(1) if (name := f"{stem}-part-{number}").casefold() not in taken)
    existing = {tuple(values): one for values, one in studies_of_groups(study, by)}
    others = {field: values for field, values in study.settings.where.items() if field.casefold() != by.casefold()}
    plans = []
    for values in _values_of_groups(study, by, groups):
        old = existing.get(tuple(values))
        if old is None or old.out_of_date:
            settings = study.settings.model_dump() | {"where": {**others, by: values}}
            plans.append(plan_study(study.workspace, corpus, old.name if old else next(free_names), settings))
    return plans


def _values_of_groups(study: StoredStudy, by: str, groups: Sequence[object] | None) -> list[list[str]]:
    from lexpair.index.groups import Groups
    from lexpair.parts.choosing import documents_with

    view = study.view()
    if groups:
        chosen = [[*map(str, cast(list[object], as_list(group)))] for group in groups]
    else:
        found = Groups.by(view, by)
        chosen = [[value] for value, sentences in zip(found.values, found.sentences) if value and sentences]
    if not 0 < len(chosen) <= MAX_GROUP_STUDIES:
        raise LexpairError(
            f"Findings are computed for 1 to {MAX_GROUP_STUDIES} groups, and {by} gives {len(chosen)}. "
            "Name the groups, which may be ranges such as 1945..1989, or choose another field."
        )
    own = _apart_from(study.row.settings, by)[1]
    for values in chosen:
        documents_with(view, by, values)
        if own and (view.index.documents.matching(by, values) & ~view.index.documents.matching(by, own)).any():
            raise LexpairError(
                f"The group {part_name(values)} reaches outside the study's own {by}, {part_name(own)}. Narrow it."
            )
    return [list(values) for values in dict.fromkeys(map(tuple, chosen))]


def findings_grid(rows: Sequence[GroupFinding], by: str) -> Table:
    """A row for each group and class, and a column for each claim."""
    table = Table(
        f"Findings by {by}", VERDICTS_DIFFER, [by, "Class", *(claim.title for claim in CLAIMS.values())], labels=5
    )
    verdicts = {(row["study"], row["pos"], row["claim"]): row["verdict"] for row in rows}
    for study, group, pos in dict.fromkeys((row["study"], row["group"], row["pos"]) for row in rows):
        cells = (Cell(verdicts.get((study, pos, claim), BLANK)) for claim in CLAIMS)
        table.rows.append([Cell(f"{group} ({study})"), Cell(pos), *cells])
    return table
