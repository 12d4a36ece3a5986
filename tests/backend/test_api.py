import csv
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from helpers import SAMPLE, conllu, finished, serving
from lexpair.progress import silent

STUDY, CORPUS = "/api/v1/studies/small", "/api/v1/corpora/small"


def test_a_stored_pair_and_a_live_one_agree(client):
    stored, live = (
        client.get(f"{STUDY}/pair?a=hot&b=cold").json(),
        client.get(f"{CORPUS}/pair?a=cold&b=hot&study=small").json(),
    )
    assert stored.pop("extra") == {} and stored.items() <= live.items()
    assert (live["n"], live["sentences"], live["documents"], live["broader"]) == (10, 41, 2, None)


@pytest.mark.parametrize(
    ("query", "pairs"),
    [
        ("relation=ANT", ["cold", "bad", "man"]),
        ("relation=ANT&sort=-w&limit=2&offset=1", ["cold", "bad"]),
        ("pos=NOUN&relation=ANT&significant=true", ["man"]),
        ("q=OO", ["bad"]),
        ("q=%25", []),
        ("word=hot&ordered=false", ["cold"]),
        ("observed=false&word=happy&relation=ANT", ["happy"]),
    ],
)
def test_filtering_sorting_and_paging_pairs(client, query, pairs):
    assert [pair["w"] for pair in client.get(f"{STUDY}/pairs?{query}").json()["data"]] == pairs


@pytest.mark.parametrize("route", ["summary", "tests", "distributions", "frames", "checks", "groups?by=genre"])
def test_a_table_by_class_and_relation_as_json_and_csv(client, route):
    address = f"{STUDY}/{route}{'&' if '?' in route else '?'}pos=ADJ&relation={'SYN' if route == 'checks' else 'ANT'}"
    page = client.get(address).json()
    assert page["count"] == len(page["data"]) > 0 and {row["pos"] for row in page["data"]} == {"ADJ"}
    assert len(list(csv.DictReader(client.get(address + "&format=csv").text.splitlines()))) == page["count"]


def test_the_concordances_csv_holds_every_sentence(client):
    assert len(client.get(f"{CORPUS}/pair/examples?a=hot&b=cold&limit=2&format=csv").text.splitlines()) == 11


@pytest.mark.parametrize("format", ["csv", "parquet", "xlsx", "tex", "html", "methods"])
def test_exports(client, format):
    answer = client.get(f"{STUDY}/export?format={format}")
    assert (
        answer.status_code == 200
        and len(answer.content) > 500
        and "attachment" in answer.headers["content-disposition"]
    )


@pytest.mark.parametrize("word", ["null", "nan", "true", "and/or", "<script>"])
def test_awkward_words_are_words(client, small, corpus_of, word):
    corpus = corpus_of(word.replace("/", "\\/") + "/NOUN day/NOUN a b c")
    pair = client.get(f"/api/v1/corpora/{corpus.name}/pair", params={"a": word, "b": "day"}).json()
    assert ({pair["w"], pair["v"]}, pair["n"]) == ({word, "day"}, 1)
    assert "<script>" not in client.get(f"/corpora/{corpus.name}/pair", params={"a": word, "b": "day"}).text


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "detail"),
    [
        ("GET", "/api/v1/studies/none", None, 404, "The workspace has: small"),
        ("GET", f"{STUDY}/pairs?limit=1001", None, 422, "limit"),
        ("GET", f"{STUDY}/pairs?sort=nonsense", None, 422, "sort"),
        ("GET", f"{STUDY}/groups?by=party", None, 422, "Its fields are"),
        ("GET", f"{CORPUS}/pair?a=hott&b=cold", None, 404, "Near spellings: hot"),
        ("POST", "/api/v1/studies", {"corpus": "small", "settings": {"alhpa": 1}}, 422, "no setting 'alhpa'"),
        ("POST", "/api/v1/studies", {"corpus": "small", "settings": {"alpha": 1}}, 422, "less than 1"),
        ("POST", "/api/v1/studies", {"corpus": "small", "settings": {"lexicon": "/etc/passwd"}}, 404, "no lexicon"),
        ("POST", "/api/v1/corpora", {"name": "a", "upload": "../../etc"}, 422, "upload"),
        ("POST", "/api/v1/corpora", {"name": "a", "upload": "0" * 32, "metadata": "/etc/passwd"}, 422, "not permitted"),
        ("POST", "/api/v1/corpora", {"name": "a", "upload": "0" * 32, "annotator": "spacy:/tmp"}, 422, "not permitted"),
        ("DELETE", CORPUS, None, 409, "Remove the study first"),
    ],
)
def test_errors_can_be_acted_on(client, method, path, body, status, detail):
    answer = client.request(method, path, json=body)
    assert (answer.status_code, detail in answer.json()["detail"]) == (status, True), answer.text


