import pytest

from helpers import SAMPLE, conllu, stored_text
from lexpair import LexpairError
from lexpair.errors import NotFoundError


def test_a_repeated_word_counts_once(corpus_of):
    pair = corpus_of("hot/ADJ hot/ADJ hot/ADJ cold/ADJ cold/ADJ").pair("hot", "cold")
    assert (pair["w"], pair["n"], pair["f_w"], pair["f_v"], pair["distance"], pair["v_first"]) == (
        "cold",
        1,
        1,
        1,
        1,
        1,
    )


def test_the_closest_distance_in_both_orders_casts_no_vote(corpus_of):
    pair = corpus_of("so good/ADJ bad/ADJ good/ADJ too").pair("good", "bad")
    assert (pair["n"], pair["w_first"], pair["v_first"], pair["order_share"]) == (1, 0, 0, None)
    assert pair["histogram"] == [{"distance": 0, "sentences": 1}]


def test_no_sentence_spans_two_files(workspace, write):
    files = [write("a.conllu", conllu("a b c d hot/ADJ").rstrip()), write("b.conllu", conllu("cold/ADJ a b c d"))]
    assert workspace.add_corpus("two", files).pair("hot", "cold")["n"] == 0


def test_only_sentences_of_five_words_count_and_punctuation_is_no_word(corpus_of):
    pair = corpus_of("hot/ADJ , cold/ADJ a b !", "hot/ADJ , cold/ADJ a b 3").pair("hot", "cold")
    assert (pair["sentences"], pair["f_w"], pair["n"], pair["distance"]) == (1, 1, 1, 2)


@pytest.mark.parametrize("tokens", [20_000, 70_000])
def test_a_huge_sentence_is_left_out_and_reported(corpus_of, workspace, tokens):
    corpus = corpus_of(" ".join(f"w{n}" for n in range(tokens)) + " hot/ADJ cold/ADJ", "hot/ADJ cold/ADJ a b c")
    study = workspace.run_study(corpus.name)
    assert (study.details["sentences"], study.pair("hot", "cold")["n"]) == (1, 1)
    assert study.details["too_long"] >= 1


def test_more_types_than_one_shard_holds(corpus_of):
    sentences = [f"hot/ADJ a{n}/NOUN b{n}/NOUN c{n}/NOUN cold/ADJ" for n in range(40_000)]
    corpus = corpus_of("# newdoc id = a", *sentences[:5000], "# newdoc id = b", *sentences[5000:])
    assert len(corpus.index.folder.manifest["shards"]) == 3
    assert (corpus.pair("hot", "cold")["n"], corpus.pair("hot", "cold")["documents"]) == (40_000, 2)
    assert corpus.examples("a39999", "c39999")["data"][0]["document"] == "b"


def test_case_merges_and_names_are_no_content_words(corpus_of):
    corpus = corpus_of("Black/ADJ x y z white/ADJ", "black/ADJ x y z z", "Black/PROPN x y z white/ADJ")
    pair = corpus.pair("BLACK", "white")
    assert (pair["f_w"], pair["f_v"], pair["n"]) == (2, 2, 1)


def test_composed_and_decomposed_letters_are_one_word(corpus_of):
    assert corpus_of("cafe\u0301/NOUN a b c tea/NOUN", "café/NOUN a b c tea/NOUN").pair("café", "tea")["n"] == 2


def test_the_class_is_the_rarer_words_commonest(corpus_of):
    corpus = corpus_of("light/NOUN light/ADJ dark/ADJ a b", *["light/NOUN a b c d"] * 3)
    assert corpus.pair("light", "dark")["pos"] == "ADJ"
    assert corpus.pair("light", "dark", "noun")["f_v"] == 0


def test_a_word_that_the_corpus_lacks_gets_near_spellings(add):
    with pytest.raises(NotFoundError, match="Near spellings: happy"):
        add("a.conllu", SAMPLE).pair("hapy", "cold")


