"""Folders, archives, limits, metadata tables and the preview."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from helpers import SAMPLE, as_people_save, lexpair_process, stored_text
from lexpair import LexpairError
from lexpair.formats.base import ReadOptions
from lexpair.ingest.preview import preview

DATA = SAMPLE.encode()


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(**files):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        for name, content in files.items():
            (entry := tarfile.TarInfo(name)).size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


PACKED = {
    "a.conllu.gz": gzip.compress(DATA),
    "a.conllu.bz2": bz2.compress(DATA),
    "a.conllu.xz": lzma.compress(DATA),
    "a.zip": zipped(**{"a": DATA, "__MACOSX/._a": b"\0\5", "README.md": b"Read me"}),
    "a.tar": tarred(**{"a.zip": zipped(a=DATA), "LICENSE": b"Mine"}),
    "a.tar.gz": gzip.compress(tarred(**{"a.zip": zipped(**{"a.gz": gzip.compress(DATA)})})),
}


@pytest.mark.parametrize("name", PACKED)
def test_archives_and_compression(add, name):
    assert stored_text(add(name, PACKED[name])) == stored_text(add("plain.conllu", DATA))


@pytest.mark.parametrize("name", PACKED)
def test_a_truncated_archive_fails_and_leaves_nothing(add, workspace, name):
    content = PACKED[name].rstrip(b"\0")
    with pytest.raises(LexpairError, match="truncated or damaged"):
        add(name, content[: len(content) // 2])
    assert not list(workspace.root.glob("indexes/*"))


def test_a_zip_of_an_unknown_version(add):
    content = bytearray(zipped(a=DATA))
    content[content.rindex(b"PK\1\2") + 6] = 235
    with pytest.raises(LexpairError, match="Unpack it first"):
        add("a.zip", bytes(content))


def test_a_tar_cut_between_two_files_is_truncated_too(add):
    with pytest.raises(LexpairError, match="truncated"):
        add("a.tar", tarred(a=DATA, b=DATA)[: 512 + -(-len(DATA) // 512) * 512])


def test_a_folder_skips_and_lists_what_is_no_corpus_and_reads_a_file_once(workspace, write):
    for name, content in {
        "a.conllu": DATA,
        "a.txt": "The raw text.",
        "logo.png": b"\x89PNG\0\0\0\1" * 9,
        "empty": "",
        ".DS_Store": "x",
    }.items():
        path = write(f"ud/{name}", content)
    report = workspace.add_corpus("ud", [path.parent, path.parent / "a.conllu"]).info()["report"]
    assert (report["files"], [entry["file"] for entry in report["skipped_files"]]) == (
        1,
        ["ud/a.txt", "ud/.DS_Store", "ud/empty", "ud/logo.png"],
    )


def test_a_folder_with_two_formats_asks_which(workspace, write):
    write("both/a.conllu", DATA)
    folder = write("both/a.vrt", "<s>\nhot\tJJ\thot\n</s>\n").parent
    with pytest.raises(LexpairError, match=r"more than one format.*--format"):
        workspace.add_corpus("both", folder)
    assert stored_text(workspace.add_corpus("both", folder, format="vrt")) == ["hot"]


def nested(depth):
    return zipped(**{"a.zip": nested(depth - 1)}) if depth else DATA


def bomb():
    return gzip.compress(DATA * 40) * 1600


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("deep.zip", lambda: nested(8), "more than 6 layers"),
        ("bomb.conllu.xz", lambda: lzma.compress(bomb(), preset=0), "expands to more than 200 times"),
        ("line.conllu.gz", lambda: gzip.compress(DATA * 300 + b"x" * (150 << 20), 1), "more than 16 MB"),
    ],
)
def test_limits_give_a_quick_refusal_in_bounded_memory(write, tmp_path, name, make, message):
    resource = pytest.importorskip("resource", reason="needs POSIX limits")
    capped = lambda: resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))  # noqa: E731
    result = lexpair_process(
        "add", "c", write(name, make()), "--workers", 2, workspace=tmp_path / "w", preexec_fn=capped, timeout=90
    )
    assert result.returncode == 1 and message in result.stderr


TABLE = "id,Region,note\none,North,déjà vu\ntwo,South,\n"
TABLES = as_people_save(TABLE) | {
    "tabs": TABLE.replace(",", "\t"),
    "semicolons, a title and empty rows": "My texts, 2020;;\n;;\n" + TABLE.replace(",", " ; ").replace("\n", "\n;;\n"),
    "the id last": "Region,note,ID\nNorth,déjà vu,one\0\nSouth,,two\u200b\n",
    "an unusual name for the id": TABLE.replace("id,", "speech,"),
}


@pytest.mark.parametrize("form", TABLES)
def test_a_metadata_table_as_people_save_it(add, write, form):
    documents = add("a.conllu", DATA, metadata=write("table.csv", TABLES[form])).index.documents
    assert documents.describe(0)["metadata"] == {
        "genre": "news",
        "year": "1990",
        "region": "North",
        "note": "déjà vu",
        "decade": "1990",
    }
    assert documents.describe(1)["metadata"]["region"] == "South"


def test_cocas_sources_table_has_no_header(add, write):
    table = write("sources.txt", '17\t1993\tSPOK\t101\tCNN\t"Live" at five\n18\t1994\tFIC\t102\tBook\tA title\n')
    fields = add("wlp.txt", "##17\t\t\nhot\thot\tjj\ndays\tday\tnn2\n", metadata=table).index.documents.describe(0)[
        "metadata"
    ]
    assert (fields["year"], fields["genre"], fields["title"]) == ("1993", "SPOK", '"Live" at five')


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,a\nthree,x\n", r"none of its ids \(three\).*one, two"),
        ("id,a\none,x\none,y\n", "row 3"),
        ("one\n", "not a table"),
    ],
)
def test_a_metadata_table_that_does_not_fit(add, write, table, message):
    with pytest.raises(LexpairError, match=message):
        add("a.conllu", DATA, metadata=write("table.csv", table))


def test_the_preview_reads_only_the_start(write):
    seen = preview([write("a.conllu.gz", gzip.compress(DATA * 3000, 1)[:-1000])], ReadOptions())
    assert (seen["format"], seen["encoding"], seen["metadata"]["genre"]) == ("conllu", "utf-8", "news")
    assert seen["sentences"][0][3] == {"form": "hot", "lemma": "hot", "pos": "ADJ"}


def test_a_table_that_names_no_document_says_how_it_could(workspace, write):
    for number in range(9):
        write(f"texts/P0{number} Artist.txt", f"Day {number} was hot, and the night was cold.")
    table = write("texts/participants.csv", "Participant,Age\nP01,30\nP02,41\n")
    (skipped,) = workspace.add_corpus("c", table.parent).info()["report"]["skipped_files"]
    assert "a column called file or id" in skipped["reason"]
    with pytest.raises(LexpairError, match="P02 Artist and 6 more"):
        workspace.add_corpus("d", table.parent, metadata=table)
