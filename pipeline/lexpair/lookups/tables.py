"""The rows of lookups as flat tables, for downloads and DataFrames."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lexpair.lookups.rows import Partner, Sentence
from lexpair.output.spreadsheets import Sheet, columns_of


def sentence_sheet(sentences: Iterable[Sentence], fields: Sequence[str]) -> Sheet:
    """A column for each field of the metadata. One that has the name of a sentence's own column ends in _field."""
    own = columns_of(Sentence, without=["metadata"])
    fields = [field for field in fields if field not in ("id", "file")]
    header = list(own)
    for field in fields:
        name = field
        while name in header or (name != field and name in fields):
            name += "_field"
        header.append(name)

    def row(sentence: Mapping[str, Any]) -> list[Any]:
        return [*(sentence[name] for name in own), *(sentence["metadata"].get(field) for field in fields)]

    return Sheet(header, map(row, sentences))


def partner_sheet(partners: Iterable[Partner]) -> Sheet:
    """`left_out` is the rule that keeps the pair out of a study, and `links` what the lexicon has all the same."""

    def flat(partner: Partner) -> Mapping[str, Any]:
        if left_out := partner["left_out"]:
            return {**partner, "left_out": left_out["rule"], "links": " ".join(left_out["links"])}
        return partner

    return Sheet.of([*columns_of(Partner), "links"], map(flat, partners))