def test_a_word_is_not_paired_with_itself(add):
    with pytest.raises(LexpairError, match="two different words"):
        add("a.conllu", SAMPLE).pair("hot", "Hot")


def test_boilerplate_shows(add):
    pair = add("a.conllu", SAMPLE).pair("hot", "cold")
    assert (pair["n"], pair["documents"], pair["largest_document_share"], pair["repeated_share"]) == (10, 2, 0.9, 0.8)


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({"order": "w_first"}, 1),
        ({"distance": 2}, 9),
        ({"min_distance": 3}, 1),
        ({"frame": "both X and Y"}, 9),
        ({"frame": "X or Y"}, 0),
        ({"frame": "both X and Y", "x": "w"}, 0),
        ({"field": "genre", "value": "fiction"}, 1),
        ({"sample": 4}, 4),
    ],
)
def test_the_concordance_filters(add, query, count):
    page = add("a.conllu", SAMPLE).examples("hot", "cold", **query)
    assert page["count"] == len(page["data"]) == count


def test_a_sample_is_seeded_and_pages_do_not_overlap(corpus_of):
    corpus = corpus_of(*(f"hot/ADJ cold/ADJ in sentence {n}" for n in range(50)))

    def texts(**query):
        return [example["text"] for example in corpus.examples("hot", "cold", **query)["data"]]

    assert texts(sample=5, seed=1) == texts(sample=5, seed=1) != texts(sample=5, seed=2)
    assert texts(limit=30) + texts(limit=30, offset=30) == stored_text(corpus)


def test_groups_keep_the_whole_corpus_s_order_of_words(add):
    fiction, news = add("a.conllu", SAMPLE).groups("hot", "cold", "genre")
    assert (fiction["group"], fiction["sentences"], fiction["n"], fiction["w_first"]) == ("fiction", 31, 1, 1)
    assert (news["v_first"], news["pmi"]) == (9, pytest.approx(0.152003, abs=1e-6))
    assert "g2" not in news


def test_partners_are_marked_with_their_relation_or_why_not(small):
    corpus = small.corpus("small")
    (cold,), (night,) = corpus.partners("hot", study="small")["data"], corpus.partners("day")["data"]
    assert (cold["word"], cold["relation"], cold["n"], cold["g2"]) == (
        "cold",
        "ANT",
        10,
        corpus.pair("hot", "cold")["g2"],
    )
    assert night["left_out"] == {"links": ["ANT", "HOL"], "rule": "the pair has more than one relation"}


def test_completion_gives_the_commonest_first(add):
    assert [word["word"] for word in add("a.conllu", SAMPLE).words("H")] == ["happy", "hot"]


@pytest.mark.parametrize(
    ("where", "sentences"),
    [
        ({"genre": "NEWS"}, 10),
        ({"year": "1995.."}, 31),
        ({"decade": "1990,2000"}, 41),
        ({"year": "1980..1999", "genre": "news,fiction"}, 10),
    ],
)
def test_where(small, where, sentences):
    assert small.run_study("small", where=where).info()["sentences"] == sentences


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"party": "x"}, "fields are: id, file, genre, year"),
        ({"genre": "news,poems"}, "'poems'.*fiction, news"),
        ({"genre": "news", "year": "2001"}, "Loosen"),
    ],
)
def test_a_where_that_matches_nothing_says_what_exists(small, where, message):
    with pytest.raises(LexpairError, match=message):
        small.run_study("small", where=where)


def test_a_corpus_object_says_when_its_corpus_was_replaced(small, write):
    unused, used = small.corpus("small"), small.corpus("small")
    used.pair("hot", "cold")
    small.add_corpus("small", write("b.conllu", SAMPLE), replace=True)
    for corpus in (unused, used):
        with pytest.raises(LexpairError, match="was replaced"):
            corpus.examples("hot", "cold")
