"""Which files are read, and what the user is told of the others."""

import io
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import conllu, stored_text
from lexpair import LexpairError, Workspace
from lexpair.errors import DamagedError
from lexpair.ingest.wording import doubts
from lexpair.inputs import preview_corpus
from lexpair.store.uploads import receiving, uploaded
from lexpair.studies.cautions import cautions

DAY = "The day was hot and the night was cold. We walked along the river until the light had gone. "
SEA = "A ship came in from the open sea, and her old captain paid the young crew in silver. "
SCRIPT = "var early = true, late = false; if (early && !late) { open(); close(); } " * 5
TAGGED = conllu(*["the day/NOUN was hot/ADJ and cold/ADJ"] * 200)
PACKINGS = ["folder", "zip", "tar", "upload"]


def page(text):
    return f"<html><body><p>{text}</p></body></html>"


def packed(files, packing, workspace, folder):
    """The files as what `add_corpus` takes, each in a folder `texts`."""
    files = {f"texts/{name}": text.encode() for name, text in files.items()}
    if packing == "upload":
        with receiving(workspace.folders) as incoming:
            for name, data in files.items():
                incoming.start_file(name).write(data)
        return uploaded(workspace.folders, incoming.id)
    if packing == "zip":
        with zipfile.ZipFile(folder / "all.zip", "w") as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        return folder / "all.zip"
    if packing == "tar":
        with tarfile.open(folder / "all.tar.gz", "w:gz") as archive:
            for name, data in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
        return folder / "all.tar.gz"
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder / "texts"


def by_name(plan):
    return {row["file"].partition("texts/")[2]: (row["outcome"], row["reason"]) for row in plan}


@pytest.fixture(params=PACKINGS)
def imported(request, workspace, tmp_path):
    """Adds files, and checks that the preview foretold the plan that the corpus keeps."""

    def add(files, **options):
        paths = packed(files, request.param, workspace, tmp_path)
        preview = preview_corpus(paths, **options)
        corpus = workspace.add_corpus("c", paths, replace=True, **options)
        assert corpus.rows("files") == preview["plan"]
        assert doubts(preview) == doubts(corpus.info()["report"])
        return corpus

    return add


def outcomes(corpus):
    return {name: outcome for name, (outcome, _) in by_name(corpus.rows("files")).items()}


def fields(corpus):
    described = map(corpus.index.documents.describe, range(corpus.info()["documents"]))
    return {document["document"]: document["metadata"] for document in described}


def test_a_saved_pages_folder_is_no_text_but_another_of_such_a_name_is(imported):
    corpus = imported(
        {
            "News_files/app.js.download": SCRIPT,
            "News_files/frames/ad.html": page(SEA),
            "News.html": page(DAY),
            "interview_files/1.txt": SEA,
        }
    )
    assert by_name(corpus.rows("files")) == {
        "News.html": ("read", "html"),
        "News_files/app.js.download": ("skipped", "part of a saved web page"),
        "News_files/frames/ad.html": ("skipped", "part of a saved web page"),
        "interview_files/1.txt": ("read", "text"),
    }
    assert corpus.info()["tokens"] == 41


def test_prose_is_read_whatever_its_name(imported):
    prose = dict.fromkeys(["cats.txt", "Notice.txt", "sources.txt", "Read_me_a_story.txt", "lexicon.txt"], DAY)
    others = {"README.md": SEA, "LICENSE": SEA, "old/cats.txt": "test/14826 trade\ntest/14828 grain wheat\n"}
    corpus = imported(prose | others)
    assert outcomes(corpus) == dict.fromkeys(prose, "read") | dict.fromkeys(others, "skipped")
    assert doubts(corpus.info()["report"]) == []


def test_twins_are_twins_by_their_text(imported):
    corpus = imported(
        {
            "different.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{SEA}\n",
            "different.html": page(DAY),
            "same.txt": DAY.replace(" and", "\nand"),
            "same.html": page(DAY),
            "damaged.docx": "PK\3\4",
            "damaged.txt": DAY,
            "excerpt.html": page(SEA),
            "excerpt.txt": DAY + SEA,
            "rows.csv": f'text\n{DAY}\n"{SEA}"\n',
            "rows.jsonl": f'{{"text": "{DAY}"}}\n{{"text": "{SEA}"}}\n',
        }
    )
    plan = by_name(corpus.rows("files"))
    assert {name: reason for name, (outcome, reason) in plan.items() if outcome == "skipped"} == {
        "same.txt": "the same text as same.html",
        "excerpt.html": "the same text as excerpt.txt",
        "rows.csv": "the same text as rows.jsonl",
    }
    assert (plan["damaged.docx"][0], corpus.info()["report"]["files"]) == ("unread", 6)


