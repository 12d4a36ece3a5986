"""The whole analysis. The authors' published counts go through it just as a corpus's do."""

from dataclasses import dataclass

import numpy as np

from lexpair.analysis import constructions, tables
from lexpair.analysis.cells import Cells, Columns
from lexpair.analysis.checks import checks
from lexpair.analysis.constructions import ConstructionCounts
from lexpair.analysis.derivations import derivations
from lexpair.analysis.distributions import distributions
from lexpair.analysis.findings import findings
from lexpair.analysis.links import LinkCounts, link_shares
from lexpair.analysis.pair_rows import PAIR_COLUMNS
from lexpair.analysis.rows import AnalysisTables, Finding
from lexpair.analysis.scores import score
from lexpair.native.arrays import Array
from lexpair.settings import Settings


@dataclass
class StudyCounts:
    pairs: Columns
    """`pos`, `relation`, `w`, `v`, `broader`, a number for each word (`w_number`, `v_number`), `direction` (+1 if w is
    the broader word, -1 if v is, else 0), and the counts that `score` and the checks take, as far as they are known."""
    sentences: int
    relations: list[str]
    """The labels of the relations, including the control's if there is one."""
    derivations: tuple[Array, Array] | None
    """The numbers of words, and of the words derived from them."""
    constructions: ConstructionCounts
    links: LinkCounts | None = None
    """None without trees."""


@dataclass
class Analysis:
    pairs: Columns
    """The counts, every one of a pair's columns, and whether it is `observed`."""
    tables: AnalysisTables
    findings: list[Finding]


def analyse(counts: StudyCounts, settings: Settings) -> Analysis:
    observed = settings.observes(counts.pairs["n"], counts.pairs.get("documents", np.inf))
    pairs = counts.pairs | score(counts.pairs, counts.sentences, settings) | {"observed": observed}
    cells = Cells(pairs, counts.relations)
    tests, checked = tables.relation_tests(cells, settings.alpha), checks(cells, settings)
    stored = AnalysisTables(
        summary=tables.summary(cells, tests, settings.alpha),
        tests=tests,
        checks=checked,
        distributions=distributions(cells),
        derivations=derivations(pairs, counts.derivations, counts.relations) if counts.derivations else [],
        constructions=constructions.shares(cells, counts.constructions),
        coordination=constructions.coordination(cells, counts.constructions, settings.alpha),
        binomials=constructions.binomials(cells, counts.constructions, settings.alpha),
        construction_checks=constructions.without_coordination(cells, counts.constructions, counts.sentences, settings),
        links=link_shares(cells, counts.links) if counts.links else [],
    )
    unknown = {name: np.full(len(observed), np.nan) for name in PAIR_COLUMNS if name not in pairs}
    return Analysis(pairs | unknown, stored, findings(cells, tests, checked, settings))
