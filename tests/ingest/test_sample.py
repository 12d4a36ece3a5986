"""`--sample` reads the documents whose text has a seeded hash under a share."""

import json
import random

import pytest
from fastapi.testclient import TestClient

from helpers import SAMPLE, lexpair, stored_sentences
from lexpair import LexpairError, Workspace
from lexpair.formats.sample import HASHED_CHARS, Sample, text_hash
from lexpair.inputs import preview_corpus
from lexpair.studies.methods import methods_paragraph
from lexpair.studies.wording import Wording
from lexpair_backend.app import create_app

TEXTS = [f"The day was hot and the night was cold in room {n}. We saw the old dog {n} times there." for n in range(200)]
SHAPES = {
    "jsonl": lambda rows: "".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in rows),
    "json": lambda rows: json.dumps([{"id": name, "text": text} for name, text in rows]),
    "csv": lambda rows: "id,text\n" + "".join(f'{name},"{text}"\n' for name, text in rows),
    "wiki": lambda rows: "".join(f'<doc id="{name}" title="T">\n{text}\n</doc>\n' for name, text in rows),
}


def table(numbers=range(200), shape="jsonl"):
    return SHAPES[shape]([(str(n), TEXTS[n]) for n in numbers])


def chosen(share, seed=0, among=range(200)):
    return [n for n in among if text_hash(TEXTS[n], seed) < share * 2**64]


def ids(corpus):
    return sorted(int(corpus.index.documents.describe(n)["document"]) for n in range(corpus.info()["documents"]))


def test_the_hash_never_changes():
    assert text_hash("Hot days are long.", 0) == 0x82D8AF5BA55DD32D
    assert text_hash(" Café\r\nau lait \ud800\n", 7) == text_hash("Café\nau lait \ud800", 7) == 0x7B80892D97CCC874
    assert text_hash("ab" * 25_000 + "c", 0) == 0x94F4EC91FDFA654F != text_hash("ab" * 24_999 + "ac", 0)


def test_a_sample_has_about_its_share_and_seeds_are_independent():
    texts = [f"text {n}" for n in range(20_000)]
    first, second = (set(Sample(0.1, seed).kept_among(texts)) for seed in (0, 1))
    assert 1850 < len(first) < 2150 and 150 < len(first & second) < 250
    assert set(Sample(0.01, 0).kept_among(texts)) < first and len(Sample(1.0, 0).kept_among(texts)) == len(texts)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_sample_is_what_an_import_of_its_rows_gives(add, shape):
    sampled = add(f"a.{shape}", table(shape=shape), sample=0.2, seed=3)
    assert ids(sampled) == chosen(0.2, 3)
    assert stored_sentences(sampled) == stored_sentences(add(f"b.{shape}", table(chosen(0.2, 3), shape)))
    assert sampled.info()["report"]["sample"] == {"share": 0.2, "seed": 3, "passed_over": 200 - len(chosen(0.2, 3))}


@pytest.mark.parametrize(("workers", "piece_bytes"), [(1, 60), (2, 900)])
def test_neither_workers_nor_pieces_nor_files_change_the_choice(workspace, write, workers, piece_bytes):
    numbers = random.Random(0).sample(range(200), 200)
    files = [write(f"{start}.jsonl", table(numbers[start::7])) for start in range(7)]
    assert ids(workspace.add_corpus("c", files, sample=0.1, workers=workers, piece_bytes=piece_bytes)) == chosen(0.1)


@pytest.mark.parametrize(("suffix", "encoding"), [("txt", "utf-8"), ("txt", "utf-16"), ("md", "utf-8")])
def test_a_file_is_chosen_as_its_text_would_be_in_a_row(workspace, write, suffix, encoding):
    files = [write(f"{n}.{suffix}", f"{TEXTS[n]}\r\n".encode(encoding)) for n in range(20)]
    corpus = workspace.add_corpus("c", files, sample=0.4, workers=1)
    report = corpus.info()["report"]
    assert ids(corpus) == chosen(0.4, among=range(20))
    assert (report["files"], report["skipped_file_count"]) == (20, 0)
    assert report["sample"]["passed_over"] == 20 - report["documents"]


def test_a_long_file_is_taken_or_left_whole(add):
    text = "\n\n".join(TEXTS * 17)
    assert len(text) > 5 * HASHED_CHARS
    edge, whole = text_hash(text, 0) / 2**64, add("a.txt", text).info()["tokens"]
    assert add("a.txt", text, sample=edge * 1.0001, piece_bytes=40_000).info()["tokens"] == whole
    with pytest.raises(LexpairError, match=r"holds no text.* passed over 1 document\. .*a larger share"):
        add("a.txt", text, sample=edge * 0.9999, piece_bytes=40_000)


def test_the_articles_of_a_download_are_chosen_one_by_one(add):
    article = (
        "{0} of 30 DOCUMENTS\nThe Post\nJanuary 11, 2010 Monday\nHot days\nLENGTH: 4 words\n{1}\nLOAD-DATE: May 1, 2010"
    )
    lines = "\n".join(article.format(n + 1, TEXTS[n]) for n in range(30)).split("\n")
    for name, content in ("a.txt", "\n".join(lines)), ("a.rtf", "{\\rtf1\\ansi " + "\\par ".join(lines) + "}"):
        small, large = (add(name, content, sample=share) for share in (0.3, 0.7))
        report = small.info()["report"]
        assert report["documents"] + report["sample"]["passed_over"] == 30
        assert {*map(tuple, stored_sentences(small))} < {*map(tuple, stored_sentences(large))}


