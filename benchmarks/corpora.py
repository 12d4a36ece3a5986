"""The benchmarks' data, made from a folder of raw English texts."""

import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import cycle
from pathlib import Path

from lexpair import Workspace
from lexpair.errors import NotFoundError
from lexpair.formats.base import ReadOptions
from lexpair.ingest.preview import preview
from measure import LEXPAIR, run

FILE_BYTES = 90 << 20
DOCUMENT_SENTENCES = 17


def count_tokens(conllu: bytes) -> int:
    return conllu.count(b"\t") // 9


class Corpora:
    def __init__(self, texts: Path, treebanks: Path, folder: Path, tokens: int) -> None:
        self.texts, self.treebanks, self.folder, self.tokens = texts, treebanks, folder, tokens
        self.workspace = folder / "workspace"
        folder.mkdir(parents=True, exist_ok=True)

    def warm_up(self) -> None:
        """Fill Numba's cache."""
        workspace = Workspace(self.workspace)
        workspace.run_study(workspace.add_corpus("first", self.base[0], replace=True).name)
        workspace.corpus("first").pair("good", "bad")
        workspace.corpus("first").partners("good")
        workspace.study("first").groups("file")
        preview([self.texts], ReadOptions())
        self.drop("first")

    def drop(self, name: str) -> None:
        for kind in ("study", "corpus"):
            with suppress(NotFoundError):
                Workspace(self.workspace).remove(kind, name)

    @cached_property
    def base(self) -> list[Path]:
        """The texts, annotated once, in files of a little over two million tokens."""
        parts = self.folder / "base"
        if not parts.exists():
            whole = self.folder / "whole.conllu"
            run(*LEXPAIR, "annotate", self.texts, "-o", whole)
            text, start = whole.read_bytes(), 0
            parts.mkdir()
            while start < len(text):
                end = text.find(b"\n# newdoc", start + FILE_BYTES) + 1 or len(text)
                (parts / f"{start:012}.conllu").write_bytes(text[start:end])
                start = end
            whole.unlink()
        return sorted(parts.iterdir())

    @cached_property
    def _sizes(self) -> dict[Path, int]:
        return {part: count_tokens(part.read_bytes()) for part in self.base}

    @property
    def base_tokens(self) -> int:
        return sum(self._sizes.values())

    def _until(self, tokens: int) -> Iterator[tuple[int, Path]]:
        sizes = self._sizes
        for number, part in enumerate(cycle(self.base)):
            if tokens < sizes[part] / 2 and number:
                return
            tokens -= sizes[part]
            yield number, part

    def repeated(self, tokens: int) -> Path:
        """The base again and again, as hard links."""
        folder = self.folder / f"repeated-{tokens}"
        if not folder.exists():
            folder.mkdir()
            for number, part in self._until(tokens):
                (folder / f"{number:05}.conllu").hardlink_to(part)
        return folder

    def single(self, tokens: int) -> Path:
        """The same text as one file."""
        path = self.folder / "single.conllu"
        with path.open("wb") as whole:
            for _, part in self._until(tokens):
                with part.open("rb") as content:
                    shutil.copyfileobj(content, whole, 1 << 24)
        return path

    def growing(self, tokens: int) -> Path:
        """Short documents, whose rarest words are new in each repetition, as they are in more real text."""
        folder = self.folder / "growing"
        folder.mkdir(exist_ok=True)
        for name, text in self.growing_files(tokens):
            (folder / name).write_bytes(text())
        return folder

    def growing_files(self, tokens: int) -> list[tuple[str, Callable[[], bytes]]]:
        """The name of each file of the growing corpus, and a function that makes its text."""
        return [
            (f"{number:05}.conllu", partial(self._repetition, part, number)) for number, part in self._until(tokens)
        ]

    def _repetition(self, part: Path, number: int) -> bytes:
        mark = "".join(chr(97 + int(digit)) for digit in str(number)).encode()
        return self._templates[part].replace(b"\x01", b"q" + mark)

    @cached_property
    def _templates(self) -> dict[Path, bytes]:
        counts: Counter[bytes] = Counter()
        for part in self.base:
            counts.update(re.findall(rb"(?m)^\d+\t([^\t]+\t[^\t]+)\t", part.read_bytes()))
        return {part: _template(part.read_bytes(), counts) for part in self.base}


def _template(conllu: bytes, counts: Counter[bytes]) -> bytes:
    """The text in short documents, with a byte 1 where each repetition puts its own letters."""

    def marked(row: re.Match[bytes]) -> bytes:
        return (
            row[1] + row[2].replace(b"\t", b"\x01\t") + b"\x01"
            if counts[row[2]] <= 4 and row[2][:1].isalpha()
            else row[0]
        )

    conllu = re.sub(rb"(?m)^# (newdoc|meta).*\n", b"", conllu)
    sentences = re.sub(rb"(?m)^(\d+\t)([^\t]+\t[^\t]+)", marked, conllu).split(b"\n\n")[:-1]
    return b"".join(
        b"# newdoc id = \x01-%d\n# meta::genre = genre%d\n# meta::year = %d\n" % (start, start % 7, 1990 + start % 31)
        + b"\n\n".join([*sentences[start : start + DOCUMENT_SENTENCES], b""])
        for start in range(0, len(sentences), DOCUMENT_SENTENCES)
    )
