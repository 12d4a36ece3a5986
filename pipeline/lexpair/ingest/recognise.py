"""Which files to read, and as what."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lexpair.errors import LexpairError, listing
from lexpair.files.encoding import has_strays
from lexpair.files.sources import HEAD_BYTES, Given, Member, Source, is_clutter, opened, sources_of, suffix_of
from lexpair.formats.base import SAMPLE_BYTES, File, Format, ReadOptions
from lexpair.formats.bnc import Bnc
from lexpair.formats.conllu import Conllu
from lexpair.formats.raw import Csv, JsonLines, Parquet, PlainText
from lexpair.formats.tagged import Tagged
from lexpair.formats.vrt import Vertical
from lexpair.formats.wlp import Wlp, refuse_other_downloads

# In the order in which they are tried; plain text takes whatever is left.
FORMATS: dict[str, type[Format]] = {
    kind.name: kind for kind in (Parquet, JsonLines, Conllu, Bnc, Wlp, Vertical, Csv, Tagged, PlainText)
}
_SURVEY_FILES, _SURVEY_BYTES = 100, 16 << 20
_MAX_STRAY_SHARE, _ENOUGH_TOKENS = 0.25, 100
_OTHER_ALPHABET = re.compile(rb"[\x80-\xff]{3}")
_CONTROLS = re.compile(r"[\0-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|<tei|<svg|{\\rtf)", re.IGNORECASE)
_BINARY_SUFFIXES = (".pdf", ".doc", ".docx", ".xlsx", ".xls", ".odt", ".epub")


class Skip(Exception):
    """A file in a folder or an archive that is no part of the corpus. The argument says why."""


@dataclass(frozen=True)
class Plan:
    """How to read the files under one path, as a look at its first few suggests."""

    options: ReadOptions
    kind: type[Format]
    example: Format | None
    """The layout of the largest file seen. It serves for files too short to show their own."""

    def layout_of(self, member: Member) -> tuple[File, Format]:
        file, kind = _identify(member, self.options)
        if self.options.format and (member.named or self._fits(kind)):
            kind = self.kind
        elif self.options.format or (kind.is_raw and not self.kind.is_raw):
            raise Skip(f"looks like {kind.name}, not {self.kind.name}")
        elif kind is not self.kind and not (kind.is_raw and self.kind.is_raw):
            raise _mixed({self.kind.name: "the first files", kind.name: file.name})
        try:
            return file, _layout(file, kind, self.options)
        except LexpairError as error:
            if isinstance(self.example, kind) and not kind.is_raw and len(file.sample) < 50:
                return file, self.example
            if kind.is_raw and not member.named and self.example and not isinstance(self.example, kind):
                raise Skip(str(error).removeprefix(file.name).lstrip(",: ")) from None
            raise

    def _fits(self, recognised: type[Format]) -> bool:
        """Whether --format applies to a file in a folder. It applies to all if none looks the part."""
        return recognised is self.kind or self.example is None


def plan(paths: Given | Iterable[Given], options: ReadOptions) -> list[tuple[Source, Plan]]:
    """Every file under the paths, once."""
    if options.format and options.format not in FORMATS:
        raise LexpairError(f"There is no --format {options.format}. The formats are: {listing(sorted(FORMATS))}.")
    planned: dict[Path, tuple[Source, Plan]] = {}
    for sources in sources_of(paths):
        surveyed = _survey(sources, options)
        for source in sources:
            planned.setdefault(source.path, (source, surveyed))
    return list(planned.values())


def _survey(sources: list[Source], options: ReadOptions) -> Plan:
    files = _first_files(sources, options)
    sizes: Counter[type[Format]] = Counter()
    for file, kind in files:
        sizes[kind] += len(file.member.head)
    annotated = [kind for kind in sizes if not kind.is_raw]
    if options.format:
        chosen = FORMATS[options.format]
    elif len(annotated) > 1 or (annotated and sizes[annotated[0]] < sizes.total() / 4):
        raise _mixed({kind.name: file.name for file, kind in reversed(files)})
    else:
        chosen = annotated[0] if annotated else max(sizes, key=lambda kind: sizes[kind], default=PlainText)
    candidates = [file for file, kind in files if kind is chosen]
    largest = max(candidates, key=lambda file: len(file.member.head), default=None)
    return Plan(options, chosen, _layout(largest, chosen, options) if largest else None)


def _first_files(sources: list[Source], options: ReadOptions) -> list[tuple[File, type[Format]]]:
    files: list[tuple[File, type[Format]]] = []
    size = 0
    for source in sources:
        with opened(source) as (members, position):
            for member in members:
                try:
                    files.append(_identify(member, options))
                except Skip:
                    continue
                size += len(member.head)
                if len(files) >= _SURVEY_FILES or max(size, position()) > _SURVEY_BYTES:
                    return files
    return files


def _identify(member: Member, options: ReadOptions) -> tuple[File, type[Format]]:
    if not member.named and is_clutter(member.name):
        raise Skip("not corpus text, by its name")
    file = File(member, options.encoding)
    for kind in FORMATS.values():
        if kind.is_binary and kind.recognises(file):
            return file, kind
    start = file.head[:8192]
    if not file.head.strip() and len(member.head) < HEAD_BYTES and not member.head[SAMPLE_BYTES:].strip():
        raise _unreadable(member, "empty", "Check that it was saved whole")
    is_wlp = suffix_of(member.name) not in (".conllu", ".vrt", ".vert") and Wlp.recognises(file)  # it may hold NULs
    if not is_wlp and (suffix_of(member.name) in _BINARY_SUFFIXES or len(_CONTROLS.findall(start)) > len(start) / 50):
        raise _unreadable(member, "binary, not text", "Save it as plain text, or name its --encoding")
    if file.starts_with_strays and _stray_share(file) > _MAX_STRAY_SHARE:
        raise LexpairError(
            f"{member.name}: over a quarter of its tokens are not {file.read_as.upper()}. "
            "Name its encoding, e.g. --encoding cp1251 or --encoding latin-1"
        )
    kind = next(kind for kind in FORMATS.values() if kind.recognises(file))
    if kind is PlainText and _MARKUP.match(start) and not options.format:
        raise _unreadable(member, "XML, HTML or RTF, whose markup would be read as words", "Save it as plain text")
    return file, kind


def _stray_share(file: File) -> float:
    """The share of tokens with bytes that do not decode. Where there are columns, a line is a token."""
    head = file.member.head[:16384]
    if file.read_as.startswith("utf-16"):
        return 0
    rows = [line for line in head.splitlines() if b"\t" in line and line.count(b" ") <= line.count(b"\t")]
    tokens = rows if len(rows) > len(head.splitlines()) / 2 else head.split()
    # A few tokens may well be a quarter accents. Another alphabet shows all the same, by its runs of such bytes.
    suspects = tokens if len(tokens) >= _ENOUGH_TOKENS else filter(_OTHER_ALPHABET.search, tokens)
    return sum(has_strays(token, file.encoding) for token in suspects) / max(len(tokens), 1)


def _layout(file: File, kind: type[Format], options: ReadOptions) -> Format:
    if kind is PlainText or kind is Wlp:
        refuse_other_downloads(file)
    return kind.of(file, options)


def _unreadable(member: Member, what: str, remedy: str) -> Exception:
    return LexpairError(f"{member.name} is {what}. {remedy}.") if member.named else Skip(what)


def _mixed(examples: dict[str, str]) -> LexpairError:
    found = listing(f"{kind} ({name})" for kind, name in examples.items())
    return LexpairError(
        f"These files are in more than one format, and may hold the same texts twice: {found}. "
        "Choose one with --format, and the others are skipped."
    )
