"""Links and paths in the dependency tree, against a plain walk."""

import io
import random
from collections import Counter, defaultdict
from itertools import combinations
from statistics import mean

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xopen
from fastapi.testclient import TestClient

import reference
from helpers import class_of, lexpair, shared, stored_sentences
from lexpair import LexpairError
from lexpair.analysis import checks
from lexpair.analysis.link_rows import LINKS
from lexpair.index.counting import count_pairs
from lexpair.index.pair_counts import tree_counts
from lexpair.lexicon.keys import pair_words
from lexpair.parallel import Compute
from lexpair.progress import silent
from lexpair.words import split_key
from lexpair_backend.app import create_app
from trees import parsed, plain_tree

LABELS = ["conj", "conj", "conj:and", "compound", "flat:name", "fixed", "nsubj", "obj", "amod"]
WORDS = [(lemma, pos) for lemma in "abcde" for pos in ("ADJ", "NOUN")] + [("of", "ADP"), (",", "PUNCT")]
PAIRS = "word1,word2,relation,pos\n" + "".join(
    f"{pair},{pos}\n" for pair in ("a,b,x", "b,c,x", "d,e,y") for pos in ("ADJ", "NOUN")
)


def random_sentence(draw):
    size = draw.choice([5, 6, 8, 12, 25] * 4 + [150])
    order, reach = draw.sample(range(1, size + 1), size), draw.choice([1, 2, size])
    heads = {word: draw.choice(order[max(0, at - reach) : at] or [0]) for at, word in enumerate(order)}
    fault = draw.randrange(12)
    if fault == 0:
        heads = dict.fromkeys(heads, "_")
    elif fault < 4:  # a cycle, two roots, a head out of range
        heads[order[-1]] = (order[-1], 0, size + 1)[fault - 1]
    rows = ((word, *draw.choice(WORDS), heads[word], draw.choice(LABELS)) for word in range(1, size + 1))
    return "".join(f"{n}\t{form}\t{form}\t{pos}\t_\t_\t{head}\t{label}\t_\t_\n" for n, form, pos, head, label in rows)


def with_trees(corpus, blocks):
    """The kept sentences that have a tree."""
    both = zip(stored_sentences(corpus), map(plain_tree, blocks), strict=True)
    return [(sentence, tree) for sentence, tree in both if isinstance(tree, list) and reference.is_kept(sentence)]


def holding(sentences, a, b):
    return [(one, tree) for one, tree in sentences if reference.holds(one, a) and reference.holds(one, b)]


@pytest.mark.parametrize(("seed", "workers", "piece_bytes"), [(0, 1, None), (1, 2, 9000)])
def test_stored_and_live_links_are_those_of_a_plain_walk(workspace, write, seed, workers, piece_bytes):
    draw = random.Random(seed)
    blocks = [random_sentence(draw) for _ in range(120)]
    corpus = workspace.add_corpus("c", write("c.conllu", "\n".join(blocks)), workers=workers, piece_bytes=piece_bytes)
    workspace.add_lexicon("list", write("list.csv", PAIRS))
    study = workspace.run_study("c", lexicon="list", control_pairs=2, workers=workers)
    sentences, links, steps, paths = with_trees(corpus, blocks), Counter(), Counter(), Counter()
    for pair in study.rows("pairs"):
        words, asked = [f"{pair[side]}/{pair['pos']}" for side in "wv"], (pair["w"], pair["v"], pair["pos"])
        walks = [reference.walk(tree, *reference.places(one, *words)) for one, tree in holding(sentences, *words)]
        distance = mean(own for _, own, _ in walks)
        assert pair["tree_distance"] == corpus.pair(*asked)["tree_distance"] == pytest.approx(distance)
        rows = corpus.examples(*asked, limit=1000)["data"]
        assert [(row["link"], row["path"]) for row in rows if row["link"]] == [(link, path) for link, _, path in walks]
        assert len(rows) > len(walks)
        for row in corpus.links(*asked):
            own = [size for link, size, _ in walks if link == row["link"]]
            assert (row["sentences"], row["steps"]) == (len(own), sum(own))
            assert corpus.examples(*asked, link=row["link"])["count"] == len(own)
        for path, n in Counter(path for _, _, path in walks).most_common(5):
            assert corpus.examples(*asked, path=path)["count"] == n
        for link, size, path in walks:
            links[pair["relation"], link] += 1
            steps[pair["relation"], link] += size
            paths[pair["relation"], path] += size <= 4

    for row in study.rows("links", pos="all"):
        cell = row["relation"], row["link"]
        behind = study.rows("link-pairs", relation=row["relation"], link=row["link"])
        assert (row["sentences"], row["steps"], row["pairs"]) == (links[cell], steps[cell], len(behind))
        assert sum(one["sentences"] for one in behind) == links[cell]
    assert {link for _, link in links} == set(LINKS)
    stored = study.rows("paths", pos="all")
    assert stored and all(row["sentences"] == paths[row["relation"], row["path"]] for row in stored)

    listed = workspace.open_lexicon("list").pairs(study.settings, None)
    counted = tree_counts(count_pairs(corpus.index, listed, study.settings, Compute(), silent).by_link)
    for a, b, chance in zip(*pair_words(listed.keys), counted["chance_steps"]):
        (first, pos), (second, _) = split_key(listed.words[a]), split_key(listed.words[b])
        own = holding(sentences, f"{first}/{pos}", f"{second}/{pos}")
        assert chance == pytest.approx(sum(mean(reference.steps_in_class(*one, pos)) for one in own))


