import errno
import io
import random
import tempfile

import numpy as np
import pytest

from lexpair import LexpairError
from lexpair.index import repeats
from lexpair.index.reader import Rule
from lexpair.parallel import Compute
from lexpair.settings import Settings

SENTENCE = "it was hot/ADJ and cold/ADJ"


def test_gum_without_its_repeats(gum):
    study = gum.workspace.run_study("gum", "without-repeats", drop_repeats=True)
    related = study.pairs().query("relation != 'UNR'")
    assert (study.details["sentences"], len(related), related.n.sum()) == (10_671, 1598, 2567)
    assert study.details["repeats"] == gum.details["sentences"] - 10_671 and gum.details["repeats"] is None
    assert gum.details["repeated_share"] == pytest.approx(study.details["repeats"] / gum.details["sentences"])


def test_letter_case_and_tags_make_no_new_sentence_but_punctuation_and_order_do(corpus_of, workspace):
    same, other = ["It was HOT/ADJ and cold/ADJ", "it was/VERB hot/ADJ and cold/ADJ"], f"{SENTENCE} ."
    corpus = corpus_of(SENTENCE, "# newdoc id = two", *same, other, "it was cold/ADJ and hot/ADJ")
    study = workspace.run_study(corpus.name, drop_repeats=True)
    assert (study.pair("hot", "cold")["n"], study.details["repeats"]) == (3, 2)
    assert corpus.examples("hot", "cold", study=study.name)["count"] == 3


def test_a_sentence_that_where_leaves_out_makes_no_later_one_a_repeat(corpus_of, workspace):
    corpus = corpus_of(
        *("# newdoc id = one", "# meta::genre = news", SENTENCE),
        *("# newdoc id = two", "# meta::genre = fiction", SENTENCE, SENTENCE),
    )
    assert workspace.run_study(corpus.name, drop_repeats=True, where={"genre": "fiction"}).pair("hot", "cold")["n"] == 1


def test_a_corpus_too_large_for_one_table_gives_the_same_through_the_disk(corpus_of, workspace, monkeypatch):
    corpus = corpus_of(*(f"{SENTENCE} {n % 70}" for n in range(200)), piece_bytes=5000)
    monkeypatch.setattr(repeats, "SENTENCES_IN_MEMORY", 30)
    study = workspace.run_study(corpus.name, drop_repeats=True)
    assert (study.details["sentences"], study.details["repeats"]) == (70, 130)


@pytest.fixture
def shuffled(corpus_of):
    """The shards of a corpus with many repeats and some short sentences, and which sentences are repeats."""
    draw = random.Random(0)
    lines = [draw.choice(["too short", SENTENCE, *[f"{SENTENCE} {draw.randrange(300)}"] * 3]) for _ in range(700)]
    parts = corpus_of(*lines, piece_bytes=8000).index.parts(Rule.of(Settings()))
    return parts, [line != "too short" and line in lines[:place] for place, line in enumerate(lines)]


def marked(parts, workers=2):
    found, _ = repeats.find_repeats(parts, Compute(workers))
    return [bool(bit) for part, bits in zip(parts, found) for bit in np.unpackbits(bits)[: len(part.open().lengths)]]


@pytest.mark.parametrize(("bound", "stretches"), [(10_000, 24), (400, 2), (60, 24), (5, 24)])
def test_the_first_occurrence_is_kept_and_each_shard_hashed_once(shuffled, monkeypatch, bound, stretches):
    (parts, expected), hashed, hash_shard = shuffled, [], repeats.sentence_keys
    monkeypatch.setattr(repeats, "SENTENCES_IN_MEMORY", bound)
    monkeypatch.setattr(repeats, "_STRETCHES_IN_MEMORY", stretches)
    monkeypatch.setattr(repeats, "sentence_keys", lambda *given: hashed.append(1) or hash_shard(*given))
    assert marked(parts) == expected and len(hashed) == len(parts) > 5


def test_keys_are_set_aside_elsewhere_if_the_workspace_is_read_only(shuffled, monkeypatch, tmp_path):
    (parts, expected), elsewhere, real = shuffled, tmp_path / "elsewhere", tempfile.TemporaryFile

    def only_elsewhere(**options):
        if options.get("dir") != str(elsewhere):
            raise OSError(errno.EROFS, "Read-only file system")
        return real(**options)

    elsewhere.mkdir()
    monkeypatch.setenv("TMPDIR", str(elsewhere))
    monkeypatch.setattr(tempfile, "TemporaryFile", only_elsewhere)
    monkeypatch.setattr(repeats, "SENTENCES_IN_MEMORY", 100)
    assert marked(parts) == expected and not list(elsewhere.iterdir())


def test_a_full_disk_is_named_and_the_file_given_back(shuffled, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    file = Full()
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: file)
    monkeypatch.setattr(repeats, "SENTENCES_IN_MEMORY", 100)
    with pytest.raises(LexpairError, match=r"No space left on device.*Free some space"):
        marked(shuffled[0])
    assert file.closed
