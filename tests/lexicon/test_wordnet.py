import os
import tarfile
import warnings
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import xopen

from helpers import SAMPLE, shared
from lexpair import LexpairError
from lexpair.files import bundle
from lexpair.lexicon import wordnet
from lexpair.lexicon.base import Closeness
from lexpair.lexicon.graph import DEFINITIONS
from lexpair.lexicon.keys import pair_words
from lexpair.lexicon.stored import lexicon_info, open_lexicon
from lexpair.lexicon.wording import lexicon_notes
from lexpair.lexicon.wordnet_reader import read_wordnet
from lexpair.settings import Settings
from lexpair.words import split_key, word_key


def explain(a, b, pos, **settings):
    return wordnet.built_in().explain(a, [b], pos, Settings(**settings))[0]


def test_the_number_of_pairs_in_each_cell():
    pairs = wordnet.built_in().pairs(Settings())
    cells = Counter(
        (split_key(pairs.words[a])[1], pairs.labels[r]) for a, r in zip(pair_words(pairs.keys)[0], pairs.relation)
    )
    assert cells == {
        ("NOUN", "ANT"): 88, ("NOUN", "HOL"): 701, ("NOUN", "HYP"): 14_124, ("NOUN", "SYN"): 1234,
        ("VERB", "ANT"): 95, ("VERB", "HYP"): 9026, ("VERB", "SYN"): 1415,
        ("ADJ", "ANT"): 250, ("ADJ", "SYN"): 471, ("ADV", "ANT"): 32, ("ADV", "SYN"): 273,
    }  # fmt: skip
    assert len(pairs.words) == 10_835
    assert ((pairs.broader < 0) & ((pairs.relation == wordnet.HYP) | (pairs.relation == wordnet.HOL))).sum() == 145


def test_the_broader_word():
    assert explain("cup", "container", "NOUN") == {"relation": "HYP", "broader": "container", "left_out": None}
    assert explain("hand", "finger", "NOUN") == {"relation": "HOL", "broader": "hand", "left_out": None}


def test_a_pair_that_is_left_out_gets_its_links_and_the_rule():
    assert explain("give", "take", "VERB")["left_out"] == {
        "links": ["ANT"],
        "rule": "“give” is one of the verbs that the study leaves out",
    }
    assert explain("give", "take", "VERB", excluded_verbs=[])["relation"] == "ANT"


@pytest.mark.parametrize(
    ("a", "b", "pos", "rule"),
    [
        ("up", "down", "ADV", "“up” has fewer than three letters"),
        ("well-known", "famous", "ADJ", "“well-known” is not one word of letters only"),
        ("portugal", "spain", "NOUN", "“portugal” is listed only with a capital, as a name or an abbreviation"),
        ("day", "night", "NOUN", "the pair has more than one relation"),
    ],
)
def test_the_rule_that_a_pair_fails(a, b, pos, rule):
    assert explain(a, b, pos)["left_out"]["rule"] == rule


def test_a_word_has_all_its_relatives_with_why_each_is_left_out():
    relatives = {found["word"]: found for found in wordnet.built_in().relatives("day", "NOUN", Settings())}
    assert relatives["night"]["left_out"]["links"] == ["ANT", "HOL"]
    assert (relatives["hour"]["relation"], relatives["hour"]["broader"]) == ("HOL", "day")
    assert wordnet.built_in().relatives("day", "VERB", Settings()) == []


@pytest.mark.parametrize(("lemma", "pos"), [("man", "NOUN"), ("rise", "VERB"), ("good", "ADJ")])
def test_a_words_relatives_include_each_of_its_pairs(lemma, pos):
    settings = Settings(cohyponyms=True)
    pairs = wordnet.built_in().pairs(settings)
    word, (a, b) = pairs.words.index(word_key(lemma, pos)), pair_words(pairs.keys)
    own = (a == word) | (b == word)
    studied = {split_key(pairs.words[n])[0]: pairs.labels[r] for n, r in zip((a + b - word)[own], pairs.relation[own])}
    relatives = wordnet.built_in().relatives(lemma, pos, settings)
    assert studied and {found["word"]: found["relation"] for found in relatives if found["relation"]} == studied


