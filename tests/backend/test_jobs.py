"""Whatever a job's page says happened is what happened."""

import hashlib
import html
import re
import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import event, update

from helpers import SAMPLE, conllu, finished, shared
from lexpair import LexpairError, Workspace
from lexpair.files import sealed
from lexpair.progress import silent
from lexpair.settings import Settings
from lexpair.store import schema
from lexpair.store.uploads import receiving
from lexpair.studies import published
from lexpair_backend.app import create_app
from lexpair_backend.jobs.queue import Jobs
from lexpair_backend.jobs.tasks import TASKS, AddCorpus, AddLexicon, AddPublished, RankOpposites, RunStudy, StudyGroups
from lexpair_backend.jobs.worker import work

NEW_TEXTS = conllu("# meta::genre = news", *["hot/ADJ or cold/ADJ it is"] * 3)
NO_GENRE = conllu(*["hot/ADJ or cold/ADJ it is"] * 3)
PAIRS = "word1,word2,relation\nhot,cold,ANT\ngood,bad,ANT\n"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jobs")
    (folder / "small.conllu").write_text(SAMPLE)
    (folder / "pairs.csv").write_text(PAIRS)
    workspace = Workspace(folder / "workspace")
    workspace.add_corpus("small", folder / "small.conllu")
    workspace.add_lexicon("mine", folder / "pairs.csv")
    workspace.run_study("small", lexicon="mine", where={"genre": "news"})
    return workspace


@pytest.fixture
def workspace(original, tmp_path):
    return Workspace(shutil.copytree(original.root, tmp_path / "workspace"))


@pytest.fixture
def client(workspace, monkeypatch):
    """Its jobs wait until the test calls `work`."""
    monkeypatch.setattr(Jobs, "_run", lambda self, job: None)
    with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def authors_file(tmp_path, monkeypatch):
    """Every 200th of their rows, downloaded from loopback."""
    content = b"".join(shared("published/co-occurrence-features.csv").read_bytes().splitlines(keepends=True)[::200])
    (tmp_path / "theirs.csv").write_bytes(content)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setattr(published, "URL", f"http://127.0.0.1:{server.server_port}/theirs.csv")
        monkeypatch.setattr(published, "SHA256", hashlib.sha256(content).hexdigest())
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield
        server.shutdown()


def upload(workspace, name, text):
    with receiving(workspace.folders) as incoming:
        incoming.start_file(name).write(text.encode())
    return incoming.id


def task_for(kind, workspace):
    """Each replaces something, so that there is something to lose."""
    match kind:
        case "corpus":
            return AddCorpus(name="small", study="small", upload=upload(workspace, "a.conllu", NEW_TEXTS), replace=True)
        case "lexicon":
            return AddLexicon(name="mine", upload=upload(workspace, "a.csv", PAIRS + "man,woman,ANT\n"), replace=True)
        case "study":
            return RunStudy(name="small", study="small", corpus="small", settings={"min_words": 9}, replace=True)
        case "published":
            return AddPublished()
        case "opposites":
            return RankOpposites(name="small")
        case "groups":
            return StudyGroups(name="small", by="year")


def state_of(root):
    """All that a user could see, as the next command finds it."""
    workspace = Workspace(root)
    assert workspace.check() == []
    on_disk = {folder.name for folder in (*root.glob("indexes/*"), *root.glob("uploads/*"))}
    assert on_disk == workspace.folders.named()
    return {
        "corpora": [(corpus.name, corpus.info()["sentences"]) for corpus in workspace.corpora()],
        "lexicons": workspace.lexicons(),
        "studies": [(one["name"], one["out_of_date"], one["settings"], one["sentences"]) for one in infos(workspace)],
        "opposites": workspace.corpus("small").opposite_list(None, None).stored(),
        "uploads": len(list(root.glob("uploads/*"))),
    }


def infos(workspace):
    return [study.info() for study in workspace.studies()]


def at_each_moment(workspace, happen):
    """Calls `happen` as each stage starts and before each commit. Returns the progress to give the job."""
    is_happening = False

    def moment(name):
        nonlocal is_happening
        if not is_happening:
            is_happening = True
            try:
                happen(name)
            finally:
                is_happening = False

    def before_commit(connection):
        if (workspace.root / "lexpair.sqlite-journal").exists():
            moment("commit")

    event.listen(workspace.database._engine, "commit", before_commit)
    once_a_stage = cache(moment)
    return lambda stage, done: once_a_stage(stage)


