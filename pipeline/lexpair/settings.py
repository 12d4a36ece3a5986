"""A study's settings: the one model behind `--set`, the TOML file, the API body and the dashboard's form."""

import csv
import reprlib
from collections.abc import Callable, Mapping
from datetime import date
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from lexpair.errors import LexpairError, listing
from lexpair.words import fold

Count = Any
"""A number or an array. Importing NumPy would slow every command."""

NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$"
"""What a corpus, a lexicon, a study or a probe may be called."""
HIDDEN = "(hidden)"
COUNTS_ONLY_SETTINGS = ("alpha", "signed", "min_cooccurrences", "focus", "min_sense_share")
"""All that apply to the authors' published counts."""
WORDNET_SETTINGS = ("min_sense_count", "min_sense_share", "hypernym_depth", "cohyponyms", "excluded_verbs")
"""They do not apply to a pair list."""
LIGHT_VERBS = ["be", "have", "do", "go", "make", "take", "get", "give", "run", "set", "put", "come"]


def as_list(value: object) -> object:
    """A list stays as it is. Typed text has commas between its values, and double quotes round one that holds any."""
    if isinstance(value, str):
        try:
            value = next(csv.reader([" ".join(value.splitlines())], skipinitialspace=True))
        except csv.Error:
            raise ValueError("one of the values is too long") from None
    elif isinstance(value, int | float | date):
        value = [value]
    if isinstance(value, list | tuple):
        items = (str(item).strip() if isinstance(item, str | int | float | date) else item for item in value)
        return [item for item in items if item != ""]
    return value


Values = Annotated[list[Annotated[str, Field(max_length=200)]], BeforeValidator(as_list), Field(max_length=1000)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    alpha: float = Field(default=0.01, gt=0, lt=1, description="Significance level of every test.")
    min_words: int = Field(default=5, ge=1, le=1_000_000, description="Shortest sentence kept, in words.")
    max_words: int = Field(default=200, ge=1, le=1_000_000, description="Longest sentence kept, in words.")
    drop_repeats: bool = Field(default=False, description="Leave out every sentence that repeats an earlier one.")
    min_cooccurrences: int = Field(
        default=1, ge=1, le=10**9, description="Sentences that a pair must share to count as observed."
    )
    min_documents: int = Field(
        default=1, ge=1, le=10**9, description="Documents in which a pair must share a sentence to count as observed."
    )
    signed: bool = Field(default=True, description="Give pairs that avoid each other a negative G².")
    control_pairs: int = Field(default=2500, ge=0, le=100_000, description="Unrelated pairs drawn in each class.")
    seed: int = Field(default=0, ge=0, lt=2**32, description="Seed of the draw of the control.")
    lexicon: str = Field(default="wordnet", max_length=100, description="Where the pairs come from.")
    focus: str = Field(default="ANT", max_length=100, description="The relation that the findings are about.")
    min_sense_count: int = Field(
        default=2, ge=0, le=10**6, description="Times a sense must be attested in the wordnet's tagged texts."
    )
    min_sense_share: float = Field(
        default=0, ge=0, le=1, description="Share of each word's uses, from 0 to 1, that a pair's linked senses need."
    )
    hypernym_depth: int = Field(default=2, ge=1, le=20, description="Steps that a hypernym may lie above its word.")
    cohyponyms: bool = Field(default=False, description="Add words that share a direct hypernym, as COH.")
    excluded_verbs: Values = Field(default=LIGHT_VERBS, description="Linking, auxiliary and light verbs left out.")
    where: dict[str, Values] = Field(
        default={}, max_length=100, description="Keep only documents with these values, or in a range like 1990..1999."
    )
    constructions: str = Field(
        default="",
        max_length=20_000,
        description="The text of your own table of constructions. If it is empty, the built-in English table is used.",
    )

    _unmasked_where: dict[str, list[str]] | None = None

    @model_validator(mode="after")
    def _tidy(self) -> Self:
        self.excluded_verbs = [fold(verb) for verb in self.excluded_verbs]
        self.constructions = "\n".join(self.constructions.rstrip().splitlines())
        self.where = {field: values for field, values in self.where.items() if values}
        return self

    @property
    def selection(self) -> dict[str, list[str]]:
        """`where` to count with, and never to show."""
        return self._unmasked_where or self.where

    def masked(self, shows: Callable[[str, str], bool]) -> "Settings":
        """Settings that select the same documents. `shows(field, value)` says which values of `where` stay legible."""
        shown = {
            field: list(dict.fromkeys(value if shows(field, value) else HIDDEN for value in values))
            for field, values in self.where.items()
        }
        masked = self.model_copy(update={"where": shown})
        masked._unmasked_where = self.selection
        return masked

    def observes(self, n: Count, documents: Count) -> Count:
        """Whether a pair with this many sentences and documents is observed; of arrays, whether each is."""
        return (n >= self.min_cooccurrences) & (documents >= self.min_documents)

    def changed(self) -> dict[str, Any]:
        """The settings that differ from the defaults."""
        return self.model_dump(exclude_defaults=True)

    def updated(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with some replaced. A `where` that is given replaces the whole of the old one."""
        try:
            new = Settings.model_validate(self.model_dump() | dict(changes))
        except ValidationError as error:
            raise LexpairError(_explain(error.errors()[0])) from None
        if new.min_words > new.max_words:
            raise LexpairError(f"min_words ({new.min_words}) exceeds max_words ({new.max_words}). Change one of them.")
        return new


def _explain(problem: Mapping[str, Any]) -> str:
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        return f"There is no setting {key!r}. The settings are: {listing(Settings.model_fields, 20)}."
    return f"The setting {key} cannot be {reprlib.repr(problem['input'])}. {problem['msg']}."


def spell(changes: Mapping[str, Any]) -> list[str]:
    """Settings as they would be typed after `--set`."""
    flat = {key: value for key, value in changes.items() if key != "where"}
    if flat.get("constructions"):
        flat["constructions"] = "(own table)"
    flat |= {f"where.{field}": values for field, values in changes.get("where", {}).items()}
    return [f"{key}={spell_value(value)}" for key, value in flat.items()]


def spell_value(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_quoted, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def _quoted(value: str) -> str:
    needs_quotes = "," in value or value.startswith('"')
    return '"' + value.replace('"', '""') + '"' if needs_quotes else value
