"""The marks that refer to notes. Left in the text, a raised 3 would turn "cold" into the word "cold3"."""

import re

_MARK = re.compile(r"\[[^\]]{1,20}\]|[(\[]?\d{1,3}([,–-] ?\d{1,3})*[,)\]]?|[*†‡§↩\ufe0e]+")


def is_note_mark(raised: str) -> bool:
    """Whether raised text is only a number, several numbers, a bracket or a dagger, unlike the "th" of "4th"."""
    return bool(_MARK.fullmatch(raised.strip()))


def without_note_mark(raised: str) -> str:
    """Raised text as it is, or only its spaces if it is a note mark."""
    return raised.replace(raised.strip(), "") if is_note_mark(raised) else raised
