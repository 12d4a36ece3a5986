"""HTML for Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from lexpair.output import numbers

_DIGITS = 6


def spelt(value: object) -> str:
    if value is None:
        return numbers.BLANK
    if isinstance(value, float):
        return f"{value:.{_DIGITS}g}" if abs(value) < 1 else str(round(value, _DIGITS))
    return str(value)


def heading(text: str) -> str:
    return f"<h4>{_text(text)}</h4>"


def paragraphs(*texts: str) -> str:
    return "".join(f"<p>{_text(text)}</p>" for text in texts if text)


def html_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def line(tag: str, values: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{_text(spelt(value))}</{tag}>" for value in values) + "</tr>"

    head = f"<thead>{line('th', header)}</thead>" if header else ""
    return f"<table>{head}<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"


def _text(text: str) -> str:
    """Jupyter would set what stands between two dollar signs as mathematics, unless they are in separate elements."""
    return escape(text).replace("$", "<span>$</span>")
