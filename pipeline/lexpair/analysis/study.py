"""The whole analysis. The authors' published counts go through it just as a corpus's do."""

from dataclasses import dataclass

import pandas as pd

from lexpair.analysis import findings, tables
from lexpair.analysis.cells import Cells
from lexpair.analysis.distributions import distributions
from lexpair.analysis.scores import score
from lexpair.analysis.tables import Rows
from lexpair.native.arrays import Array
from lexpair.settings import Settings


@dataclass
class Counts:
    pairs: pd.DataFrame
    """`pos`, `relation`, `w`, `v`, `broader`, a number for each word (`w_number`, `v_number`), `direction` (+1 if w is
    the broader word, -1 if v is, else 0), `expected_nearby`, and the counts that `score` takes."""
    sentences: int
    labels: list[str]
    has_control: bool
    has_text: bool
    derivations: tuple[Array, Array] | None


@dataclass
class Results:
    pairs: pd.DataFrame
    tables: dict[str, Rows]


def analyse(counts: Counts, settings: Settings) -> Results:
    observed = counts.pairs.n >= settings.min_cooccurrences
    pairs = counts.pairs.assign(**score(counts.pairs, counts.sentences, settings), observed=observed)
    cells = Cells(pairs, counts.labels, counts.has_control)
    tests = tables.relation_tests(cells, settings.alpha)
    checks = findings.checks(cells, settings, counts.has_text)
    return Results(
        pairs,
        {
            "summary": tables.summary(cells, tests, settings.alpha),
            "tests": tests,
            "checks": checks,
            "findings": findings.findings(cells, tests, checks, settings),
            "distributions": distributions(cells),
            "derivations": tables.derivations(pairs, counts.derivations) if counts.derivations else [],
        },
    )
