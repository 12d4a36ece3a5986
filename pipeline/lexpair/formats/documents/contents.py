"""Removing a table of contents that has no markup of its own, as in a typed or printed text."""

import re
from collections import Counter

_HEADING = re.compile(r"(table of )?contents\.?", re.IGNORECASE)
_PAGE = re.compile(r"(\d{1,4}|[ivx]{1,6})")
_LEADER = re.compile(r"(\. ?){5}\s?\d{1,4}$")
_ENTRY_CHARS = 200


def without_contents(paragraphs: list[str]) -> list[str]:
    """Drop lines with a row of dots, and the entries under "Contents" that have a page number or recur as headings."""
    to_come = Counter(paragraph.casefold() for paragraph in paragraphs if len(paragraph) < _ENTRY_CHARS)
    kept, in_contents = [], False
    for paragraph, following in zip(paragraphs, [*paragraphs[1:], ""]):
        if len(paragraph) >= _ENTRY_CHARS:
            in_contents = False
        else:
            to_come[paragraph.casefold()] -= 1
            is_entry = _ends_with_page(paragraph) or _PAGE.fullmatch(following) or to_come[paragraph.casefold()]
            in_contents = bool(_HEADING.fullmatch(paragraph) or (in_contents and is_entry))
        if not in_contents and not _LEADER.search(paragraph[-_ENTRY_CHARS:]):
            kept.append(paragraph)
    return kept


def _ends_with_page(paragraph: str) -> bool:
    return any(_PAGE.fullmatch(word) for word in paragraph.split()[-1:])
