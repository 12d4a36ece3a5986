"""Real documents, and a novel saved by other programs, through the whole import."""

import re
import shutil

import pytest

from compare_documents import MOST_DIFFERENCE, chapters_of, difference, shared_sentences
from helpers import shared, stored_text
from lexpair import LexpairError, Workspace
from lexpair.formats.base import File, ReadOptions
from lexpair.ingest.planning import plan
from saved_as import WAYS, clean

SAMPLES = ["access.vtt", "alice-pg.epub", "course.srt", "eltec1-lyall.xml", "gpl.rtf", "guide.odt"]
SAMPLES += ["paper-2col.pdf", "spec-1col.pdf", "spec-tracked.docx", "wikipedia.html"]


def squeezed(text):
    return "".join(text.split())


def phrases(sample):
    """Those to keep and those to drop, from the table that comes with the samples."""
    table = shared("documents/README.md").read_text("utf-8")
    row = next(line for line in table.splitlines() if line.startswith(f"| `{sample}`"))
    return [[squeezed(phrase) for phrase in re.findall("`(.+?)`", cell)] for cell in row.split(" | ")[2:4]]


@pytest.fixture(scope="module")
def together(tmp_path_factory):
    """All the samples, with a scan and an old Word file, as one archive."""
    root = tmp_path_factory.mktemp("documents")
    (folder := root / "samples").mkdir()
    for sample in [*SAMPLES, "scan.pdf"]:
        shutil.copyfile(shared(f"documents/{sample}"), folder / sample)
    (folder / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    corpus = Workspace(root / "workspace").add_corpus("samples", shutil.make_archive(root / "all", "tar", folder))
    return corpus, [squeezed(sentence) for sentence in stored_text(corpus)]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_sample_keeps_and_drops_its_phrases(sample, together):
    (keep, drop), (_, sentences) = phrases(sample), together
    assert keep and drop
    assert [phrase for phrase in keep + drop if any(phrase in sentence for sentence in sentences)] == keep


def test_what_cannot_be_read_is_listed_with_the_way_out(together):
    report = str(together[0].info()["report"])
    assert re.search("scan.pdf.{0,60}OCR|OCR.{0,80}scan.pdf", report)
    assert "Save it as docx" in report


def test_an_import_of_only_a_scan_is_refused(workspace):
    with pytest.raises(LexpairError, match=r"scan\.pdf.*OCR"):
        workspace.add_corpus("scan", shared("documents/scan.pdf"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("letter.doc", rb"{\rtf1 It was hot.}"),
        ("page.txt", "<!-- saved -->\n<!DOCTYPE html><p>It was hot."),
        ("film.txt", "1\r\n00:00:01,000 --> 00:00:02,000\r\nIt was hot.\r\n".encode("utf-16")),
    ],
)
def test_a_document_is_known_under_another_name(name, content, add):
    assert stored_text(add(name, content)) == ["It was hot ."]


@pytest.fixture(scope="module")
def novel(tmp_path_factory):
    root, chapters = tmp_path_factory.mktemp("novel"), chapters_of(shared("raw/standard-ebooks.jsonl.zst"))[:8]
    workspace = Workspace(root / "workspace")
    return workspace, chapters, shared_sentences(workspace, "clean", clean(chapters, root))


QUICK_WAYS = {
    "Wrapped text with hyphens and ligatures": [],
    "A sentence a line, without full stops": [],
    "HTML, as pages of a site": [],
    "docx, by pandoc": ["pandoc"],
    "EPUB, by pandoc": ["pandoc"],
    "PDF in two columns, by pdflatex": ["pandoc", "pdflatex"],
    "SRT": [],
}


@pytest.mark.parametrize("way", QUICK_WAYS)
def test_a_novel_gives_the_same_study_however_it_was_saved(way, novel, tmp_path):
    if missing := [program for program in QUICK_WAYS[way] if not shutil.which(program)]:
        pytest.skip(f"needs {missing[0]}")
    workspace, chapters, expected = novel
    found = shared_sentences(workspace, f"way-{list(WAYS).index(way)}", WAYS[way](chapters, tmp_path))
    assert expected.total() > 100
    assert difference(expected, found) <= MOST_DIFFERENCE * expected.total()


@pytest.mark.parametrize(("kind", "start"), [("pdf", b"%PDF-1.4"), ("docx", b"PK\x03\x04"), ("epub", b"PK\x03\x04")])
def test_a_binary_document_is_recognised_without_being_decoded(write, monkeypatch, kind, start):
    monkeypatch.delattr(File, "head")
    ((_, planned),) = plan([write(f"a.{kind}", start + b"\xff" * 100)], ReadOptions())
    assert planned.is_seen and planned.kind.name == kind
