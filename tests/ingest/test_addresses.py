"""Corpora at addresses, from servers on loopback."""

import gzip
import io
import json
import os
import random
import shutil
import socket
import subprocess
import sys
import tarfile
import time
import traceback
import zipfile
from contextlib import ExitStack, nullcontext
from pathlib import Path
from unittest.mock import Mock

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from fastapi.testclient import TestClient

from file_servers import CuttingProxy, FileServer, running
from helpers import SAMPLE, conllu, lexpair
from lexpair import LexpairError
from lexpair.files.addresses import Address
from lexpair.files.members import HEAD_BYTES, opened
from lexpair.files.sources import sources_of
from lexpair_backend.app import create_app

pytest.importorskip("tenacity", reason="needs the extra remote")
pytest.importorskip("fsspec", reason="needs the extra remote")

LONG = SAMPLE * (HEAD_BYTES * 3 // 2 // len(SAMPLE))
CREDENTIALS = ("someone", "hunter2", "s1gnature")


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("lexpair.files.remote.attempts.FIRST_WAIT_SECONDS", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server(tmp_path):
    with running(FileServer(tmp_path)) as server:
        yield server


def signed(server, path, signature="s1gnature"):
    server.login = b"someone:hunter2"
    return f"{server.url.replace('//', '//someone:hunter2@')}/{path}?sig={signature}*[0]"


def rows(padding=0):
    chance = random.Random(0)
    return [
        {"id": f"d{n}", "text": f"Day {n} was hot, and the night was cold.", "scan": [chance.randbytes(padding).hex()]}
        for n in range(40)
    ]


def json_lines():
    return "".join(json.dumps(row) + "\n" for row in rows()).encode()


def parquet():
    """Longer than the start that is read to recognise a file."""
    pq.write_table(pa.Table.from_pylist(rows(30_000)), file := io.BytesIO(), row_group_size=10, compression="none")
    return file.getvalue()


def zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("b/two.conllu", LONG)
        archive.writestr("a/one.conllu", SAMPLE)
    return file.getvalue()


def zip_in_tar():
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w") as archive:
        entry, data = tarfile.TarInfo("inner.zip"), zipped()
        entry.size = len(data)
        archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()


FILES = {
    "a.conllu": LONG.encode,
    "a.jsonl.gz": lambda: gzip.compress(json_lines()),
    "a.jsonl.zst": lambda: pa.compress(json_lines(), "zstd", asbytes=True),
    "a.zip": zipped,
    "a.tar": zip_in_tar,
    "a.parquet": parquet,
}


def assert_same(workspace, path, address, **options):
    local = workspace.add_corpus("local", path, replace=True).info()
    remote = workspace.add_corpus("remote", address, replace=True, **options).info()
    assert (remote["fingerprint"], remote["report"]) == (local["fingerprint"], local["report"])
    return remote


def failure(workspace, address, **options):
    with pytest.raises(LexpairError) as raised:
        workspace.add_corpus("failed", address, **options)
    told = "".join(traceback.format_exception(raised.value))
    assert not any(secret in told for secret in CREDENTIALS) and "damaged" not in str(raised.value)
    assert "failed" not in workspace.names("corpus")
    return str(raised.value)


def write_folder(write):
    for name in ("z.txt", "news/a b.txt", "news/é%41#.txt", "fiction/old/c.txt", ".git/d.txt"):
        write(f"texts/{name}", f"The day of {name} was hot, and the night was cold.")
    write("texts/empty.txt", "")
    return write("texts/metadata.csv", "file,year\nz.txt,1990\nc.txt,2001\n").parent


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("name", FILES)
def test_broken_connections_give_the_corpus_of_the_file_on_disk(workspace, write, server, monkeypatch, name, ranges):
    monkeypatch.setattr("lexpair.files.remote.attempts.ATTEMPTS", 40)
    server.ranges = ranges
    server.cut_at_random(4)
    assert_same(workspace, write(name, FILES[name]()), f"{server.url}/{name}")
    assert server.cuts


def test_a_file_that_comes_in_chunks_without_a_length_is_read(workspace, write, server):
    server.framing, server.ranges, server.versions = "chunks", False, False
    server.cut_at_random(4)
    assert_same(workspace, write("a.conllu", LONG), f"{server.url}/a.conllu")
    assert server.cuts


def test_a_file_whose_end_cannot_be_told_is_refused(workspace, write, server):
    server.framing, server.ranges = None, False
    write("a.conllu", SAMPLE)
    assert "without its length" in failure(workspace, signed(server, "a.conllu"))


def test_a_file_is_described_surveyed_and_read_in_a_request_each(workspace, write, server):
    write("a.conllu", LONG)
    workspace.add_corpus("c", f"{server.url}/a.conllu")
    assert len(server.requests) == 3


def test_a_stalled_connection_and_a_busy_server_are_tried_again(workspace, write, server, monkeypatch):
    monkeypatch.setattr("lexpair.files.remote.attempts.STALL_SECONDS", 0.2)
    server.before = lambda name, number: 503 if number in (1, 3) else None
    server.stall, server.cut = 30, lambda start, size: 100 if size > 100 and not server.cuts else None
    assert_same(workspace, write("a.conllu", SAMPLE), f"{server.url}/a.conllu")
    assert server.cuts == 1


@pytest.mark.parametrize("path", ["texts", "texts/", "texts/**", "texts/**/*.[tc]*"])
def test_a_folder_gives_the_names_and_the_metadata_that_it_gives_on_disk(workspace, write, server, path):
    added = assert_same(workspace, write_folder(write), f"{server.url}/{path}")
    assert added["report"]["metadata_table"] == "texts/metadata.csv"


def test_a_glob_takes_only_what_it_matches(workspace, write, server):
    folder = write_folder(write)
    assert_same(workspace, folder / "news", signed(server, "texts/news/*.txt"))
    assert workspace.add_corpus("c", signed(server, "texts/*/*.txt")).info()["report"]["documents"] == 2
    assert "no files at" in failure(workspace, signed(server, "texts/*.pdf"))


def test_any_file_system_of_fsspec_is_read(workspace, write):
    folder = write_folder(write)
    assert_same(workspace, folder, f"file://{folder}")
    assert_same(workspace, write("a.zip", zipped()), f"file://{folder.parent}/a.zip")
    assert "fsspec does not know" in failure(workspace, f"nothing://{':'.join(CREDENTIALS)}@127.0.0.1/a")


def test_a_folder_that_cannot_be_listed_fails_the_import(workspace, write, server):
    write_folder(write)
    server.before = lambda name, number: 403 if name == "/texts/fiction/old/" else None
    assert failure(workspace, signed(server, "texts/")).startswith(f"{server.url}/texts/fiction/old is refused")


@pytest.mark.parametrize("first", [1, 2, 3])
@pytest.mark.parametrize(("status", "problem"), [(403, "is refused"), (404, "does not exist"), (500, "could not be")])
def test_a_refusal_at_any_stage_fails_the_import(workspace, write, server, first, status, problem):
    write("d/a.conllu", SAMPLE), write("d/b.conllu", SAMPLE)
    server.before = lambda name, number: status if name == "/d/b.conllu" and number >= first else None
    assert failure(workspace, signed(server, "d/")).startswith(f"{server.url}/d/b.conllu {problem}")


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_is_cut_for_good_is_neither_skipped_nor_called_damaged(workspace, write, server, name):
    end = write(name, FILES[name]()).stat().st_size - 20
    server.cut = lambda start, size: max(0, end - start) if size > 1 else None
    assert failure(workspace, signed(server, name)).startswith(f"{server.url}/{name} could not be read in 7 attempts")


@pytest.mark.parametrize("ranges", [True, False])
@pytest.mark.parametrize("versions", [True, False])
def test_a_file_that_changes_between_attempts_fails_the_import(workspace, write, server, ranges, versions):
    def before(name, number):
        write("a.conllu", LONG.replace("hot", "wet") if number > 3 else LONG)

    server.ranges, server.versions, server.before = ranges, versions, before
    server.cut = lambda start, size: HEAD_BYTES + 99 if len(server.requests) == 3 else None
    assert "changed while it was being read" in failure(workspace, signed(server, "a.conllu"))


def test_a_batch_knows_a_file_under_another_signature(workspace, write, server):
    write("a.conllu", SAMPLE)
    first = workspace.add_corpus("c", [signed(server, "a.conllu")] * 2, append=True).info()
    assert first["report"]["documents"] == 2
    assert workspace.add_corpus("c", signed(server, "a.conllu", "new"), append=True).info() == first
    write("a.conllu", SAMPLE * 2)
    with pytest.raises(LexpairError, match="has changed since"):
        workspace.add_corpus("c", signed(server, "a.conllu", "newer"), append=True)
    assert workspace.corpus("c").info() == first
    assert "two query strings" in failure(workspace, [signed(server, "a.conllu", new) for new in "ab"])


def test_the_commands_neither_print_nor_store_credentials(write, server, tmp_path):
    write("a.jsonl", json_lines())
    address, root, output = signed(server, "a.jsonl"), tmp_path / "made", tmp_path / "out.conllu"
    commands = [
        (0, "add", "c", address, "--preview"),
        (0, "add", "c", address),
        (0, "annotate", address, "-o", output),
        (1, "add", "c", signed(server, "missing"), "--append"),
        (1, "add", "d", address, "--metadata", address),
        (1, "add", "d", f"simplecache::{address}"),
        (1, "add-lexicon", "l", address),
    ]
    kept = []
    for code, *command in commands:
        ran = lexpair(*command, workspace=root)
        assert ran.returncode == code, ran.stderr
        kept.append((ran.stdout + ran.stderr).encode())
    for file in filter(Path.is_file, [output, *root.rglob("*")]):
        kept.append(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())
    assert not [secret for secret in CREDENTIALS for data in kept if secret.encode() in data]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("https://u:p@ss@host:8/a%20b%40c?k=v#f", "https://host:8/a b@c"),
        ("https://host/a@b?k=v@w", "https://host/a@b"),
        ("s3://key:se/cr?et@bucket/a#b", "s3://bucket/a#b"),
        ("s3://key:/secret@bucket/a", "s3://bucket/a"),
        ("s3://key:7/secret@bucket/a", "s3://bucket/a"),
        ("https://token@host/a", "https://host/a"),
        ("http://[::1]:80/a@b", "http://[::1]:80/a@b"),
        ("other://datasets/a/b@main/*.parquet", "other://datasets/a/b@main/*.parquet"),
    ],
)
def test_an_address_is_shown_without_its_credentials(given, shown):
    assert str(Address.of(given)) == repr(Address.of(given)) == shown


