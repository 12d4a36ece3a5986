"""The server among other machines: visitors, tokens and proxies."""

import asyncio
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import httpx
import pytest
from fastapi.testclient import TestClient

from helpers import SAMPLE
from lexpair import LexpairError, Workspace
from lexpair.errors import SupersededError
from lexpair_backend.api.common import QueryTexts, new_router
from lexpair_backend.app import create_app
from lexpair_backend.rate_limit import AT_ONCE_IN_ALL, AT_ONCE_OF_A_KIND
from lexpair_backend.server import access_for, addresses_of
from lexpair_frontend.rendering import STATIC


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serving")
    (folder / "small.conllu").write_text(SAMPLE)
    workspace = Workspace(folder / "workspace")
    workspace.run_study(workspace.add_corpus("small", folder / "small.conllu").name)
    return workspace


@pytest.fixture(scope="module")
def client(workspace):
    return TestClient(create_app(workspace), base_url="http://127.0.0.1")


class Costly:
    """An app with one more route, which knows nothing of the rate limit and answers only when it is let."""

    def __init__(self, workspace):
        self.started, self.let = [], threading.Event()
        self.app, router = create_app(workspace), new_router("test")

        @router.get("/costly")
        def costly(query: QueryTexts) -> None:
            who = dict(query)["who"]
            self.started.append(who)
            self.let.wait(30)
            if who.startswith("superseded") and self.started.count(who) == 1:
                raise SupersededError("It was recomputed meanwhile.")

        self.app.include_router(router)

    def visitor(self, address):
        transport = httpx.ASGITransport(self.app, client=(address, 1))
        return httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1")

    async def until_started(self, count):
        async with asyncio.timeout(20):
            while len(self.started) < count:
                await asyncio.sleep(0.01)


def run(coroutine):
    """In a thread, since the browser tests keep a loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, coroutine).result()


@pytest.mark.parametrize(("formats", "at_once"), [(1, AT_ONCE_OF_A_KIND), (50, AT_ONCE_IN_ALL)])
def test_fifty_costly_requests_of_one_visitor_do_not_stall_another(workspace, formats, at_once):
    site = Costly(workspace)

    async def visit():
        greedy, other = site.visitor("192.0.2.1"), site.visitor("192.0.2.2")
        waiting = [asyncio.create_task(greedy.get(f"/costly?who=greedy&format=f{n % formats}")) for n in range(50)]
        await site.until_started(at_once)
        waiting.append(asyncio.create_task(other.get("/costly?who=other&format=f0")))
        await site.until_started(at_once + 1)
        assert (await other.get("/api/v1/health")).status_code == 200
        assert site.started == ["greedy"] * at_once + ["other"]
        site.let.set()
        assert {answer.status_code for answer in await asyncio.gather(*waiting)} == {200}

    run(visit())


def test_answers_that_are_made_again_do_not_wait_for_themselves(workspace):
    site = Costly(workspace)

    async def visit():
        visitor = site.visitor("192.0.2.1")
        waiting = [asyncio.create_task(visitor.get(f"/costly?who=superseded{n}")) for n in range(AT_ONCE_OF_A_KIND)]
        await site.until_started(AT_ONCE_OF_A_KIND)
        site.let.set()
        assert {answer.status_code for answer in await asyncio.wait_for(asyncio.gather(*waiting), 20)} == {200}

    run(visit())


def test_a_request_that_was_closed_while_it_waited_costs_nothing(workspace):
    site, sent = Costly(workspace), []
    scope = {"type": "http", "method": "GET", "path": "/costly", "raw_path": b"/costly", "query_string": b"who=gone"}

    async def closed():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    run(site.app(scope | {"headers": [(b"host", b"127.0.0.1")]}, closed, send))
    assert (site.started, sent[0]["status"]) == ([], 499)


@pytest.mark.parametrize(
    "path", ["/", "/docs", "/studies/small", "/studies/small/settings", "/corpora/small/pair?a=hot&b=cold", "/a/b%2Fc/"]
)
def test_every_address_in_a_page_stays_under_a_proxys_path(client, path):
    addresses = re.findall(r"""(?:href|src|action|data-[a-z-]+|url)(?:="|: ')([./][^"']*)""", client.get(path).text)
    outside = f"https://hub.example/user/ada/proxy/8000{path}"
    resolved = {urljoin(outside, address) for address in addresses}
    assert len(resolved) > 3 and all(one.startswith("https://hub.example/user/ada/proxy/8000/") for one in resolved)
    style = next(one for one in resolved if one.endswith(".css"))
    assert client.get(style.removeprefix("https://hub.example/user/ada/proxy/8000")).status_code == 200


def test_redirects_are_relative_too(client):
    assert client.get("/studies/small/", follow_redirects=False).headers["location"] == "../../studies/small"


def test_no_script_goes_to_the_root_by_itself():
    for script in STATIC.glob("*.js"):
        assert not re.findall(r"""(?:fetch\(|assign\(|replace\(|src: |href: )["`]/""", script.read_text()), script.name


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://lab.example:8443"}, 404),
        ({"Origin": "https://lab.example:8443", "Sec-Fetch-Site": "same-origin"}, 404),
        ({"Origin": "https://lab.example:9999", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://other.example:8443"}, 403),
        ({"Origin": "http://lab.example.other.example"}, 403),
    ],
)
def test_a_write_through_a_proxy_that_drops_the_port(workspace, headers, status):
    access = access_for("127.0.0.1", False, ["https://Lab.example:8443/lexpair/"])
    client = TestClient(create_app(workspace, access), base_url="http://lab.example")
    assert client.delete(f"/api/v1/studies/none?token={access.token}", headers=headers).status_code == status


def test_a_page_asks_for_the_token_and_then_opens_what_was_wanted(workspace):
    access = access_for("0.0.0.0", False)
    client = TestClient(create_app(workspace, access), base_url="http://lab.example")
    asked = client.get("/studies/small/pairs?pos=ADJ")
    assert asked.status_code == 401 and 'name="token"' in asked.text and 'name="pos" value="ADJ"' in asked.text
    assert "not the token" in client.get("/?token=wrong").text
    assert "Bearer" in client.get("/api/v1/studies").json()["detail"]
    assert client.get(f"/studies/small/pairs?pos=ADJ&token={access.token}").url == asked.url
    assert client.get("/").status_code == 200


@pytest.mark.parametrize(
    ("host", "allowed", "others"),
    [
        ("127.0.0.1", [], []),
        ("127.0.0.1", ["lab.example"], ["http://lab.example"]),
        ("127.0.0.1", ["https://lab.example:8443/lexpair/"], ["https://lab.example:8443/lexpair"]),
        ("0.0.0.0", ["lab.example"], ["http://lab.example:8000"]),
    ],
)
def test_the_printed_addresses(host, allowed, others):
    assert addresses_of(host, 8000, allowed) == ["http://127.0.0.1:8000", *others]


def test_a_server_on_every_address_prints_the_machines_name(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "lab-pc")
    assert addresses_of("0.0.0.0", 8000, [])[1] == "http://lab-pc:8000"


def test_an_allowed_host_without_a_name_is_refused():
    with pytest.raises(LexpairError, match=r"like lab\.example"):
        access_for("127.0.0.1", False, ["https://"])