@pytest.mark.parametrize("kind", TASKS)
def test_a_job_that_is_killed_cancelled_or_failed_at_any_stage_is_done_or_has_changed_nothing(
    kind, workspace, tmp_path, request
):
    if kind == "published":
        request.getfixturevalue("authors_file")
    job = Jobs(workspace).enter(task_for(kind, workspace))
    queued, old = shutil.copytree(workspace.root, tmp_path / "queued"), state_of(workspace.root)

    # A kill leaves the files as they are at that moment, so a copy of them stands for one.
    moments = []

    def copy(moment):
        moments.append(moment)
        shutil.copytree(workspace.root, tmp_path / f"killed {len(moments)}")

    work(workspace, job, at_each_moment(workspace, copy))
    assert Jobs(workspace).get(job)["state"] == "done" and state_of(workspace.root) != old
    assert len(moments) >= 3 and moments.index("commit") == len(moments) - 1, "one commit, at the very end"
    for root in tmp_path.glob("killed *"):
        with Workspace(root).database.writing() as connection:
            connection.execute(update(schema.jobs).values(server=[2**22 + 1, 0]))  # no process has that number
        assert (Jobs(Workspace(root)).get(job)["state"], state_of(root)) == ("failed", old)

    def cancel(root):
        Jobs(Workspace(root)).cancel(job)

    def fill_the_disk(root):
        raise OSError(28, "No space left on device")

    for fault, ending, when in [
        *((cancel, "cancelled", moment) for moment in moments[:-1]),
        *((fill_the_disk, "failed", moment) for moment in moments),
    ]:
        trial, waiting = Workspace(shutil.copytree(queued, tmp_path / f"{ending} {when}")), [when]

        def strike(moment, fault=fault, trial=trial, waiting=waiting):
            if moment in waiting:
                waiting.clear()
                fault(trial.root)

        work(trial, job, at_each_moment(trial, strike))
        assert (Jobs(trial).get(job)["state"], state_of(trial.root)) == (ending, old), when


def test_a_job_that_fails_after_its_commit_is_done(workspace, monkeypatch):
    job = Jobs(workspace).enter(task_for("study", workspace))
    monkeypatch.setattr(workspace, "close_unnamed", lambda: sealed.flush([workspace.root / "missing"]))
    work(workspace, job, silent)
    assert (Jobs(workspace).get(job)["state"], workspace.study("small").settings.min_words) == ("done", 9)


def replace_small(client, workspace, text):
    body = {"name": "small", "upload": upload(workspace, "a.conllu", text), "study": True, "replace": True}
    return client.post("/api/v1/corpora", json=body | {"encoding": "cp1252"}).json()["id"], body["upload"]


def test_a_study_that_does_not_fit_the_new_texts_keeps_the_old_and_shows_until_dismissed(client, workspace):
    job, uploaded = replace_small(client, workspace, NO_GENRE)
    old = state_of(workspace.root)
    work(workspace, job, silent)
    assert state_of(workspace.root) == old
    for page in (client.get(f"/jobs/{job}").text, client.get("/").text):
        assert "do not fit the new texts" in page and "othing was changed" in page and "lexpair run" not in page
        assert '/studies/small/settings">Change its settings' in page and f"/uploads/{uploaded}?encoding=cp1252" in page
    assert client.get(f"/uploads/{uploaded}").status_code == 200
    assert client.post(f"/api/v1/jobs/{job}/dismiss").status_code == 204
    assert "do not fit" not in client.get("/").text


def test_an_import_whose_study_would_be_refused_is_refused_first(client, workspace):
    workspace.run_study("small", "other", lexicon="mine")
    body = {"name": "other", "upload": upload(workspace, "a.conllu", NEW_TEXTS), "study": True}
    answer = client.post("/api/v1/corpora", json=body)
    assert (answer.status_code, client.get("/api/v1/jobs").json()["count"]) == (409, 0)


def test_a_study_is_replaced_only_if_that_is_allowed(client):
    refused = client.post("/api/v1/studies", json={"corpus": "small", "replace": False})
    assert (refused.status_code, refused.json()["notice"]["control"]["resend"]) == (409, {"replace": True})
    assert client.post("/api/v1/studies", json={"corpus": "small"}).status_code == 202


def test_a_name_that_a_waiting_job_will_take_is_taken(client):
    body = {"corpus": "small", "name": "new", "replace": False}
    assert client.post("/api/v1/studies", json=body).status_code == 202
    assert client.post("/api/v1/studies", json=body | {"settings": {"seed": 1}}).status_code == 409


