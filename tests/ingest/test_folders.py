"""An import as a whole: what is skipped, what it doubts, and where its metadata comes from."""

import io
import re
import zipfile

import pytest

from helpers import SAMPLE, conllu, shared, stored_text
from lexpair import LexpairError
from lexpair.formats.base import ReadOptions
from lexpair.ingest.preview import preview
from lexpair.ingest.wording import describe_formats, doubts, left_out, report_notes

ENGLISH = "The day was hot and the night was cold. "
GERMAN = "Das Wetter war gestern sehr schlecht, aber heute scheint wieder die Sonne und wir gehen spazieren. " * 4
PAGE = f"<html><body><p>{ENGLISH * 3}</p></body></html>"


@pytest.fixture(params=["folder", "zip"])
def texts(request, write, tmp_path):
    """Writes files into a folder, or into a zip of it."""

    def save(files):
        if request.param == "folder":
            for name, content in files.items():
                write(f"texts/{name}", content)
            return tmp_path / "texts"
        with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
            for name, content in files.items():
                archive.writestr(f"texts/{name}", content)
        return write("texts.zip", saved.getvalue())

    return save


def skipped(report):
    return {entry["file"].rpartition("/")[2]: entry["reason"] for entry in report["skipped_files"]}


def metadata(corpus):
    return [corpus.index.documents.describe(number)["metadata"] for number in range(corpus.info()["documents"])]


def test_stray_files_are_skipped_and_listed_in_the_preview_too(workspace, texts):
    good = {f"{n}.txt": ENGLISH for n in range(3)}
    path = texts(
        good | {"de.txt": GERMAN, "dataset_infos.json": '{"default": {}}', "x.json": '{\n"a": 1}', "y.doc": "\1"}
    )
    for report in (preview(path, ReadOptions()), workspace.add_corpus("c", path).info()["report"]):
        assert (report["files"], set(skipped(report))) == (3, {"de.txt", "dataset_infos.json", "x.json", "y.doc"})
        assert "not English" in skipped(report)["de.txt"]
        assert doubts(report) == ["3 of 6 files could not be read."]
        assert left_out(report) == ["Left out of the import: 4 files."]


def test_an_input_that_is_mostly_foreign_is_refused(workspace, texts):
    with pytest.raises(LexpairError, match=r"2 of 3 files cannot be read.*not English"):
        workspace.add_corpus("c", texts({"a.txt": GERMAN, "b.txt": GERMAN, "c.txt": ENGLISH}))


def test_a_scan_is_skipped_among_named_files_and_refused_alone(workspace, write):
    scan = shared("documents/scan.pdf")
    assert "scan" in skipped(workspace.add_corpus("c", [scan, write("a.txt", ENGLISH)]).info()["report"])["scan.pdf"]
    with pytest.raises(LexpairError, match=r"scan\.pdf is a scan"):
        workspace.add_corpus("d", scan)


def test_of_one_text_in_two_formats_one_is_read(workspace, texts):
    path = texts({"novel.html": PAGE, "novel.txt": ENGLISH, "other/novel.txt": ENGLISH})
    report = workspace.add_corpus("c", path).info()["report"]
    assert skipped(report) == {"novel.txt": "the same text as novel.html"}
    assert describe_formats(report).startswith("Format: html (1 file, 30 tokens), text (1 file, 10 tokens).")


def test_the_format_option_chooses_among_twins(workspace, texts):
    corpus = workspace.add_corpus("c", texts({"novel.html": PAGE, "novel.txt": ENGLISH}), format="text")
    assert corpus.info()["report"]["formats"] == {"text": 1}


def test_an_annotated_file_among_raw_texts_is_named_with_both_ways_out(workspace, texts):
    with pytest.raises(LexpairError, match=r"b\.conllu is annotated.*Move it out.*--format conllu"):
        workspace.add_corpus("c", texts({"a.txt": ENGLISH * 50, "b.conllu": conllu("hot/ADJ days/NOUN")}))


def test_folders_are_a_field(workspace, texts):
    corpus = workspace.add_corpus("c", texts({"fiction/1.txt": ENGLISH, "news/1.txt": ENGLISH}))
    assert metadata(corpus) == [{"folder": "fiction"}, {"folder": "news"}]


@pytest.mark.parametrize(
    "table",
    [
        "file,year\nfiction\\1.txt,1990\nnews\\1.txt,2001\n",
        "year,id\n1990,fiction/1\n2001,./news/1.pdf\n",
        "id,filename,year\n7,fiction/1.txt,1990\n8,news/1.txt,2001\n",
        "text,year\nfiction/1.txt,1990\nnews/1.txt,2001\n",
    ],
)
def test_a_table_beside_the_texts_is_their_metadata_and_no_text(workspace, texts, table):
    path = texts({"fiction/1.txt": ENGLISH, "list.csv": table, "news/1.txt": ENGLISH})
    corpus = workspace.add_corpus("c", path)
    assert [fields["year"] for fields in metadata(corpus)] == ["1990", "2001"]
    fields = {field["name"]: field["values"] for field in preview(path, ReadOptions())["fields"]}
    assert (fields["year"], fields["folder"]) == ({"1990": 1, "2001": 1}, {"fiction": 1, "news": 1})


def test_a_table_of_texts_beside_other_texts_is_read(workspace, texts):
    rows = "id,text\n" + "".join(f"{n},{ENGLISH}\n" for n in range(5))
    assert workspace.add_corpus("c", texts({"1.txt": ENGLISH, "posts.csv": rows})).info()["documents"] == 6


def test_a_given_table_inside_the_folder_is_no_text(workspace, write):
    table = write("texts/about.txt", "id\tplace\na\tThe café\n".encode("cp850"))
    corpus = workspace.add_corpus("c", write("texts/a.txt", ENGLISH).parent, metadata=table, encoding="cp850")
    assert metadata(corpus) == [{"place": "The café"}]


@pytest.mark.parametrize(
    ("name", "content", "options", "doubt"),
    [
        ("a.txt", "The day was hot\n" * 100, {"lines": "wrapped"}, "so long.*read its lines as sentences"),
        ("a.txt", "The day\n\nwas hot\n\n" * 100, {}, "so short"),
        ("a.conllu", conllu(*["o dia/NOUN quente/ADJ e frio/ADJ"] * 50), {}, "knows only 33%.*not English"),
    ],
    ids=["long", "short", "unknown"],
)
def test_the_signs_of_a_misread_corpus(add, name, content, options, doubt):
    (found,) = doubts(add(name, content, **options).info()["report"])
    assert re.search(doubt, found)


def test_a_corpus_that_is_read_rightly_raises_no_doubt(gum):
    assert doubts(gum.corpus.info()["report"]) == []


def test_the_report_gives_the_share_of_repeated_sentences(add):
    report = add("a.txt", f"{ENGLISH}It rained on the old town. {ENGLISH.upper()}{ENGLISH}No. No.").info()["report"]
    assert report["repeated_share"] == 0.5
    assert "50.0% of the sentences repeat" in " ".join(report_notes(report))


def test_paths_may_come_from_a_generator(workspace, write):
    assert stored_text(workspace.add_corpus("c", write("a.conllu", SAMPLE).parent.glob("*.conllu")))
    with pytest.raises(LexpairError, match="No files"):
        workspace.add_corpus("d", iter([]))


def test_a_misspelt_option(add):
    with pytest.raises(LexpairError, match=r"no option 'encodng'.*encoding"):
        add("a.txt", ENGLISH, encodng="utf-8")
