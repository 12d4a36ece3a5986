"""The table of constructions, its patterns, and the kernel against a plain matcher."""

import random
from collections import Counter

import numpy as np
import pytest

import reference
from helpers import ROOT, conllu
from lexpair import LexpairError, Workspace
from lexpair.index.constructions import Matcher
from lexpair.index.occurrences import measure
from lexpair.index.patterns import built_in_text, checked_table, read_table
from lexpair.words import word_key

ON_GUM = {
    "ANT": [5, 2, 4, 0, 1, 24, 69, 139],
    "HOL": [11, 1, 0, 1, 0, 1, 5, 159],
    "HYP": [73, 0, 1, 1, 0, 15, 97, 1685],
    "SYN": [9, 0, 0, 0, 1, 2, 17, 257],
}
TOKENS = ["a/ADJ", "b/ADJ", "c/NOUN", "C/NOUN", "d/VERB", "%/NOUN", "and", "And", ",", "—", "é", "«я", "𝒳"]
CHOICES = ["and", "c", ",", "—", "é", "_", "_", "NOUN", "ADJ", "VERB", "never"]


def by_pair(study, *cell):
    return study.construction_pairs(*cell)


def test_gums_sentences_by_construction(gum):
    rows = [row for row in gum.rows("constructions") if row["pos"] is None]
    assert {name: [row["sentences"] for row in rows if row["relation"] == name] for name in ON_GUM} == ON_GUM
    assert [row["construction"] for row in rows[:8]] == gum.details["constructions"]


def test_a_cell_is_the_sum_of_its_pairs(gum):
    for row in gum.rows("constructions"):
        if row["relation"] == "ANT":
            pairs = by_pair(gum, row["pos"], "ANT", row["construction"])
            assert (sum(pair["sentences"] for pair in pairs), len(pairs)) == (row["sentences"], row["pairs"])
    own = [pair for pair in by_pair(gum, "NOUN", "ANT", None) if (pair["w"], pair["v"]) == ("man", "woman")]
    assert sum(pair["w_first"] for pair in own) == gum.pair("man", "woman")["w_first"]
    assert len(gum.pairs(relation="HOL", construction="negated")) == 1


def test_a_sample_is_drawn_across_the_pairs_of_a_cell(gum):
    cell = by_pair(gum, None, "ANT", "coordinated")

    def sample(size, seed):
        found = gum.sample(None, "ANT", "coordinated", size, seed)
        assert {row["construction"] for row in found} == {"coordinated"}
        return [(row["pos"], row["w"], row["v"], row["id"]) for row in found]

    assert sample(10, 1) == sample(10, 1) != sample(10, 2)
    everything = set(sample(1000, 0))
    assert Counter(row[:3] for row in everything) == {(p["pos"], p["w"], p["v"]): p["sentences"] for p in cell}
    with pytest.raises(LexpairError, match="less than or equal to 1000"):
        sample(1001, 0)


@pytest.fixture(scope="module")
def sentences_and_matching(tmp_path_factory):
    """Random sentences that hold a and b, and a function from a table to the name that the kernel gives each."""
    generator, folder = random.Random(0), tmp_path_factory.mktemp("constructions")
    typed = [["a/ADJ", "b/ADJ", *generator.choices(TOKENS, k=generator.randint(0, 9))] for _ in range(120)]
    typed = [generator.sample(sentence, len(sentence)) for sentence in typed]
    (folder / "random.conllu").write_text(conllu(*map(" ".join, typed)), "utf-8")
    index = Workspace(folder / "workspace").add_corpus("random", folder / "random.conllu").index
    shard, found = index.shard(0), np.arange(len(typed), dtype=np.int32)
    a, b = shard.own_numbers(index.vocabulary.find([word_key("a", "ADJ"), word_key("b", "ADJ")]))
    measures = measure(shard, found, a.repeat(len(found)), b.repeat(len(found)), ())
    classes = index.vocabulary.classes
    sentences = [[(token.split("/")[0], token if "/" in token else None) for token in sentence] for sentence in typed]
    return sentences, lambda table: [table.names[n] for n in Matcher(table, classes).match(shard, found, measures)]


def random_pattern(generator):
    def slots(most):
        return [
            "|".join(generator.sample(CHOICES, generator.randint(1, 4))) + generator.choice(["", "", "?", "*"])
            for _ in range(generator.randint(0, most))
        ]

    return "PARALLEL" if generator.random() < 0.08 else " ".join([*slots(2), "X", *slots(6), "Y", *slots(2)])