@pytest.mark.parametrize("when", ["queued", "Counting", "Saving"])
@pytest.mark.parametrize("kind", ["study", "corpus"])
def test_a_study_that_is_deleted_while_it_is_recomputed_stays_deleted(workspace, kind, when):
    job = Jobs(workspace).enter(task_for(kind, workspace))

    def delete(stage, done):
        if stage == when and workspace.studies():
            workspace.remove("study", "small")

    delete("queued", 0)
    work(workspace, job, delete)
    assert workspace.studies() == [] and "stays removed" in Jobs(workspace).get(job)["error"]


@pytest.mark.parametrize("when", ["queued", "Saving"])
@pytest.mark.parametrize(("kind", "name"), [("corpus", "small"), ("lexicon", "mine")])
def test_what_is_deleted_while_its_replacement_waits_stays_deleted(workspace, kind, name, when):
    workspace.remove("study", "small")
    job = Jobs(workspace).enter(task_for(kind, workspace).model_copy(update={"study": None}))

    def delete(stage, done):
        if stage == when:
            workspace.remove(kind, name)

    delete("queued", 0)
    work(workspace, job, delete)
    assert workspace.names(kind) == [] and "stays removed" in Jobs(workspace).get(job)["error"]


def test_the_question_about_replacing_says_what_will_happen_and_that_happens(client, workspace):
    workspace.run_study("small", "other", lexicon="mine")
    workspace.set_public_fields("small", ["genre"])
    workspace.set_shareable("small")
    body = {"name": "small", "upload": upload(workspace, "a.conllu", NEW_TEXTS), "study": True}
    notice = client.post("/api/v1/corpora", json=body).json()["notice"]
    assert notice["message"] == (
        "The corpus small exists already. Replacing it deletes its texts. The new ones are not shared, and have no "
        "public fields, unless you choose that for them. The study small will be recomputed with its settings. "
        "The study other will be out of date."
    )
    refused = client.post("/api/v1/lexicons", json={"name": "mine", "upload": upload(workspace, "a.csv", PAIRS)})
    assert "The studies other, small will be out of date." in refused.json()["detail"]

    work(workspace, client.post("/api/v1/corpora", json=body | notice["control"]["resend"]).json()["id"], silent)
    corpus = workspace.corpus("small").info()
    assert (corpus["shareable"], corpus["public_fields"]) == (False, [])
    assert [(one["name"], one["out_of_date"]) for one in infos(workspace)] == [("other", True), ("small", False)]


def way_back(client, job):
    """The page that a job's "Go back and try again" opens."""
    link = re.search(r'href="\.\.([^"]*)">Go back', client.get(f"/jobs/{job}").text)[1]
    return client.get(html.unescape(link)).raise_for_status().text


@pytest.mark.parametrize("name", ["small", "another"])
def test_a_cancelled_study_keeps_what_was_typed(client, name):
    body = {"corpus": "small", "name": name, "settings": {"seed": 77}, "typed_where": {"genre": "fiction"}}
    job = client.post("/api/v1/studies", json=body).json()["id"]
    client.delete(f"/api/v1/jobs/{job}")
    page = way_back(client, job)
    assert 'value="77"' in page and 'value="fiction" checked' in page and f'name="name" value="{name}"' in page


@pytest.mark.parametrize("again", ["the same name", "the same upload"])
def test_a_failed_import_is_gone_once_it_was_tried_again(client, workspace, again):
    failed, uploaded = replace_small(client, workspace, NO_GENRE)
    work(workspace, failed, silent)
    work(workspace, Jobs(workspace).enter(task_for("lexicon", workspace)), silent)
    assert "failed, and nothing" in client.get("/").text and 'name="name" value="small"' in way_back(client, failed)
    if again == "the same name":
        retry, _ = replace_small(client, workspace, NEW_TEXTS)
        client.delete(f"/api/v1/uploads/{uploaded}")
    else:
        retry = client.post("/api/v1/corpora", json={"name": "new", "upload": uploaded}).json()["id"]
    work(workspace, retry, silent)
    assert "failed, and nothing" not in client.get("/").text and "Choose files" in way_back(client, failed)


@pytest.mark.parametrize("kind", ["study", "corpus"])
def test_a_study_says_that_it_is_being_recomputed_for_as_long_as_it_is(client, workspace, kind):
    paths = ["/studies/small", "/studies/small/pairs", "/corpora/small/pair?study=small"]

    def saying(site):
        return [path for path in paths if "is being recomputed" in site.get(path).text]

    assert saying(client) == []
    job = Jobs(workspace).enter(task_for(kind, workspace))
    visitor = TestClient(create_app(Workspace(workspace.root, public=True)), base_url="http://127.0.0.1")
    assert (saying(client), saying(visitor)) == (paths, [])
    client.delete(f"/api/v1/jobs/{job}")
    assert saying(client) == []

    Jobs(workspace).enter(task_for(kind, workspace))
    with workspace.database.writing() as connection:
        connection.execute(update(schema.jobs).values(server=[2**22 + 1, 0]))  # no process has that number
    assert saying(client) == []


