"""A pair's sense share, the setting and the check that use it, and its linked senses."""

import random
from itertools import combinations
from xml.sax.saxutils import escape

import pytest
from fastapi.testclient import TestClient

from helpers import conllu
from lexpair import LexpairError
from lexpair.lexicon import wordnet
from lexpair.lexicon.keys import pair_words
from lexpair.settings import Settings
from lexpair.studies.methods import methods_paragraph
from lexpair.words import split_key
from lexpair_backend.app import create_app

WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "jay", "koi", "owl", "pig"]


def lmf(senses, antonyms=(), hypernyms=(), holonyms=(), definitions=None):
    """A wordnet of nouns. `senses` maps (word, synset) to a count; antonyms join senses, and the others synsets."""
    parts = []
    for (word, synset), count in senses.items():
        links = "".join(
            f'<SenseRelation relType="antonym" target="{b[0]}{b[1]}"/>' for a, b in antonyms if a == (word, synset)
        )
        sense = f'<Sense id="{word}{synset}" synset="s{synset}">{links}<Count>{count}</Count></Sense>'
        parts.append(f'<LexicalEntry><Lemma writtenForm="{word}" partOfSpeech="n"/>{sense}</LexicalEntry>')
    for synset in range(max(synset for _, synset in senses) + 1):
        inside = [f"<Definition>{escape(text)}</Definition>" for text in (definitions or {}).get(synset, [])]
        for kind, links in (("hypernym", hypernyms), ("holo_part", holonyms)):
            inside += [f'<SynsetRelation relType="{kind}" target="s{b}"/>' for a, b in links if a == synset]
        parts.append(f'<Synset id="s{synset}" partOfSpeech="n">{"".join(inside)}</Synset>')
    return f'<LexicalResource><Lexicon id="mini" language="en">{"".join(parts)}</Lexicon></LexicalResource>'


def plain_shares(senses, antonyms, hypernyms, holonyms, least):
    """Each pair's relation and share, as docs/method.md defines them."""
    above = hypernyms | {(a, c) for a, b in hypernyms for middle, c in hypernyms if b == middle}
    rules = {
        "ANT": lambda s, t: (s, t) in antonyms,
        "HOL": lambda s, t: (s[1], t[1]) in holonyms,
        "HYP": lambda s, t: (s[1], t[1]) in above,
        "SYN": lambda s, t: s[1] == t[1],
        "COH": lambda s, t: any((s[1], up) in hypernyms and (t[1], up) in hypernyms for _, up in hypernyms),
    }

    def share(word, linked):
        total = sum(count for sense, count in senses.items() if sense[0] == word)
        return sum(senses[sense] for sense in linked if sense[0] == word) / total if total else None

    found = {}
    for pair in combinations(WORDS, 2):
        first, second = ([s for s, count in senses.items() if s[0] == word and count >= least] for word in pair)
        linked = {
            label: {end for s in first for t in second if rule(s, t) or rule(t, s) for end in (s, t)}
            for label, rule in rules.items()
        }
        labels = [label for label in ("ANT", "HOL", "HYP", "SYN") if linked[label]] or ["COH"]
        if len(labels) == 1 and linked[labels[0]]:
            shares = [share(word, linked[labels[0]]) for word in pair]
            found[pair] = labels[0], None if None in shares else min(shares)
    return found


@pytest.mark.parametrize("seed", range(4))
def test_shares_are_those_of_the_plain_definition(workspace, write, seed):
    draw = random.Random(seed)
    senses = {(word, synset): draw.choice([0, 0, 1, 2, 5, 9]) for word in WORDS for synset in draw.sample(range(24), 3)}
    senses |= {("Cat", 24): 4, ("pig", 24): 0}
    antonyms = {tuple(draw.sample(sorted(senses)[1:], 2)) for _ in range(8)}
    hypernyms, holonyms = ({tuple(sorted(draw.sample(range(24), 2))) for _ in range(size)} for size in (16, 5))
    workspace.add_lexicon("mini", write("mini.xml", lmf(senses, antonyms, hypernyms, holonyms)))
    lexicon = workspace.open_lexicon("mini")
    # A name counts towards its word's total, and links nothing.
    senses["cat", 25] = senses.pop(("Cat", 24))
    for least, least_share in ((0, 0), (2, 0), (0, 0.5)):
        settings = Settings(min_sense_count=least, min_sense_share=least_share, cohyponyms=True)
        expected = plain_shares(senses, antonyms, hypernyms, holonyms, least)
        expected = {pair: own for pair, own in expected.items() if (own[1] or 0) >= least_share}
        pairs = lexicon.pairs(settings)
        lemmas = [split_key(word)[0] for word in pairs.words]
        found = {
            (lemmas[a], lemmas[b]): (pairs.labels[relation], None if share != share else share)
            for a, b, relation, share in zip(*pair_words(pairs.keys), pairs.relation, pairs.sense_share)
        }
        assert found == expected and expected
        for pair, (label, share) in expected.items():
            assert lexicon.sense_share(pair, "NOUN", label, settings) == share


