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


@pytest.fixture(scope="module")
def gum_sentences():
    return list(read_treebank(shared("treebanks/gum.conllu.zst")))


@pytest.mark.parametrize("seed", range(5))
def test_no_finding_survives_shuffling_gum(add, workspace, gum_sentences, seed):
    sentences = shuffled(gum_sentences, random.Random(seed))
    text = "".join(layouts.conllu(*entry) for entry in enumerate(layouts.documents_of(sentences)))
    study = workspace.run_study(add("shuffled.conllu", text).name)
    assert not study.findings().verdict.isin(DECIDED).any()
    assert not study.checks().query("check == 'frequency'").verdict.isin(DECIDED).any()


def simulate(workspace, write, seed, plant):
    """Passages on topics, whose words are placed at random. ANT pairs share a topic and so do 16 of the 20 SYN pairs.

    Each pair's first word is the more frequent.
    """
    generator = random.Random(seed)
    classes = ("NOUN", "VERB", "ADJ", "ADV")
    pairs = [(f"a{n}", f"b{n}", "ANT") for n in range(20)]
    pairs += [(f"c{n}", f"d{n if n < 16 else 35 - n}", "SYN") for n in range(20)]
    lines = []
    for passage in range(40):
        lines.append(f"# newdoc id = {passage}")
        topic = [n for n in range(20) if n % 4 == passage % 4]
        words = [f"{letter}{n}/{pos}" for letter in "aabccd" for n in [*topic * 5, *range(20)] for pos in classes]
        for _ in range(100):
            sentence = generator.choices(words, k=generator.randint(15, 45))
            if plant and generator.random() < 0.8:
                n, pos, place = generator.choice(topic), generator.choice(classes), generator.randrange(10)
                sentence[place:place] = [f"a{n}/{pos}", f"b{n}/{pos}"]
            lines.append(" ".join(sentence))
    rows = "".join(f"{a},{b},{label},{pos}\n" for a, b, label in pairs for pos in classes)
    workspace.add_lexicon("list", write("list.csv", "word1,word2,relation,pos\n" + rows), replace=True)
    workspace.add_corpus("simulated", write("simulated.conllu", conllu(*lines)), replace=True)
    return workspace.run_study("simulated", lexicon="list", control_pairs=100)


def test_with_words_shuffled_within_passages_the_checks_of_topic_length_and_documents_stay_at_chance(workspace, write):
    checks = [
        row
        for seed in range(8)
        for row in simulate(workspace, write, seed, False).rows("checks")
        if row["check"] != "frequency"
    ]
    assert all(row["verdict"] != "too few pairs" for row in checks)
    assert sum(row["verdict"] in DECIDED for row in checks) <= 3  # of 96 at alpha 0.01; more has a chance of 2%


def test_a_planted_effect_is_found_by_every_check(workspace, write):
    study = simulate(workspace, write, 0, True)
    assert set(study.checks().query("check != 'senses'").verdict) == {"holds"}
    assert set(study.findings().query("claim == 'stronger'").verdict) == {"holds"}
    assert set(workspace.run_study("simulated", focus="syn").checks().query("check != 'senses'").verdict) == {
        "reversed"
    }
