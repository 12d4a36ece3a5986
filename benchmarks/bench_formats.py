"""Every format, plain and zipped, at two sizes, on one worker."""

import csv
import io
import json
import shutil
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import pandas as pd
from lxml import etree

import layouts
from corpora import Corpora
from lexpair import Workspace
from lexpair.formats.base import ReadOptions
from lexpair.ingest.blocks import Readers, blocks, read_block
from lexpair.ingest.planning import plan
from measure import LEXPAIR, markdown, run
from treebanks import read_treebank

ANNOTATED = {
    "conllu": "CoNLL-U",
    "coca-1990": "COCA, 1990–2012",
    "coca-2020": "COCA, 2020",
    "vrt-treetagger": "Vertical text",
}
ANNOTATED |= {"bnc": "BNC XML", "brown": "Tagged text"}
TOKEN_XML = {"bnc": "BNC", "spoken-bnc": "Spoken BNC2014", "tei": "TEI, as in ParlaMint"}
XML_SENTENCES, XML_COPIES, XML_ROUNDS = 1500, 5, 3
"""A file has about as many sentences as one of the BNC's."""


def _files(documents: list[layouts.Document]) -> Iterator[tuple[str, dict[str, bytes]]]:
    for name, title in ANNOTATED.items():
        texts = [
            (layouts.WITH_LEMMAS | layouts.WITHOUT_LEMMAS)[name](*entry).encode() for entry in enumerate(documents)
        ]
        yield (
            title,
            {f"{n}.xml": text for n, text in enumerate(texts)} if name in TOKEN_XML else {"all": b"".join(texts)},
        )
    prose = ["\n\n".join(sentence.text for sentence in document) for document in documents]
    yield "Raw text", {f"{n}.txt": text.encode() for n, text in enumerate(prose)}
    yield "JSON Lines", {"all.jsonl": "".join(json.dumps({"text": text}) + "\n" for text in prose).encode()}
    csv.writer(table := io.StringIO()).writerows([("id", "text"), *enumerate(prose)])
    yield "CSV", {"all.csv": table.getvalue().encode()}
    yield "Parquet", {"all.parquet": pd.DataFrame({"text": prose}).to_parquet()}


def _write(folder: Path, files: dict[str, bytes], copies: int) -> tuple[Path, Path]:
    shutil.rmtree(folder, ignore_errors=True)
    (plain := folder / "plain").mkdir(parents=True)
    with zipfile.ZipFile(folder / "packed.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for copy in range(copies):
            for name, content in files.items():
                (plain / f"{copy}-{name}").write_bytes(content)
                archive.writestr(f"{copy}-{name}", content)
    return plain, folder / "packed.zip"


def formats(corpora: Corpora) -> str:
    documents, rows, baseline = list(layouts.documents_of(read_treebank(corpora.base[0]))), [], 0.0
    header = ["One worker"]
    for title, files in _files(documents):
        cells, speeds, header = [], [], header[:1]
        for copies in (1, 10):
            for kind, path in zip(("plain", "zipped"), _write(corpora.folder / "formats", files, copies)):
                result = run(
                    *LEXPAIR, "add", "format", path, "--replace", "--workers", "1", "--workspace", corpora.workspace
                )
                tokens = Workspace(corpora.workspace).corpus("format").info()["tokens"] or 0
                speeds.append(tokens / result.seconds)
                cells.append(f"{speeds[-1] / 1e6:.1f}M/s, {result.gibibytes:.2f} GiB")
                header.append(f"{tokens / 1e6:.0f}M, {kind}")
        baseline = baseline or speeds[2]
        rows.append([title, *cells, f"{speeds[2] / baseline:.0%}"])
    shutil.rmtree(corpora.folder / "formats")
    corpora.drop("format")
    return markdown([*header, "Large and plain, against CoNLL-U"], rows)


def token_xml(corpora: Corpora) -> str:
    return against_lxml(corpora.base[0], corpora.folder / "token-xml")


def against_lxml(treebank: Path, folder: Path) -> str:
    """CPU time from files to lemmas, in turn with lxml only parsing them."""
    sentences, rows = list(read_treebank(treebank)), []
    parts = [sentences[start : start + XML_SENTENCES] for start in range(0, len(sentences), XML_SENTENCES)]
    tokens = XML_COPIES * sum(len(sentence.words) for sentence in sentences)
    for name, title in TOKEN_XML.items():
        files = {f"{number}.xml": layouts.WITH_LEMMAS[name](number, part).encode() for number, part in enumerate(parts)}
        plain, _ = _write(folder, files, XML_COPIES)
        ours, theirs = zip(*((_seconds_to_read(plain), _seconds_to_parse(plain)) for _ in range(XML_ROUNDS)))
        rates = (f"{tokens / median(seconds) / 1e6:.2f}M/s" for seconds in (ours, theirs))
        rows.append([title, *rates, f"**{median(a / b for a, b in zip(ours, theirs)):.1f}×**"])
    shutil.rmtree(folder)
    return markdown(["Tokens, on one core", "lexpair", "lxml, parsing only", "Time against lxml"], rows)


def _seconds_to_read(folder: Path) -> float:
    start, readers = time.process_time(), Readers()
    for block in blocks(0, plan(folder, ReadOptions())):
        read_block(block, lambda batch, name: None, readers)
    return time.process_time() - start


def _seconds_to_parse(folder: Path) -> float:
    start = time.process_time()
    for path in folder.iterdir():
        etree.parse(path)
    return time.process_time() - start
