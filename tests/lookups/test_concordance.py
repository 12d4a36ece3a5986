"""Sentences to read: of one word too, sorted, and with their neighbours."""

import pytest

from helpers import conllu, lexpair
from lexpair import LexpairError, Workspace

SENTENCES = [
    "# newdoc id = one",
    "# meta::year = 1990",
    "so very hot/ADJ , cold/ADJ zebras are here",
    "too short",
    "Hot/ADJ or very cold/ADJ apples now",
    "# newdoc id = two",
    "# meta::year = 1995",
    "it is Awfully cold/ADJ and hot/ADJ",
    "# newdoc id = three",
    "# meta::year = 2005",
    "a , hot/ADJ cold/ADJ Mice here",
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("concordance")
    (folder / "a.conllu").write_text(conllu(*SENTENCES))
    return Workspace(folder / "workspace").add_corpus("c", folder / "a.conllu", piece_bytes=300)


def ids(page):
    return " ".join(one["id"] for one in page["data"])


@pytest.mark.parametrize(
    ("sort", "order"),
    [
        ("corpus", "d1s1 d1s3 d2s1 d3s1"),
        ("distance", "d3s1 d1s1 d2s1 d1s3"),
        ("length", "d3s1 d1s3 d2s1 d1s1"),
        ("before", "d2s1 d1s1 d3s1 d1s3"),
        ("between", "d2s1 d1s3 d1s1 d3s1"),
        ("after", "d1s3 d3s1 d1s1 d2s1"),
    ],
)
def test_a_pairs_sentences_are_sorted_with_words_before_marks(corpus, sort, order):
    assert ids(corpus.examples("hot", "cold", sort=sort)) == order
    by_id = {one["id"]: one for one in corpus.examples("hot", "cold")["data"]}
    assert corpus.examples("hot", "cold", sort=sort, offset=1, limit=2)["data"] == [*map(by_id.get, order.split()[1:3])]


def test_one_word_has_a_concordance(corpus):
    page = corpus.examples("cold", sort="after")
    assert ids(page) == "d2s1 d1s3 d3s1 d1s1" and page["count"] == page["f"] == 4
    (row,) = corpus.examples("very cold").to_pandas()[["before", "match", "after", "year"]].values.tolist()
    assert row == ["Hot or ", "very cold", " apples now", "1990"]
    with pytest.raises(LexpairError, match="The choices are: corpus, length, before, after"):
        corpus.examples("cold", sort="distance")


def test_neighbours_stay_inside_the_document_and_need_not_be_kept(corpus):
    rows = corpus.examples("hot", "cold", neighbours=2).to_pandas()
    assert rows.following.tolist() == ["too short Hot or very cold apples now", "", "", ""]
    assert rows.preceding.tolist() == ["", "so very hot , cold zebras are here too short", "", ""]
    assert "preceding" not in corpus.examples("hot", "cold").to_pandas()


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"within": "year=1990..1999"}, "d1s1 d1s3 d2s1"),
        ({"within": "year=1995, 2005"}, "d2s1 d3s1"),
        ({"max_distance": 2}, "d1s1 d2s1 d3s1"),
        ({"frame": "X, Y"}, "d1s1"),
    ],
)
def test_filters_are_read_as_people_type_them(corpus, filters, found):
    assert ids(corpus.examples("hot", "cold", **filters)) == found


@pytest.mark.parametrize(
    ("filters", "message"), [({"within": "year=1800"}, "The values of year are"), ({"frame": "hot, cold"}, "no frame")]
)
def test_a_filter_that_nothing_could_pass_is_an_error(corpus, filters, message):
    with pytest.raises(LexpairError, match=message):
        corpus.examples("hot", "cold", **filters)


def test_every_download_of_a_pair_names_both_words(corpus):
    for name, more in {"examples": {}, "frames": {}, "constructions": {}, "groups": {"by": "year"}}.items():
        table = corpus.table(f"pair-{name}", a="hot", b="cold", **more)
        assert table[["w", "v"]].drop_duplicates().values.tolist() == [["cold", "hot"]]


def test_the_command_lines_the_word_up(corpus):
    printed = lexpair("examples", "c", "cold", "--filter", "sort=after", workspace=corpus.workspace.root).stdout
    heading, *lines = printed.splitlines()
    assert heading.startswith("4 of 4 sentences.") and lines[0].startswith("d2s1")
    assert len({line.index("cold") for line in lines}) == 1


def test_the_command_answers_for_a_pair_in_the_order_typed(corpus):
    printed = lexpair("pair", "c", "hot", "cold", workspace=corpus.workspace.root).stdout
    assert printed.startswith("hot – cold") and "“hot” first" in printed and "75%" in printed
    assert "Constructions: 1 " in printed and "2 other." in printed and printed.count("\n- ") == 3
    assert (
        "Order p" not in printed
        and "Order p" in lexpair("pair", "c", "hot", "cold", "--full", workspace=corpus.workspace.root).stdout
    )