def test_naming_an_out_of_date_study_is_a_conflict(client, small, write):
    small.add_corpus("small", write("b.conllu", conllu("hot/ADJ cold/ADJ a b c")), replace=True)
    assert client.get(f"{CORPUS}/pair?a=hot&b=cold&study=small").status_code == 409
    assert "share 10 sentences" in client.get("/corpora/small/pair?a=hot&b=cold&study=small").text


def test_upload_import_study_delete(client, small):
    upload = client.post("/api/v1/uploads", files={"files": ("../../evil.conllu", SAMPLE)}).json()
    assert (upload["files"], upload["preview"]["format"]) == (["evil.conllu"], "conllu")
    assert [path.name for path in small.root.glob("uploads/*/*")] == ["0"]
    job = finished(client, client.post("/api/v1/corpora", json={"name": "up", "upload": upload["id"], "study": True}))
    assert (job["state"], job["progress"], client.get("/api/v1/studies/up").json()["sentences"]) == ("done", 1, 41)
    assert not list(small.root.glob("uploads/*"))
    assert [client.delete(f"/api/v1/{kind}/up").status_code for kind in ("studies", "corpora")] == [204, 204]


def test_a_failed_job_gives_its_cause(client):
    upload = client.post("/api/v1/uploads", files={"files": ("a.conllu", "Prose.")}).json()
    job = finished(client, client.post("/api/v1/corpora", json={"name": "up", "upload": upload["id"]}))
    assert job["state"] == "failed" and "not CoNLL-U" in job["error"] == upload["problem"]
    assert "not CoNLL-U" in client.get(f"/jobs/{job['id']}").text


def test_jobs_can_be_cancelled_and_only_so_many_wait(client, small):
    with small.folders.write_lock(silent):
        answers = [client.post("/api/v1/studies", json={"corpus": "small", "name": f"s{n}"}) for n in range(17)]
        assert [answer.status_code for answer in answers] == [202] * 16 + [429]
        assert {client.delete(f"/api/v1/jobs/{answer.json()['id']}").json()["state"] for answer in answers[15::-1]} == {
            "cancelled"
        }
    assert finished(client, client.post("/api/v1/studies", json={"corpus": "small"}))["state"] == "done"
    assert [study.name for study in small.studies()] == ["small"]


def test_a_job_that_died_with_the_server_has_failed(small):
    with small.folders.write_lock(silent), serving(small.root) as (address, server):
        job = httpx.post(f"{address}/api/v1/studies", json={"corpus": "small", "name": "other"}).json()
        server.kill()
        time.sleep(1)
    with serving(small.root) as (address, _):
        state = httpx.get(f"{address}/api/v1/jobs/{job['id']}").json()
    assert state["state"] == "failed" and "server stopped" in state["error"]


def test_a_hundred_clients_of_a_cold_server_see_old_results_then_new_during_two_recomputes(small):
    paths = [
        f"{STUDY}/pairs?word=hot",
        f"{CORPUS}/pair?a=hot&b=cold&study=small",
        STUDY,
        "/studies/small",
        "/corpora/small/pair?a=hot&b=cold&study=small",
    ]
    limits = httpx.Limits(max_connections=120, max_keepalive_connections=0)
    with (
        serving(small.root) as (address, _),
        httpx.Client(base_url=address, timeout=120, limits=limits) as client,
        ThreadPoolExecutor(100) as pool,
    ):
        jobs, seen = [], set()
        for _ in range(300):
            done = jobs and all(client.get(f"/api/v1/jobs/{job['id']}").json()["state"] == "done" for job in jobs)
            answers = list(pool.map(client.get, paths * 20))
            assert {answer.status_code for answer in answers} == {200}
            seen |= {(pair["n"], pair["sentences"]) for pair in (answer.json() for answer in answers[1::5])}
            if done:
                break
            body = {"corpus": "small", "settings": {"where": {"genre": ["news"]}}}
            jobs = jobs or [client.post("/api/v1/studies", json=body).json() for _ in range(2)]
    assert seen == {(10, 41), (9, 10)}