@pytest.mark.parametrize("login", ["someone:12/hunter2", "someone:12?hunter2", "someone:12#hunter2", "u:p@s/hunter2"])
def test_a_password_that_looks_like_a_port_or_a_host_is_refused_unseen(login):
    with pytest.raises(LexpairError, match="%2F") as raised:
        Address.of(f"http://{login}@127.0.0.1/a.txt")
    assert not any(secret in str(raised.value) for secret in CREDENTIALS)


def test_batches_may_differ_only_in_their_query(workspace, write, server):
    for number, text in enumerate([SAMPLE, conllu("quite another text about a big/ADJ dog/NOUN")]):
        write("get.conllu", text)
        corpus = workspace.add_corpus("c", f"{server.url}/get.conllu?id={number}", append=True)
    assert corpus.info()["documents"] == 3


@pytest.mark.parametrize("path", ["part-{00..02}.jsonl", "{a,b}/*.jsonl", "*.{txt,md}"])
def test_braces_get_a_hint_of_globs(workspace, server, path):
    assert "write a glob with *" in failure(workspace, f"{server.url}/{path}")


@pytest.mark.parametrize(
    ("page", "names"), [(b'<a href="//[x">x</a><a href="a.txt">a</a>', ["a.txt"]), (b"</", []), (b"<!-- x", [])]
)
def test_a_malformed_folder_page_gives_the_links_that_it_has(monkeypatch, page, names):
    from lexpair.files.remote import web

    url = "http://127.0.0.1/texts/"
    answer = Mock(url=url, content=page, status_code=200, headers={})
    monkeypatch.setattr(web, "_get", lambda _: nullcontext(answer))
    assert [child.name for child in web.WebServer().children(Address.of(url))] == names


