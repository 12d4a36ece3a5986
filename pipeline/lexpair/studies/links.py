"""The links between a study's pairs in the dependency tree, as a sentence and a table."""

from lexpair.analysis.link_rows import LINKS, RelationLink
from lexpair.output.labels import of_class
from lexpair.output.numbers import fine_percent, joined, plural
from lexpair.output.printed import ALL_CLASSES, Cell, Table
from lexpair.studies.constructions import share_cell
from lexpair.studies.results import StudyResults
from lexpair.studies.wording import Wording
from lexpair.words import CONTROL

_NAMED_IN_THE_SENTENCE = 2
_UNNAMED = "apart"


class TreeLinks:
    """A study's links in one class, or with `pos` None in all four."""

    def __init__(self, results: StudyResults, pos: str | None) -> None:
        self._pos, self._focus, self._wording = pos, results.settings.focus, Wording(results.info)
        self._rows: dict[str, dict[str, RelationLink]] = {}
        for row in results.links:
            if row["pos"] == pos and row["share"] is not None:
                self._rows.setdefault(row["relation"], {})[row["link"]] = row

    def _share(self, relation: str, link: str) -> float:
        return self._rows[relation][link]["share"] or 0

    def sentence(self) -> str:
        """The focus's commonest links. Classes differ in theirs, so the control's follow only within one."""
        if self._focus not in self._rows:
            return f"No sentence with a tree holds a pair of {self._wording.focus}{' of this class' * bool(self._pos)}."
        shares = {link: self._share(self._focus, link) for link in LINKS if link != _UNNAMED}
        commonest = sorted(filter(shares.get, shares), key=lambda link: -shares[link])[:_NAMED_IN_THE_SENTENCE]
        total = sum(row["sentences"] for row in self._rows[self._focus].values())
        start = f"Of the {plural(total, 'sentence')} of {self._wording.focus} with a tree,"
        if not commonest:
            return f"{start} all are “{_UNNAMED}”."
        text = f"{start} {joined(f'{fine_percent(shares[link])} are “{link}”' for link in commonest)}"
        if self._pos and CONTROL in self._rows:
            text += f"; the control has {joined(fine_percent(self._share(CONTROL, link)) for link in commonest)}"
        return f"{text}."

    def table(self) -> Table:
        table = Table(
            f"Links in the dependency tree by relation, {of_class(self._pos)}",
            "The share of a relation's sentences with a tree; below, the sentences and the distinct pairs. Any two "
            "adjectives tend to have the same role, so read a share within a class, beside the control. Bold: the "
            "highest share, which is not a test.",
            ["Link", *self._rows],
            source="links",
            query={"pos": self._pos or ALL_CLASSES},
        )
        for link, example in LINKS.items() if self._rows else ():
            highest = None if link == _UNNAMED else max(self._share(relation, link) for relation in self._rows)
            cells = [share_cell(own[link], "link", highest) for own in self._rows.values()]
            table.rows.append([Cell(link, notes=[example]), *cells])
        return table
