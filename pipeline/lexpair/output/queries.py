"""The filters of a question. Python, HTTP and the command all validate them here, and so give the same errors."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal, Self, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from lexpair.errors import LexpairError, listing
from lexpair.output.printed import ALL_CLASSES
from lexpair.output.spreadsheets import Row
from lexpair.words import CONTROL, Pos, named_class

_LONGEST_QUOTED = 40


def choose(kind: str, value: str, choices: Collection[str]) -> str:
    """The choice that a value names, in any letter case."""
    found = value if value in choices else next((one for one in choices if one.casefold() == value.casefold()), None)
    if found is None:
        raise LexpairError(f"There is no {kind} {value[:_LONGEST_QUOTED]!r}. The choices are: {listing(choices, 60)}.")
    return found


def one_of(kind: str, choices: Collection[str]) -> BeforeValidator:
    """The validator of a filter whose choices are the same in every study."""
    return BeforeValidator(lambda value: choose(kind, str(value), choices))


def _class(value: object) -> str | None:
    return None if value is None else named_class(str(value))


def _class_or_all(value: object) -> str | None:
    return ALL_CLASSES if str(value).lower() == ALL_CLASSES else _class(value)


_IS_RELATION = object()
ClassFilter = Annotated[Pos | None, BeforeValidator(_class)]
RelationFilter = Annotated[str | None, _IS_RELATION]
"""A table checks it against the relations of the study or probe that is asked."""


class Filters(BaseModel):
    model_config = ConfigDict(extra="forbid", populate_by_name=True, coerce_numbers_to_str=True, defer_build=True)

    @classmethod
    def of(cls, given: Mapping[str, object]) -> Self:
        """None leaves a filter out. So does an empty text, as a form sends it, unless the filter is required."""
        may_be_blank = [*cls.required(), *cls._lists()]
        filled = {
            name: value
            for name, value in given.items()
            if value is not None and (name in may_be_blank or not _is_blank(value))
        }
        try:
            return cls.model_validate(filled)
        except ValidationError as error:
            raise LexpairError(cls._explain(error.errors())) from None

    @classmethod
    def gather(cls, texts: Iterable[tuple[str, str]]) -> dict[str, object]:
        """The names and values of an address or a command line. A filter that takes a list may be repeated."""
        lists: dict[str, list[str]] = {}
        single: dict[str, object] = {}
        for name, text in texts:
            if name in cls._lists():
                lists.setdefault(name, []).append(text)
            else:
                single[name] = text
        return single | lists

    @classmethod
    def split(cls, texts: Sequence[tuple[str, str]]) -> tuple[Self, list[tuple[str, str]]]:
        """These filters from the names and values that are theirs, and the other names and values."""
        own = cls.names()
        others = [(name, text) for name, text in texts if name not in own]
        return cls.of(cls.gather((name, text) for name, text in texts if name in own)), others

    @classmethod
    def names(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @classmethod
    def required(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items() if field.is_required()]

    @classmethod
    def _lists(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if get_origin(field.annotation) is list]

    @classmethod
    def _explain(cls, problems: list[ErrorDetails]) -> str:
        """A misspelt name comes first, since it also makes the right name missing."""
        problem = min(problems, key=lambda one: one["type"] != "extra_forbidden")
        name = problem["loc"][0]
        if problem["type"] == "extra_forbidden":
            return f"There is no filter {name!r}. The filters are: {listing(cls.names(), 30)}."
        if problem["type"] == "missing":
            return f"The filter {name} is required."
        causes = " ".join(f"{one['msg'].removeprefix('Value error, ')}." for one in problems if one["loc"][0] == name)
        return f"The filter {name} cannot be that. {causes}"


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


class Query(Filters):
    """The filters of a table, and which of the matching rows are wanted."""

    limit: int | None = Field(default=None, ge=1, le=10**12, description="The most rows to give.")
    offset: int = Field(default=0, ge=0, le=10**12, description="The rows to pass over first.")

    @property
    def page(self) -> slice:
        return slice(self.offset, None if self.limit is None else self.offset + self.limit)

    def filters(self) -> dict[str, Any]:
        """The filters that were given, without `limit` and `offset`."""
        return self.model_dump(exclude_defaults=True, exclude=set(Query.model_fields), by_alias=True)

    def with_relations_of(self, relations: Collection[str]) -> Self:
        """The same query, with each relation spelt as in `relations`."""
        names = [name for name, field in type(self).model_fields.items() if _IS_RELATION in field.metadata]
        chosen = {name: choose("relation", value, relations) for name in names if (value := getattr(self, name))}
        return self.model_copy(update=chosen)

    def select(self, rows: Iterable[Row]) -> list[Row]:
        """The rows that pass. By default a filter that has a column's name keeps the rows with its value."""
        wanted = self.filters().items()
        return [row for row in rows if all(self.passes(row, name, value) for name, value in wanted)]

    def passes(self, row: Row, name: str, value: object) -> bool:
        return bool(row.get(name, value) == value)


class CellQuery(Query):
    """The filters of a table whose rows are each about a class and a relation."""

    pos: Annotated[Pos | Literal["all"] | None, BeforeValidator(_class_or_all)] = Field(
        default=None, description="A class, or all for the rows that cover all four."
    )
    relation: RelationFilter = None
    related: bool = Field(default=False, description="Leave the control out.")

    def passes(self, row: Row, name: str, value: object) -> bool:
        match name:
            case "pos":
                return bool((row["pos"] or ALL_CLASSES) == value)
            case "related":
                return CONTROL not in _relations_of(row)
            case "relation":
                return value in _relations_of(row) or any(value == one[name] for one in row.get("comparisons", ()))
        return super().passes(row, name, value)


def _relations_of(row: Row) -> list[str | None]:
    return [row.get(key) for key in ("relation", "relation_a", "relation_b")]
