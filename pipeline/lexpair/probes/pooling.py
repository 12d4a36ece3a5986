"""One estimate from those of several wordings, which are taken as a sample of the ways to ask."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from lexpair.analysis.rows import DEPENDS, HOLDS, NOT_SEPARATED, REVERSED, Verdict
from lexpair.metrics import SMALLEST_P

_NO_VARIANCE = 1e-24


@dataclass(frozen=True)
class Pooled:
    estimate: float
    variance: float
    freedom: float
    p_alike: float
    """The p-value of the wordings' differing by no more than their errors."""

    @classmethod
    def of(cls, estimates: Sequence[float], errors: Sequence[float], freedom: float = np.inf) -> "Pooled":
        """The wordings share their pairs, so their errors do not average out. `freedom` is that of each error."""
        wordings, within = len(estimates), max(float(np.mean(np.square(errors))), _NO_VARIANCE)
        if wordings == 1:
            return cls(float(estimates[0]), within, freedom, 1.0)
        spread = float(np.var(estimates, ddof=1))
        between = spread / wordings
        uncertainty = between**2 / (wordings - 1) + within**2 / freedom  # Satterthwaite's
        return cls(
            estimate=float(np.mean(estimates)),
            variance=between + within,
            freedom=(between + within) ** 2 / uncertainty if uncertainty else np.inf,
            p_alike=float(special.chdtrc(wordings - 1, spread * (wordings - 1) / within)),
        )

    def critical_value(self, alpha: float) -> float:
        return float(-special.stdtrit(self.freedom, alpha / 2))

    def interval(self, alpha: float) -> tuple[float, float]:
        reach = self.critical_value(alpha) * self.variance**0.5
        return self.estimate - reach, self.estimate + reach

    def p(self, neutral: float) -> float:
        statistic = abs(self.estimate - neutral) / self.variance**0.5
        return max(float(2 * special.stdtr(self.freedom, -statistic)), SMALLEST_P)

    def outcome(self, neutral: float, alpha: float) -> Verdict:
        """That of the claim that the estimate is above `neutral`."""
        if self.p(neutral) < alpha:
            return HOLDS if self.estimate > neutral else REVERSED
        return DEPENDS if self.p_alike < alpha else NOT_SEPARATED
