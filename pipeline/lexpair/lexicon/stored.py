"""Lexicons as a workspace keeps them: a name, details and content."""

from typing import TYPE_CHECKING

from lexpair.results.lexicons import LexiconDetails, LexiconInfo, ListInfo, WordnetDetails, WordnetInfo

if TYPE_CHECKING:
    import pyarrow as pa

    from lexpair.lexicon.base import Lexicon

BUILT_IN_DETAILS = WordnetDetails(kind="wordnet", words=155_287, synsets=117_659, has_counts=True)


def lexicon_info(name: str, details: LexiconDetails | None) -> LexiconInfo:
    """Without details, of the built-in WordNet."""
    if details is None:
        return WordnetInfo(name=name, built_in=True, **BUILT_IN_DETAILS)
    if details["kind"] == "list":
        return ListInfo(name=name, built_in=False, **details)
    return WordnetInfo(name=name, built_in=False, **details)


def open_lexicon(details: LexiconDetails, content: "pa.Buffer") -> "Lexicon":
    from lexpair.files import bundle

    if details["kind"] == "list":
        from lexpair.lexicon.pair_list import PairList

        return PairList(bundle.unpack_table(content))
    from lexpair.lexicon.wordnet import Wordnet

    return Wordnet(bundle.unpack(content))
