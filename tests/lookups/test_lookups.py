import json
import pickle
import random
import re
from functools import partial

import numpy as np
import pytest
from scipy import stats

from helpers import SAMPLE, conllu, stored_text
from lexpair import LexpairError, Workspace
from lexpair.errors import NotFoundError
from lexpair.lookups.wording import pair_sentence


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


def test_the_class_is_the_one_that_both_words_have(corpus_of):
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


@pytest.fixture(scope="module")
def worded(tmp_path_factory):
    """Sentences of hot and cold, by party and year."""
    folder = tmp_path_factory.mktemp("worded")
    wordings = ["it is hot/ADJ and cold/ADJ", "it went from cold/ADJ to hot/ADJ", "more hot/ADJ than cold/ADJ here"]
    lines = []
    for number in range(12):
        lines += [f"# newdoc id = {number}", f"# meta::party = {'ab'[number % 2]}", f"# meta::order = {number % 3}"]
        lines += [*wordings[: 1 + number % 3], "too short", *["there is no hot/ADJ tea"] * (number % 4)]
        lines += ["this has neither of them"] * number
    lines += [line for size in (1, 1, 70) for line in (f"# newdoc id = x{size}", *["nothing at all in this"] * size)]
    (folder / "a.conllu").write_text(conllu(*lines))
    return Workspace(folder / "workspace").add_corpus("c", folder / "a.conllu", piece_bytes=1500)


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({"construction": "transitional"}, 8),
        ({"construction": "transitional", "order": "w_first"}, 0),
        ({"pattern": "X and|than Y"}, 16),
        ({"pattern": "X and|than Y", "construction": "comparative"}, 4),
        ({"within": {"party": "a", "order": 2}}, 6),
        ({"within": {"order": [0, 1]}, "field": "party", "value": "b", "frame": "x AND y"}, 4),
        ({"field": ["party", "order"], "value": ["a", "2"], "x": "v"}, 2),
        ({"field": "party"}, 0),
    ],
)
def test_filters_add_up(worded, query, count):
    assert worded.examples("hot", "cold", **query)["count"] == count


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"construction": "nice"}, "The choices are: compound"),
        ({"pattern": "Y and X"}, "X"),
        ({"within": ["party"]}, "FIELD=VALUE"),
        ({"value": "a"}, "needs a field"),
        ({"ordr": "both"}, "The filters are"),
        ({"limit": 0}, "limit"),
    ],
)
def test_a_bad_filter_gets_a_message(worded, query, message):
    with pytest.raises(LexpairError, match=message):
        worded.examples("hot", "cold", **query)


def test_each_construction_counts_the_sentences_that_name_it(worded):
    named = worded.examples("hot", "cold").to_pandas().construction.value_counts().to_dict()
    counted = {row["construction"]: row["sentences"] for row in worded.constructions("hot", "cold") if row["sentences"]}
    assert named == counted == {"coordinated": 12, "transitional": 8, "comparative": 4}


def test_a_sentence_keeps_its_id_under_any_filter_study_and_pair(worded):
    worded.workspace.run_study("c", "part", where={"party": "b"}, min_words=6)
    every = worded.examples("hot", "cold")["data"]
    assert [one["id"] for one in every[:6]] == ["d1s1", "d2s1", "d2s2", "d3s1", "d3s2", "d3s3"]
    some = worded.examples("from", "to", study="part")["data"]
    assert [one["id"] for one in some] == ["d2s2", "d6s2", "d8s2", "d12s2"]


def test_a_dataframe_has_a_column_a_field_also_when_it_is_empty(worded):
    full, empty = (worded.examples("hot", "cold", distance=gap).to_pandas() for gap in (2, 9))
    assert list(full.columns) == list(empty.columns) and (len(full), len(empty)) == (24, 0)
    assert full.loc[1, ["order", "order_field", "party", "document"]].tolist() == ["w_first", "1", "b", "1"]


