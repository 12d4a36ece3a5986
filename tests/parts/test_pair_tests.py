"""Key pairs and trends: against the method in plain Python, on real corpora, and where the truth is known."""

import numpy as np
import pytest
from scipy import stats

import reference
from helpers import conllu
from lexpair import LexpairError, Workspace
from lexpair.errors import ForbiddenError
from lexpair.parts import pair_tests
from simulate_parts import Simulation, shares

PAIRS = [("hot", "cold"), ("good", "bad"), ("big", "small")]


def random_documents(count=24):
    random = np.random.default_rng(0)

    def sentence(number):
        chances = (0.1 + 0.6 * (number >= count / 2), 0.4, 0.25)
        words = [word for pair, chance in zip(PAIRS, chances) if random.random() < chance for word in pair]
        return [*((word, f"{word}/ADJ") for word in words), *[("of", None)] * random.integers(2, 24)]

    return [[sentence(number) for _ in range(random.integers(8, 30))] for number in range(count)]


DOCUMENTS = random_documents()


def fields(number):
    return {
        "year": 1990 + number // 3,
        "side": "ab"[number >= 12],
        "author": f"x{number // 2}",
        "kind": "kkkl"[number % 4],
    }


@pytest.fixture(scope="module")
def study_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    lines = []
    for number, document in enumerate(DOCUMENTS):
        lines += [f"# newdoc id = {number}", *(f"# meta::{key} = {value}" for key, value in fields(number).items())]
        lines += [" ".join(word or form for form, word in sentence) for sentence in document]
    (folder / "a.conllu").write_text(conllu(*lines))
    (folder / "list.csv").write_text("word1,word2,relation,pos\n" + "".join(f"{a},{b},ANT,ADJ\n" for a, b in PAIRS))
    workspace = Workspace(folder / "workspace")
    workspace.add_lexicon("list", folder / "list.csv")

    def study_of(name, **options):
        if name not in workspace.names("study"):
            workspace.add_corpus(name, folder / "a.conllu", **options)
            workspace.set_public_fields(name, "side,kind")
            workspace.run_study(name, lexicon="list", control_pairs=0)
        return workspace.study(name)

    return study_of


@pytest.fixture
def study(study_of):
    return study_of("whole")


def words(row):
    return f"{row['w']}/ADJ", f"{row['v']}/ADJ"


