"""A probe, as Python is handed it."""

from lexpair.output.answers import Answer, HasTables, by_name
from lexpair.probes.rows import ProbeInfo
from lexpair.probes.stored import StoredProbe
from lexpair.probes.tables import TABLES


class Probe(HasTables):
    """A language model's stored answers."""

    tables = by_name(TABLES)

    def __init__(self, stored: StoredProbe) -> None:
        self.stored: StoredProbe = stored
        self.name = stored.name

    def __repr__(self) -> str:
        return f"<Probe {self.name} of {self.stored.row.details['model']}>"

    def info(self) -> ProbeInfo:
        """The model with its revision, the prompts, and the draw."""
        return self.stored.info()

    def answers(self, **filters: object) -> Answer:
        """Every pair, in each way that it was asked."""
        return self.rows("answers", **filters)

    def best_answers(self, cue: str | None = None, pos: str | None = None) -> Answer:
        """What the model likes best under each kind of prompt; without a cue, for every cue."""
        return self.rows("best", cue=cue, pos=pos)