def test_without_the_extra_an_address_says_how_to_install_it(workspace, server, monkeypatch):
    monkeypatch.setitem(sys.modules, "lexpair.files.remote.finding", None)
    assert 'pip install ".[remote]"' in failure(workspace, signed(server, "a.conllu"))


def test_files_on_disk_do_not_load_the_extra(write):
    code = (
        "import sys; from lexpair.files.members import opened; from lexpair.files.sources import sources_of\n"
        "with opened(sources_of(sys.argv[1])[0][0]): assert not {'fsspec', 'requests', 'tenacity'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, write("a.conllu", SAMPLE)], check=True)


def test_no_request_to_lexpairs_server_takes_an_address(workspace, write, server):
    write("a.conllu", SAMPLE)
    address = f"{server.url}/a.conllu"
    with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
        assert client.post("/api/v1/uploads", data={"files": address}).is_client_error
        upload = client.post("/api/v1/uploads", files={"files": (address, address)})
        assert upload.is_success
        for route in ("/api/v1/corpora", "/api/v1/lexicons"):
            for field in ("upload", "paths", "path", "url"):
                assert client.post(route, json={"name": "c", field: address}).status_code == 422
    assert not server.requests


def test_dask_workers_open_the_addresses(workspace, write, server, capfd):
    distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
    for number in range(4):
        folder = write(f"d/{number}.conllu", SAMPLE.replace("note", f"note{number}")).parent
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(**options) as cluster:
        assert_same(workspace, folder, signed(server, "d/*.conllu"), scheduler=cluster.scheduler_address)
        server.requests.clear()
        server.before = lambda name, number: 403 if name == "/d/2.conllu" and number > 2 else None
        assert "2.conllu is refused" in failure(workspace, signed(server, "d/"), scheduler=cluster.scheduler_address)
    logged = "".join(capfd.readouterr())
    assert not any(secret in logged for secret in CREDENTIALS)


@pytest.fixture(scope="module")
def s3_port(tmp_path_factory):
    """SeaweedFS, with one user."""
    weed = os.environ.get("WEED") or shutil.which("weed")
    if not weed:
        pytest.skip("needs SeaweedFS's program weed, on the PATH or named by WEED")
    folder = tmp_path_factory.mktemp("s3")
    user = {"name": "u", "credentials": [{"accessKey": "someone", "secretKey": "hunter2"}], "actions": ["Admin"]}
    (folder / "users.json").write_text(json.dumps({"identities": [user]}))
    with ExitStack() as held:
        ports = {
            f"{part}.port{kind}": held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
            for part in ("master", "volume", "filer", "s3")
            for kind in ("", ".grpc")
        }
    command = [
        *(weed, "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"),
        *("-master.volumeSizeLimitMB=16", "-master.raftHashicorp", "-master.electionTimeout=100ms"),
        *("-master.heartbeatInterval=50ms", "-volume.max=20", "-volume.minFreeSpace=0"),
        *("-s3", "-s3.config=users.json", "-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0"),
        *("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
        *(f"-{name}={port}" for name, port in ports.items()),
    ]
    with (folder / "log").open("wb") as log, subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as process:
        try:
            deadline = time.monotonic() + 60
            while not _listens(ports["s3.port"]):
                assert process.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.05)
            yield ports["s3.port"]
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def s3(s3_port, monkeypatch):
    """A proxy in front of the S3 server, and a function that stores a file."""
    from pyarrow.fs import S3FileSystem

    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    with running(CuttingProxy(s3_port)) as proxy:
        settings = {"ENDPOINT_URL": proxy.url, "REGION": "us-east-1", "EC2_METADATA_DISABLED": "true"}
        for name, value in (settings | {"ACCESS_KEY_ID": "someone", "SECRET_ACCESS_KEY": "hunter2"}).items():
            monkeypatch.setenv(f"AWS_{name}", value)
        store = S3FileSystem(
            access_key="someone",
            secret_key="hunter2",
            region="us-east-1",
            endpoint_override=f"http://127.0.0.1:{s3_port}",
            allow_bucket_creation=True,
        )
        store.create_dir("bucket")

        def put(key, data):
            with store.open_output_stream(f"bucket/{key}", compression=None) as stored:
                stored.write(data)

        yield proxy, put


def test_s3_gives_the_corpus_of_the_files_on_disk(workspace, write, s3, tmp_path):
    proxy, put = s3
    chance = random.Random(0)
    proxy.limit = lambda: chance.randrange(200_000, 1_500_000)
    for name in ("a.conllu", "a.zip", "a.parquet"):
        put(name, FILES[name]())
        assert_same(workspace, write(name, FILES[name]()), f"s3://bucket/{name}")
    assert proxy.cuts
    folder = write_folder(write)
    for file in filter(Path.is_file, folder.rglob("*")):
        put(file.relative_to(tmp_path), file.read_bytes())
    assert_same(workspace, folder, "s3://bucket/texts")
    assert_same(workspace, folder / "news", "s3://bucket/texts/news/*.txt")


def test_s3_failures_are_messages(workspace, s3):
    _, put = s3
    put("b.conllu", LONG.encode())
    assert failure(workspace, "s3://bucket/missing").startswith("s3://bucket/missing does not exist")
    refused = "s3://{}:{}@bucket/b.conllu".format(*CREDENTIALS[::2])
    assert failure(workspace, refused).startswith("s3://bucket/b.conllu is refused")


def test_s3_takes_fsspecs_configuration_before_the_variables_of_aws(workspace, s3, monkeypatch):
    _, put = s3
    put("e.conllu", LONG.encode())
    given = {"key": os.environ["AWS_ACCESS_KEY_ID"], "secret": os.environ["AWS_SECRET_ACCESS_KEY"]}
    monkeypatch.setitem(pytest.importorskip("fsspec.config").conf, "s3", given)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    assert workspace.add_corpus("c", "s3://bucket/e.conllu").info()["tokens"]


def test_an_s3_object_that_is_cut_for_good_fails_the_import(workspace, s3):
    proxy, put = s3
    put("c.conllu", LONG.encode())
    proxy.limit = lambda: 50_000
    assert "could not be read in 7 attempts" in failure(workspace, "s3://bucket/c.conllu")


def test_an_s3_object_that_is_replaced_between_two_blocks_is_noticed(s3):
    _, put = s3
    put("d.conllu", LONG.encode() * 2)
    ((source,),) = sources_of("s3://bucket/d.conllu")
    with pytest.raises(LexpairError, match="changed while"), opened(source) as (members, _):
        put("d.conllu", LONG.replace("hot", "wet").encode() * 2)
        next(members).whole(1 << 30)
