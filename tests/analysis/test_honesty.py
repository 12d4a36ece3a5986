"""Seeded simulations: shuffled words give no finding, and a planted effect is found."""

import random

import pytest

import layouts
from helpers import conllu, shared
from treebanks import read_treebank

DECIDED = ("holds", "reversed")


def shuffled(sentences, generator):
    words = [word for sentence in sentences for word in sentence.words]
    generator.shuffle(words)
    return [sentence._replace(words=[words.pop() for _ in sentence.words]) for sentence in sentences]


@pytest.mark.parametrize("seed", range(5))
def test_no_finding_survives_shuffling_gum(add, workspace, seed):
    sentences = shuffled(list(read_treebank(shared("treebanks/gum.conllu.zst"))), random.Random(seed))
    text = "".join(layouts.conllu(*entry) for entry in enumerate(layouts.documents_of(sentences)))
    study = workspace.run_study(add("shuffled.conllu", text).name)
    assert not study.findings().verdict.isin(DECIDED).any()
    assert not study.checks().query("check == 'frequency'").verdict.isin(DECIDED).any()


def simulate(workspace, write, seed, plant):
    """Passages on topics, in which words are placed at random. ANT pairs share a topic and SYN pairs mostly do not."""
    generator = random.Random(seed)
    classes = ("NOUN", "VERB", "ADJ", "ADV")
    pairs = [(f"a{n}", f"b{n}", "ANT") for n in range(20)] + [
        (f"c{n}", f"d{(n + n % 2 * 2) % 20}", "SYN") for n in range(20)
    ]
    lines = []
    for passage in range(40):
        lines.append(f"# newdoc id = {passage}")
        topic = [n for n in range(20) if n % 4 == passage % 4]
        words = [
            f"{letter}{n}/{pos}" for letter in "abcd" for n in [*topic, *topic, *topic, *range(20)] for pos in classes
        ]
        for _ in range(100):
            sentence = generator.choices(words, k=generator.randint(15, 45))
            if plant and generator.random() < 0.5:
                n, pos, place = generator.choice(topic), generator.choice(classes), generator.randrange(10)
                sentence[place:place] = [f"a{n}/{pos}", f"b{n}/{pos}"]
            lines.append(" ".join(sentence))
    rows = "".join(f"{a},{b},{label},{pos}\n" for a, b, label in pairs for pos in classes)
    workspace.add_lexicon("list", write("list.csv", "word1,word2,relation,pos\n" + rows), replace=True)
    workspace.add_corpus("simulated", write("simulated.conllu", conllu(*lines)), replace=True)
    return workspace.run_study("simulated", lexicon="list", control_pairs=100)


def test_with_words_shuffled_within_passages_topic_and_length_checks_stay_at_chance(workspace, write):
    checks = [
        row
        for seed in range(8)
        for row in simulate(workspace, write, seed, False).rows("checks")
        if row["check"] != "frequency"
    ]
    assert all(row["verdict"] != "too few pairs" for row in checks)
    assert sum(row["verdict"] in DECIDED for row in checks) <= 2  # of 64, at alpha 0.01


def test_a_planted_effect_is_found_by_every_check(workspace, write):
    study = simulate(workspace, write, 0, True)
    assert set(study.checks().verdict) == {"holds"}
    assert set(study.findings().query("claim == 'stronger'").verdict) == {"holds"}
    assert set(workspace.run_study("simulated", focus="syn").checks().verdict) == {"reversed"}
