"""The plan of an import: which files are read, and as what. It is the same for a folder, an archive and an upload."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lexpair.errors import LexpairError, listing
from lexpair.files.addresses import RemoteFile
from lexpair.files.faults import InputError
from lexpair.files.members import Member, opened
from lexpair.files.sources import Given, Source, sources_of
from lexpair.formats.base import File, Format, ReadOptions
from lexpair.formats.raw import PlainText
from lexpair.ingest.globs import Choices
from lexpair.ingest.inventory import take_inventory
from lexpair.ingest.known_files import FileMark, KnownFiles
from lexpair.ingest.metadata import MetadataTable, find_table
from lexpair.ingest.names import saved_pages, why_no_text
from lexpair.ingest.notes import Skip
from lexpair.ingest.recognise import FORMATS, holds_prose, identify, layout_as
from lexpair.ingest.twins import find_twins, namesakes

_SURVEY_FILES, _SURVEY_BYTES = 100, 16 << 20
_FEW_LINES = 50


@dataclass(frozen=True)
class Screen:
    """What keeps a file out of an import, whatever the other files' format."""

    options: ReadOptions
    choices: Choices
    pages: set[str]
    table: MetadataTable | None = None

    def why_not(self, name: str, named: bool = False) -> str | None:
        if self.choices.leaves_out(name):
            return "excluded"
        return None if named or name in self.choices.included else why_no_text(name, self.pages)

    def opened(self, source: Source) -> AbstractContextManager[tuple[Iterator[Member], Callable[[], int]]]:
        """A source's files. An archive in which nothing can be read stays packed."""
        return opened(source, stays_packed=self.choices.stays_packed)

    def identify(self, member: Member) -> tuple[File, type[Format]]:
        if self.table and self.table.is_in(member):
            raise Skip("the metadata table", "metadata")
        if reason := self.why_not(member.name, member.named):
            raise Skip(reason)
        if member.name in self.choices.included:
            member.named = True
        return identify(member, self.options)


@dataclass(frozen=True)
class Plan:
    """How to read the files under one path, as a look at its first few suggests."""

    screen: Screen
    kind: type[Format]
    is_seen: bool
    """Whether any surveyed file looks like `kind`. If none does, --format applies to all files."""
    example: Format | None
    """The layout of the largest file seen. It serves for files too short to show their own."""
    twins: Mapping[str, str] = field(default_factory=dict)
    """Of one source's files, those whose text is read from another, each with the name of that."""
    known: KnownFiles = field(default_factory=KnownFiles)
    """The files that the corpus has from earlier batches."""

    @property
    def options(self) -> ReadOptions:
        return self.screen.options

    def layout_of(self, member: Member) -> tuple[File, Format]:
        """Raises `Skip` for what is no part of the corpus, and a `LexpairError` for a part that cannot be read."""
        file, kind = self.screen.identify(member)
        if self.options.format and (member.named or kind is self.kind or not self.is_seen):
            kind = self.kind
        elif member.name not in self.screen.choices.included:
            self._require_fit(file, kind)
        try:
            return file, layout_as(file, kind, self.options)
        except LexpairError:
            if isinstance(self.example, kind) and not kind.is_raw and len(file.sample) < _FEW_LINES:
                return file, self.example
            raise

    def _require_fit(self, file: File, kind: type[Format]) -> None:
        if self.options.format or (kind.is_raw and not self.kind.is_raw):
            has_text = kind is not PlainText or holds_prose(file.head)
            raise Skip(f"looks like {kind.name}, not {self.kind.name}", "unread" if has_text else "skipped")
        if kind is not self.kind and not (kind.is_raw and self.kind.is_raw):
            raise _mixed({self.kind: "the first files", kind: file.name})
        if twin := self.twins.get(file.name):
            raise Skip(f"the same text as {twin}")


Planned = Sequence[tuple[Source, Plan]]


