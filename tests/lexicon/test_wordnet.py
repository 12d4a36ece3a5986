import tarfile
from collections import Counter

import pytest
import xopen

from helpers import SAMPLE, shared
from lexpair import LexpairError
from lexpair.files import bundle
from lexpair.lexicon import wordnet
from lexpair.lexicon.keys import pair_words
from lexpair.lexicon.wordnet_reader import read_wordnet
from lexpair.settings import Settings


def explain(a, b, pos, **settings):
    return wordnet.built_in().explain(a, [b], pos, Settings(**settings))[0]


def test_the_number_of_pairs_in_each_cell():
    pairs = wordnet.built_in().pairs(Settings())
    cells = Counter((pairs.words[a][-1], pairs.labels[r]) for a, r in zip(pair_words(pairs.keys)[0], pairs.relation))
    assert cells == {
        ("0", "ANT"): 88, ("0", "HOL"): 701, ("0", "HYP"): 14_124, ("0", "SYN"): 1234,
        ("1", "ANT"): 95, ("1", "HYP"): 9026, ("1", "SYN"): 1415,
        ("2", "ANT"): 250, ("2", "SYN"): 471, ("3", "ANT"): 32, ("3", "SYN"): 273,
    }  # fmt: skip
    assert len(pairs.words) == 10_835
    assert ((pairs.broader < 0) & ((pairs.relation == wordnet.HYP) | (pairs.relation == wordnet.HOL))).sum() == 145


def test_the_broader_word():
    assert explain("cup", "container", "NOUN") == {"relation": "HYP", "broader": "container", "left_out": None}
    assert explain("hand", "finger", "NOUN") == {"relation": "HOL", "broader": "hand", "left_out": None}


def test_a_pair_that_is_left_out_gets_its_links_and_the_rule():
    assert explain("give", "take", "VERB")["left_out"] == {
        "links": ["ANT"],
        "rule": "“give” is one of the excluded_verbs",
    }
    assert explain("give", "take", "VERB", excluded_verbs=[])["relation"] == "ANT"


def test_an_instance_is_never_a_pair():
    assert explain("portugal", "country", "NOUN", min_sense_count=0, hypernym_depth=5)["left_out"]["links"] == ["other"]


def test_hypernym_depth():
    assert explain("oak", "plant", "NOUN", min_sense_count=1)["relation"] is None
    assert explain("oak", "plant", "NOUN", min_sense_count=0, hypernym_depth=4)["relation"] == "HYP"


def test_cohyponyms_are_a_fifth_relation_and_leave_the_control(corpus_of, workspace):
    corpus = corpus_of("in summer/NOUN and in winter/NOUN")
    assert workspace.run_study(corpus.name).pair("summer", "winter")["relation"] == "UNR"
    assert workspace.run_study(corpus.name, cohyponyms=True).pairs().relation.tolist() == ["COH"]


def test_the_table_that_ships_is_what_the_script_writes(tmp_path):
    with (
        xopen.xopen(shared("wordnet-3.0.tar.zst"), "rb", threads=0) as stream,
        tarfile.open(fileobj=stream, mode="r|") as archive,
    ):
        archive.extractall(tmp_path, filter="data")
    shipped = bundle.unpack_table(bundle.mapped(wordnet.BUILT_IN))
    assert bundle.unpack_table(bundle.pack(read_wordnet(tmp_path / "wordnet"))).equals(shipped)


@pytest.fixture
def miniature(write):
    """A wordnet of two adjectives, with no sense counts."""
    row = "{:08} 00 a 01 {} 0 001 ! {:08} a 0101 | a gloss\n"
    second = len(row.format(0, "hot", 0))
    for kind in ("data", "index"):
        for part in ("noun", "verb", "adv"):
            write(f"mini/{kind}.{part}", "")
    write("mini/data.adj", row.format(0, "hot", second) + row.format(second, "cold", 0))
    return write("mini/index.adj", f"cold a 1 1 ! 1 0 {second:08}\nhot a 1 1 ! 1 0 00000000\n").parent


def test_another_wordnet_without_counts_names_the_setting(workspace, add, miniature):
    workspace.add_lexicon("mini", miniature)
    corpus = add("a.conllu", SAMPLE)
    with pytest.raises(LexpairError, match="min_sense_count"):
        workspace.run_study(corpus.name, lexicon="mini")
    pairs = workspace.run_study(corpus.name, lexicon="mini", min_sense_count=0).pairs()
    assert pairs[["w", "v", "relation", "n"]].values.tolist() == [["cold", "hot", "ANT", 10]]


def test_a_folder_that_is_no_wordnet(workspace, miniature):
    (miniature / "data.adj").write_text("nonsense\n")
    with pytest.raises(LexpairError, match="database format"):
        workspace.add_lexicon("mini", miniature)
    (miniature / "data.noun").unlink()
    with pytest.raises(LexpairError, match=r"lacks data\.noun"):
        workspace.add_lexicon("mini", miniature)
