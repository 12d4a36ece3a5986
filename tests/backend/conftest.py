import pytest
from fastapi.testclient import TestClient

from lexpair import Workspace
from lexpair_backend.app import create_app
from probes.stand_in import Alphabetical, probe_with
from trees import parsed


@pytest.fixture
def client(small):
    with TestClient(create_app(small), base_url="http://127.0.0.1") as client:
        yield client


def _document(number, year):
    def joined(a, b, pos):
        return f"zqit/X/3/nsubj was/X/3/cop {a}/{pos}/0/root and/X/5/cc {b}/{pos}/3/zqlabel"

    sentences = [joined("hot", "cold", "ADJ") + f" zq@{'xy'[number % 2]}/NOUN/3/obl", joined("big", "large", "ADJ")]
    sentences += [joined("strong", "weak", "ADJ"), joined("strongly", "weakly", "ADV")]
    sentences += ["there/X/2/expl is/X/0/root nothing/X/2/nsubj in/X/5/case zqthis/X/2/obl"] * 4
    return f"# newdoc id = zqid{number}\n# meta::year = {year}\n# meta::user = zquser{number // 2}\n" + parsed(
        *sentences * 2
    )


@pytest.fixture(scope="session")
def every_table(tmp_path_factory):
    """A workspace whose corpus, study and probe "full" have rows in every table. Copy it to change it.

    The corpus is not shareable and came in two batches. All that a public site must hide starts with zq, or is the year
    1777. The study "rated" has a pair list with a numeric column and a row that cannot be scored.
    """
    folder = tmp_path_factory.mktemp("every-table")
    workspace = Workspace(folder / "workspace")
    years = [*[1990, 1991, 1992] * 4, 1777]
    for batch in (range(6), range(6, 13)):
        (texts := folder / f"zqbatch{batch.start}.conllu").write_text("".join(_document(n, years[n]) for n in batch))
        workspace.add_corpus("full", texts, append=True)
    (folder / "rated.csv").write_text("word1,word2,relation,rating\nhot,cold,ANT,1\nbig,large,SYN,2\nup,down,ANT,3\n")
    workspace.add_lexicon("rated", folder / "rated.csv")
    workspace.run_study("full")
    workspace.run_study("full", "rated", lexicon="rated")
    workspace.run_group_studies("full", "year", [1990, 1777])
    probe_with(Alphabetical(), workspace, "full", "full")
    return workspace.root


@pytest.fixture(scope="session")
def with_rows():
    """The parameters with which each table of `every_table` has rows."""
    return {"a": "hot", "b": "cold", "word": "hot", "by": "year", "group": "1990", "with": "rated"}
