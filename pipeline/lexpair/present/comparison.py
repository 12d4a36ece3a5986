"""Two studies side by side."""

import math
import zlib

from lexpair.present import plotting
from lexpair.present.numbers import BLANK, fixed, plural
from lexpair.present.plotting import Figure, PairPoint
from lexpair.present.tables import Cell, Table
from lexpair.present.wording import Wording
from lexpair.results.studies import SideBySide, StudyInfo
from lexpair.settings import spell

NOTE = (
    "G² grows with the size of a corpus, so it cannot be compared. PMI does not, but it is higher where sentences are "
    "shorter, so compare how it ranks the pairs and not its level. To compare levels like for like, make the two parts "
    "groups of one corpus."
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
    rows = [
        [Cell(name), Cell(one.get(name) or BLANK), Cell(other.get(name) or BLANK)]
        for name in one | other
        if one.get(name) != other.get(name)
    ]
    return Table(
        "How they differ",
        "The other settings have the same values.",
        ["Setting", first["name"], second["name"]],
        rows,
        3,
    )


def _described(info: StudyInfo) -> dict[str, str]:
    settings = (spelt.partition("=") for spelt in spell(info["settings"]))
    described = {"corpus": info["corpus"], **{name: value for name, _, value in settings}}
    if table := info["settings"]["constructions"]:
        described["constructions"] = f"own table, checksum {zlib.crc32(table.encode()):08x}"
    return described | {"annotator": info["annotator"] or "", "version": info["version"]}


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
