"""Each kind of document: its reader beside its library alone, and the whole import on one core and on all."""

import io
import json
import math
import os
import shutil
import time
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
import pypdfium2
import pysubs2
import trafilatura
from lxml import etree
from python_calamine import CalamineWorkbook
from striprtf.striprtf import rtf_to_text

from compare_documents import chapters_of
from corpora import Corpora
from lexpair import Workspace
from lexpair.formats.base import ReadOptions
from lexpair.formats.documents.readers import read
from lexpair.ingest.blocks import blocks
from lexpair.ingest.planning import plan
from lexpair.ingest.recognise import FORMATS
from measure import markdown
from saved_as import WAYS

_CHAPTERS = 8
_SHARE_OF_A_PIECE = 0.75  # so much makes a block, and the input has one for each core


def _pdfium(data: bytes) -> list[str]:
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def _lxml(data: bytes) -> str:
    return "".join(etree.fromstring(data).itertext())


def _zipped_lxml(parts: str, data: bytes) -> list[str]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return [_lxml(archive.read(name)) for name in archive.namelist() if name.endswith(parts)]


def _calamine(data: bytes) -> object:
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()


def _as_table(kind: str, chapters: list[list[str]], folder: Path) -> Path:
    """A paragraph a row."""
    table, path = pd.DataFrame({"text": [text for chapter in chapters for text in chapter]}), folder / f"rows.{kind}"
    if kind == "xlsx":
        table.to_excel(path, index=False)
    else:
        table.to_json(path, orient="records")
    return path


def _rows(path: Path) -> object:
    return list(blocks(0, plan([path], ReadOptions())))


_TABLES = {kind: partial(_as_table, kind) for kind in ("xlsx", "json")}
KINDS: dict[str, tuple[str, str, Callable[[Any], object]]] = {
    "pdf": ("PDF in two columns, by pdflatex", "pypdfium2", _pdfium),
    "docx": ("docx, by pandoc", "lxml", partial(_zipped_lxml, "document.xml")),
    "odt": ("odt, by pandoc", "lxml", partial(_zipped_lxml, "content.xml")),
    "epub": ("EPUB, by pandoc", "lxml", partial(_zipped_lxml, ".xhtml")),
    "tei": ("TEI, by pandoc", "lxml", _lxml),
    "rtf": ("RTF, by pandoc", "striprtf", lambda data: rtf_to_text(data.decode())),
    "html": ("HTML, as pages of a site", "trafilatura", trafilatura.extract),
    "subtitles": ("SRT", "pysubs2", lambda text: [caption.plaintext for caption in pysubs2.SSAFile.from_string(text)]),
    "xlsx": ("xlsx", "python-calamine", _calamine),
    "json": ("json", "json", json.loads),
}


def _seconds(work: Callable[[Any], object], contents: list[Any]) -> float:
    """Processor time, at best."""
    times = []
    for _ in range(3):
        start = time.process_time()
        for content in contents:
            work(content)
        times.append(time.process_time() - start)
    return min(times)


def _import(workspace: Workspace, folder: Path, workers: int) -> tuple[float, float]:
    """The seconds that it takes, and how many cores are busy meanwhile."""
    before, start = os.times(), time.perf_counter()
    workspace.add_corpus("documents", folder, replace=True, workers=workers)
    seconds, after = time.perf_counter() - start, os.times()
    own_and_children = ("user", "system", "children_user", "children_system")
    return seconds, sum(getattr(after, part) - getattr(before, part) for part in own_and_children) / seconds


def documents(corpora: Corpora) -> str:
    chapters = chapters_of(corpora.texts / "standard-ebooks.jsonl.zst")[:_CHAPTERS]
    words = sum(len(paragraph.split()) for chapter in chapters for paragraph in chapter)
    workspace, root, cores, rows = Workspace(corpora.workspace), corpora.folder / "documents", os.cpu_count() or 1, []
    for kind, (way, library, alone) in KINDS.items():
        shutil.rmtree(root, ignore_errors=True)
        (copies := root / "copies").mkdir(parents=True)
        saved = (_TABLES.get(kind) or WAYS[way])(chapters, root)
        files = sorted(saved.iterdir()) if saved.is_dir() else [saved]
        block_bytes = _SHARE_OF_A_PIECE * FORMATS[kind].piece_bytes
        count = math.ceil(block_bytes / sum(file.stat().st_size for file in files))
        for core, copy, file in product(range(cores), range(count), files):
            (copies / str(core)).mkdir(exist_ok=True)
            shutil.copyfile(file, copies / str(core) / f"{copy}-{file.name}")
        contents = [file.read_text("utf-8") if kind in ("html", "subtitles") else file.read_bytes() for file in files]
        _import(workspace, files[0], 1)  # loads the annotator
        (one, _), (every, busy) = _import(workspace, copies / "0", 1), _import(workspace, copies, cores)
        ours = _seconds(_rows, files) if kind in _TABLES else _seconds(partial(read, kind), contents)
        times = _seconds(alone, contents), ours, one / count, every / (count * cores)
        rows.append([kind, library, *(f"{words / seconds / 1e6:.2f}" for seconds in times), f"{busy:.1f}"])
    shutil.rmtree(root)
    corpora.drop("documents")
    header = ["Million words a second", "Library", "The library alone", "The reader", "`add`, 1 worker"]
    return markdown([*header, f"`add`, {cores} workers", "Cores busy"], rows)
