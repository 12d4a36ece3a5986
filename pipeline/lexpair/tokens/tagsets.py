"""The one table of tag sets: which tags each has, and which of them are nouns, verbs, adjectives and adverbs."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from lexpair.errors import LexpairError
from lexpair.tokens.batch import UNKNOWN
from lexpair.words import CLASSES, OTHER, class_named

_OWN = "--tag-map"
MIN_KNOWN = 0.8
"""The share of a file's tokens whose tags a tag set must know."""


@dataclass(frozen=True)
class TagSet:
    name: str
    patterns: tuple[str, ...]
    """A regex each for NOUN, VERB, ADJ, ADV and other. The first that matches `plain(tag)` gives the class."""
    plain: Callable[[str], str] = str

    def class_of(self, tag: str) -> int:
        return _class_of(self, tag)

    def share_known(self, tags: Counter[str]) -> float:
        return sum(count for tag, count in tags.items() if self.class_of(tag) != UNKNOWN) / max(tags.total(), 1)


@lru_cache(maxsize=1 << 16)
def _class_of(tagset: TagSet, tag: str) -> int:
    """A tag's class. In `NN|VB` the first member decides, unless the whole is a content tag of the tag set."""
    whole = _look_up(tagset, tag)
    return whole if whole < OTHER else _look_up(tagset, first_member(tag))


def _look_up(tagset: TagSet, tag: str) -> int:
    plain = tagset.plain(tag)
    return next((pos for pos, pattern in enumerate(tagset.patterns) if re.fullmatch(pattern, plain)), UNKNOWN)


def first_member(values: str) -> str:
    """The first of some alternatives, as in `NN|VB`, `NN;VV` or `|hot|`. A mark by itself is no such list."""
    if "|" not in values and ";" not in values:
        return values
    first = re.split("[|;]", values.removeprefix("|"), maxsplit=1)[0]
    return first or values


def _first_of_claws5(tag: str) -> str:
    return tag.upper().split("-")[0]


def _first_of_claws7(tag: str) -> str:
    first = tag.lower().split("_")[0].lstrip("#").rstrip("@%") or tag
    return "ditto" if re.fullmatch(r"[a-z]+[12]?[2-9][0-9]", first) else first


def _undecorated_brown(tag: str) -> str:
    tag = tag.lower()
    return "fw" if tag.startswith("fw-") else re.split(r"(?<=.)(?:[+$*]|-(?:tl|hl|nc))", tag)[0]


_MARKS = r"[^\w\s]+"
_PENN_OTHER = rf"CC|CD|DT|EX|FW|IN|LS|MD|PDT|POS|RP|SYM|TO|UH|WDT|WP\$?|{_MARKS}|-?[LR][RCS]B-?|HYPH|NFP|ADD|AFX|GW|XX"

UPOS = TagSet("UPOS", (*CLASSES, "ADP|AUX|C?CONJ|DET|INTJ|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|X|PRT|SPACE|\\."))
PENN = TagSet("Penn", ("NNS?", "VB[DGNPZ]?", "JJ[RS]?", "RB[RS]?|WRB", rf"NNPS?|PRP\$?|{_PENN_OTHER}"))
TREETAGGER = TagSet(
    "TreeTagger",
    ("NNS?Z?", "V[BDHV][DGNPZ]?", "JJ[RS]?", "RB[RS]?|WRB", rf"NPS?Z?|PP[$Z]?|WPZ|CDZ|SENT|IN/that|{_PENN_OTHER}"),
)
CLAWS5 = TagSet(
    "CLAWS5",
    (
        "NN[012]",
        "V[BDHV][BDGINZ]",
        "AJ[0CS]",
        "AV[0Q]",
        "AT0|AVP|CJ[CST]|CRD|DPS|DT[0Q]|EX0|ITJ|NP0|ORD|PN[IPQX]|POS|PR[FP]|PU[LNQR]|TO0|UNC|VM0|XX0|ZZ0|MW",
    ),
    _first_of_claws5,
)
CLAWS7 = TagSet(
    "CLAWS7",
    (
        "nn(?![abl])[otu]?[12]?|nd1",
        "v[bdhv](?:0|d[rz]?|[gn]k?|[imrz])",
        "j(?:j[rt]?|k)",
        "r(?:a|ex|g(?:qv?|[rt])?|l|r(?:qv?|[rt])?|t)",
        "appge|at1?|bcl|c(?:cb?|s[antw]?)|d(?:a[12rt]?|b2?|d(?:[12]|q(?:ge|v)?)?)|ex|f[ouw]?|ge|i[fiow]|m(?:c(?:[12]|ge|mc)?|[df]1?)"
        rf"|nn[ab]|nnl[12]?|np[dm]?[12x]?|p[np][a-z]*[12]?|rpk?|to|uh|vmk?|xx?|zz[12]|y[a-z]*|z|null|ditto|{_MARKS}",
    ),
    _first_of_claws7,
)
BROWN = TagSet(
    "Brown",
    (
        "nns?|nrs?",
        "vb[dgnz]?|be(?:dz?|[gmnrz])?|hv[dgnz]?|do[dz]?",
        "jj[rst]?",
        "rb[rt]?|rn|qlp?|wrb|wql",
        rf"ab[lnx]|ap|at|c[cds]|dt[isx]?|ex|fw|in|md|nil|nps?|od|pn|pp(?:ls?|o|ss?)?|rp|to|uh|wdt|wp[os]?|{_MARKS}",
    ),
    _undecorated_brown,
)
TAGSETS = (UPOS, PENN, TREETAGGER, CLAWS5, CLAWS7, BROWN)


