"""How numbers and lists are written, everywhere."""

from collections.abc import Iterable

from lexpair.metrics import SMALLEST_P

BLANK = "–"
_DIGITS = 6


def count(value: float | None) -> str:
    return BLANK if value is None else f"{value:,.0f}"


def fixed(value: float | None, places: int = 2) -> str:
    return BLANK if value is None else f"{value:z,.{places}f}".replace("-", "−")


def size(value: float | None) -> str:
    """A score that may be 0.03 or 300,000."""
    if value is None or abs(value) < 10:
        return fixed(value, 2)
    return fixed(value, 1 if abs(value) < 100 else 0)


def small(value: float | None) -> str:
    """An expected count, which must not round to nothing."""
    return f"{value:.2g}" if value and value < 0.1 else size(value)


def percent(share: float | None) -> str:
    """A share that is neither none nor all is never rounded to 0% or 100%."""
    if share is None:
        return BLANK
    if 0 < share <= 0.005:
        return "<1%"
    if 0.995 <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def fine_percent(share: float) -> str:
    if 0.9995 <= share < 1:
        return ">99.9%"
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def confidence_level(alpha: float) -> str:
    return f"{100 * (1 - alpha):.10g}%"


def interval(low: float | None, high: float | None) -> str:
    return BLANK if low is None or high is None else f"{fixed(low)} to {fixed(high)}"


def p_value(p: float | None) -> str:
    if p is None:
        return BLANK
    if p <= SMALLEST_P:
        return f"< {SMALLEST_P:g}"
    return f"{p:.3g}" if p >= 0.001 else f"{p:.1e}".replace("e-0", "e-")


def p_clause(p: float | None) -> str:
    text = p_value(p)
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def any_value(value: object) -> str:
    """A value whose column declares no format."""
    if value is None:
        return BLANK
    if isinstance(value, float):
        return f"{value:.{_DIGITS}g}" if abs(value) < 1 else str(round(value, _DIGITS))
    return str(value)


def plural(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def joined(items: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def rank(value: float | None) -> str:
    """A median of ranks, which is whole or ends in a half."""
    return BLANK if value is None else f"{value:,.1f}".removesuffix(".0")
