"""Every format, plain and zipped, at two sizes, on one worker."""

import csv
import io
import json
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import layouts
from corpora import Corpora
from lexpair import Workspace
from measure import LEXPAIR, markdown, run
from treebanks import read_treebank

ANNOTATED = {
    "conllu": "CoNLL-U",
    "coca-1990": "COCA, 1990–2012",
    "coca-2020": "COCA, 2020",
    "vrt-treetagger": "Vertical text",
}
ANNOTATED |= {"bnc": "BNC XML", "brown": "Tagged text"}


def _files(documents: list[layouts.Document]) -> Iterator[tuple[str, dict[str, bytes]]]:
    for name, title in ANNOTATED.items():
        texts = [
            (layouts.WITH_LEMMAS | layouts.WITHOUT_LEMMAS)[name](*entry).encode() for entry in enumerate(documents)
        ]
        yield title, {f"{n}.xml": text for n, text in enumerate(texts)} if name == "bnc" else {"all": b"".join(texts)}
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
                tokens = Workspace(corpora.workspace).corpus("format").info()["tokens"]
                speeds.append(tokens / result.seconds)
                cells.append(f"{speeds[-1] / 1e6:.1f}M/s, {result.gibibytes:.2f} GiB")
                header.append(f"{tokens / 1e6:.0f}M, {kind}")
        baseline = baseline or speeds[2]
        rows.append([title, *cells, f"{speeds[2] / baseline:.0%}"])
    shutil.rmtree(corpora.folder / "formats")
    corpora.drop("format")
    return markdown([*header, "Large and plain, against CoNLL-U"], rows)
