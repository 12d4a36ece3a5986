"""The other doors, on the large corpus: routes, pages, commands and the Python API."""

import re
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

import numpy as np

from bench_study import add_and_run
from corpora import Corpora
from lexpair import Workspace
from measure import LEXPAIR, best_of, markdown

STUDY, CORPUS = "/studies/large", "/corpora/large"
STORED = [
    *(
        f"/api/v1{STUDY}{route}"
        for route in ("", "/summary", "/tests", "/checks", "/derivations", "/distributions", "/pairs")
    ),
    *(f"/api/v1{STUDY}{route}" for route in ("/frames?pos=ADJ", "/pair?a=good&b=bad", "/figures/strength")),
    f"/api/v1{STUDY}/pairs?pos=NOUN&relation=HYP&sort=distance&offset=500",
    *("/", "/api/v1/studies", CORPUS, STUDY, f"{STUDY}/pairs", f"{STUDY}/pairs?q=man&sort=-n", f"{STUDY}/frames"),
]


@contextmanager
def _server(corpora: Corpora) -> Iterator[int]:
    command = [*LEXPAIR, "serve", "--port", "0", "--workspace", str(corpora.workspace)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(int(found[1]) for line in server.stderr or () if (found := re.search(r":(\d+)/", line)))
        finally:
            server.terminate()


def _timed(action: Callable[[], Any]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _client(port: int, paths: Iterable[str]) -> list[float]:
    connection = HTTPConnection("127.0.0.1", port)

    def get(path: str) -> None:
        connection.request("GET", path)
        answer = connection.getresponse()
        if not answer.read() or answer.status != 200:
            raise SystemExit(f"{path} answered {answer.status}.")

    return [_timed(partial(get, path)) for path in paths]


def serving(corpora: Corpora) -> str:
    workspace = Workspace(corpora.workspace)
    if not any(study.name == "large" for study in workspace.studies()):
        add_and_run(corpora, "large", corpora.repeated(corpora.tokens))
    study = workspace.study("large")
    pairs, field = (
        study.pairs(),
        next(field["name"] for field in study.corpus.info()["fields"] if field["name"] != "file"),
    )
    nouns = [word["word"] for word in study.corpus.words("", 200) if word["pos"] == "NOUN"][:3]

    def page(a: str, b: str, pos: str) -> str:
        return f"{CORPUS}/pair?{urlencode({'a': a, 'b': b, 'pos': pos, 'study': 'large'})}"

    commonest, sample = pairs.loc[pairs.n.idxmax()], pairs.sample(200, random_state=0)
    partners = [f"/api/v1{CORPUS}/partners?word={noun}&pos=NOUN&study=large" for noun in reversed(nouns)]
    with _server(corpora) as port, ThreadPoolExecutor(8) as clients:
        ask = partial(_client, port)
        first = ask(["/api/v1/health", page(nouns[1], nouns[2], "NOUN")])[1]
        ask([*STORED, partners[0], f"/api/v1{CORPUS}/pair/groups?a=good&b=bad&study=large&by={field}"])
        times = {
            "Stored routes and pages, one client, 95th percentile": np.percentile(ask(STORED * 10), 95),
            "The same with 8 clients": np.percentile(
                list(clients.map(ask, [(STORED[n:] + STORED[:n]) * 5 for n in range(0, 16, 2)])), 95
            ),
            "A pair's page with its first sentences, median of 200 pairs": np.median(
                ask(map(page, sample.w, sample.v, sample.pos))
            ),
            f"The same for the commonest pair ({commonest.n:,} sentences)": ask(
                [page(commonest.w, commonest.v, commonest.pos)]
            )[0],
            "The same for the two commonest nouns": ask([page(nouns[0], nouns[1], "NOUN")])[0],
            "The same for the forms *with* and *without*": ask([page("with", "without", "FORM")] * 2)[1],
            "The first live page of a new server, which verifies the index": first,
            "Partners of the commonest noun": ask(partners[-1:])[0],
            "Relations by group, not yet remembered": ask([f"/api/v1{STUDY}/groups?by={field}"])[0],
        }
    study.corpus.pair("good", "bad")
    times["Python: `corpus.pair`, median"] = np.median(
        [_timed(partial(study.corpus.pair, *row)) for row in zip(sample.w, sample.v, sample.pos)]
    )
    times["The same for lemmas without a class"] = np.median(
        [_timed(partial(study.corpus.pair, *row)) for row in zip(sample.w, sample.v)]
    )
    for a, b, pos in (("with", "without", "FORM"), ("the", "of", "FORM"), ("New York", "United States", "PHRASE")):
        shared = study.corpus.pair(a, b, pos).n
        times[f"The same for the {pos.lower()}s *{a}* and *{b}* ({shared:,} sentences)"] = np.median(
            [_timed(partial(study.corpus.pair, a, b, pos)) for _ in range(3)]
        )
    times["Python: `study.pairs()`"] = _timed(study.pairs)
    place = ("--workspace", corpora.workspace)
    times["`lexpair --help`"] = best_of(3, *LEXPAIR, "--help").seconds
    times["`lexpair pair`"] = best_of(3, *LEXPAIR, "pair", "large", "good", "bad", *place).seconds
    for kind in ("csv", "parquet", "xlsx", "html"):
        times[f"`lexpair export`, .{kind}"] = best_of(
            1, *LEXPAIR, "export", "large", "-o", corpora.folder / f"export.{kind}", *place
        ).seconds
    rows = [[name, f"{seconds * 1000:,.0f} ms"] for name, seconds in times.items()]
    return markdown([f"{(study.details['tokens'] or 0) / 1e6:.0f}M tokens", "Time"], rows)
