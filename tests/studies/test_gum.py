"""The check values on the GUM treebank."""

import pytest

COLUMNS = ["f_w", "f_v", "n", "g2", "w_first", "v_first", "order_p", "distance", "relative_distance", "expected_nearby"]


def test_sizes(gum):
    info, related = gum.corpus.info(), gum.pairs().query("relation != 'UNR'")
    assert (info["sentences"], info["tokens"], gum.info()["sentences"]) == (13_369, 235_313, 10_750)
    assert (len(related), related.n.sum(), round((related.n * related.distance).sum())) == (1598, 2580, 27_979)


@pytest.mark.parametrize(
    ("pos", "w", "v", "values"),
    [
        ("NOUN", "man", "woman", [88, 74, 23, 136.510973, 18, 5, 0.010622, 4.173913, 0.317460, 2.520162]),
        ("ADJ", "good", "bad", [284, 63, 6, 7.099172, 2, 4, 0.6875, 7.0, 0.792453, 2.490480]),
        ("ADJ", "white", "black", [40, 33, 7, 45.666273, 4, 3, 1.0, 12.285714, 1.283582, 1.456299]),
    ],
)
def test_pairs_stored_and_live(gum, pos, w, v, values):
    for pair in (gum.pair(v, w), gum.corpus.pair(v, w, study="gum")):
        assert (pair["pos"], pair["relation"], pair["w"], pair["v"]) == (pos, "ANT", w, v)
        assert [pair[name] for name in COLUMNS] == pytest.approx(values, abs=1e-6)


def test_candidates_for_the_control(gum):
    summary = gum.workspace.run_study("gum", "candidates", control_pairs=100_000).summary()
    assert summary.query("relation == 'UNR'").pairs.tolist() == [45_587, 12_682, 6518, 2545]


def test_only_stronger_holds_and_only_for_nouns_and_adjectives(gum):
    decided = gum.findings().query("verdict in ('holds', 'reversed')")
    assert decided[["claim", "pos", "verdict"]].values.tolist() == [
        ["stronger", "NOUN", "holds"],
        ["stronger", "ADJ", "holds"],
    ]


def test_checks(gum):
    found = {(row["check"], row["pos"], row.get("relation")): row for row in gum.rows("checks")}
    frequency, length = found["frequency", "ADJ", "SYN"], found["length", "NOUN", "SYN"]
    assert (frequency["focus_pairs"], frequency["pairs"], round(frequency["probability"], 4)) == (146, 184, 0.5888)
    assert frequency["p"] == pytest.approx(5.08e-6, rel=1e-3)
    assert (length["focus_pairs"], length["pairs"], round(length["probability"], 4), round(length["p"], 3)) == (
        17,
        74,
        0.6236,
        0.117,
    )
    assert set(gum.checks().query("check == 'topic'").verdict) == {"too few pairs"}


def test_frames(gum):
    found = {
        (row["relation"], row["frame"]): (row["sentences"], row["pairs"])
        for row in gum.rows("frames")
        if not row["pos"]
    }
    assert found["ANT", "X and Y"] == (46, 20)
    assert [found["HYP", frame] for frame in ("X Y", "X and Y", "X of Y")] == [(71, 50), (39, 33), (33, 22)]


def test_bold_cells_differ_from_every_other_relation(gum):
    bold = gum.summary().query("bold_strength")
    assert bold[["pos", "relation"]].values.tolist() == [["NOUN", "ANT"], ["ADJ", "ANT"]]


@pytest.mark.parametrize("settings", [{}, {"min_words": 10, "max_words": 40, "where": {"genre": "news,academic,bio"}}])
def test_stored_live_and_concordance_counts_agree(gum, settings):
    study = gum.workspace.run_study("gum", "agreeing", settings)
    pairs = study.pairs().sort_values("n", ascending=False)
    for pair in [*pairs[:20].itertuples(), *pairs[20:].sample(180, random_state=0).itertuples()]:
        asked = {"a": pair.v, "b": pair.w, "pos": pair.pos, "study": study.name}
        live = study.corpus.pair(**asked)
        quoted = [
            study.corpus.examples(**asked, order=order, limit=1)["count"] for order in (None, "w_first", "v_first")
        ]
        assert [pair.n, pair.w_first, pair.v_first] == [live["n"], live["w_first"], live["v_first"]] == quoted
        assert (live["w"], live["relation"], live["g2"]) == (pair.w, pair.relation, pair.g2)
