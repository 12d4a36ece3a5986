"""Two studies side by side."""

import math
import zlib
from collections.abc import Mapping
from typing import Any

from lexpair.output import plotting
from lexpair.output.numbers import BLANK, fixed, plural
from lexpair.output.plotting import Figure, PairPoint
from lexpair.output.printed import Cell, Table
from lexpair.settings import WORDNET_SETTINGS, Settings, spell
from lexpair.store.catalogue import BUILT_IN_LEXICON
from lexpair.store.details import StudyInfo
from lexpair.studies.methods import FINGERPRINT_LENGTH
from lexpair.studies.rows import SideBySide
from lexpair.studies.wording import Wording

NOTE = (
    "G² grows with the size of a corpus, so it cannot be compared. PMI does not, but it is higher where sentences are "
    "shorter, so compare how it ranks the pairs and not its level. To test pairs, make the two parts groups of one "
    "corpus."
)


def agreement_sentence(first: StudyInfo, second: StudyInfo) -> str:
    if first["settings"]["focus"] != second["settings"]["focus"]:
        about = " and ".join(f"{info['name']} is about {Wording(info).focus}" for info in (first, second))
        return f"Their verdicts answer different questions: {about}."
    one, other = ({(row["claim"], row["pos"]): row["verdict"] for row in info["findings"]} for info in (first, second))
    shared = one.keys() & other.keys()
    same = sum(1 for finding in shared if one[finding] == other[finding])
    return f"The two have the same verdict in {same} of the {plural(len(shared), 'finding')} that both have."


def differences_table(first: StudyInfo, second: StudyInfo) -> Table:
    """What the two studies do not have in common: their corpus, their settings and their version of lexpair."""
    one, other = _described(first), _described(second)
    for described, info in ((one, first), (other, second)):  # one name may have stood for other texts or pairs
        if first["corpus"] == second["corpus"]:
            described["corpus fingerprint"] = info["corpus_fingerprint"][:FINGERPRINT_LENGTH]
        if first["lexicon"] == second["lexicon"] != BUILT_IN_LEXICON:
            described["lexicon fingerprint"] = info["lexicon_fingerprint"][:FINGERPRINT_LENGTH]
    defaults = _as_typed(Settings().model_dump())

    def cell(described: dict[str, str | None], name: str) -> Cell:
        value = described.get(name, "")
        return Cell("does not apply" if value is None else value or BLANK)

    def differs(name: str) -> bool:
        """A setting that applies to only one of the two is listed if that one has changed it."""
        values = {one.get(name, ""), other.get(name, "")}
        return len(values) > 1 and values != {None, defaults.get(name)}

    rows = [[Cell(name), cell(one, name), cell(other, name)] for name in one | other if differs(name)]
    limits = dict.fromkeys(filter(None, map(_limit_of_settings, (first, second))))
    caption = " ".join(["Settings that are not listed have the same value wherever they apply.", *limits])
    return Table("How they differ", caption, ["Setting", first["name"], second["name"]], rows, 3)


def _limit_of_settings(info: StudyInfo) -> str:
    if not info["has_text"]:
        return "Apart from the sense share, those that choose sentences and pairs do not apply to the authors’ counts."
    if info["lexicon_kind"] == "list":
        return "Those that choose a wordnet’s pairs do not apply to a pair list."
    return ""


def _described(info: StudyInfo) -> dict[str, str | None]:
    """The corpus, the settings and the versions. A setting that does not apply to the study is None."""
    unused = [name for name in Settings.model_fields if name not in info["settings"]]
    if info["lexicon_kind"] == "list":
        unused += WORDNET_SETTINGS
    settings = _as_typed(info["settings"]) | dict.fromkeys(name for name in unused if name != "where")
    return {"corpus": info["corpus"], **settings, "annotator": info["annotator"] or "", "version": info["version"]}


def _as_typed(settings: Mapping[str, Any]) -> dict[str, str]:
    typed = {name: value for name, _, value in (spelt.partition("=") for spelt in spell(settings))}
    if table := settings.get("constructions"):
        typed["constructions"] = f"own table, checksum {zlib.crc32(table.encode()):08x}"
    return typed


def comparison_figure(comparison: SideBySide) -> Figure:
    first, second = comparison["studies"]
    columns = comparison["points"]
    points: dict[str, list[PairPoint]] = {relation: [] for relation in first["relations"]}
    for relation, x, y, w, v, pos in zip(
        *(columns[name] for name in ("relation", "pmi", "pmi_other", "w", "v", "pos"))
    ):
        points[relation].append(PairPoint(x, y, w, v, pos, f"PMI {fixed(x)} against {fixed(y)}"))
    traces = plotting.pairs_by_relation(points, first["relations"])
    values = [*columns["pmi"], *columns["pmi_other"]]
    low, high = math.floor(min(values, default=0)), math.ceil(max(values, default=1))
    diagonal = {"type": "line", "x0": low, "y0": low, "x1": high, "y1": high, "line": plotting.DOTTED}
    xaxis, yaxis = (plotting.titled(f"PMI in {study['name']}") for study in (first, second))
    return plotting.figure(traces, xaxis, yaxis, shapes=[diagonal], height=480)
