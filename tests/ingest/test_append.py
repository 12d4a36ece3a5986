"""Adding a corpus a batch at a time gives what one import gives, and reads no file twice."""

import gzip
import json
import os
import shutil
import zipfile
from itertools import pairwise
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from helpers import SAMPLE, assert_same_pairs, conllu, finished, lexpair, stored_sentences
from lexpair import LexpairError, Workspace
from lexpair.files.members import HEAD_BYTES
from lexpair.ingest.wording import report_notes
from lexpair_backend.app import create_app

PROSE = "The day was hot, and the night was cold near the {0}. We saw the old {0} and a young dog there."

OTHER = conllu("quite another text about a big/ADJ dog/NOUN and a small/ADJ cat/NOUN")
STORY = " ".join(f"In week {n} the day was hot, and night {n} was cold." for n in range(20))


def annotated(number):
    own = conllu(
        f"# newdoc id = own{number}", f"# meta::kind{number % 2} = k", f"a new/ADJ or old/ADJ w{number}/NOUN x"
    )
    return SAMPLE.replace("note", f"note{number % 3}") + own


def rows(number):
    lines = ({"id": f"{number}-{n}", "body": PROSE.format(f"mill{'x' * number}"), "year": 1990 + n} for n in range(9))
    return "".join(json.dumps(line) + "\n" for line in lines)


def assert_same(whole, batched):
    assert stored_sentences(whole) == stored_sentences(batched) and whole.info()["fields"] == batched.info()["fields"]
    for name, value in whole.info()["report"].items():
        is_share = name == "classes" or name.endswith("_share")
        assert batched.info()["report"][name] == (pytest.approx(value) if is_share else value)
    assert whole.rows("files") == batched.rows("files")
    for asked in (("hot", "cold"), ("the/FORM", "cold")):
        assert whole.pair(*asked) | {"corpus": None} == batched.pair(*asked) | {"corpus": None}
        assert whole.examples(*asked)["data"] == batched.examples(*asked)["data"]
    for drop_repeats in (False, True):
        studies = (one.workspace.run_study(one.name, drop_repeats=drop_repeats) for one in (whole, batched))
        assert_same_pairs(*studies)


@pytest.mark.parametrize(
    ("suffix", "text", "options"), [("conllu", annotated, {}), ("jsonl", rows, {"text_field": "body"})]
)
def test_batches_give_what_one_import_gives(workspace, write, suffix, text, options):
    files = [write(f"{number}.{suffix}", text(number)) for number in range(5)]
    whole = workspace.add_corpus("whole", files, piece_bytes=3000, **options)
    workspace.add_corpus("batched", files[:2], append=True, piece_bytes=3000, **options)
    workspace.add_corpus("batched", files[1:3], append=True, workers=1)
    batched = workspace.add_corpus("batched", files, append=True, workers=2)
    assert_same(whole, batched)
    assert batched.info()["report"]["batches"] == 3 and workspace.check() == []
    assert len(list(workspace.folders.indexes.iterdir())) == 2


def test_old_shards_and_sentence_ids_stay_and_studies_become_out_of_date(small, write):
    before = small.corpus("small")
    sentences = before.examples("hot", "cold")["data"]
    shards = {path.name: path.stat().st_ino for path in before.index.folder.folder.glob("*.shard")}
    after = small.add_corpus("small", write("more.conllu", annotated(1)), append=True)
    assert shards and shards == {name: (after.index.folder.folder / name).stat().st_ino for name in shards}
    assert after.examples("hot", "cold")["data"][: len(sentences)] == sentences
    assert small.study("small").row.out_of_date and small.run_study("small").pair("hot", "cold")["n"] == 20


