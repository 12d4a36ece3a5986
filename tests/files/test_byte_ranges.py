"""A large plain file stays on the disk until a reader takes it, a run of lines at a time."""

import codecs
import gzip

import pytest

from helpers import SAMPLE, conllu, stored_sentences
from lexpair import LexpairError
from lexpair.formats import columns
from lexpair.formats.base import SAMPLE_BYTES, ReadOptions
from lexpair.ingest.blocks import blocks, read_block
from lexpair.ingest.planning import plan

_DOCUMENT = conllu(*SAMPLE, "café/NOUN or thé/NOUN")
LARGE = "".join(
    f"# newdoc id = d{number}\n# meta::part = {number % 3}\n{_DOCUMENT}"
    for number in range(2 * SAMPLE_BYTES // len(_DOCUMENT))
).encode()
SAVED = {
    "plain": LARGE,
    "with a mark": codecs.BOM_UTF8 + LARGE,
    "on Windows": LARGE.replace(b"\n", b"\r\n"),
    "without a last newline": LARGE.rstrip(),
    "with stray bytes": LARGE[:-3000] + LARGE[-3000:].replace("é".encode(), b"\xe9"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_the_disk_gives_what_a_stream_does_whatever_the_pieces_and_runs(add, monkeypatch, content):
    def stored(corpus):
        documents = corpus.index.documents
        described = [documents.describe(number) | {"file": ""} for number in range(documents.size)]
        return stored_sentences(corpus), described

    clean = stored(add("a.conllu.gz", gzip.compress(LARGE)))
    monkeypatch.setattr(columns, "_RUN_BYTES", 1001)
    corpus = add("a.conllu", content, piece_bytes=100_003)
    assert stored(corpus) == clean
    assert corpus.info()["report"]["replaced_bytes"] == content.count(b"\xe9")


def test_a_line_longer_than_a_run_is_named(add, monkeypatch):
    monkeypatch.setattr(columns, "_RUN_BYTES", 1001)
    report = add("a.conllu", LARGE + b"x" * 50_000 + b"\n\n" + LARGE).info()["report"]
    assert [bad["line"] for bad in report["skipped_lines"]] == [LARGE.count(b"\n") + 1]


@pytest.mark.parametrize("changed", [LARGE[:1000], LARGE * 2], ids=["shorter", "longer"])
def test_a_file_that_changes_between_cutting_and_reading_is_refused(write, changed):
    path = write("a.conllu", LARGE)
    block = next(blocks(0, plan(path, ReadOptions())))
    path.write_bytes(changed)
    with pytest.raises(LexpairError, match=r"a\.conllu changed while it was being read"):
        read_block(block, lambda batch, name: None)