def test_a_long_text_is_no_twin_of_its_own_start(workspace, write):
    start = "".join(f"The day {number} was hot and the night was cold. " for number in range(6000))
    write("texts/a.html", page(start))
    corpus = workspace.add_corpus("c", write("texts/a.txt", start + SEA * 3000).parent)
    assert outcomes(corpus) == {"a.html": "skipped", "a.txt": "read"}


def test_a_table_of_posts_that_names_no_file_is_read(imported):
    corpus = imported({"essay.txt": DAY, "posts.csv": f'id,user,body\n1,ann,{DAY}\n2,bo,"{SEA}"\n'})
    assert fields(corpus) == {"essay": {}, "1": {"user": "ann"}, "2": {"user": "bo"}}


def test_prose_that_is_not_read_is_said_first(imported):
    corpus = imported(
        {"a.conllu": TAGGED, "stats.xml": "<size>\n<n>1</n>\n</size>"} | {f"{n}.txt": DAY for n in range(12)}
    )
    notice = "The text of 12 files was not read, as it is not in the corpus's format."
    assert doubts(corpus.info()["report"])[0] == notice
    assert cautions(corpus.workspace.run_study("c").results())[0].text == notice
    assert len(corpus.rows("files", outcome="unread")) == 12


@pytest.mark.parametrize(
    "table",
    [
        "Title,Document,Year\nA day,doc0.txt,1990\nThe sea,doc1.txt,2001\n",
        "Year,Genre,Name\n1990,news,doc0\n2001,news,doc1\n",
        "Title,Text,Year\nA day,doc0.txt,1990\nThe sea,doc1.txt,2001\n",
        "file,Year\nDoc0.TXT,1990\nDOC1,2001\n",
        "id,Source,Year\n7,doc0.txt,1990\n8,doc1.txt,2001\n",
    ],
)
def test_the_column_that_names_the_files_is_the_key(imported, table):
    corpus = imported({"doc0.txt": DAY, "doc1.txt": SEA, "list.csv": table})
    assert {name: own["year"] for name, own in fields(corpus).items()} == {"doc0": "1990", "doc1": "2001"}
    assert outcomes(corpus)["list.csv"] == "metadata"


def test_a_column_that_matches_a_file_by_chance_is_no_key(imported):
    corpus = imported({"1990.txt": DAY, "b.txt": SEA, "list.csv": "Text name,Year\nb,1990\nc,1990\nd,2001\n"})
    assert fields(corpus) == {"1990": {}, "b": {"year": "1990", "decade": "1990"}}


@pytest.mark.parametrize("piece_bytes", [None, 100])
def test_a_field_in_two_spellings_is_one(imported, piece_bytes):
    files = {
        "a.txt": DAY,
        "metadata.csv": "id,Year\na,1990\np2,1991\n",
        "rows.csv": f"id,Year,text\np1,1990,{DAY}\np2,1,{DAY}\n",
    }
    corpus = imported(files, piece_bytes=piece_bytes)
    years = [field["values"] for field in corpus.info()["fields"] if field["name"].lower() == "year"]
    assert years == [{"1990": 2, "1991": 1}]


def test_a_table_without_english_is_unread_and_one_whose_english_starts_late_is_previewed(workspace, write):
    german = "Das Wetter war gestern sehr schlecht, aber heute scheint wieder die Sonne und wir gehen spazieren."
    rows = f'{{"text": "{german}"}}\n' * 6000
    write("texts/german.jsonl", rows)
    folder = write("texts/late.jsonl", rows + f'{{"text": "{DAY}"}}\n').parent
    preview, corpus = preview_corpus(folder), workspace.add_corpus("c", folder)
    assert outcomes(corpus) == {"german.jsonl": "unread", "late.jsonl": "read"}
    assert (preview["plan"], preview["file"]) == (corpus.rows("files"), "texts/late.jsonl")
    assert doubts(preview)[0] == doubts(corpus.info()["report"])[0] == "1 of 2 files could not be read."


def test_a_file_that_is_partly_read_is_said_first(workspace, tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"text": [DAY]}).to_excel(book, sheet_name="One")
        pd.DataFrame({"story": [SEA]}).to_excel(book, sheet_name="Two")
    corpus = workspace.add_corpus("c", tmp_path / "a.xlsx")
    reason = "sheet Two: no column is called “text”"
    assert corpus.rows("files") == [{"file": "a.xlsx", "outcome": "partly read", "reason": reason}]
    assert doubts(corpus.info()["report"]) == ["Parts of 1 file could not be read."]


