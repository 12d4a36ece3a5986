"""`make bench`: make the data, run lexpair and its peers side by side, and write the tables in docs/performance.md."""

import argparse
import compileall
import os
import platform
import re
import sys
from importlib.metadata import version
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "scripts"))

import bench_documents  # noqa: E402
import bench_formats  # noqa: E402
import bench_large  # noqa: E402
import bench_opposites  # noqa: E402
import bench_parts  # noqa: E402
import bench_remote  # noqa: E402
import bench_score  # noqa: E402
import bench_serving  # noqa: E402
import bench_short  # noqa: E402
import bench_study  # noqa: E402
import bench_text  # noqa: E402
import bench_trees  # noqa: E402
from corpora import Corpora  # noqa: E402

SECTIONS = {
    "study": bench_study.against_peers,
    "scaling": bench_study.scaling,
    "growth": bench_large.growth,
    "append": bench_large.append,
    "sample": bench_large.sample,
    "serving": bench_serving.serving,
    "pair-list": bench_study.pair_list,
    "opposites": bench_opposites.opposites,
    "repeats": bench_study.repeats,
    "parts": bench_parts.parts,
    "trees": bench_trees.trees,
    "score": bench_score.score,
    "formats": bench_formats.formats,
    "token-xml": bench_formats.token_xml,
    "documents": bench_documents.documents,
    "short": bench_short.short_documents,
    "remote": bench_remote.remote,
    "text": bench_text.speed,
    "accuracy": bench_text.accuracy,
}


def machine() -> str:
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "polars", "duckdb", "spacy"))
    memory = psutil.virtual_memory().total / 2**30
    system = f"{platform.system()} on {platform.machine()}, Python {platform.python_version()}"
    return f"Measured on {os.cpu_count()} cores and {memory:.0f} GiB of memory: {system}, {libraries}."


def record(page: Path, name: str, text: str) -> None:
    print(f"\n{text}\n", flush=True)
    block = re.compile(rf"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)")
    page.write_text(block.sub(lambda _: text + "\n", page.read_text("utf-8"), count=1), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"Any of {', '.join(SECTIONS)}. Default: all.")
    parser.add_argument("--texts", type=Path, required=True, help="A folder of raw English, 10M tokens or more.")
    parser.add_argument("--treebanks", type=Path, help="A folder with gum and ewt-test. Default: beside the texts.")
    parser.add_argument("--data", type=Path, default=ROOT / "benchmarks" / "data", help="Needs about 25 GB.")
    parser.add_argument("--tokens", type=int, default=400_000_000, help="The size of the large corpus.")
    parser.add_argument("--page", type=Path, default=ROOT / "docs" / "performance.md")
    given = parser.parse_args()
    for folder in ("pipeline", "frontend", "backend", "alembic"):  # as an installation would have
        compileall.compile_dir(ROOT / folder, quiet=1)
    corpora = Corpora(given.texts, given.treebanks or given.texts.parent / "treebanks", given.data, given.tokens)
    corpora.warm_up()
    record(given.page, "machine", machine())
    for name in given.sections or SECTIONS:
        record(given.page, name, SECTIONS[name](corpora))


if __name__ == "__main__":
    main()