def test_a_twin_stays_out_though_its_namesake_is_passed_over(write):
    text = " ".join(TEXTS[:20])
    seed = next(n for n in range(99) if Sample(0.5, n).kept_among([text, f"{text} The end."]) == [1])
    files = [write("novel.md", text), write("novel.txt", f"{text} The end.")]
    with pytest.raises(LexpairError, match="passed over 1 document"):
        preview_corpus(files, sample=0.5, seed=seed)


def test_a_file_whose_sampled_row_is_foreign_is_not_called_unread(workspace, write):
    foreign = "Der Tag war heiß und die Nacht war kalt, aber wir sahen trotzdem einen alten Hund draußen."
    seed = next(n for n in range(99) if Sample(0.5, n).kept_among([foreign, *TEXTS[:2]]) == [0, 2])
    files = [write("a.jsonl", SHAPES["jsonl"]([("f", foreign)]) + table([0])), write("b.jsonl", table([1]))]
    report = workspace.add_corpus("c", files, sample=0.5, seed=seed).info()["report"]
    assert (report["rows_left_out"], report["skipped_file_count"]) == ({"foreign": 1}, 0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *((["--sample", share], "above 0 and at most 1") for share in ("0", "-0.1", "1.5", "nan")),
        (["--seed", "0"], "needs --sample"),
        (["--sample", "0.5", "--seed", "-1"], "a whole number from 0"),
        (["--sample", "0.5"], "is annotated (conllu), and --sample takes only raw text"),
        (["--sample", "0.5", "--preview"], "is annotated (conllu), and --sample takes only raw text"),
    ],
)
def test_what_cannot_be_sampled_is_refused(write, tmp_path, options, message):
    done = lexpair("add", "c", write("a.conllu", SAMPLE), *options, workspace=tmp_path / "w")
    assert done.returncode and message in " ".join(done.stderr.split())


def test_annotate_and_the_preview_take_the_same_sample(write, tmp_path):
    path, said = write("a.jsonl", table()), f"A sample of 12.5% of the documents (seed 4): {len(chosen(0.125, 4))} read"
    options = ("--sample", "0.125", "--seed", "4")
    assert said in lexpair("add", "c", path, "--preview", *options, workspace=tmp_path / "w").stdout
    assert said in lexpair("annotate", path, "-o", tmp_path / "out", *options).stderr
    assert (tmp_path / "out").read_text("utf-8").count("# newdoc") == len(chosen(0.125, 4))


def test_batches_equal_one_import_though_one_has_nothing_in_the_sample(workspace, write):
    passed_over = [n for n in range(100, 120) if n not in chosen(0.2, 5)]
    files = [write(f"{n}.jsonl", table(own)) for n, own in enumerate([range(100), passed_over, range(120, 200)])]
    workspace.add_corpus("batched", files[0], sample=0.2, seed=5, append=True)
    said = lexpair("add", "batched", files[1], "--append", workspace=workspace.root).stderr
    assert "Appended 1 new file, with 0 documents" in said
    batched = workspace.add_corpus("batched", files, sample=0.2, append=True)
    whole = workspace.add_corpus("whole", files, sample=0.2, seed=5)
    assert stored_sentences(batched) == stored_sentences(whole)
    for name, value in whole.info()["report"].items():
        is_share = name == "classes" or name.endswith("_share")
        assert batched.info()["report"][name] == (pytest.approx(value) if is_share else value)


@pytest.mark.parametrize(
    ("first", "later"), [({"sample": 0.5}, {"sample": 0.2}), ({"sample": 0.5}, {"seed": 1}), ({}, {"sample": 0.5})]
)
def test_a_batch_cannot_have_another_sample(workspace, write, first, later):
    workspace.add_corpus("c", write("a.jsonl", table(range(20))), **first)
    with pytest.raises(LexpairError, match="so a batch cannot be read with --sample"):
        workspace.add_corpus("c", write("b.jsonl", table(range(20, 40))), append=True, **later)


def test_pages_and_studies_say_so_also_after_the_corpus_has_changed(workspace, write):
    path = write("a.jsonl", table())
    workspace.add_corpus("c", path, sample=0.25, seed=2)
    workspace.run_study("c")
    with TestClient(create_app(Workspace(workspace.root, public=True)), base_url="http://127.0.0.1") as client:
        assert "A sample of 25% of the documents (seed 2)" in client.get("/corpora/c").text
    workspace.add_corpus("c", path, replace=True)
    study = workspace.study("c")
    methods = methods_paragraph(study.results())
    assert "sentences of the 25% sample c;" in Wording(study.info()).size()
    assert "a random sample of 25% of the documents, chosen by a hash of each one's text (seed 2)" in methods


def test_an_upload_can_be_sampled(workspace):
    with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
        upload = client.post("/api/v1/uploads?sample=0.2&seed=0", files={"files": ("a.jsonl", table())}).json()
        assert upload["preview"]["documents"] == len(chosen(0.2))
        assert "above 0" in client.get(f"/api/v1/uploads/{upload['id']}?sample=0").json()["problem"]
        assert 'name="sample" value="0.2"' in client.get(f"/uploads/{upload['id']}?sample=0.2&seed=").text