def test_python_has_no_cap_on_rows(corpus_of):
    corpus = corpus_of(*(f"hot/ADJ a{n}/ADJ cold/ADJ in this" for n in range(1100)))
    for ask in (partial(corpus.examples, "hot", "cold"), partial(corpus.frames, "hot", "cold")):
        assert [len(ask(limit=limit).to_pandas()) for limit in (1050, None)] == [1050, 1100]
    assert len(corpus.partners("hot", limit=None).to_pandas()) == len(corpus.words("", None).to_pandas()) - 1 == 1101


def test_answers_are_plain_data_and_show_a_users_text_as_text(corpus_of):
    corpus = corpus_of("# meta::genre = <i>", "<b>/NOUN and $x$ the tea/NOUN too")
    answers = [corpus.pair("<b>", "tea"), corpus.examples("<b>", "tea"), corpus.partners("tea")]
    answers.append(corpus.groups("<b>", "tea", "genre"))
    assert json.loads(json.dumps(answers)) == pickle.loads(pickle.dumps(answers)) == answers
    for shown in (answer._repr_html_() for answer in [corpus, *answers]):
        assert "&lt;" in shown and not re.search(r"<[bi]>|\$x\$", shown)


def test_the_interval_of_pmi_is_the_jackknife_over_all_documents(worded):
    documents = worded.groups("hot", "cold", "id")
    counts = np.array([[row[name] for name in ("n", "sentences", "f_w", "f_v")] for row in documents])
    counts = np.vstack([counts[counts[:, 0] > 0], [[0, size, 0, 0] for size in (1, 1, 70)]])
    n, total, f_w, f_v = np.vstack([counts.sum(axis=0), counts.sum(axis=0) - counts]).T
    estimate, *without_each = np.log(n * total / (f_w * f_v))
    jackknife = 14 / 15 * np.sum((np.array(without_each) - estimate) ** 2)
    independent = (1 / n - 1 / f_w - 1 / f_v + 2 * n / (f_w * f_v) - 1 / total)[0]
    reach = stats.t.ppf(0.995, 11) * np.sqrt(max(jackknife, independent)) / np.log(2)
    pair = worded.pair("hot", "cold")
    assert jackknife > independent
    assert (pair.pmi_low, pair.pmi_high) == pytest.approx((pair.pmi - reach, pair.pmi + reach))


def test_a_group_has_the_scores_and_intervals_of_its_subcorpus(worded):
    worded.workspace.run_study("c", "a", where={"party": "a"})
    pair = worded.pair("hot", "cold", study="a")
    (group,) = (row for row in worded.groups("hot", "cold", "party") if row["group"] == "a")
    shared = [name for name in group if name in pair]
    assert len(shared) == 18 and [name for name in shared if group[name] is None] == ["distance_low", "distance_high"]
    assert [group[name] for name in shared] == pytest.approx([pair[name] for name in shared])
    assert group["mean_length"] == pytest.approx(5 + 4 / group["sentences"])


def test_groups_that_differ_only_in_length_have_one_adjusted_pmi(corpus_of):
    short = ["hot/ADJ cold/ADJ a b c", *["a b c d e"] * 7]
    long = ["hot/ADJ cold/ADJ" + " a" * 20, "a " * 22]
    lines = []
    for number in range(10):
        lines += [f"# newdoc id = {number}", f"# meta::style = {number % 2}"]
        lines += short * 4 + long if number % 2 else short + long * 4
    terse, wordy = sorted(corpus_of(*lines).groups("hot", "cold", "style"), key=lambda row: row["mean_length"])
    assert terse["pmi"] - wordy["pmi"] > 1
    assert terse["adjusted_pmi"] == pytest.approx(wordy["adjusted_pmi"])


@pytest.mark.parametrize(
    ("sizes", "said"),
    [
        ([3], "This rests on one document alone."),
        ([3, 3], "This rests on only two documents."),
        ([8, 1, 1], "This rests largely on one document, which holds 80% of those sentences."),
        ([4, 4, 1, 1], "This rests largely on two documents, which hold 80% of those sentences."),
        ([2, 2, 2, 2], "“hot” comes first in 8 of 8 sentences, but not significantly when each document"),
    ],
)
def test_the_second_sentence_says_when_a_result_rests_on_few_documents(corpus_of, sizes, said):
    documents = [[f"# newdoc id = {n}", *["hot/ADJ and cold/ADJ a b"] * size] for n, size in enumerate(sizes)]
    pair = corpus_of(*(line for document in documents for line in document), "hot/ADJ a b c d").pair("hot", "cold")
    assert pair_sentence(pair).split("). ", 1)[1].startswith(said)