def test_a_phrase_stands_where_its_highest_token_does(add):
    corpus = add("c.conllu", parsed("civil/ADJ/2/amod war/NOUN/0/root and/X/5/cc cold/ADJ/5/amod peace/NOUN/2/conj"))
    (row,) = corpus.examples("civil war", "cold peace")["data"]
    assert (row["link"], row["path"]) == ("conjuncts", "X ↓conj Y")
    assert corpus.score(pd.DataFrame({"word1": ["civil war"], "word2": ["peace"]}))["tree_distance"].tolist() == [1]


def test_the_links_of_gum(gum):
    names = ["conjuncts", "one_word", "dependent", "same_role", "same_head", "nested", "apart"]
    table = gum.links(pos="all", related=True)
    found = table.pivot(index="relation", columns="link", values="sentences")[names]
    found["steps"] = table.groupby("relation")["steps"].sum()
    assert found.T.to_dict("list") == {
        "ANT": [82, 1, 9, 106, 6, 13, 27, 764],
        "HOL": [17, 12, 29, 31, 9, 10, 70, 524],
        "HYP": [196, 66, 319, 205, 147, 371, 568, 5503],
        "SYN": [41, 4, 30, 80, 20, 45, 66, 906],
    }
    assert gum.rows("paths", pos="all", relation="ANT")[0]["path"] == "X ↓conj Y"


def test_random_words_in_the_place_of_each_pair_are_not_closer(gum):
    with xopen.xopen(shared("treebanks/gum.conllu.zst")) as file:
        blocks = [block for block in file.read().split("\n\n") if "\t" in block]
    by_word = defaultdict(list)
    for one in with_trees(gum.corpus, blocks):
        for word in {word for _, word in one[0]}:
            by_word[word].append(one)

    def as_pairs(sentence, tree, pos):
        words = sorted({word for _, word in sentence if class_of(word) == pos})
        steps = [reference.walk(tree, *reference.places(sentence, *two))[1] for two in combinations(words, 2)]
        return steps, mean(reference.steps_in_class(sentence, tree, pos))

    def choices(pos, relation):
        """For each pair, and each of its sentences: what any two words would have as a pair, and the chance steps."""
        pairs = [(f"{row['w']}/{pos}", f"{row['v']}/{pos}") for row in gum.rows("pairs", pos=pos, relation=relation)]
        return [[as_pairs(*one, pos) for one in holding(by_word[v], w, v)] for w, v in pairs]

    def drawn(cell):
        steps = np.array([sum(draw.choice(own) for own, _ in pair) for pair in cell])
        chances = np.array([sum(chance for _, chance in pair) for pair in cell])
        return {"steps": steps, "chance_steps": chances, "observed": steps > 0}

    draw, p_values = random.Random(0), []
    for pos, other in (("NOUN", "SYN"), ("NOUN", "HOL"), ("VERB", "SYN")):
        cells = choices(pos, "ANT"), choices(pos, other)
        p_values += [checks._PROCEDURES["tree"].test(*map(drawn, cells), 0.05)["p"] for _ in range(200)]
    assert 0.02 < np.mean([p < 0.05 for p in p_values if p is not None]) < 0.08


def test_links_reach_the_pages_the_terminal_and_the_exports(gum, tmp_path):
    client = TestClient(create_app(gum.workspace), base_url="http://127.0.0.1")
    page = client.get("/studies/gum/constructions?pos=ADJ").text
    assert "are “same_role”" in page and "; the control has" in page and "X ↓conj Y" in page
    assert page.index("Constructions by relation") < page.index("Links in the dependency tree by relation")
    assert (
        "Closer in the dependency tree"
        in lexpair("run", "gum", "--name", "full", "--full", workspace=gum.workspace.root).stdout
    )
    assert "Links in the tree: " in lexpair("pair", "gum", "man", "woman", workspace=gum.workspace.root).stdout
    assert "conjuncts (X ↓conj Y)" in client.get("/corpora/gum/pair?a=man&b=woman&link=conjuncts").text
    assert "Links" in openpyxl.load_workbook(io.BytesIO(client.get("/api/v1/studies/gum/export?format=xlsx").content))
    gum.export(tmp_path / "gum.tex")
    assert r"same\_role" in (tmp_path / "gum.tex").read_text()


def test_a_corpus_without_trees_says_how_to_get_them(small):
    corpus, study = small.corpus("small"), small.study("small")
    assert corpus.pair("hot", "cold")["tree_distance"] is None and not study.rows("links")
    assert not study.rows("checks", check="tree") and "link" not in corpus.examples("hot", "cold").to_pandas()
    with pytest.raises(LexpairError, match="--parse"):
        corpus.examples("hot", "cold", link="conjuncts")
    with pytest.raises(LexpairError, match="The choices are: conjuncts"):
        corpus.examples("hot", "cold", link="joined")
    client = TestClient(create_app(small), base_url="http://127.0.0.1")
    assert "--parse" in client.get("/studies/small/constructions").text
    assert "Tree distance" not in client.get("/studies/small/pairs").text


def test_links_lead_where_the_patterns_are_of_another_language(workspace):
    workspace.add_corpus("bosque", shared("treebanks/pt-bosque.conllu.zst"))
    workspace.add_lexicon("pt", shared("wordnets/omw-pt-2.0.tar.xz"))
    workspace.run_study("bosque", lexicon="pt")
    page = TestClient(create_app(workspace), base_url="http://127.0.0.1").get("/studies/bosque/constructions").text
    assert page.index("with a tree") < page.index("Links in the dependency tree by") < page.index("made for English")
