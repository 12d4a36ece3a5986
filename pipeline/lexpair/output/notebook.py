"""HTML for Jupyter."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from lexpair.output.numbers import any_value


def heading(text: str) -> str:
    return f"<h4>{_text(text)}</h4>"


def paragraphs(*texts: str) -> str:
    return "".join(f"<p>{_text(text)}</p>" for text in texts if text)


def html_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def line(tag: str, values: Sequence[Any]) -> str:
        return "<tr>" + "".join(f"<{tag}>{_text(any_value(value))}</{tag}>" for value in values) + "</tr>"

    head = f"<thead>{line('th', header)}</thead>" if header else ""
    return f"<table>{head}<tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"


def _text(text: str) -> str:
    """Jupyter would set what stands between two dollar signs as mathematics, unless they are in separate elements."""
    return escape(text).replace("$", "<span>$</span>")
