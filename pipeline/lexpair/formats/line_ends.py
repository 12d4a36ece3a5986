"""What a line end means in raw text: nothing, the end of a sentence, or a word broken in two."""

import re
import unicodedata
from functools import cache

from lexpair.annotate.english import are_known
from lexpair.formats.base import LineEnds
from lexpair.native.strings import Strings

_SAMPLE_CHARS, _SAMPLE_ENDS = 1 << 18, 60
_OPEN_WORDS = "the a an of and or to in that with for by as his their from than which"
_OPEN_ENDS = (",", "-", "\xad", *(f" {word}" for word in _OPEN_WORDS.split()))
"""Endings that suggest a wrapped line: sentences hardly ever end in them, and a third of wrapped lines do."""
_STOPS = tuple(".!?")
_MOST_OPEN, _MOST_RUN_ON = 0.12, 0.35
_CLOSERS, _FEWEST_STOPS, _FEWEST_RUN_ON, _STRAYS = "\"'”’)", 0.1, 0.15, 0.15
_SPACING_CHARS, _FEWEST_THE, _SHARE_OF_THE = 1 << 13, 3, 0.02
_ENOUGH_ENDS, _USUAL_WIDTH, _FULL = 10, 80, 0.7

_SINGLE_END = re.compile(r"\n(?<=.\n).")
_INDENTED = re.compile(r"""\n(?<=[.!?:"'”’—]\n)(?=[ \t]+["'“‘—]?[A-Z])""")
_AFTER_LEAD_IN = re.compile(r"""\n(?:(?<=[:—]\n)|(?<=—["”’]\n))(?=["“‘]?[A-Z])""")
_NUMBERED = re.compile(r"^\d+\t(?=\S)", re.MULTILINE)
_BROKEN = re.compile(r"-(?<=[^\W\d_]-)[ \t]*\n[ \t]*(?=[^\W\d_])")
_SOFTLY_BROKEN = re.compile(r"\xad[ \t]*\n[ \t]*")
_LONGEST_HALF = 30
_CAPITALISED = re.compile(r"[A-Z][^\W\d_]+")
_LETTERS = re.compile(r"[^\W\d_]*")


def line_ends_of(text: str) -> LineEnds | None:
    """Whether a document's lines are wrapped or end sentences. None if only blank lines part them."""
    if not _SINGLE_END.search(text, 0, _SAMPLE_CHARS):
        return None
    lines = text[:_SAMPLE_CHARS].split("\n")
    step = len(lines) // _SAMPLE_ENDS | 1  # odd, lest every line that is looked at is a blank one
    stripped = ((line.rstrip(), after.lstrip()) for line, after in zip(lines[::step], lines[1::step]))
    ends = [(line, after) for line, after in stripped if line and after]
    if not ends:
        return None
    # Lines count by their length, so that a list or a table does not outvote the prose around it.
    weights = [(min(len(line), _USUAL_WIDTH), f" {line.lower()}".endswith(_OPEN_ENDS)) for line, _ in ends]
    if sum(weight for weight, is_open in weights if is_open) > _MOST_OPEN * sum(weight for weight, _ in weights):
        return "wrapped"
    run_on = sum((after[0].islower() or after.isupper()) and not line.endswith(_STOPS) for line, after in ends)
    if are_segments(ends):
        return "wrapped"
    if run_on <= _MOST_RUN_ON * len(ends):
        return "sentences"
    # Lines also seem to run on in chat, and where all letters are of one case. Such lines do not fill a width.
    if len(ends) < _ENOUGH_ENDS:
        return "sentences" if text.lstrip()[0].islower() or ends[0][1].isupper() else "wrapped"
    lengths = sorted(len(line) for line, _ in ends)
    return "wrapped" if lengths[len(lengths) // 3] > _FULL * lengths[len(lengths) * 9 // 10] else "sentences"


def are_segments(ends: list[tuple[str, str]]) -> bool:
    """Whether lines, each with the next, are parts of punctuated sentences, as a speech recogniser writes them.

    Then a capital follows a full stop, and lower case mostly follows a line without one. In chat, neither holds.
    """
    after_stop: list[bool] = []
    after_none: list[bool] = []
    for line, after in ends:
        goes_on = after[0].islower() and not after.startswith(("http", "www.")) and not line.endswith(";")
        (after_stop if line.rstrip(_CLOSERS).endswith(_STOPS) else after_none).append(goes_on)
    is_punctuated = len(after_stop) >= _FEWEST_STOPS * len(ends) and sum(after_stop) <= _STRAYS * len(after_stop)
    return is_punctuated and sum(after_none) >= max(2, len(after_none) / 2, _FEWEST_RUN_ON * len(ends))


def single_spaced(text: str) -> str:
    """Remove the blank line that some programs put after every wrapped line. Paragraphs ending in "the" reveal it."""
    open_ends = text.count(" the\n\n", 0, _SPACING_CHARS)
    if open_ends < _FEWEST_THE or open_ends < _SHARE_OF_THE * text.count("\n\n", 0, _SPACING_CHARS):
        return text
    return text.replace("\n\n", "\n")


def with_paragraphs(text: str) -> str:
    """Wrapped text with a blank line before each paragraph that only its indent marks, or a colon or a dash."""
    if "\n\n" not in text and "\n " not in text and "\n\t" not in text:
        return _AFTER_LEAD_IN.sub("\n\n", text)
    indented = text.count("\n ") + text.count("\n\t")
    return _INDENTED.sub("\n\n", text) if 0 < indented < text.count("\n") / 2 else text


def is_paragraph_end(line: str, after: str) -> bool:
    """Whether speech or a quotation begins after a colon, or after words that break off with a dash."""
    return _AFTER_LEAD_IN.search(f"{line[-2:]}\n{after[:2]}") is not None


def are_numbered(lines: list[str]) -> bool:
    """Whether each line is a number, a tab and a sentence, as in the Leipzig collection."""
    return len(lines) > 1 and all(_NUMBERED.match(line) for line in lines) and " " in "".join(lines)


def without_numbers(text: str) -> tuple[str, int]:
    return _NUMBERED.subn("", text)


def mend_hyphens(text: str) -> tuple[str, int]:
    """Wrapped text with its broken words joined, and their number. A compound such as well-known keeps its hyphen."""
    text, soft = _SOFTLY_BROKEN.subn("", text) if "\xad" in text else (text, 0)
    parts = _BROKEN.split(text)
    if len(parts) == 1:
        return text, soft
    heads = [_first_word(part[: -_LONGEST_HALF - 1 : -1])[::-1] for part in parts[:-1]]
    tails = [_first_word(part[:_LONGEST_HALF]) for part in parts[1:]]
    words = [*heads, *tails, *(head + tail for head, tail in zip(heads, tails))]
    known = are_known(Strings.of([unicodedata.normalize("NFKC", word).lower() for word in words])).reshape(3, -1)
    names = cache(lambda: set(_CAPITALISED.findall(text)))
    mended, joined = [parts[0]], soft
    for part, head, tail, (head_known, tail_known, whole_known) in zip(parts[1:], heads, tails, known.T.tolist()):
        may_be_compound = (head_known and tail_known) or (tail[0].isupper() and not head.isupper())
        # Names such as Beau-fort are in no word list, but the text may have them elsewhere.
        if may_be_compound and not whole_known and not (head[0].isupper() and head + tail in names()):
            mended.append("-")
        else:
            joined += 1
        mended.append(part)
    return "".join(mended), joined


def _first_word(text: str) -> str:
    return str(_LETTERS.findall(text)[0])