def test_a_workspace_with_only_lexicons_lists_them(client, workspace):
    workspace.remove("study", "small")
    workspace.remove("corpus", "small")
    page = client.get("/").text
    assert "Delete the lexicon mine" in page and "is empty" not in page


def test_a_double_click_is_one_job_but_a_change_of_mind_is_another(client, workspace):
    body = {"name": "up", "upload": upload(workspace, "a.conllu", NEW_TEXTS), "study": True}
    assert len({client.post("/api/v1/corpora", json=body).json()["id"] for _ in range(2)}) == 1
    asked = [client.post("/api/v1/studies", json={"corpus": "small", "settings": {"seed": n}}) for n in (1, 2, 1)]
    assert len({answer.json()["id"] for answer in asked}) == 3


def test_the_authors_counts_replace_no_study_of_a_user(workspace):
    workspace.run_study("small", "coca-published", lexicon="mine")
    with pytest.raises(LexpairError, match="is of the corpus small"):
        workspace.add_published(workspace.root / "never read.csv")


def test_ticked_values_stay_a_list_beside_typed_ones(client, workspace):
    body = {"corpus": "small", "settings": {"where": {"genre": ["news"]}}, "typed_where": {"genre": "fiction,"}}
    work(workspace, client.post("/api/v1/studies", json=body).json()["id"], silent)
    assert workspace.study("small").settings.where == {"genre": ["news", "fiction"]}


def test_a_real_worker_that_is_killed_has_failed_as_has_one_whose_server_stops(workspace):
    with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
        running = client.app.state.jobs._running
        with workspace.folders.write_lock(silent):
            asked = client.post("/api/v1/studies", json={"corpus": "small", "name": "doomed"})
            while not running:
                client.get("/api/v1/jobs")
            running[asked.json()["id"]].kill()
            assert "ended unexpectedly" in finished(client, asked)["error"]
            asked = client.post("/api/v1/studies", json={"corpus": "small", "name": "stopped"})
    assert "server stopped" in Jobs(workspace).get(asked.json()["id"])["error"]
    assert workspace.names("study") == ["small"]


def test_the_home_page_says_when_a_claim_is_reversed(client, workspace):
    details = workspace.study("small").row.details
    for finding, verdict in zip(details["findings"], ["reversed", "reversed", "holds"]):
        finding |= {"claim": "stronger", "verdict": verdict}
    with workspace.database.writing() as connection:
        connection.execute(update(schema.studies).values(details=details))
    page = client.get("/").text
    assert "reversed in 2 of" in page and "holds in 1 of" in page and page.count("not shown") == 2


def test_a_bad_table_of_constructions_is_refused_before_the_job(client):
    body = {"corpus": "small", "settings": {"constructions": "no table at all"}}
    assert client.post("/api/v1/studies", json=body).status_code == 422


def test_the_form_has_every_setting(client):
    page = client.get("/studies/small/settings").text
    assert [key for key in Settings.model_fields if f'name="{key}' not in page] == []


def test_texts_in_another_language_are_kept_without_a_study(client, workspace):
    text = conllu(*["água/NOUN quente/ADJ não/ADV fica/VERB fria/ADJ"] * 2100)
    body = {"name": "bosque", "upload": upload(workspace, "a.conllu", text), "study": True}
    job = client.post("/api/v1/corpora", json=body).json()["id"]
    work(workspace, job, silent)
    assert (workspace.names("corpus"), workspace.names("study")) == (["bosque", "small"], ["small"])
    assert "was added, but not studied. The built-in WordNet is English" in client.get(f"/jobs/{job}").text


@pytest.mark.parametrize(
    "rest", [b'Content-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\nIt was cut o', b"\0\0\r\n"]
)
def test_an_upload_that_is_cut_off_or_garbled_leaves_nothing(client, workspace, rest):
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    answer = client.post("/api/v1/uploads", content=b"--b\r\n" + rest, headers=headers)
    assert (answer.status_code, state_of(workspace.root)["uploads"]) == (400, 0)


def test_jobs_that_only_read_the_same_study_or_corpus_wait_side_by_side(workspace):
    tasks = [StudyGroups(name="small", by="genre"), StudyGroups(name="small", by="year")]
    tasks += [RankOpposites(name="small"), RankOpposites(name="small", settings_of="small")]
    assert len(set(map(Jobs(workspace).enter, tasks))) == 4
