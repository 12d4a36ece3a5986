"""How to read a pair list or a wordnet, where its files do not say."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from lexpair.errors import LexpairError, listing
from lexpair.lexicon.languages import LANGUAGE_TAG


class ListOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    encoding: str | None = Field(default=None, max_length=30, description="The list's encoding, such as cp1251.")
    columns: str | None = Field(
        default=None, max_length=500, description="The list's columns in order, such as relation,word1,word2."
    )

    @classmethod
    def of(cls, options: Mapping[str, object]) -> Self:
        try:
            return cls.model_validate({name: value for name, value in options.items() if value not in (None, "")})
        except ValidationError as error:
            problem = error.errors()[0]
        name = str(problem["loc"][0])
        if name not in cls.model_fields:
            raise LexpairError(f"There is no option {name!r}. The options are: {listing(cls.model_fields)}.")
        raise LexpairError(f"--{name} cannot be {problem['input']!r}. {cls.model_fields[name].description}")


class LexiconOptions(ListOptions):
    language: str | None = Field(
        default=None, max_length=40, pattern=f"^{LANGUAGE_TAG}$", description="The wordnet's language, such as de."
    )