def test_the_classes_in_which_two_lemmas_are_linked():
    none, _, left_out, pair, focus = Closeness
    found = wordnet.built_in().closeness(
        ["guilty", "day", "cup", "xyzzy"], ["innocent", "night", "container", "hot"], Settings()
    )
    assert found.tolist() == [
        [none, none, focus, none],
        [left_out, none, none, none],
        [pair, none, none, none],
        [none] * 4,
    ]


def test_the_details_of_the_built_in_wordnet_are_those_of_its_table():
    built_in = wordnet.built_in()
    assert built_in.details["words"] == len(built_in.graph.words)
    assert built_in.details["synsets"] == len(built_in.table["synset_class"])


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
    table = read_wordnet(tmp_path / "wordnet")
    definitions = bundle.unpack(bundle.mapped(wordnet.BUILT_IN_DEFINITIONS))[DEFINITIONS]
    assert table.pop(DEFINITIONS) == definitions.to_pylist()
    assert bundle.unpack_table(bundle.pack(table)).equals(shipped)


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


def test_min_sense_count_does_not_apply_to_a_wordnet_without_counts(workspace, add, miniature):
    assert "no language" in workspace.add_lexicon("mini", miniature)["notes"][0]
    pairs = workspace.run_study(add("a.conllu", SAMPLE).name, lexicon="mini").pairs()
    assert pairs[["w", "v", "relation", "n"]].values.tolist() == [["cold", "hot", "ANT", 10]]


def test_the_database_format_brings_its_definitions(workspace, miniature):
    workspace.add_lexicon("mini", miniature)
    senses = workspace.open_lexicon("mini").linked_senses(["hot", "cold"], "ADJ", "ANT", Settings())
    assert [sense["definition"] for sense in senses] == ["a gloss", "a gloss"]


def test_wordnets_read_in_threads_leave_the_warning_filters_as_they_were(miniature):
    before = list(warnings.filters)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(read_wordnet, [miniature] * 20))
    assert warnings.filters == before


def test_a_wordnet_is_added_where_new_files_are_writable_by_the_group(workspace, miniature):
    before = os.umask(0o002)
    try:
        assert workspace.add_lexicon("mini", miniature)["words"] == 2
    finally:
        os.umask(before)


def test_the_database_format_takes_its_language_as_an_option(workspace, miniature):
    workspace.add_lexicon("unnamed", miniature)
    named = workspace.add_lexicon("named", miniature, language="de")
    assert (named["language"], named["own"], named["notes"]) == ("de", ["ANT"], [])
    assert workspace.open_lexicon("named").excluded_verbs(Settings()) == []
    assert workspace.lexicon_record("named").fingerprint != workspace.lexicon_record("unnamed").fingerprint


def test_a_wordnet_as_0_1_stored_it_gives_the_same_pairs():
    details = {"kind": "wordnet", "has_counts": True, "words": 155_287, "synsets": 117_659}
    stored = open_lexicon(details, bundle.mapped(wordnet.BUILT_IN))
    assert stored.pairs(Settings()).keys.tolist() == wordnet.built_in().pairs(Settings()).keys.tolist()
    assert lexicon_notes(lexicon_info("old", details)) == []


def test_a_folder_that_is_no_wordnet(workspace, miniature):
    (miniature / "data.adj").write_text("nonsense\n")
    with pytest.raises(LexpairError, match="database format"):
        workspace.add_lexicon("mini", miniature)
    (miniature / "data.noun").unlink()
    with pytest.raises(LexpairError, match=r"lacks data\.noun"):
        workspace.add_lexicon("mini", miniature)
