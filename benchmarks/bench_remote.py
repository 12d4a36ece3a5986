"""`add` on the same files from disk and over loopback HTTP."""

import json
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from corpora import Corpora
from lexpair.formats.base import ReadOptions
from lexpair.ingest.blocks import blocks
from lexpair.ingest.planning import plan
from measure import LEXPAIR, markdown, run, warm

TOKENS = 100_000_000
RAW_FILES = 4
ROUNDS = 7


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The folder's address on nginx."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        Path(home, "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; sendfile on; "
            + "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
            + f'server {{ listen 127.0.0.1:{port}; root "{folder.resolve()}"; autoindex on; }} }}'
        )
        command = [shutil.which("nginx") or "/usr/sbin/nginx", "-p", home, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as server:
            try:
                while server.poll() is None and not _listens(port):
                    time.sleep(0.05)
                yield f"http://127.0.0.1:{port}"
            finally:
                server.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _write_rows(source: Path, folder: Path) -> Path:
    cuts = (cut for block in blocks(0, plan([source], ReadOptions())) for cut in block.cuts)
    rows = "".join(json.dumps({"text": text}) + "\n" for cut in cuts for text in cut.piece.content.texts)
    folder.mkdir(exist_ok=True)
    for number in range(RAW_FILES):
        (folder / f"{number}.jsonl").write_text(rows, "utf-8")
    return folder


def remote(corpora: Corpora) -> str:
    inputs = {
        "CoNLL-U": corpora.repeated(min(TOKENS, corpora.tokens)),
        "Raw JSON Lines": _write_rows(corpora.texts, corpora.folder / "remote-rows"),
    }
    options, rows = ("--replace", "--workspace", corpora.workspace), []
    with served(corpora.folder) as address:
        for name, folder in inputs.items():
            warm(folder)
            places = (folder, f"{address}/{folder.name}/")
            rounds = [[run(*LEXPAIR, "add", "far", at, *options).seconds for at in places] for _ in range(ROUNDS)]
            disk, http = map(median, zip(*rounds))
            size = sum(file.stat().st_size for file in folder.iterdir())
            rows.append([f"{name}, {size / 1e6:,.0f} MB", f"{disk:.1f} s", f"{http:.1f} s", f"**{http / disk:.2f}×**"])
    corpora.drop("far")
    return markdown(["`add`", "From disk", "Over HTTP", "Against the disk"], rows)
