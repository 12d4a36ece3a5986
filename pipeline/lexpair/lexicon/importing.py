"""`lexpair add-lexicon`: a pair list, or a wordnet as a folder, an archive or loose files."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

import pyarrow as pa

from lexpair.errors import LexpairError
from lexpair.files import bundle
from lexpair.files.sources import Given, Member, Source, opened, sources_of, suffix_of
from lexpair.lexicon.pair_list import PairList, read_pair_list
from lexpair.results.lexicons import LexiconDetails, LexiconPreview, WordnetDetails

_ARCHIVES = (".zip", ".tar", ".tgz")


def read_lexicon(given: Given | Sequence[Given], scratch: Path) -> tuple[pa.Buffer, LexiconDetails]:
    """The content to store, and what to say about it."""
    sources = [source for group in sources_of(given) for source in group]
    if _is_list(sources):
        table = read_pair_list(sources[0].path, sources[0].name)
        return bundle.pack_table(table), PairList(table).describe()

    from lexpair.lexicon.wordnet_reader import FILES, read_wordnet

    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        for source in sources:
            with opened(source) as (members, _):
                for member in members:
                    if (name := PurePosixPath(member.name).name) in FILES:
                        _save(member, Path(folder, name))
        arrays = read_wordnet(Path(folder))
    words, synsets, has_counts = len(arrays["words"]), len(arrays["synset_class"]), bool(arrays["sense_count"].any())
    return bundle.pack(arrays, "zstd"), WordnetDetails(
        kind="wordnet", words=words, synsets=synsets, has_counts=has_counts
    )


def preview_lexicon(sources: list[Source]) -> LexiconPreview:
    if not _is_list(sources):
        return {"kind": "wordnet"}
    return PairList(read_pair_list(sources[0].path, sources[0].name)).describe()


def _is_list(sources: list[Source]) -> bool:
    return len(sources) == 1 and suffix_of(sources[0].name) not in _ARCHIVES


def _save(member: Member, path: Path) -> None:
    if path.exists():
        raise LexpairError(
            f"There is more than one {path.name} (one is {member.name}). Give the folder of one wordnet."
        )
    with path.open("wb") as file:
        shutil.copyfileobj(member.content(), file)