def test_it_works_without_hard_links(small, write, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert small.add_corpus("small", write("more.conllu", annotated(1)), append=True).pair("hot", "cold")["n"] == 20
    assert small.check() == []


def test_a_file_that_it_has_is_skipped_however_it_is_given(small, write, tmp_path):
    write("elsewhere/small.conllu", SAMPLE), write("elsewhere/README", "About the files.")
    packed = shutil.make_archive(tmp_path / "packed", "zip", tmp_path / "elsewhere")
    fingerprint = small.corpus("small").row.fingerprint
    for path in (tmp_path / "small.conllu", tmp_path / "elsewhere", packed):
        assert small.add_corpus("small", path, append=True).row.fingerprint == fingerprint
    assert not small.study("small").row.out_of_date
    done = lexpair("add", "small", tmp_path / "elsewhere", "--append", workspace=small.root)
    assert done.returncode == 0 and "has all that can be read of these files" in done.stderr


def test_another_file_of_the_same_name_is_read_and_a_changed_one_is_refused(small, write, tmp_path):
    done = lexpair("add", "small", write("2021/small.conllu", OTHER), "--append", workspace=small.root)
    assert "Appended 1 new file, with 1 document." in done.stderr
    with pytest.raises(LexpairError, match=r"small\.conllu has changed since it was added"):
        small.add_corpus("small", write("2021/small.conllu", annotated(1) + annotated(2)), append=True)
    large = SAMPLE * (HEAD_BYTES // len(SAMPLE) + 1)
    small.add_corpus("small", write("large.conllu", large), append=True)
    with pytest.raises(LexpairError, match="has changed"):
        small.add_corpus("small", write("copy/large.conllu", large + SAMPLE), append=True)


def test_what_was_excluded_or_a_twin_stays_out_and_a_mended_file_comes_in(workspace, write, tmp_path):
    for name in ("a.txt", "a.md", "drafts/b.txt"):
        write(f"texts/{name}", PROSE.format("mill"))
    write("texts/c.jsonl", json.dumps({"other": 1}))
    first = workspace.add_corpus("c", tmp_path / "texts", exclude="drafts").info()["report"]
    assert (first["files"], first["skipped_file_count"], first["unreadable_file_count"]) == (1, 3, 1)
    write("texts/d.txt", PROSE.format("barn"))
    second = workspace.add_corpus("c", tmp_path / "texts", append=True).info()["report"]
    assert (second["files"], second["skipped_file_count"], second["unreadable_file_count"]) == (2, 3, 1)
    write("texts/c.jsonl", json.dumps({"text": PROSE.format("lake")}))
    third = workspace.add_corpus("c", tmp_path / "texts", append=True).info()["report"]
    assert (third["files"], third["skipped_file_count"], third["unreadable_file_count"]) == (3, 2, 0)
    assert workspace.add_corpus("c", write("e.txt", PROSE.format("hill")), append=True).info()["documents"] == 4


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("raw.txt", PROSE, {}, "came with annotations, and these files would be annotated by lexpair"),
        ("cut.conllu.gz", gzip.compress(os.urandom(9) + SAMPLE.encode() * 9)[:200], {}, "damaged"),
        ("more.conllu", annotated(1), {"shareable": True}, "is not shareable"),
        ("more.conllu", annotated(1), {"replace": True}, "either appended to or replaced"),
    ],
    ids=["annotator", "damage", "sharing", "both"],
)
def test_a_refused_batch_changes_nothing(small, write, name, content, options, message):
    before, folders = small.corpus("small").info(), set(small.folders.indexes.iterdir())
    with pytest.raises(LexpairError, match=message):
        small.add_corpus("small", write(name, content), append=True, **options)
    assert small.corpus("small").info() == before and set(small.folders.indexes.iterdir()) == folders
    assert not small.study("small").row.out_of_date and small.check() == []


def test_annotated_files_are_not_added_to_raw_text(add, write):
    corpus = add("a.txt", PROSE)
    with pytest.raises(LexpairError, match="built-in, and these files came with annotations"):
        corpus.workspace.add_corpus(corpus.name, write("b.conllu", SAMPLE), append=True)


def test_new_texts_are_shared_only_on_request(small, write):
    small.set_shareable("small", True)
    assert small.add_corpus("small", write("a.conllu", annotated(1)), append=True, shareable=True).info()["shareable"]
    done = lexpair("add", "small", write("b.conllu", annotated(2)), "--append", workspace=small.root)
    assert not small.corpus("small").info()["shareable"] and "a public site now shows less" in done.stderr


def as_conllu(corpus):
    """The corpus's documents and words, without their classes."""
    shard, lines = corpus.index.shard(0), []
    for number, (start, end) in enumerate(pairwise(shard.sentences.tolist())):
        lines += [f"# newdoc id = {number}"] * (number in shard.documents)
        lines.append(" ".join(f"{form}/NOUN" for form in shard.forms(start, end)))
    return conllu(*lines)


