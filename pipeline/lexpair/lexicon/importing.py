"""`lexpair add-lexicon`: a pair list, or a wordnet in WN-LMF or the database format, loose or packed."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import numpy as np
import pyarrow as pa

from lexpair.errors import LexpairError, listing
from lexpair.files import bundle
from lexpair.files.encoding import decode
from lexpair.files.members import Member, opened
from lexpair.files.sources import Given, Source, sources_of, suffix_of
from lexpair.lexicon.fit import WordnetSource
from lexpair.lexicon.graph import SYMBOLS_OF_RELATION, Table
from lexpair.lexicon.list_reader import read_list, with_labels
from lexpair.lexicon.lmf_reader import LmfLexicon, LmfReader
from lexpair.lexicon.lmf_table import lmf_table
from lexpair.lexicon.options import LexiconOptions
from lexpair.lexicon.pair_list import PairList, list_table
from lexpair.lexicon.rows import LexiconDetails, LexiconPreview, ListDetails, WordnetDetails, WordnetPreview
from lexpair.lexicon.tables import DATABASE_FILES, require_database_files

_ARCHIVES = (".zip", ".tar", ".tgz")
_XML = (".xml", ".lmf")
_PROLOGUE_BYTES = 1 << 16
_NO_LANGUAGE = "Its files name no language and --language was not set, so the rules for English apply."


def read_lexicon(
    given: Given | Sequence[Given], scratch: Path, options: LexiconOptions | None = None
) -> tuple[pa.Buffer, LexiconDetails]:
    """Read a pair list or a wordnet. Returns the content to store, and its details."""
    sources, options = [source for group in sources_of(given) for source in group], options or LexiconOptions()
    if _is_list(sources):
        rows, about_list = _read_list(sources[0], options)
        return bundle.pack_table(rows), about_list

    reader = LmfReader(options.language)
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        for member in _members(sources):
            if _is_lmf(member):
                reader.read(member.content(), member.name)
            elif (name := PurePosixPath(member.name).name) in DATABASE_FILES:
                _save(member, Path(folder, name))
        table, details = _from_lmf(reader) if reader.has_read else _from_database(Path(folder), options.language)
    # The rules depend on the language, so it has to change the content's fingerprint.
    return bundle.pack(table | {"language": [details["language"] or ""]}, "zstd"), details


def preview_lexicon(sources: list[Source], options: LexiconOptions | None = None) -> LexiconPreview:
    """Describe a lexicon without storing it: a list in full, and a wordnet from the start of its file."""
    options = options or LexiconOptions()
    if _is_list(sources):
        return _read_list(sources[0], options)[1]
    reader, names = LmfReader(options.language), []
    for member in _members(sources):
        names.append(PurePosixPath(member.name).name)
        if _is_lmf(member) and not reader.has_words:
            reader.read(member.content(), member.name, only_start=True)
    if reader.has_read:
        return WordnetPreview(kind="wordnet", **reader.lexicon().source)
    require_database_files(names)
    return WordnetPreview(kind="wordnet", **_unnamed(options.language))


def _is_list(sources: list[Source]) -> bool:
    if len(sources) > 1 or suffix_of(sources[0].name) in _ARCHIVES + _XML:
        return False
    with opened(sources[0]) as (members, _):
        first = next(members, None)
        return first is not None and first.name == sources[0].name and not _is_lmf(first)


def _is_lmf(member: Member) -> bool:
    start = decode(member.head[:_PROLOGUE_BYTES])
    return start.lstrip().startswith("<") and "LexicalResource" in start


def _members(sources: list[Source]) -> Iterator[Member]:
    for source in sources:
        with opened(source) as (members, _):
            yield from members


def _read_list(source: Source, options: LexiconOptions) -> tuple[pa.Table, ListDetails]:
    table = read_list(source.on_disk(), source.name, options)
    if not options.columns:
        table = with_labels(table, source.name)
    rows = list_table(table, source.name)
    return rows, PairList(rows).describe(table.notes)


def _save(member: Member, path: Path) -> None:
    if path.exists():
        raise LexpairError(
            f"There is more than one {path.name} (one is {member.name}). Give the folder of one wordnet."
        )
    with path.open("wb") as file:
        shutil.copyfileobj(member.content(), file)


def _from_database(folder: Path, language: str | None) -> tuple[Table, WordnetDetails]:
    from lexpair.lexicon.wordnet_reader import read_wordnet  # NLTK is slow to import

    table = read_wordnet(folder, language)
    notes = [] if language else [_NO_LANGUAGE]
    return table, _details(table, _unnamed(language), len(table["synset_class"]), [], notes)


def _from_lmf(reader: LmfReader) -> tuple[Table, WordnetDetails]:
    lexicon = reader.lexicon().without_gaps()
    if not lexicon.spellings:
        raise LexpairError("Every sense of this wordnet is marked as not lexicalized. Give a wordnet that has words.")
    built, notes = lmf_table(lexicon), []
    if reader.passed_over:
        notes.append(f"Only one lexicon was read. Left out: {listing(reader.passed_over)}. --language picks another.")
    notes += _damage(lexicon, built.dangling)
    return built.table, _details(built.table, lexicon.source, len(lexicon.synsets), built.borrowed, notes)


def _damage(lexicon: LmfLexicon, dangling: int) -> list[str]:
    undeclared = len(lexicon.synsets) - len(lexicon.index_numbers)
    counts = {
        "Links left out because they lead to nothing in this lexicon": dangling,
        "Senses left out for want of a lemma, a synset or one of the four classes": lexicon.unusable_senses,
        "Senses left out because they are marked as not lexicalized": lexicon.gaps,
        "Synsets that are named but not declared, and so have no links": undeclared,
    }
    return [f"{what}: {count:,}." for what, count in counts.items() if count]


def _unnamed(language: str | None) -> WordnetSource:
    return WordnetSource(title=None, version=None, language=language, licence=None)


def _details(
    table: Table, source: WordnetSource, synsets: int, borrowed: list[str], notes: list[str]
) -> WordnetDetails:
    present = {table["symbols"][symbol] for symbol in np.unique(table["pointer_symbol"])}
    relations = [relation for relation, symbols in SYMBOLS_OF_RELATION.items() if present.intersection(symbols)]
    return WordnetDetails(
        kind="wordnet",
        **source,
        words=len(table["words"]),
        synsets=synsets,
        has_counts=bool(table["sense_count"].any()),
        own=[relation for relation in relations if relation not in borrowed],
        borrowed=borrowed,
        notes=notes,
    )
