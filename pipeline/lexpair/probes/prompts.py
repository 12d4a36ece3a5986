"""The sentences with which a model is asked: the built-in English ones, or a user's table of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import cast

from lexpair.errors import LexpairError, listing
from lexpair.files.sheets import column_name, read_sheets
from lexpair.probes.rows import NEUTRAL, ONLY_WORDING, Prompt
from lexpair.words import CLASSES, Pos, class_named

BUILT_IN = Path(__file__).with_name("prompts.txt")
CUE, ANSWER = "{cue}", "{answer}"
MAX_PROMPTS, MAX_LENGTH = 200, 1000
_EXAMPLE = f"The opposite of {CUE} is {ANSWER}."
_COLUMNS = ("relation", "prompt")
_Row = tuple[str, str, Pos | None, str]
"""A wording, a label, a class and a text."""


@dataclass(frozen=True)
class Template:
    text: str

    def before(self, cue: str) -> str:
        """All that stands before the answer."""
        return self.text.partition(ANSWER)[0].replace(CUE, cue)

    def filled(self, cue: str, answer: str) -> str:
        return self.before(cue) + answer + self.text.partition(ANSWER)[2]

    def __str__(self) -> str:
        return self.text


def read_prompts(path: Path | None, relations: Sequence[str]) -> list[Prompt]:
    """The prompts for these relations, and the neutral ones. A label may be in any letter case."""
    spellings = {label.casefold(): label for label in (NEUTRAL, *relations)}
    prompts = [
        Prompt(wording=wording, asked=spellings[label.casefold()], pos=pos, text=text)
        for wording, label, pos, text in dict.fromkeys(_rows(path or BUILT_IN))
        if label.casefold() in spellings
    ]
    if all(prompt["asked"] == NEUTRAL for prompt in prompts):
        lacking = f"{path.name} has no prompt" if path else "There is no built-in prompt"
        raise LexpairError(
            f"{lacking} for the study's relations ({listing(relations)}). Give a table of prompts with the columns "
            f"relation and prompt, and rows such as: {relations[0]},{_EXAMPLE}"
        )
    _require_whole_wordings(prompts)
    return prompts


def templates_for(prompts: Sequence[Prompt], asked: str, pos: str) -> dict[str, list[Template]]:
    """By wording. It has every wording, or none."""
    found: dict[str, list[Template]] = {}
    for one in prompts:
        if one["asked"] == asked and one["pos"] in (None, pos):
            found.setdefault(one["wording"], []).append(Template(one["text"]))
    return found


def _require_whole_wordings(prompts: Sequence[Prompt]) -> None:
    """Relations are compared within each wording, so all must ask for the same ones."""
    wordings = dict.fromkeys(one["wording"] for one in prompts)
    for asked in dict.fromkeys(one["asked"] for one in prompts):
        for pos in CLASSES:
            found = templates_for(prompts, asked, pos)
            if found and (lacking := [wording for wording in wordings if wording not in found]):
                raise LexpairError(
                    f"The wording “{lacking[0]}” has no prompt for {asked} ({pos}), and “{next(iter(found))}” has one. "
                    "Give every wording a prompt for the same relations and classes."
                )


def _rows(path: Path) -> list[_Row]:
    def is_header(cells: list[str]) -> bool:
        return set(_COLUMNS) <= set(map(column_name, cells))

    found = []
    for _, rows in read_sheets(path, path.name, is_header):
        header = [column_name(cell) for cell in next(rows, (0, []))[1]]
        for line, cells in rows:
            where = f"{path.name}, line {line}"
            if any(cells[len(header) :]):
                raise LexpairError(f"{where} has more cells than the header. Put a prompt with a comma in quotes.")
            found.append(_checked(dict(zip_longest(header, cells[: len(header)], fillvalue="")), where))
            if len(found) > MAX_PROMPTS:
                raise LexpairError(f"{path.name} has over {MAX_PROMPTS} prompts. One a relation and wording is enough.")
    if not found:
        raise LexpairError(f"{path.name} holds no prompts. It needs a header with the columns relation and prompt.")
    return found


def _checked(row: dict[str, str], where: str) -> _Row:
    columns = ("wording", "relation", "pos", "prompt")
    wording, label, named, text = (" ".join(row.get(column, "").split()) for column in columns)
    if "wording" in row and not wording:
        raise LexpairError(f"{where}: the wording is missing. Name one in every row, or leave that column out.")
    if not label:
        raise LexpairError(f"{where}: the relation is missing. Name one of the study's, or {NEUTRAL}.")
    if named and not class_named(named):
        raise LexpairError(f"{where}: there is no class {named!r}. Use NOUN, VERB, ADJ or ADV, or none for all four.")
    if fault := _fault(text):
        raise LexpairError(f"{where}: the prompt {fault}. Write it like this: {_EXAMPLE}")
    return wording.casefold() or ONLY_WORDING, label, cast(Pos | None, class_named(named)), text


def _fault(text: str) -> str | None:
    before, _, after = text.partition(ANSWER)
    if len(text) > MAX_LENGTH:
        return f"has over {MAX_LENGTH:,} characters"
    if text.count(ANSWER) != 1 or CUE not in before:
        return f"must hold {CUE}, and after it {ANSWER} once"
    if re.search(r"\w", after):
        return f"must end with {ANSWER} and its closing punctuation, since a causal model reads nothing after it"
    if not after:
        return f"needs closing punctuation after {ANSWER}, or a masked model will answer with a full stop"
    if re.search(r"\ban? \W?$", before, re.IGNORECASE):
        return f"has “a” or “an” before {ANSWER}, which gives away how the answer starts"
    return None
