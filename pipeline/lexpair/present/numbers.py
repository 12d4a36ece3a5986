"""How numbers are written, everywhere."""

BLANK = "–"
_SMALLEST_P = 1e-300


def count(value: float | None) -> str:
    return BLANK if value is None else f"{value:,.0f}"


def fixed(value: float | None, places: int = 2) -> str:
    return BLANK if value is None else f"{round(value, places) + 0.0:,.{places}f}".replace("-", "−")


def size(value: float | None) -> str:
    """A score that may be 0.03 or 300,000."""
    return BLANK if value is None else fixed(value, 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2)


def small(value: float | None) -> str:
    """An expected count, which must not round to nothing."""
    return f"{value:.2g}" if value and value < 0.1 else size(value)


def percent(share: float | None) -> str:
    if share is None:
        return BLANK
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def p_value(p: float | None) -> str:
    if p is None:
        return BLANK
    return "< 1e-300" if p <= _SMALLEST_P else f"{p:.3g}" if p >= 0.001 else f"{p:.1e}".replace("e-0", "e-")


def p_clause(p: float) -> str:
    return f"p {'' if p <= _SMALLEST_P else '= '}{p_value(p)}"


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
