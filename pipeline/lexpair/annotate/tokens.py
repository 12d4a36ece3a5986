"""Runs of characters between spaces, split into tokens as the English treebanks do.

The tokens spell them exactly, except that an accent or a letter that was typed for an apostrophe becomes one.

The rules are run by RE2, through Arrow, which releases the GIL. It has no lookaround, so a second pass makes the cuts
that depend on what follows.
"""

import numpy as np
import pyarrow as pa

from lexpair.native.arrays import Array
from lexpair.native.kernels import PADDING, padded
from lexpair.native.strings import Strings
from lexpair.tokens.chunks import find_chunks

MAX_CHUNK_BYTES = 500
"""A longer run (an inline image, say) stays one token."""

_ABBREVIATIONS = (
    "mr|mrs|ms|messrs|dr|prof|st|jr|sr|vs|etc|inc|ltd|corp|co|gen|gov|sen|rep|rev|lt|col|sgt|capt|mt|ft|ave|blvd|"
    r"jan|feb|aug|sept|sep|oct|nov|dec|apr|approx|dept|vol|pp|cf|al|ph\.d"
)
_BOUND_PREFIXES = (
    "a|anti|bi|co|counter|cross|de|e|eco|ex|extra|hyper|inter|intra|macro|mega|micro|mid|mini|mis|multi|neo|non|over|"
    "pan|para|post|pre|pro|pseudo|quasi|re|semi|sub|super|trans|tri|ultra|un|uni|vice"
)
# Letters, accents and digits, by whole blocks of Unicode: RE2 needs longer to compile \pL than to split a block.
_LETTER = (
    r"(?-i:[0-9A-Za-zª²³µ¹º¼-¾À-ÖØ-öø-ˑ\x{300}-\x{1fff}\x{2070}-\x{209f}\x{2150}-\x{218f}\x{3040}-\x{d7ff}"
    r"\x{fb00}-\x{fdff}\x{ff10}-\x{ff19}Ａ-Ｚａ-ｚ\x{10000}-\x{1cfff}\x{1d400}-\x{1d7ff}\x{20000}-\x{3ffff}])"
)
_TOKENS = [
    r"""(?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'”’]""",  # a web address
    r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*",  # an e-mail address
    r"[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|edu|gov|docx?|xls|pdf|html?|jpg|txt)\b",  # a host or a file
    r"(?-i:[a-z]{2,}(?:\.[a-z-]{2,}){2,})",  # alt.animals.cat
    r"(?:[a-z]\.)+[a-z]\b\.?",  # U.S., p.m
    rf"(?:{_ABBREVIATIONS})\.+",
    r"(?-i:[A-HJ-Z])\.(?:\.+|\B)",  # an initial
    r"\d+(?:[.,:/]\d+)+",  # 3.50, 10:30
    r"(?:[:;]-?[()DP]|<3)$",  # a smiley
    r"[bw]/(?:[co]\b|\B)",  # b/c, w/
    r"['’]\d0s\b",  # '80s
    rf"(?:(?:{_BOUND_PREFIXES})-[a-z][a-z]|{_LETTER})(?:['’&_]?{_LETTER})*",  # a word
    r"[.!?]+",
    *(rf"\x{{{ord(mark):x}}}+" for mark in "#$%&'*+,-/:;<=>@\\^_`{|}~–—―…•·─‘’§\ufffd"),  # a run of one mark
    r".",
]
_CLITIC = r"n['’]t|['’](?:s|m|d|re|ve|ll)"
_FUSED = (
    "can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt ca|nt wo|nt is|nt are|nt was|nt would|nt could|nt "
    "should|nt have|nt has|nt ai|nt i|m i|ve that|s what|s there|s you|re they|re a|lot"
)
FUSED_WORDS = _FUSED.replace("|", "").split()
"""Those of letters alone that are two tokens, such as "cannot"."""
_SECOND_PARTS = "|".join(sorted({fused.partition("|")[2] for fused in _FUSED.split()}))
_PASSES = [
    (r"[´ʼ]|\b`\b", "’"),  # a backtick outside a word opens a quotation, or marks code
    ("|".join(_TOKENS), r" \0 "),
    (r"([a-z])(\.{2,}) ", r"\1 \2 "),  # "etc..." is no abbreviation with its own stop
    (r" (\d+)([ap]m|[kcm]m|kg|lbs?|mph|[mg]b|ft|hrs?|mins?) ", r" \1 \2 "),
    (rf"([^\s'’])({_CLITIC})({_CLITIC})?({_CLITIC})? ", r"\1 \2 \3 \4 "),
    (f" ({'|'.join(FUSED_WORDS)}) ", " \\1\t"),  # the tab marks them for the last pass
    (rf"({_SECOND_PARTS})\t", r" \1 "),
]


def split(chunks: Strings) -> tuple[Strings, Array]:
    """The tokens, and where among them each chunk starts and the last one ends."""
    import pyarrow.compute as pc

    long = np.flatnonzero(chunks.lengths > MAX_CHUNK_BYTES)
    text = _as_one_string(chunks.put(long, Strings.of(["x"] * len(long))).data)  # long runs are put back at the end
    for pattern, replacement in _PASSES:
        text = pc.replace_substring_regex(text, f"(?im){pattern}", replacement)
    spaced = padded(text[0].as_buffer())
    starts, lengths, firsts = find_chunks(spaced, len(spaced) - PADDING)
    return Strings.of_spans(spaced, starts, lengths).put(firsts[long], chunks.take(long)), firsts


def _as_one_string(data: Array) -> pa.Array:
    offsets = np.array([0, len(data)], np.int64)
    return pa.Array.from_buffers(pa.large_string(), 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])