def test_lookups_leave_out_the_repeats_that_their_study_does(small):
    study = small.run_study("small", drop_repeats=True)
    for pos in ("ADJ", "FORM"):
        pair = study.corpus.pair("hot", "cold", pos, "small")
        assert (pair.n, pair.sentences, pair.repeated_share) == (study.pair("hot", "cold").n, 4, 0) and pair.n == 2


@pytest.mark.parametrize(
    ("a", "b", "values"),
    [("man", "woman", (19, 3 / 23, 14, 5)), ("good", "bad", (5, 2 / 6, 1, 3)), ("white", "black", (5, 3 / 7, 3, 2))],
)
def test_a_live_pair_by_document_on_gum(gum, a, b, values):
    pair = gum.corpus.pair(a, b, study="gum")
    assert (pair.documents, pair.largest_document_share, pair.w_first_documents, pair.v_first_documents) == values
    assert pair.order_p_documents == gum.pair(a, b).order_p_documents


def test_words_that_meet_only_because_sentences_are_long_get_no_claim(corpus_of):
    draw, words = random.Random(0), [f"w{number}/NOUN" for number in range(100)]
    sentences = [draw.choices(words, k=draw.choice([5, 5, 5, 60])) for _ in range(1200)]
    for sentence in sentences:
        sentence += ["salt/NOUN", "pepper/NOUN"] * (draw.random() < 0.05)
    corpus = corpus_of(*map(" ".join, sentences))
    pairs = [corpus.pair(f"w{number}", f"w{number + 1}") for number in range(30)]
    assert sum(pair["significant"] for pair in pairs) >= 25
    assert sum("allowing for sentence length, which may explain" in pair_sentence(pair) for pair in pairs) >= 25
    assert sum("significantly" in pair_sentence(pair).partition("). ")[0] for pair in pairs) <= 1

    bands = [[one for one in sentences if len(one) in sizes] for sizes in ([5], [7], [60, 62])]
    holding = [[sum(word in one for one in band) for band in bands] for word in words[:2]]
    assert pairs[0]["expected_by_length"] == pytest.approx(
        sum(a * b / len(band) for a, b, band in zip(*holding, bands))
    )

    assert "significantly more" in pair_sentence(corpus.pair("salt", "pepper"))
    lookups = [corpus.look_up_word(word, None, None) for word in ("salt", "w0", "w1", "w2")]
    assert [one.sure_partners(one.partners(slice(5))) for one in lookups] == [["pepper"], [], [], []]


def test_the_sentence_says_when_most_documents_prefer_the_other_order(corpus_of):
    others = [line for number in range(14) for line in (f"# newdoc id = {number}", "cold/ADJ and hot/ADJ a b")]
    corpus = corpus_of("# newdoc id = long", *["hot/ADJ and cold/ADJ a b"] * 40, *others)
    for words in (("hot", "cold"), ("cold", "hot")):
        said = "“hot” comes first in 40 of 54 sentences, but significantly more documents prefer the other order."
        assert said in pair_sentence(corpus.pair(*words))


def test_a_rare_words_partners_are_not_sure(corpus_of):
    once = [f"cup/NOUN and thing{number}/NOUN a b" for number in range(3)]
    others = [f"thing{number}/NOUN a b c d" for number in range(3, 200)]
    corpus = corpus_of(*once, *others, *["tea/NOUN and milk/NOUN a b"] * 5)
    cup, tea = (corpus.look_up_word(word, None, None) for word in ("cup", "tea"))
    assert cup.partners(slice(1))["data"][0]["g2"] > stats.chi2.isf(0.01, 1)
    assert [word.sure_partners(word.partners(slice(3))) for word in (cup, tea)] == [[], ["milk"]]