@pytest.mark.parametrize(("piece_bytes", "workers"), [(None, 1), (1500, 1), (9000, 3)])
@pytest.mark.parametrize("unit", [None, "author"])
def test_the_tests_are_the_methods_for_any_shards_and_workers(study_of, piece_bytes, workers, unit):
    study = study_of(f"cut-{piece_bytes}", piece_bytes=piece_bytes, workers=workers)
    documents, years = DOCUMENTS, [fields(number)["year"] for number in range(24)]
    if unit:
        sizes = [sum(map(reference.is_kept, document)) for document in DOCUMENTS]
        years = [np.average(years[n : n + 2], weights=sizes[n : n + 2]) for n in range(0, 24, 2)]
        documents = [first + second for first, second in zip(DOCUMENTS[::2], DOCUMENTS[1::2])]
    first, second = documents[: len(documents) // 4], documents[len(documents) // 2 :]
    keys, trends = study.key_pairs("year", "..1991", "1994..", unit=unit), study.trends("year", unit=unit)
    assert len(keys) == len(trends) == 3
    for row in keys:
        counts = [reference.count(side, *words(row))[0]["n"] for side in (first, second)]
        assert [row["n_group"], row["n_against"]] == counts
        assert row["p"] == pytest.approx(reference.key_p(first, second, *words(row)))
    assert [row["z"] for row in trends] == pytest.approx(
        [reference.trend_z(documents, years, *words(row)) for row in trends]
    )
    assert [row["q"] for row in trends] == pytest.approx(stats.false_discovery_control([row["p"] for row in trends]))
    assert study.groups("side", unit=unit) == study_of("whole").groups("side", unit=unit)


def test_only_the_pair_that_differs_is_found_and_each_side_leads_to_its_sentences(study):
    (row,) = study.key_pairs("side", "B", key=True)
    assert ({row["w"], row["v"]}, row["commoner_in"]) == ({"hot", "cold"}, "group")
    assert row["log_ratio_low"] < np.log2(7) < row["log_ratio_high"]
    found = (study.corpus.examples("hot", "cold", **{side: "side=b"})["count"] for side in ("within", "outside"))
    assert [row["n_group"], row["n_against"]] == list(found)
    assert (
        "1 is commoner in the documents of “B”, and 0 in those of the rest"
        in study.key_pairs("side", "B").about["text"]
    )
    assert "none is surely" in study.key_pairs("kind", ["k"], "l").about["text"]

    trends = study.trends("year", significant=True)
    early, late = (f"year={part['values'][0]}" for part in trends.about["parts"])
    found = (study.corpus.examples("hot", "cold", within=half)["count"] for half in (early, late))
    assert [(one["direction"], one["n_early"], one["n_late"]) for one in trends] == [("rising", *found)]


def test_one_pair_by_group_has_the_same_tests(study):
    rows = study.corpus.groups("hot", "cold", "year", study=study.name)
    assert rows[0]["rate_trend"] == pytest.approx(study.trends("year")[0]["z"])
    assert rows.about["text"].startswith("Allowing for sentence length, the pair is commoner in the later documents")
    by_side = study.corpus.groups("hot", "cold", "side", study=study.name)
    assert by_side[1]["rate_p"] == pytest.approx(study.key_pairs("side", "b")[0]["p"])
    assert "commoner in “b”, and rarer in “a”" in by_side.about["text"]
    assert "Its rate shows no sure difference" in study.corpus.groups("good", "bad", "side").about["text"]


@pytest.mark.parametrize(
    ("table", "filters", "message"),
    [
        ("key-pairs", {"by": "year", "group": "..1993", "against": "1993.."}, "share 3 documents. Choose values or"),
        ("key-pairs", {"by": "side", "group": "c"}, "The values of side are: a, b"),
        ("key-pairs", {"by": "side", "group": "a,b"}, "no rest is left"),
        ("key-pairs", {"by": "side", "group": " , "}, "name a value of the field"),
        ("key-pairs", {"by": "id", "group": "1"}, "“1” has fewer than 2 documents. Choose larger groups"),
        ("key-pairs", {"by": "id", "group": "1,2", "against": "3,4"}, "only 4 documents"),
        ("key-pairs", {"by": "side", "group": "a", "unit": "side"}, "fewer than 2 values of side.*another unit"),
        ("trends", {"by": "side"}, "A trend needs a field with 3 or more different numbers"),
        ("trends", {"by": "author"}, "“x0” is no number"),
    ],
)
def test_what_cannot_be_compared_gets_the_way_out(study, table, filters, message):
    with pytest.raises(LexpairError, match=message):
        study.rows(table, **filters)


def test_groups_without_a_length_in_common_are_refused(corpus_of, workspace):
    lines = [
        line
        for number in range(8)
        for line in (
            f"# newdoc id = {number}",
            f"# meta::odd = {number % 2}",
            "hot/ADJ cold/ADJ" + " of" * (3 + number % 2),
        )
    ]
    with pytest.raises(LexpairError, match="no sentences of the same length"):
        workspace.run_study(corpus_of(*lines).name).key_pairs("odd", 1)


def test_a_public_site_compares_only_whole_values_that_it_shows(study):
    public = Workspace(study.workspace.root, public=True).study(study.name)
    assert public.key_pairs("side", "A", "b") == study.key_pairs("side", "a", "b")
    for by, group in (("year", "..1993"), ("year", "1800"), ("author", "x1,x2")):
        with pytest.raises(ForbiddenError):
            public.key_pairs(by, group)
    with pytest.raises(ForbiddenError):
        public.trends("year", unit="author")
    own, shown = ([row for year in range(1990, 1994) for row in one.key_pairs("year", year)] for one in (study, public))
    assert len(shown) < len(own) and all(row in own and row["n_group"] >= 5 for row in shown)


def test_the_check_values_on_gum(gum, monkeypatch):
    seen, key_test = [], pair_tests.key_test
    monkeypatch.setattr(pair_tests, "key_test", lambda *sums: seen.append((sums, key_test(*sums))) or seen[0][1])
    rows = {row["w"]: row for row in gum.key_pairs("genre", "academic", relation="ANT")}
    (((first, second), test),) = seen
    for word, expected in {
        "man": (23, 0, 2.3621, 1.2941, 13.729, 0.3097),
        "more": (10, 3, 0.8575, 1, 14.882, 0.1166),
    }.items():
        (place,) = np.flatnonzero(test.p == rows[word]["p"])
        found = [column[place] for column in (first.n + second.n, first.n, first.e, test.dispersion, test.df, test.p)]
        assert found == pytest.approx(expected, abs=6e-4)


def test_the_trends_of_the_demo(demo):
    assert "33 are rising with the documents’ year, and 35 falling" in demo.trends("year").about["text"]
    by_president = demo.trends("year", unit="president")
    assert not any(row["significant"] for row in by_president)
    assert [round(row["p"], 3) for row in by_president if (row["w"], row["v"]) == ("man", "woman")] == [0.002]


def test_noise_and_style_are_not_found_and_planted_pairs_are(demo):
    simulation, runs = Simulation(demo), range(20)
    false = [simulation.split_finds_any(share) for share in (0.5, 0.1) for _ in runs]
    false += [simulation.shuffled_years_find_any() for _ in runs]
    false += [found for _ in runs for found in simulation.lengths_alone_find_any()]
    assert sum(false) <= 2
    for planted in ((3, 0.5, 120), (10, 0.1, 60)):
        assert min(np.mean([simulation.planted(*planted) for _ in runs], axis=0)) >= 0.85


def test_shuffled_groups_get_no_claim_and_their_intervals_hold_the_truth(demo):
    simulation = Simulation(demo)
    for outcomes in (
        [one for _ in range(3) for one in simulation.relations(8, True)],
        [*simulation.pairs(8, True, 30)],
    ):
        found = shares(outcomes)
        assert found.pop("claims") <= 0.1 and min(found.values()) >= 0.85  # so few runs stray by 0.04


def test_a_comparison_says_what_becomes_of_documents_without_a_value(corpus_of, workspace):
    lines = []
    for number in range(14):
        year = [f"# meta::year = {1990 + number % 3}"] if number < 12 else []
        lines += [f"# newdoc id = {number}", *year, "it was hot/ADJ and cold/ADJ"]
    study = workspace.run_study(corpus_of(*lines).name, control_pairs=0)
    lacking = "the 2 documents without a value of year."
    assert study.trends("year").about["text"].endswith(f"This leaves out {lacking}")
    assert study.key_pairs("year", "1990", "1991").about["text"].endswith(f"This leaves out {lacking}")
    assert study.key_pairs("year", "1990").about["text"].endswith(f"The rest includes {lacking}")