def identify(tags: Iterable[str], own: TagSet | None = None) -> TagSet | None:
    """The tag set that knows the most of these tags, if it knows enough. The user's own map goes first."""
    counts = Counter(tags)
    if own:
        return own if any(own.class_of(tag) < OTHER for tag in counts) else None
    best = max(TAGSETS, key=lambda tagset: tagset.share_known(counts))
    return best if best.share_known(counts) >= MIN_KNOWN and not _are_marks(counts) else None


def _are_marks(tags: Iterable[str]) -> bool:
    """Whether every tag is punctuation. Most tag sets accept that, but such a column is really an empty one."""
    return all(re.fullmatch(_MARKS, tag) for tag in tags)


def unknown_tagset(where: str, tags: Iterable[str]) -> LexpairError:
    commonest = " ".join(tag[:20] for tag, _ in Counter(tags).most_common(8))
    return LexpairError(
        f"{where}: cannot tell the tag set (its commonest tags: {commonest}). "
        'Name the classes, e.g. --tag-map "NN=NOUN,VV*=VERB,ADJ*=ADJ,ADV=ADV"'
    )


def parse_tag_map(text: str) -> TagSet:
    """`TAG=CLASS,...`, where `*` stands for any ending and tags that are not named are other."""
    entries: list[tuple[str, int]] = []
    for entry in filter(str.strip, text.split(",")):
        tag, _, name = (part.strip() for part in entry.rpartition("="))
        pos = class_named(name)
        if not tag or not (pos or name.lower() == "other"):
            raise LexpairError(
                f"Cannot read {entry!r} in --tag-map. Write TAG=CLASS with NOUN, VERB, ADJ, ADV or other, e.g. "
                '--tag-map "VV*=VERB".'
            )
        entries.append((tag, CLASSES.index(pos) if pos else OTHER))
    patterns: list[list[str]] = [[] for _ in CLASSES]
    narrower = ""  # a tag named more exactly wins: NN*=NOUN,NNP=other
    for tag, number in sorted(entries, key=lambda entry: ("*" in entry[0], -len(entry[0]))):
        pattern = re.escape(tag).replace(r"\*", ".*")
        if number != OTHER:
            patterns[number].append(narrower + pattern)
        narrower += f"(?!{pattern}$)"
    return TagSet(_OWN, (*("|".join(choices) or "(?!)" for choices in patterns), "(?s).*"))


@lru_cache(maxsize=1 << 12)
def treebank_class(upos: str, xpos: str, tagset: TagSet = PENN) -> int:
    """A token's class: its UPOS, but other for proper nouns. XPOS decides if UPOS is blank or the user maps tags."""
    if upos == "_" or tagset.name == _OWN:
        return tagset.class_of(upos if xpos == "_" else xpos)
    return OTHER if xpos.startswith("NNP") else UPOS.class_of(upos)


def class_of_both(tags: str) -> int:
    """The class of an annotator's tag, which is UPOS and XPOS with a tab between."""
    upos, _, xpos = tags.partition("\t")
    return treebank_class(upos, xpos)
