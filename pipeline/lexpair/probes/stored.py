"""A probe as the workspace holds it. Reading one needs no PyTorch, and it holds no word but its lexicon's."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

from lexpair.errors import ConflictError, DamagedError
from lexpair.index.disclosure import Disclosure
from lexpair.output.answers import own_copy
from lexpair.probes.rows import (
    ONLY_WORDING,
    BestAnswers,
    ModelAnswer,
    PairAnswers,
    ProbeContent,
    ProbeDetails,
    ProbeInfo,
    WordingAnswer,
)
from lexpair.store import catalogue
from lexpair.store.catalogue import FolderRecord
from lexpair.store.database import timestamp
from lexpair.store.draft import Draft
from lexpair.store.storage import Storage

_FILE = "answers.json"


@dataclass(frozen=True)
class ProbeRecord(FolderRecord):
    kind = "probe"

    details: ProbeDetails


def ways(w: str, v: str, broader: str | None) -> list[tuple[str, str]]:
    """The cue and answer of each way in which a pair is asked. A study takes the first."""
    if broader is None:
        return [(v, w), (w, v)]
    return [(v, w)] if broader == w else [(w, v)]


def default_name(model: str, revision: str | None = None) -> str:
    last = Path(model).resolve().name
    if revision:
        last += f"-{revision[:12] if re.fullmatch('[0-9a-f]{40}', revision) else revision}"
    return re.sub(r"[^A-Za-z0-9._-]+", "-", last).strip("._-") or "model"


def add_probe(draft: Draft, name: str, details: ProbeDetails, content: ProbeContent, replace: bool) -> None:
    """The manifest repeats the details, so that the checksum covers them."""
    from lexpair.files import sealed

    folder = draft.new_folder("probe", name, replace)
    files = {_FILE: sealed.write(folder, _FILE, json.dumps(content).encode())}
    fingerprint = sealed.seal(folder, files, {"probe": details})
    draft.publish(ProbeRecord(name, folder.name, fingerprint, timestamp(), details))


class _Lookup(NamedTuple):
    answers: dict[tuple[str, str, str], ModelAnswer]
    """By class, cue and answer."""
    best: dict[tuple[str, str], list[BestAnswers]]
    """By class and cue."""


class StoredProbe:
    out_of_date = False

    def __init__(self, workspace: Storage, row: ProbeRecord) -> None:
        self.workspace, self.row, self.name = workspace, row, row.name
        self.relations = list(dict.fromkeys(prompt["asked"] for prompt in row.details["prompts"]))

    def require_quoting(self) -> None:
        """A probe belongs to no corpus, so on a public site only its public tables show."""
        if self.workspace.public:
            raise Disclosure.no_quoting()

    def info(self) -> ProbeInfo:
        """The model with its revision, the prompts, and the draw."""
        info = own_copy(ProbeInfo(name=self.name, created_at=self.row.created_at, **self.row.details))
        for prompt in info["prompts"]:
            prompt.setdefault("wording", ONLY_WORDING)
        return info

    def answers(self) -> list[ModelAnswer]:
        """Every pair, in each way that it was asked. The rows are cached, so do not change them."""
        return list(self._lookup().answers.values())

    def best_answers(self) -> list[BestAnswers]:
        """What the model likes best for each cue, under each kind of prompt. The rows are cached too."""
        return [row for rows in self._lookup().best.values() for row in rows]

    def answer_to(self, pos: str, relation: str, w: str, v: str, broader: str | None) -> ModelAnswer | None:
        """The answer for a study's pair, in the direction that a study uses; None if it was not asked."""
        found = self._lookup().answers.get((pos, *ways(w, v, broader)[0]))
        return found if found and found["relation"] == relation else None

    def about(self, pos: str, a: str, b: str) -> list[PairAnswers]:
        """Two words in each way that they were asked, with the model's best answers."""
        answers, best = self._lookup()
        return [
            PairAnswers(
                probe=self.name,
                **answers[pos, cue, answer],
                candidates=self.row.details["candidates"][answers[pos, cue, answer]["pos"]],
                best={row["asked"]: row["words"] for row in best.get((pos, cue), [])},
            )
            for cue, answer in ((a, b), (b, a))
            if (pos, cue, answer) in answers
        ]

    def read(self) -> ProbeContent:
        """The probe's answers, read from the disk with every checksum verified."""
        folder = self.workspace.open_folder(self.row)
        try:
            if folder.manifest["probe"] != self.row.details:
                raise DamagedError(f"The probe {self.name} is damaged: its description is not as it was written.")
            content: ProbeContent = json.loads(folder.read(_FILE).to_pybytes())
        except DamagedError as error:
            way_out = f"Restore it from a backup, or remove it: lexpair remove probe {self.name}"
            raise DamagedError(f"{error.message} {way_out}") from None
        for answer in content["answers"]:
            if "wordings" not in answer:  # 0.2.0 stored one wording
                only = {"ranks": answer["ranks"], "log_probabilities": answer["log_probabilities"]}
                answer["wordings"] = {ONLY_WORDING: cast(WordingAnswer, only)} if answer["ranks"] else {}
        return content

    def _lookup(self) -> _Lookup:
        def load() -> _Lookup:
            content = self.read()
            lookup = _Lookup({(row["pos"], row["cue"], row["answer"]): row for row in content["answers"]}, {})
            for row in content["best"]:
                lookup.best.setdefault((row["pos"], row["cue"]), []).append(row)
            return lookup

        return self.workspace.remembered(("probe", self.row.folder), load)


def open_probe(storage: Storage, name: str) -> StoredProbe:
    with storage.database.reading() as connection:
        return StoredProbe(storage, catalogue.get(connection, ProbeRecord, name))


def stored_probes(storage: Storage) -> list[StoredProbe]:
    return [StoredProbe(storage, record) for record in storage.records(ProbeRecord)]


def answers_about(storage: Storage, pair: Mapping[str, Any]) -> list[PairAnswers]:
    """What every probe has on a pair. A damaged one is left to `check` and to the page about models."""
    found: list[PairAnswers] = []
    for probe in stored_probes(storage):
        with suppress(DamagedError):
            found += probe.about(pair["pos"], pair["v"], pair["w"])
    return found


def damaged_probes(storage: Storage) -> Iterator[str]:
    for probe in stored_probes(storage):
        try:
            probe.read()
        except ConflictError as error:
            yield str(error)
