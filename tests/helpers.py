"""Corpora written inline, and ways to look at what was stored."""

import io
import os
import re
import subprocess
import sys
import time
from contextlib import chdir, contextmanager
from itertools import pairwise
from pathlib import Path
from unittest import mock

import pandas as pd
import pytest

from lexpair.words import Term
from lexpair_backend import cli

ROOT = Path(__file__).parent.parent
LEXPAIR = [sys.executable, "-m", "lexpair_backend"]


def shared(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"needs the data set {name}")
    return path


def conllu(*sentences):
    """Each sentence is like "hot/ADJ and Colds/NOUN/cold"; one that starts with # is a comment."""
    lines = []
    for sentence in sentences:
        if sentence.startswith("# "):
            lines.append(sentence)
            continue
        for number, token in enumerate(sentence.split(), 1):
            form, pos, lemma = [*token.replace("\\/", "\0").split("/"), "", ""][:3]
            lines.append(f"{number}\t{form}\t{lemma or form}\t{pos or 'X'}\t_\t_\t_\t_\t_\t_".replace("\0", "/"))
        lines.append("")
    return "\n".join(lines) + "\n"


SECRET = "zebracrossing"
SAMPLE = conllu(
    *("# newdoc id = one", "# meta::genre = news", "# meta::year = 1990"),
    *[f"it was both hot/ADJ and cold/ADJ near the {SECRET}"] * 9,
    f"the good/ADJ {SECRET} bad/ADJ men/NOUN/man and women/NOUN/woman",
    *("# newdoc id = two", "# meta::genre = fiction", "# meta::year = 2001"),
    "a cold/ADJ day/NOUN and a hot/ADJ night/NOUN",
    "too short/ADJ",
    *["nothing of note/NOUN in this happy/ADJ green/ADJ sentence/NOUN"] * 30,
)


def stored_sentences(corpus):
    """Every sentence in the index, as (form, word) pairs; a word is like "hot/ADJ", or None."""
    index, found = corpus.index, []
    for number in range(len(index.folder.manifest["shards"])):
        shard = index.shard(number)
        spelt = (str(Term(*word)) for word in index.vocabulary.spell(shard.corpus_words.copy()))
        words = dict(zip(shard.own_words.tolist(), spelt))
        own = map(words.get, shard.type_words[shard.tokens].tolist())
        tokens = list(zip(shard.forms(0, len(shard.tokens)), own, strict=True))
        found += [tokens[start:end] for start, end in pairwise(shard.sentences.tolist())]
    return found


def stored_text(corpus):
    return [" ".join(form for form, _ in sentence) for sentence in stored_sentences(corpus)]


def assert_same_pairs(first, second, ignore=()):
    tables = (study.pairs(observed="any").drop(columns=list(ignore)) for study in (first, second))
    pd.testing.assert_frame_equal(
        *(table.sort_values(["pos", "w", "v"], ignore_index=True) for table in tables), check_exact=True
    )


def as_people_save(text):
    return {
        "bom": text.encode("utf-8-sig"),
        "crlf": text.replace("\r\n", "\n").replace("\n", "\r\n").encode(),
        "cr": text.replace("\r\n", "\n").replace("\n", "\r").encode(),
        "utf-16": text.replace("\r\n", "\n").replace("\n", "\r\n").encode("utf-16"),
        "cp1252": text.encode("cp1252"),
        "no final newline": text.rstrip("\r\n").encode(),
    }


def class_of(word):
    """Of a word of `stored_sentences`."""
    return word and word.rpartition("/")[2]


def lexpair(*arguments, workspace=None, cwd="."):
    """The command, in this process, which spares it the loading of libraries and kernels."""
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        mock.patch.multiple(sys, argv=["lexpair", *map(str, arguments)], stdout=stdout, stderr=stderr),
        mock.patch.dict(os.environ, _environment(workspace)),
        chdir(cwd),
        pytest.raises(SystemExit) as ended,
    ):
        cli.run_command()
    printed = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    return subprocess.CompletedProcess(arguments, ended.value.code, *printed)


def _environment(workspace):
    return os.environ | ({"LEXPAIR_WORKSPACE": str(workspace)} if workspace else {})


def lexpair_process(*arguments, workspace=None, **options):
    command = [*LEXPAIR, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=_environment(workspace), **options)


@contextmanager
def serving(root, *options, command=LEXPAIR, **popen):
    """The real server on loopback. Yields its address, with the token if it printed one, and its process."""
    arguments = [*command, "serve", "--port", "0", "--workspace", str(root), *options]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, **popen) as server:
        try:
            yield (
                next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line))).rstrip("/"),
                server,
            )
        finally:
            server.terminate()


def finished(client, job):
    assert job.status_code == 202, job.text
    for _ in range(1200):
        state = client.get(f"/api/v1/jobs/{job.json()['id']}").json()
        if state["state"] not in ("queued", "running"):
            return state
        time.sleep(0.1)
    raise AssertionError("the job never ended")