def test_the_kernel_names_what_a_plain_matcher_names(sentences_and_matching):
    (sentences, matching), generator, named = sentences_and_matching, random.Random(1), 0
    for _ in range(60):
        rows = [(f"row{generator.randrange(5)}", random_pattern(generator)) for _ in range(generator.randint(1, 12))]
        expected = []
        for sentence in sentences:
            x, y = reference.places(sentence, "a/ADJ", "b/ADJ")
            expected.append(next((name for name, row in rows if reference.matches(row, sentence, x, y)), "other"))
        assert matching(read_table("\n".join(map(" ".join, rows)))) == expected, rows
        named += len(expected) - expected.count("other")
    assert 1500 < named < 5500


def test_the_longest_pattern_has_no_more_ways_to_fail_than_a_short_one(sentences_and_matching):
    sentences, matching = sentences_and_matching
    table = read_table(built_in_text())
    anything = " ".join(["_|,|—|%*"] * 17)
    assert matching(table.with_only(f"X {anything} _|,|—|%* Y")) == ["pattern"] * len(sentences)
    assert matching(table.with_only(f"X {anything} never Y")) == ["other"] * len(sentences)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("Y and X", "slot 1 of “»Y« and X”, a pattern has one X and, after it, one Y"),
        ("X and X Y", "slot 3 of “X and »X« Y”"),
        ("X and Y or Y", "slot 5"),
        ("X and", "ends at slot 2 without Y"),
        ("x and y", "without X. Write the capitals"),
        ("X And Y", "slot 2 .* And is none of NOUN, .* lower case"),
        ("X and| Y", "slot 2 .* a form on each side"),
        ("X? and Y", "slot 1 .* X must stand alone"),
        ("X D* Y", r"D ends in \? itself"),
        ("X (and|or) Y", r"slot 2 of “X »\(and\|or\)« Y”, brackets .*: write and\|or\.$"),
        ("X (?:the)? Y", r"slot 2 .*: write the\?\.$"),
        ('X "and" Y', r"slot 2 .*: write and\.$"),
        ("X .* Y", r"slot 2 of “X »\.\*« Y”, .* write _ for any word, or _\* for up to 3"),
        ("X * Y", "slot 2 .* write _ for any word"),
        (r"X \w+ Y", "slot 2 .* write _ for any word"),
        ("X ADJ+ Y", r"slot 2 .* write ADJ\* for"),
        ("X, Y", r"slot 1 of “»X,« Y”, a mark is a token of its own: write X ,\.$"),
        ("X-Y", "slot 1 .* write X - Y"),
        ("X , however, Y", "slot 3 .* write however ,"),
        ("X " + "a " * 19 + "Y", "slot 21 .* only 20 slots"),
        ("X " + "a" * 500 + " Y", "up to 500 characters"),
    ],
)
def test_a_bad_pattern_gets_a_message_that_points_at_the_slot(pattern, message):
    with pytest.raises(LexpairError, match=message):
        read_table(built_in_text()).with_only(pattern)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing", "has no row"),
        ("X and Y", "line 1: A row starts with a name"),
        ("good X Y\n\n   X and", "line 3: The pattern “X and” ends at slot 2"),
        ("good X Y  # fine\nbad X (and|or) Y", "line 2: In slot 2 .* brackets"),
        ("D = (a|the)\ngood X D Y", r"line 1: .* write a\|the"),
        ("other X Y", "what no row matches"),
        ("D = a the", "one slot"),
        ("NOUN = cat", "has a meaning already"),
        ("OPENERS = ADV", "only list forms"),
        ("\n".join(f"name{n} X Y" for n in range(31)), "line 31: .* 30 names"),
        ("same X Y\n" * 201, "line 201: .* 200 patterns"),
    ],
)
def test_a_bad_table_gets_a_message_with_the_line(text, message):
    with pytest.raises(LexpairError, match=message):
        checked_table(text)


def test_forms_that_hold_marks_are_no_mistakes():
    for table in (built_in_text().rstrip(), "odd X (? and/or 1,000 vs. .? no.|# n't ... !|* ) Y"):
        assert checked_table(table) == table


def test_a_comment_may_end_a_line(small):
    study = small.run_study("small", constructions="E = and|or  # links\njoined X E Y  # salt and pepper")
    assert study.settings.constructions == "# links\nE = and|or\n# salt and pepper\njoined X E Y"
    assert study.corpus.examples("hot", "cold", study=study.name, construction="joined")["count"] == 9