@pytest.mark.parametrize("release", ["0.1.1", "0.2.0"])
def test_a_corpus_that_a_release_stored_takes_a_batch(tmp_path, write, release):
    with zipfile.ZipFile(Path(__file__).parent.parent / "store" / f"every-kind-{release}.zip") as archive:
        archive.extractall(tmp_path / "old")
    workspace = Workspace(tmp_path / "old")
    corpus = next(one for one in workspace.corpora() if "conllu" in one.info()["report"]["formats"])
    before, (known,) = stored_sentences(corpus), corpus.index.documents.files()
    new, same = write("new.conllu", annotated(1)), as_conllu(corpus)
    with pytest.raises(LexpairError, match="has changed"):
        workspace.add_corpus(corpus.name, write(known, same + OTHER), append=True)
    after = workspace.add_corpus(corpus.name, [write(known, same), new], append=True)
    assert stored_sentences(after) == before + stored_sentences(workspace.add_corpus("new", new))
    assert after.info()["report"]["files"] == 2 and workspace.check() == []
    assert workspace.add_corpus(corpus.name, [tmp_path / known, new], append=True).row == after.row
    assert after.pair("near/FORM", "hot")["n"] >= 9
    assert workspace.add_corpus(corpus.name, write(f"2020/{known}", OTHER), append=True).info()["report"]["files"] == 3


def test_the_dashboard_adds_texts_to_a_corpus(small):
    with TestClient(create_app(small), base_url="http://127.0.0.1") as client:
        assert "add?to=small" in client.get("/corpora/small").text
        assert "Add texts to small" in client.get("/add?to=small").text
        upload = client.post("/api/v1/uploads?kind=corpus", files={"files": ("more.conllu", annotated(1))}).json()["id"]
        assert "Add to small and study" in client.get(f"/uploads/{upload}?to=small").text
        body = {"name": "small", "upload": upload, "append": True, "study": True}
        assert client.post("/api/v1/corpora", json=body | {"name": "other"}).status_code == 404
        assert finished(client, client.post("/api/v1/corpora", json=body))["state"] == "done"
        assert client.get("/api/v1/studies/small/pair?a=hot&b=cold").json()["n"] == 20
        assert "in 2 batches" in client.get("/corpora/small").text


def test_a_text_that_it_has_is_not_read_again_in_a_better_format(workspace, write, tmp_path):
    write("texts/a.txt", PROSE.format("mill"))
    workspace.add_corpus("c", tmp_path / "texts")
    write("texts/a.md", PROSE.format("mill")), write("texts/b.txt", PROSE.format("barn"))
    assert workspace.add_corpus("c", tmp_path / "texts", append=True).pair("hot", "cold")["n"] == 2
    write("texts/b.md", PROSE.format("barn") + " Then came a long and very different story about some other place.")
    with pytest.raises(LexpairError, match=r"b\.md holds the text of texts/b\.txt, which the corpus has"):
        workspace.add_corpus("c", tmp_path / "texts", append=True)


@pytest.mark.parametrize("names", [("news/a", "news/b", "tales/c"), ("news/a", "tales/b", "news/c")])
def test_a_folder_that_grows_gives_the_folders_of_one_import(workspace, write, tmp_path, names):
    for number, name in enumerate(names):
        write(f"texts/{name}.conllu", conllu(f"a hot/ADJ or cold/ADJ w{number}/NOUN x"))
        corpus = workspace.add_corpus("c", tmp_path / "texts", append=True)
    fields = {field["name"]: field["values"] for field in corpus.info()["fields"]}
    assert fields["folder"] == {"news": 2, "tales": 1}


def test_a_folder_field_of_the_documents_own_stays(workspace, write, tmp_path):
    for name in ("x/a", "y/b", "z/c"):
        write(f"texts/{name}.conllu", conllu("# newdoc id = d", "# meta::folder = inbox", "a hot/ADJ day/NOUN"))
        corpus = workspace.add_corpus("c", tmp_path / "texts", append=True)
    assert {field["name"]: field["values"] for field in corpus.info()["fields"]}["folder"] == {"inbox": 3}