@pytest.mark.parametrize(
    ("a", "b", "pos", "label", "share"),
    [
        ("hot", "cold", "ADJ", "ANT", 0.8689),
        ("light", "heavy", "ADJ", "ANT", 0.5333),
        ("light", "dark", "ADJ", "ANT", 0.2667),
        ("win", "lose", "VERB", "ANT", 0.1086),
        ("light", "condition", "NOUN", "HYP", 0.0342),
    ],
)
def test_shares_in_wordnet(a, b, pos, label, share):
    assert wordnet.built_in().sense_share([a, b], pos, label, Settings()) == pytest.approx(share, abs=5e-5)


@pytest.fixture
def corpus(corpus_of):
    return corpus_of(
        "it is light/ADJ and dark/ADJ", "it is hot/ADJ and cold/ADJ", "it is hot/ADJ and dark/ADJ",
        "in summer/NOUN and in winter/NOUN",
    )  # fmt: skip


def test_a_related_pair_has_its_share_stored_and_live_and_the_control_has_none(workspace, corpus):
    study = workspace.run_study(corpus.name)
    for asked in (study.pair, corpus.pair, lambda a, b: corpus.pair(a, b, study=study.name)):
        assert asked("light", "dark")["sense_share"] == pytest.approx(4 / 15)
        assert asked("hot", "dark")["sense_share"] is None
    assert corpus.senses("hot", "dark") == corpus.senses("hot", "and") == []


def test_a_pair_under_the_least_share_is_left_out_of_the_study_and_its_control(workspace, corpus):
    study = workspace.run_study(corpus.name, min_sense_share=0.5)
    assert {(row["v"], row["relation"]) for row in study.rows("pairs", pos="ADJ")} == {("cold", "ANT"), ("hot", "UNR")}
    assert corpus.pair("light", "dark", study=study.name)["left_out"] == {
        "links": ["ANT"],
        "rule": "the linked senses have only 26% of one word’s uses, and the study asks for 50%",
    }
    assert {row["word"] for row in corpus.senses("light", "dark", study=study.name)} == {"light", "dark"}
    assert "at least 50% of each word's tag count" in methods_paragraph(study.results())
    with pytest.raises(LexpairError, match="min_sense_share cannot be 50"):
        workspace.run_study(corpus.name, min_sense_share=50)


COUSINS = {("cat", 0): 2, ("cat", 3): 6, ("dog", 1): 2, ("hound", 1): 2, ("pet", 2): 2}
SENTENCE = "a cat/NOUN and a dog/NOUN or hound/NOUN"


def test_a_dropped_cohyponym_stays_out_of_the_control(workspace, write, corpus_of):
    workspace.add_lexicon("mini", write("mini.xml", lmf(COUSINS, hypernyms={(0, 2), (1, 2)})))
    name = corpus_of(SENTENCE).name
    for least, relations in ((0.25, ["COH", "COH", "SYN"]), (0.26, ["SYN"])):
        study = workspace.run_study(name, lexicon="mini", cohyponyms=True, min_sense_share=least)
        assert sorted(study.pairs().relation) == relations


def test_without_counts_there_is_no_share_no_check_and_nothing_is_dropped(workspace, write, corpus_of):
    workspace.add_lexicon("uncounted", write("mini.xml", lmf(dict.fromkeys(COUSINS, 0))))
    workspace.add_lexicon("list", write("list.csv", "word1,word2,relation,pos\ndog,hound,SYN,NOUN\n"))
    corpus = corpus_of(SENTENCE)
    for lexicon in ("uncounted", "list"):
        study = workspace.run_study(corpus.name, lexicon, lexicon=lexicon, min_sense_share=0.9)
        pair = corpus.pair("dog", "hound", study=lexicon)
        assert (pair["relation"], pair["sense_share"], study.pair("dog", "hound")["sense_share"]) == ("SYN", None, None)
        (check,) = study.rows("check-verdicts", check="senses")
        assert check["verdict"] == "not possible" and "how often each sense" in check["text"]
        assert "tag count" not in methods_paragraph(study.results())
    assert corpus.senses("dog", "hound", study="list") == []
    assert corpus.senses("dog", "hound", study="uncounted")[0] == {
        "word": "dog", "relation": "SYN", "definition": None, "synonyms": "hound", "tag_count": None, "share": None,
    }  # fmt: skip


def test_the_page_has_definitions_as_text_or_else_synonyms(workspace, write, add):
    corpus = add("a.conllu", conllu(SENTENCE))
    for name, definitions in (("defined", {1: ["a <b>loyal</b>\n animal", "a second"]}), ("bare", None)):
        workspace.add_lexicon(name, write(f"{name}.xml", lmf(COUSINS, definitions=definitions)))
        workspace.run_study(corpus.name, name, lexicon=name)
    with TestClient(create_app(workspace), base_url="http://127.0.0.1") as client:
        defined, bare = (
            client.get(f"/corpora/{corpus.name}/pair?a=dog&b=hound&study={name}").text for name in ("defined", "bare")
        )
    assert "a &lt;b&gt;loyal&lt;/b&gt; animal" in defined and "a second" not in defined
    assert "Synonyms in this sense" in bare and "small and old" not in bare


def test_the_linked_senses_add_up_to_each_words_share(corpus):
    senses = corpus.senses("cold", "hot")
    assert [(row["word"], row["tag_count"]) for row in senses] == [("cold", 35), ("cold", 13), ("hot", 50), ("hot", 3)]
    assert senses[2]["definition"].startswith("used of physical heat")
    assert senses[2]["share"] + senses[3]["share"] == pytest.approx(corpus.pair("hot", "cold")["sense_share"])
