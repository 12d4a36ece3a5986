"""Rows of a table that are no English prose: another language, code, or a placeholder.

Losing English is the worse fault, so a row that shows little is kept.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexpair.annotate.evidence import TokenEvidence
from lexpair.annotate.prose import Prose
from lexpair.native.arrays import Array, offsets_of
from lexpair.tokens.batch import LEFT_OUT_REASONS
from lexpair.tokens.pieces import Piece

_FOREIGN, _CODE, _PLACEHOLDER = map(LEFT_OUT_REASONS.index, ("foreign", "code", "placeholder"))
_KEPT = -1

_WORDS_A_FUNCTION_WORD = 10  # English has one in about three
_MIN_UNKNOWN_WORDS, _MIN_UNKNOWN_BYTES, _MIN_SCRIPT_BYTES = 5, 28, 16
_NAMES_AN_UNKNOWN_WORD = 2  # with more, it is a list of names or terms
_PLAINLY_KNOWN = 4  # bytes of known words, for each of unknown ones
_MIN_PLAIN_WORDS = 3
_MIN_CODE_NAMES, _MIN_KINDS_OF_SIGN = 3, 3
_SIGNS_A_FUNCTION_WORD = 1.5  # with fewer, it is prose about code
_PLACEHOLDERS = re.compile(
    r"(?:\s*\[ ?(?:deleted|removed)(?: by \w+)? ?\])+\s*\Z|\s*lorem ipsum(?:\W*\Z|\s+dolor\b)", re.IGNORECASE
)
_PLACEHOLDER_STARTS = list(b"[Ll")


def judge_rows(pieces: Sequence[Piece], texts: Sequence[str], prose: Prose, evidence: TokenEvidence) -> Array:
    """Which of the pieces' texts to keep. The others are counted in their piece's `lines`."""
    verdicts = np.select([_is_code(evidence), _is_foreign(evidence)], [_CODE, _FOREIGN], _KEPT)
    suspects = np.isin(prose.data[prose.starts], _PLACEHOLDER_STARTS) & ~_has_function_words(evidence)
    verdicts[[row for row in np.flatnonzero(suspects).tolist() if _PLACEHOLDERS.match(texts[row])]] = _PLACEHOLDER

    leans_foreign, is_kept = _leans_foreign(evidence), np.ones(len(texts), bool)
    bounds = offsets_of(np.array([len(piece.content.texts) for piece in pieces])).tolist()
    for piece, (start, end) in zip(pieces, pairwise(bounds)):
        own = verdicts[start:end]
        if 2 * np.count_nonzero(leans_foreign[start:end] & (own != _PLACEHOLDER)) > end - start:
            own[(own == _KEPT) & _foreign_among_foreign(evidence.between(start, end))] = _FOREIGN
        rows = [row for row in np.flatnonzero(own != _KEPT).tolist() if piece.content.are_rows[row]]
        for row, verdict in zip(rows, own[rows].tolist()):
            piece.lines.leave_out(piece.content.lines[row], LEFT_OUT_REASONS[verdict])
        is_kept[start:end][rows] = False
    return is_kept


def _has_function_words(evidence: TokenEvidence) -> Array:
    words = evidence.function_words + evidence.known_words + evidence.unknown_words
    return np.asarray(evidence.function_words * _WORDS_A_FUNCTION_WORD > words)


def _leans_foreign(evidence: TokenEvidence) -> Array:
    return np.asarray((evidence.unknown_bytes > evidence.known_bytes) & ~_has_function_words(evidence))


def _is_foreign(evidence: TokenEvidence) -> Array:
    has_enough = (
        (evidence.unknown_words >= _MIN_UNKNOWN_WORDS)
        & (evidence.unknown_bytes >= _MIN_UNKNOWN_BYTES)
        & (evidence.unknown_words * _NAMES_AN_UNKNOWN_WORD > evidence.names)
    )
    return np.asarray(_leans_foreign(evidence) & (has_enough | (evidence.script_bytes >= _MIN_SCRIPT_BYTES)))


def _foreign_among_foreign(evidence: TokenEvidence) -> Array:
    """Where most rows lean to another language, a short one gets no benefit of the doubt."""
    if not _is_foreign(evidence.total())[0]:
        return np.zeros(len(evidence.names), bool)
    is_english = (
        _has_function_words(evidence)
        & (evidence.function_words + evidence.known_words >= _MIN_PLAIN_WORDS)
        & (evidence.known_bytes > _PLAINLY_KNOWN * evidence.unknown_bytes)
    )
    return _leans_foreign(evidence) if is_english.any() else np.ones(len(is_english), bool)


def _is_code(evidence: TokenEvidence) -> Array:
    """Formulas, addresses and mail headers each have a sign or two of code. A program has many kinds."""
    names, marks = evidence.calls + evidence.members + evidence.identifiers, evidence.equals + evidence.braces
    each = [evidence.calls, evidence.members, evidence.identifiers, evidence.equals, evidence.braces]
    is_varied = (names >= _MIN_CODE_NAMES) & (np.count_nonzero(each, axis=0) >= _MIN_KINDS_OF_SIGN)
    signs = names + np.minimum(names, marks)
    outside_comments = evidence.function_words - evidence.commented
    return np.asarray(is_varied & (signs > _SIGNS_A_FUNCTION_WORD * outside_comments))
