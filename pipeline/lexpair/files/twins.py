"""One text saved in several formats, such as novel.docx and novel.pdf, of which only one may be counted."""

import re
from collections.abc import Iterable

# Each family from the format that keeps the text best to the one that keeps it worst.
_FAMILIES = {
    "document": ["docx", "odt", "epub", "xml", "xhtml", "html", "htm", "rtf", "txt", "pdf", "srt", "vtt"],
    "table": ["parquet", "jsonl", "json", "xlsx", "ods", "tsv", "csv"],
}
_RANKS = {suffix: (family, rank) for family, suffixes in _FAMILIES.items() for rank, suffix in enumerate(suffixes)}
_NAME = re.compile(rf"(.*)\.({'|'.join(_RANKS)})(?:\.(?:gz|bz2|xz|zst))?", re.IGNORECASE)


class Twins:
    """Chooses the best format of each text. If the names are not known in advance, as in a tar, the first wins."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._best: dict[tuple[str, str], tuple[int, str]] = {}
        for name in names:
            if found := _key_and_rank(name):
                key, rank = found
                self._best[key] = min(self._best.get(key, (rank, name)), (rank, name))

    def read_instead_of(self, name: str) -> str | None:
        """The name, without its folders, of the twin that is read in place of this file."""
        found = _key_and_rank(name)
        if found is None:
            return None
        key, rank = found
        _, best = self._best.setdefault(key, (rank, name))
        return None if best == name else best.rpartition("/")[2]


def _key_and_rank(name: str) -> tuple[tuple[str, str], int] | None:
    found = _NAME.fullmatch(name)
    if found is None or found[2].lower() not in _RANKS:
        return None
    family, rank = _RANKS[found[2].lower()]
    return (found[1], family), rank
