"""Project Gutenberg's header and licence, which would add the same 3,000 words to every book."""

import re

_START = re.compile(
    r"(?:\*{3}\s*START OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,400}\*{3}|\*END\* ?THE SMALL PRINT![^\n]*)"
    r"(?:\s*(?:Produced|E-?text prepared|Transcribed|This e-?(?:text|book) was \w+) (?:by|from) (?:.+\n){1,8})?"
)
_END = re.compile(
    r"\*{3}\s*END OF (?:THE|THIS) PROJECT GUTENBERG[^*]{0,400}\*{3}|End of (?:[Tt]he |[Tt]his )?Project Gutenberg"
)
_NAME = re.compile(r"gutenberg", re.IGNORECASE)
_REACH = 3000
"""Inside the header and the licence, Project Gutenberg is named at least once in so many characters."""
_LAST_WORDS = re.compile(r".{0,400}?hear\s+about\s+new\s+eBooks\.|[^\n]*", re.DOTALL)


def without_wrapper(text: str) -> tuple[str, int]:
    """The text of one book or several, and how many words were left out."""
    if "*" not in text or "GUTENBERG" not in text:
        return text, 0
    starts = list(_START.finditer(text))
    spans = [(_header_start(text, found.start()), found.end()) for found in starts]
    for found in _END.finditer(text):
        next_book = next((start.start() for start in starts if start.start() > found.end()), len(text))
        spans.append((found.start(), _licence_end(text, found.end(), next_book)))
    kept, words, at = [], 0, 0
    for start, end in sorted(spans):
        kept.append(text[at:start])
        words += len(text[max(at, start) : end].split())
        at = max(at, end)
    return "\n\n".join([*kept, text[at:]]), words


def _header_start(text: str, at: int) -> int:
    while found := _NAME.search(text, max(at - _REACH, 0), at):
        at = found.start()
    return text.rfind("\n", 0, at) + 1


def _licence_end(text: str, at: int, limit: int) -> int:
    while found := _NAME.search(text, at, min(at + _REACH, limit)):
        at = found.end()
    last_words = _LAST_WORDS.match(text, at, limit)
    return last_words.end() if last_words else at