def plan(
    paths: Given | Iterable[Given], options: ReadOptions, table: MetadataTable | None = None,
    known: KnownFiles | None = None, earlier_globs: Collection[str] = (),
) -> Planned:  # fmt: skip
    """Every file under the paths, once. Unless a metadata table is given, one is looked for among them.

    A glob must match some file, unless it comes from an earlier batch.
    """
    if options.format and options.format not in FORMATS:
        raise LexpairError(f"There is no --format {options.format}. The formats are: {listing(sorted(FORMATS), 30)}.")
    found, choices = sources_of(paths), Choices.of(options.include, options.exclude)
    once = _each_once(source for sources in found for source in sources)
    inventory = take_inventory(once, choices.stays_packed, _has_relatives)
    names = inventory.all_names()
    if inventory.is_whole:
        choices.included.require_matches(names, earlier_globs)
        choices.excluded.require_matches(names, earlier_globs)
    screen = Screen(options, choices, saved_pages(names))

    def may_be_table(name: str) -> bool:
        return name not in choices.included and screen.why_not(name) is None

    screen = replace(screen, table=table.keyed_by(names) if table else find_table(inventory, may_be_table, options))
    plans: dict[Path | RemoteFile, Plan] = {}
    for sources in found:
        surveyed = replace(_survey(sources, screen), known=known or KnownFiles())
        for source in sources:
            plans.setdefault(source.path, surveyed)

    def texts_of(source: Source, member: Member) -> Iterator[str]:
        return _raw_texts(plans[source.path], member)

    def is_known(source: Source, member: Member) -> bool:
        return plans[source.path].known.has(member.name, FileMark.of(source, member))

    raw = {source: own for source, own in inventory.names.items() if plans[source.path].kind.is_raw}
    twins = {} if options.format else find_twins(raw, texts_of, is_known, choices.stays_packed)
    for source, own_twins in twins.items():
        plans[source.path] = replace(plans[source.path], twins=own_twins)
    return [(source, plans[source.path]) for source in once]


def _each_once(sources: Iterable[Source]) -> list[Source]:
    """A query may name a file or only sign its address, so two that differ in nothing else are refused."""
    once: dict[object, Source] = {}
    queries: dict[object, str] = {}
    for source in sources:
        file = source.path
        if isinstance(file, Path):
            once.setdefault(file, source)
            continue
        once.setdefault((str(file), file.address.query), source)
        if queries.setdefault((str(file), file.size, file.version), file.address.query) != file.address.query:
            raise InputError(f"{file} is given with two query strings, which may lead to one file. Give it once.")
    return list(once.values())


def table_of(planned: Planned) -> MetadataTable | None:
    return planned[0][1].screen.table


def _has_relatives(names: list[str]) -> bool:
    return bool(namesakes(names) or saved_pages(names))


def _raw_texts(plan: Plan, member: Member) -> Iterator[str]:
    """The texts that a file would give. Its faults are reported when it is read."""
    with suppress(Skip, LexpairError):
        file, layout = plan.layout_of(member)
        for piece in layout.pieces(file, layout.piece_bytes) if layout.is_raw else ():
            yield from layout.unpacked(piece).content.texts


def _survey(sources: list[Source], screen: Screen) -> Plan:
    files, options = _first_files(sources, screen), screen.options
    if not options.format:  # a file that the user asks for may be in any format
        files = [(file, kind) for file, kind in files if file.name not in screen.choices.included] or files
    sizes: Counter[type[Format]] = Counter()
    for file, kind in files:
        sizes[kind] += len(file.member.head)
    annotated = [kind for kind in sizes if not kind.is_raw]
    is_mixed = len(annotated) > 1 or (annotated and sizes[annotated[0]] < sizes.total() / 4)
    if options.format:
        chosen = FORMATS[options.format]
    elif is_mixed and files[0][0].name not in screen.choices.included:
        raise _mixed({kind: file.name for file, kind in reversed(files)})
    elif annotated:
        chosen = annotated[0]
    else:
        chosen = max(sizes, key=lambda kind: sizes[kind], default=PlainText)
    candidates, example = [file for file, kind in files if kind is chosen], None
    if candidates and not chosen.is_raw:
        with suppress(LexpairError):  # it is raised again when that file is read
            example = layout_as(max(candidates, key=lambda file: len(file.member.head)), chosen, options)
    return Plan(screen, chosen, bool(candidates), example)


def _first_files(sources: list[Source], screen: Screen) -> list[tuple[File, type[Format]]]:
    files: list[tuple[File, type[Format]]] = []
    size = 0
    for source in sources:
        with screen.opened(source) as (members, position):
            for member in members:
                try:
                    files.append(screen.identify(member))
                except (Skip, LexpairError):
                    continue
                size += len(member.head)
                if len(files) >= _SURVEY_FILES or max(size, position()) > _SURVEY_BYTES:
                    return files
    return files


def _mixed(examples: dict[type[Format], str]) -> InputError:
    annotated = [kind for kind in examples if not kind.is_raw]
    if len(annotated) == 1:
        (odd,) = annotated
        return InputError(
            f"{examples[odd]} is annotated ({odd.name}), but lies among raw texts, which may hold the same text. "
            f"Move it out, or name it in --exclude, to read the raw texts; "
            f"or read only such files with --format {odd.name}."
        )
    found = listing(f"{kind.name} ({examples[kind]})" for kind in annotated)
    return InputError(
        f"These files are in more than one format, and may hold the same texts twice: {found}. "
        "Choose one with --format, and the others are skipped."
    )