@pytest.mark.parametrize("packing", ["zip", "tar"])
def test_a_large_file_that_has_grown_inside_an_archive_is_refused(workspace, write, tmp_path, packing):
    def packed(text):
        return shutil.make_archive(tmp_path / "packed", packing, write("texts/large.conllu", text).parent)

    large = SAMPLE * (HEAD_BYTES // len(SAMPLE) + 1)
    before = workspace.add_corpus("c", packed(large)).row
    assert workspace.add_corpus("c", tmp_path / "texts", append=True).row == before
    with pytest.raises(LexpairError, match="has changed"):
        workspace.add_corpus("c", packed(large + annotated(1)), append=True)


def test_files_whose_names_differ_only_in_case_are_both_known(workspace, tmp_path):
    with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
        archive.writestr("A.conllu", annotated(1)), archive.writestr("a.conllu", annotated(2))
    corpus = workspace.add_corpus("c", tmp_path / "texts.zip")
    assert corpus.index.documents.files() == ["texts.zip/A.conllu", "texts.zip/a.conllu"]


def test_a_corpus_without_a_stored_plan_reports_a_skipped_file_once(workspace, write, tmp_path):
    write("texts/a.conllu", annotated(1)), write("texts/README", "About the files.")
    for stored in workspace.add_corpus("c", tmp_path / "texts").index.folder.folder.glob("*.json.gz"):
        stored.unlink()
    write("texts/b.conllu", annotated(2))
    report = workspace.add_corpus("c", tmp_path / "texts", append=True).info()["report"]
    assert (report["files"], report["skipped_file_count"]) == (2, 1)


def test_a_file_that_is_still_unreadable_fails_its_batch_with_the_reason(workspace, write):
    unreadable = write("b.jsonl", json.dumps({"other": 1}))
    workspace.add_corpus("c", [write("a.txt", PROSE.format("mill")), unreadable])
    with pytest.raises(LexpairError, match=r"b\.jsonl, line 1: no text in a field"):
        workspace.add_corpus("c", unreadable, append=True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", STORY.replace("week 3", "weak 3")),
        ("a.txt", STORY[:300]),
        ("a.txt", f"{PROSE} {STORY}"),
        ("a.md", STORY + STORY.replace("week", "month").replace("night", "morning")),
    ],
    ids=["typo", "cut", "grown", "longer twin"],
)
def test_an_edited_copy_from_another_place_is_refused(workspace, write, name, text):
    before = workspace.add_corpus("c", [write("texts/b.txt", PROSE), write("texts/a.txt", STORY)]).row
    with pytest.raises(LexpairError, match=f"{name} has changed since it was added"):
        workspace.add_corpus("c", write(f"upload/{name}", text), append=True)
    assert workspace.corpus("c").row == before and len(list(workspace.folders.indexes.iterdir())) == 1


def test_a_twin_given_alone_is_skipped_and_counted(workspace, write):
    known = write("texts/a.txt", STORY)
    before, twin = workspace.add_corpus("c", known).row, write("upload/a.html", f"<h1>Weeks</h1><p>{STORY}</p>")
    assert workspace.add_corpus("c", twin, append=True).row == before
    after = workspace.add_corpus("c", [known, twin.parent, write("b.txt", PROSE)], append=True)
    assert (after.info()["documents"], after.pair("hot", "cold")["n"], workspace.check()) == (2, 21, [])
    assert "The latest batch skipped 2 files that the corpus had already." in report_notes(after.info()["report"])


def test_shards_of_one_name_are_appended_and_each_is_known_when_edited(workspace, write):
    def shard(year):
        texts = (f"In {year} day {n} was hot, and in {year} night {n} was cold." for n in range(40))
        return "".join(json.dumps({"text": text}) + "\n" for text in texts)

    for year in (2024, 2025):
        corpus = workspace.add_corpus("c", write(f"{year}/part-0.jsonl", shard(year)), append=True, piece_bytes=900)
    assert corpus.info()["documents"] == 80
    with pytest.raises(LexpairError, match="has changed"):
        workspace.add_corpus("c", write("x/part-0.jsonl", shard(2025).replace("hot", "wet", 1)), append=True)


def test_a_file_that_was_only_compressed_is_skipped(small, write):
    before = small.corpus("small").row
    assert (
        small.add_corpus("small", write("small.conllu.gz", gzip.compress(SAMPLE.encode())), append=True).row == before
    )