def test_a_table_that_was_stored_unchecked_keeps_its_numbers_and_lookups(corpus_of, workspace, monkeypatch):
    corpus = corpus_of("it is hot/ADJ # cold/ADJ today", *["it is hot/ADJ and cold/ADJ"] * 2)
    table = "hash X # Y\nnoted X and Y # note\ngrouped X (and|or) Y"
    with monkeypatch.context() as as_in_0_2_0:
        as_in_0_2_0.setattr("lexpair.index.patterns.checked_table", str)
        workspace.run_study(corpus.name, "old", constructions=table)

    def counts(study):
        both = by_pair(study, None, "ANT", None), corpus.constructions("hot", "cold", study="old")
        return [{row["construction"]: row["sentences"] for row in rows if row["sentences"]} for rows in both]

    assert counts(workspace.study("old")) == [{"hash": 1, "other": 2}] * 2
    assert counts(workspace.run_study(corpus.name, "old", constructions=table)) == [{"hash": 1, "other": 2}] * 2


def test_a_question_mark_or_a_star_that_follows_nothing_is_a_form():
    pattern = read_table("odd X ? !|* ?? Y").rows[0].pattern
    assert pattern.between == (({"?"}, ""), ({"!", "*"}, ""), ({"?"}, "?"))


def test_a_study_brings_its_own_constructions_and_openers(corpus_of, workspace):
    corpus = corpus_of(*["tanto hot/ADJ como cold/ADJ hoje"] * 2, "both cold/ADJ and hot/ADJ today")
    table = "OPENERS = tanto\r\n\r\nE = e|ou|como\r\ncoordenação\tX E Y\r\n"
    study = workspace.run_study(corpus.name, constructions=table)
    assert [(row["construction"], row["sentences"]) for row in by_pair(study, None, "ANT", None)] == [
        ("coordenação", 2),
        ("other", 1),
    ]
    assert len(study.pairs(construction="coordenação")) == 1
    assert {row["frame"] for row in study.rows("frames")} == {"tanto X como Y", "X and Y"}
    assert study.rows("coordination") == study.rows("binomials") == study.rows("construction-check-verdicts") == []


def test_the_table_in_the_docs_reads_and_the_built_in_names_are_documented():
    page = (ROOT / "docs" / "method.md").read_text("utf-8")
    table = read_table(checked_table(page.split("```constructions")[1].split("```")[0]))
    assert table.names == ["compound", "transitional", "coordinated", "parallel", "other"] and "tanto" in table.openers
    assert all(f"`{name}`" in page for name in read_table(built_in_text()).names)


def test_an_order_that_holds_only_in_coordination(corpus_of, workspace):
    corpus = corpus_of(
        *["it is cold/ADJ and hot/ADJ"] * 9,
        *["hot/ADJ is what cold/ADJ is not", "cold/ADJ is what hot/ADJ is not", "it is just so hot/ADJ"] * 5,
    )
    study = workspace.run_study(corpus.name)
    rows = [row for row in study.rows("coordination") if (row["pos"], row["relation"]) == (None, "ANT")]
    assert [(row["place"], row["votes"], row["w_first"], row["pairs"], row["preferred_order"]) for row in rows] == [
        ("coordinated", 9, 0, 1, 1),
        ("elsewhere", 10, 5, 1, 0),
    ]
    assert [(row["first"], row["second"], row["share"]) for row in study.rows("binomials")] == [("cold", "hot", 1)]


@pytest.mark.parametrize(("between", "verdict"), [("and", "reversed"), ("is not so", "holds")])
def test_strength_that_comes_only_from_coordination_fails_without_it(corpus_of, workspace, write, between, verdict):
    lines, rows = [], "word1,word2,relation,pos\n"
    for n in range(12):
        rows += f"a{n},b{n},ANT,ADJ\nc{n},d{n},SYN,ADJ\n"
        lines += [f"a{n}/ADJ {between} b{n}/ADJ"] * 4 + [f"c{n}/ADJ is not so d{n}/ADJ"] * 2
        lines += [f"{word}{n}/ADJ" for word in "abcd"] * (8 + n % 4)
    workspace.add_lexicon("list", write("list.csv", rows))
    study = workspace.run_study(corpus_of(*lines).name, lexicon="list", min_words=1)
    assert study.checks().query("check == 'frequency'").verdict.tolist() == ["holds"]
    assert [row["verdict"] for row in study.rows("construction-check-verdicts")] == [verdict]
