"""Each guard and limit, on the real server on loopback."""

import socket
from urllib.parse import urlsplit

import httpx
import pytest

from helpers import SAMPLE, SECRET, serving
from lexpair import Workspace
from lexpair_backend.server import access_for


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    (folder / "licensed-file.conllu").write_text(
        SAMPLE.replace("# meta::year", f"# meta::title = Near the {SECRET} today\n# meta::year", 1)
    )
    workspace = Workspace(folder / "workspace")
    (folder / "open.conllu").write_text(SAMPLE.replace(SECRET, "footbridge"))
    workspace.run_study(workspace.add_corpus("private", folder / "licensed-file.conllu").name)
    workspace.run_study(workspace.add_corpus("shared", folder / "open.conllu", shareable=True).name)
    return workspace.root


@pytest.fixture(scope="module")
def local(root):
    resource = pytest.importorskip("resource", reason="needs POSIX limits")
    capped = lambda: resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))  # noqa: E731
    with serving(root, preexec_fn=capped) as (address, _), httpx.Client(base_url=address, timeout=30) as client:
        yield client


def test_it_listens_on_loopback_and_sends_the_policy(local):
    assert local.base_url.host == "127.0.0.1"
    for path in ("/", "/api/v1/health", "/missing", "/static/app.js"):
        assert (
            local.get(path).headers["content-security-policy"]
            == "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:"
        )


@pytest.mark.parametrize(
    ("host", "status"), [("evil.example", 400), ("127.0.0.1.evil.example", 400), ("localhost:1", 200), ("[::1]:1", 200)]
)
def test_a_foreign_host_is_refused(local, host, status):
    assert local.get("/api/v1/studies", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_write_from_another_origin_is_refused(local, headers):
    assert local.delete("/api/v1/studies/private", headers=headers).status_code == 403
    assert local.get("/api/v1/studies/private").status_code == 200


def test_a_body_over_the_limit_is_refused_declared_or_not(local):
    headers = {"Content-Type": "application/json"}
    for content in (b" " * (1 << 20) + b"{}", iter([b" " * (1 << 20), b"{}"])):
        assert local.post("/api/v1/studies", content=content, headers=headers).status_code == 413


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(local):
    with socket.create_connection(("127.0.0.1", local.base_url.port), timeout=10) as connection:
        connection.sendall(b"POST /api/v1/uploads HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 5000000000\r\n\r\n")
        assert b" 413 " in connection.recv(100)


def test_too_many_files_and_too_large_a_page_are_refused(local):
    assert local.post("/api/v1/uploads", files=[("files", (f"{n}.txt", "x")) for n in range(1001)]).status_code == 400
    for path in (
        "/api/v1/corpora/private/pair/examples?a=hot&b=cold&",
        "/studies/private/pairs?",
        "/corpora/private/pair?a=hot&b=cold&",
    ):
        assert local.get(f"{path}limit=1001").status_code == 422


def test_only_so_many_jobs_wait(local, root):
    with Workspace(root).folders.write_lock(lambda stage, done: None):
        answers = [local.post("/api/v1/studies", json={"corpus": "private", "name": f"s{n}"}) for n in range(17)]
        for answer in answers[15::-1]:
            local.delete(f"/api/v1/jobs/{answer.json()['id']}")
    assert answers[-1].status_code == 429


def test_static_files_stay_in_their_folder(local):
    assert local.get("/static/%2e%2e/rendering.py").status_code == 404


@pytest.mark.parametrize(
    ("host", "public", "needed"),
    [
        ("0.0.0.0", False, True),
        ("::", False, True),
        ("", False, True),
        ("0.0.0.0", True, False),
        ("localhost", False, False),
    ],
)
def test_any_address_but_loopback_needs_a_token(host, public, needed):
    assert bool(access_for(host, public).token) == needed


def test_the_token(root):
    with (
        serving(root, "--allow-host", "lab.example") as (printed, _),
        httpx.Client(base_url=printed.partition("/?")[0]) as client,
    ):
        token = urlsplit(printed).query.removeprefix("token=")
        assert client.get("/api/v1/health").status_code == 200
        for path in ("/", "/api/v1/studies", "/docs", "/api/v1/studies?token=wrong", "/api/v1/studies?token=%C3%A9"):
            assert client.get(path).status_code == 401
        assert (
            client.get(
                "/api/v1/studies", headers={"Authorization": f"Bearer {token}", "Host": "lab.example"}
            ).status_code
            == 200
        )
        answer = client.get(printed, follow_redirects=True)
        assert (
            answer.status_code == 200
            and token not in str(answer.url)
            and "HttpOnly" in answer.history[0].headers["set-cookie"]
        )
