"""`add` on the same raw text as long documents, as a sentence a row, and as many small files."""

import json
import math
from pathlib import Path
from statistics import median

from corpora import Corpora
from lexpair.annotate.sentences import sentences
from lexpair.formats.base import ReadOptions
from lexpair.ingest.blocks import blocks
from lexpair.ingest.planning import plan
from measure import LEXPAIR, markdown, run

FILES = 35_000
ROUNDS = 5


def _write_shapes(source: Path, folder: Path) -> dict[str, Path]:
    cuts = (cut for block in blocks(0, plan([source], ReadOptions())) for cut in block.cuts)
    texts = [text for cut in cuts for text in cut.piece.content.texts]
    short = [sentence for text in texts for sentence in sentences(text)]
    (folder / "files").mkdir(parents=True, exist_ok=True)
    for name, rows in (("long.jsonl", texts), ("rows.jsonl", short)):
        with (folder / name).open("w", encoding="utf-8") as file:
            for number, text in enumerate(rows):
                file.write(json.dumps({"id": f"d{number}", "genre": f"g{number % 7}", "text": text}) + "\n")
    for number in range(FILES):
        own = short[math.ceil(number * len(short) / FILES) : math.ceil((number + 1) * len(short) / FILES)]
        (folder / "files" / f"{number:05}.txt").write_text(" ".join(own), "utf-8")
    return {
        f"{len(texts):,} long documents": folder / "long.jsonl",
        f"{len(short):,} rows": folder / "rows.jsonl",
        f"{FILES:,} files": folder / "files",
    }


def short_documents(corpora: Corpora) -> str:
    shapes = _write_shapes(corpora.texts, corpora.folder / "short")
    place = ("--replace", "--workspace", corpora.workspace)
    rounds = [[run(*LEXPAIR, "add", "short", path, *place).seconds for path in shapes.values()] for _ in range(ROUNDS)]
    corpora.drop("short")
    seconds = [median(times) for times in zip(*rounds)]
    rows = [[name, f"{own:.2f} s", f"**{own / seconds[0]:.2f}×**"] for name, own in zip(shapes, seconds)]
    return markdown(["The same text as", "`add`", "Against long documents"], rows)