def test_the_user_has_the_last_word(imported):
    files = {"README": DAY, "a [1].txt": DAY, "b.html": page(SEA), "b.txt": SEA, "drafts/c.txt": SEA}

    def read(**options):
        return {name for name, outcome in outcomes(imported(files, **options)).items() if outcome == "read"}

    assert read(include=["README", "b.txt"]) == set(files)
    assert read(exclude=["drafts/", "a [1].txt"]) == {"b.html"}
    assert read(exclude="*.html") == {"a [1].txt", "b.txt", "drafts/c.txt"}
    assert read(exclude="*", include="drafts") == {"drafts/c.txt"}
    with pytest.raises(LexpairError, match=r"--exclude \*\.pdf matches no file"):
        read(exclude="*.pdf")


def test_raw_text_beside_an_annotated_corpus_is_read_if_asked_for(imported):
    corpus = imported({"a.conllu": TAGGED, "b.txt": SEA * 300}, include="*.txt")
    assert corpus.info()["report"]["formats"] == {"conllu": 1, "text": 1}
    assert corpus.pair("old", "young")["n"] == 300


def test_an_excluded_archive_is_not_opened(workspace, write):
    write("texts/old.zip", b"PK\3\4 cut short")
    corpus = workspace.add_corpus("c", write("texts/a.txt", DAY).parent, exclude="old.zip")
    assert outcomes(corpus) == {"a.txt": "read", "old.zip": "skipped"}


def test_the_preview_plans_the_files_beyond_its_sample(workspace, tmp_path):
    files = {f"{number:03}.txt": DAY for number in range(130)} | {"z.doc": "\1", "z.js": SCRIPT}
    preview = preview_corpus(packed(files, "zip", workspace, tmp_path), piece_bytes=100)
    assert [row["outcome"] for row in preview["plan"]] == ["unread", "skipped", *["read"] * 130]
    assert doubts(preview) == ["1 of 131 files could not be read."]
    preview = preview_corpus(packed(files, "folder", workspace, tmp_path))
    assert (preview["files"], len(preview["plan"]), doubts(preview)) == (
        100,
        132,
        ["1 of 131 files could not be read."],
    )


def test_the_preview_of_unknown_tags_shows_rows_and_tags(write):
    path = write("a.vrt", "<s>\nheiße\tQ1\theiß\nTage\tQ2\tTag\nkalte\tQ1\tkalt\n</s>\n" * 20)
    with pytest.raises(LexpairError, match=r"(?s)--tag-map.*first rows.*Tage  Q2  Tag.*Q1  40  heiße\n  Q2  20  Tage"):
        preview_corpus(path)


def test_a_stray_file_changes_no_fingerprint_and_a_damaged_plan_is_named(workspace, write):
    folder = write("texts/a.txt", DAY).parent
    before = workspace.add_corpus("before", folder)
    write("texts/.DS_Store", "x")
    after = workspace.add_corpus("after", folder)
    assert before.info()["fingerprint"] == after.info()["fingerprint"]
    stored = workspace.folders.indexes / after.row.folder / "plan.json.gz"
    stored.write_bytes(stored.read_bytes()[:-9])
    with pytest.raises(DamagedError):
        after.rows("files")
    stored.unlink()  # as in a corpus of 0.2.0
    assert outcomes(after) == {".DS_Store": "skipped", "a.txt": "read"}


CONTENTS = {
    ".txt": [DAY, SEA, ""],
    ".html": [page(DAY), page(SEA)],
    ".js": [SCRIPT],
    ".csv": [f"id,body\n1,{DAY}\n", "Year,Name\n1990,a\n2001,cats\n"],
    ".doc": ["\1"],
}
A_FILE = st.sampled_from(sorted(CONTENTS)).flatmap(
    lambda suffix: st.tuples(
        st.tuples(
            st.sampled_from(["", "", "a_files/", "news/", "news-old/", ".git/", "__MACOSX/"]),
            st.sampled_from(["a", "a", "cats", "README", ".b"]),
            st.just(suffix),
        ).map("".join),
        st.sampled_from(CONTENTS[suffix]),
    )
)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(A_FILE, min_size=2, max_size=10))
def test_a_folder_a_zip_and_an_upload_give_the_same_plan_and_corpus(files):
    found = []
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(Path(folder, "workspace"))
        for packing in ("folder", "zip", "upload"):
            corpus = workspace.add_corpus(
                packing, packed(dict(files, **{"z.txt": SEA * 9}), packing, workspace, Path(folder))
            )
            found.append((list(by_name(corpus.rows("files")).items()), stored_text(corpus), fields(corpus)))
    assert found[0] == found[1] == found[2]
