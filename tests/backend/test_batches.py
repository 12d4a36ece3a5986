"""What the dashboard and the command say of a batch, before and after it is added."""

from helpers import SAMPLE, conllu, lexpair
from lexpair.parallel import Compute
from lexpair.progress import silent
from lexpair.store.draft import drafting
from lexpair_backend.jobs.tasks import AddCorpus

NEW = conllu("a brand new/ADJ or old/ADJ sentence")
NOTHING_NEW = "has all that can be read of these files"


def upload(client, **files):
    sent = [("files", (f"{name}.conllu", text)) for name, text in files.items()]
    return client.post("/api/v1/uploads?kind=corpus", files=sent).json()["id"]


def test_the_preview_of_a_batch_reads_only_what_the_corpus_lacks(small, write, tmp_path):
    shown = small.corpus("small").preview_batch([tmp_path / "small.conllu", write("then.conllu", NEW)])
    assert (shown["file"], shown["files"], shown["skipped_file_count"]) == ("then.conllu", 1, 0)
    assert [tuple(file.values()) for file in shown["plan"]] == [
        ("small.conllu", "skipped", "the corpus has it already"),
        ("then.conllu", "read", "conllu"),
    ]


def test_a_preview_says_when_nothing_is_new(small, client, tmp_path):
    page = client.get(f"/uploads/{upload(client, small=SAMPLE)}?to=small").text
    assert NOTHING_NEW in page and "Add to small" not in page and "notice failed" not in page
    done = lexpair("add", "small", tmp_path / "small.conllu", "--append", "--preview", workspace=small.root)
    assert done.returncode == 0 and NOTHING_NEW in done.stderr and not done.stdout


def test_a_job_counts_what_it_appends_and_succeeds_if_that_is_nothing(small, client):
    for new in (1, 0):
        task = AddCorpus(name="small", upload=upload(client, small=SAMPLE, then=NEW), append=True, replace=True)
        with drafting(small, Compute(1), silent) as draft:
            assert task.perform(small, draft) == {"new_files": new, "new_documents": new}


def test_a_browser_keeps_no_copy_of_an_uploads_page(client):
    assert client.get(f"/uploads/{upload(client, then=NEW)}").headers["cache-control"] == "no-store"
