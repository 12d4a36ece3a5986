"""`lexpair add-lexicon`: a pair list, or a wordnet as a folder, an archive or loose files."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from lexpair.errors import LexpairError
from lexpair.files import bundle
from lexpair.files.sources import Given, Member, Source, opened, sources_of, suffix_of
from lexpair.lexicon.pair_list import PairList, read_pair_list

_ARCHIVES = (".zip", ".tar", ".tgz")


def read_lexicon(given: Given | Sequence[Given], scratch: Path) -> tuple[Any, dict[str, Any]]:
    """The content to store, and what to say about it."""
    sources = [source for group in sources_of(given) for source in group]
    if _is_list(sources):
        table = read_pair_list(sources[0].path, sources[0].name)
        return bundle.pack_table(table), {"kind": "list"} | PairList(table).describe()

    from lexpair.lexicon.wordnet_reader import FILES, read_wordnet

    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        for source in sources:
            with opened(source) as (members, _):
                for member in members:
                    if (name := PurePosixPath(member.name).name) in FILES:
                        _save(member, Path(folder, name))
        arrays = read_wordnet(Path(folder))
    sizes = {"words": len(arrays["words"]), "synsets": len(arrays["synset_class"])}
    return bundle.pack(arrays, "zstd"), {"kind": "wordnet", "has_counts": bool(arrays["sense_count"].any())} | sizes


def preview_lexicon(sources: list[Source]) -> dict[str, Any]:
    if not _is_list(sources):
        return {"kind": "wordnet"}
    return {"kind": "list"} | PairList(read_pair_list(sources[0].path, sources[0].name)).describe()


def _is_list(sources: list[Source]) -> bool:
    return len(sources) == 1 and suffix_of(sources[0].name) not in _ARCHIVES


def _save(member: Member, path: Path) -> None:
    if path.exists():
        raise LexpairError(
            f"There is more than one {path.name} (one is {member.name}). Give the folder of one wordnet."
        )
    with path.open("wb") as file:
        shutil.copyfileobj(member.content(), file)
