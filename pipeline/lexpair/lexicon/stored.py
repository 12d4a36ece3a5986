"""Lexicons as a workspace keeps them: a name, details and content."""

from typing import TYPE_CHECKING, cast

from lexpair.lexicon.rows import BUILT_IN_DETAILS, LexiconDetails, LexiconInfo, ListInfo, WordnetInfo

if TYPE_CHECKING:
    import pyarrow as pa

    from lexpair.lexicon.base import Lexicon

_NOT_STORED_BY_0_1: dict[str, dict[str, object]] = {
    "list": {"notes": []},
    "wordnet": dict.fromkeys(["title", "version", "language", "licence", "own"]) | {"borrowed": [], "notes": []},
}


def lexicon_info(name: str, details: LexiconDetails | None) -> LexiconInfo:
    """A lexicon's name with its details. If `details` is None, the lexicon is the built-in WordNet."""
    if details is None:
        return WordnetInfo(name=name, built_in=True, **BUILT_IN_DETAILS)
    details = _whole(details)
    if details["kind"] == "list":
        return ListInfo(name=name, built_in=False, **details)
    return WordnetInfo(name=name, built_in=False, **details)


def _whole(details: LexiconDetails) -> LexiconDetails:
    return cast(LexiconDetails, {**_NOT_STORED_BY_0_1[details["kind"]], **details})


def open_lexicon(details: LexiconDetails, content: "pa.Buffer") -> "Lexicon":
    from lexpair.files import bundle

    details = _whole(details)
    if details["kind"] == "list":
        from lexpair.lexicon.pair_list import PairList

        return PairList(bundle.unpack_table(content))
    from lexpair.lexicon.wordnet import Wordnet

    return Wordnet(bundle.unpack(content), details)
