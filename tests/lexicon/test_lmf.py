import gzip
import io
import tarfile
from collections import Counter

import pandas as pd
import pytest

from helpers import conllu, shared
from lexpair import LexpairError, Workspace
from lexpair.files.sources import sources_of
from lexpair.lexicon.importing import preview_lexicon
from lexpair.lexicon.keys import pair_words
from lexpair.lexicon.vowel_marks import spelt_like
from lexpair.lexicon.wording import fit_notes, lexicon_notes, wordnet_methods
from lexpair.settings import Settings
from lexpair.studies.fit import OtherLanguageError
from lexpair.words import CLASSES, split_key, word_key

# The interlingual index's numbers for some synsets of WordNet 3.0.
HOT, COLD, DOG, CARNIVORE = "i6824", "i6846", "i46360", "i46310"


def entry(lemma, pos, synset, inside=""):
    sense = f'<Sense id="{lemma}-{synset}" synset="{synset}">{inside}</Sense>'
    return f'<LexicalEntry id="e-{lemma}"><Lemma writtenForm="{lemma}" partOfSpeech="{pos}"/>{sense}</LexicalEntry>'


def synset(name, ili="", inside=""):
    return f'<Synset id="{name}" ili="{ili}">{inside}</Synset>'


def link(kind, target, element="SenseRelation"):
    return f'<{element} relType="{kind}" target="{target}"/>'


def lexicon(language, *parts, element="Lexicon"):
    about = f'id="x-{language}" label="Mini {language}" language="{language}" version="1" license="CC0"'
    return f"<{element} {about}>{''.join(parts)}</{element}>"


def resource(*lexicons, doctype=""):
    return f'<?xml version="1.0"?>\n{doctype}<LexicalResource>{"".join(lexicons)}</LexicalResource>'


GERMAN = lexicon(
    "de",
    entry("Tag", "n", "day", link("antonym", "Nacht-night")),
    entry("Nacht", "n", "night"),
    entry("Hund", "n", "dog"),
    entry("Köter", "n", "dog"),
    entry("WAU", "n", "dog"),
    entry("bester Freund", "n", "dog"),
    entry("Tier", "n", "animal"),
    entry("groß", "a", "big"),
    entry("Riesig", "s", "big"),
    entry("gewaltig", "s", "big"),
    *map(synset, ["day", "night", "dog", "big"]),
    synset("animal", inside=link("hyponym", "dog", "SynsetRelation")),
)
GERMAN_PAIRS = {
    ("nacht", "tag", "ANT"),
    ("hund", "köter", "SYN"),
    ("hund", "tier", "HYP"),
    ("köter", "tier", "HYP"),
    ("gewaltig", "groß", "SYN"),
}
SPANISH = lexicon(
    "es",
    entry("caliente", "a", "hot"),
    entry("cálido", "a", "hot"),
    entry("frío", "a", "cold"),
    entry("perro", "n", "dog"),
    entry("carnívoro", "n", "carnivore"),
    entry("nuevo", "a", "new"),
    *map(
        synset,
        ["hot", "cold", "dog", "carnivore", "new", "a", "b"],
        [HOT, COLD, DOG, CARNIVORE, "in", "nil", "i999999"],
    ),
)


@pytest.fixture
def added(workspace, write):
    def added(content, name="wordnet.xml", **options):
        return workspace.add_lexicon("mini", write(name, content), replace=True, **options)

    return added


def pairs_of(workspace, name="mini", **settings):
    pairs = workspace.open_lexicon(name).pairs(Settings(**settings))
    lemmas = [split_key(word)[0] for word in pairs.words]
    return {(lemmas[a], lemmas[b], pairs.labels[r]) for a, b, r in zip(*pair_words(pairs.keys), pairs.relation)}


def test_german_nouns_keep_their_capital(workspace, added):
    info = added(resource(GERMAN))
    assert pairs_of(workspace) == GERMAN_PAIRS
    assert (info["title"], info["language"], info["licence"]) == ("Mini de", "de", "CC0")
    assert (info["own"], info["borrowed"]) == (["ANT", "HYP"], [])
    assert "It lacks holonyms, and has no index numbers by which to borrow them." in lexicon_notes(info)


def test_in_other_languages_a_capital_makes_a_name(workspace, added):
    added(resource(GERMAN.replace('language="de"', 'language="nl"')))
    assert pairs_of(workspace) == {("gewaltig", "groß", "SYN")}


def test_relations_are_borrowed_along_english_paths(workspace, added):
    info = added(resource(SPANISH))
    assert (info["own"], info["borrowed"]) == ([], ["ANT", "HOL", "HYP"])
    antonyms = {("caliente", "frío", "ANT"), ("cálido", "frío", "ANT"), ("caliente", "cálido", "SYN")}
    assert pairs_of(workspace) == antonyms | {("carnívoro", "perro", "HYP")}  # through "canine", which it lacks
    assert pairs_of(workspace, hypernym_depth=1) == antonyms


def test_one_link_of_its_own_stops_the_borrowing_of_that_relation(workspace, added):
    own = entry("viejo", "a", "old", link("antonym", "nuevo-new"))
    assert added(resource(SPANISH.replace("<Synset", own + "<Synset", 1)))["own"] == ["ANT"]
    assert {pair for pair in pairs_of(workspace) if pair[2] == "ANT"} == {("nuevo", "viejo", "ANT")}
    standing = workspace.open_lexicon("mini").explain("caliente", ["frío"], "ADJ", Settings())[0]
    assert standing["left_out"]["links"] == ["other"]  # so the English antonyms stay out of the control


def test_sense_counts_apply_where_the_file_has_them(workspace, added):
    counts = {"big": "<Count>1</Count><Count> 2 </Count>", "large": "<Count>2</Count>", "vast": "<Count>1</Count>"}
    entries = [entry(lemma, "a", "big", counts.get(lemma, "")) for lemma in ("big", "large", "vast", "bulky")]
    assert added(resource(lexicon("en", *entries, synset("big"))))["has_counts"]
    assert pairs_of(workspace) == {("big", "large", "SYN")}
    assert pairs_of(workspace, min_sense_count=3) == set()
    assert len(pairs_of(workspace, min_sense_count=0)) == 6


def test_a_link_from_a_sense_to_a_synset_reaches_all_its_words(workspace, added):
    up = [
        entry("alto", "a", "high", link("antonym", "low") + link("antonym", "nowhere")),
        entry("elevado", "a", "high"),
    ]
    down = [entry("baixo", "a", "low"), entry("raso", "a", "low"), entry("com", "p", "with")]
    info = added(resource(lexicon("pt", *up, *down, synset("high"))))
    assert {pair[:2] for pair in pairs_of(workspace) if pair[2] == "ANT"} == {("alto", "baixo"), ("alto", "raso")}
    assert [note.split()[0] + note[-3:] for note in info["notes"]] == ["Links 1.", "Senses 1.", "Synsets 1."]


@pytest.mark.parametrize(("language", "a", "b"), [("cmn", "大", "小"), ("hi", "बड़ा", "छोटा"), ("fa", "بی‌رنگ", "رنگی")])
def test_a_script_without_case(workspace, added, corpus_of, language, a, b):
    phrase = entry(f"{a} {b}", "a", "one")
    added(resource(lexicon(language, entry(a, "a", "one", link("antonym", f"{b}-two")), entry(b, "a", "two"), phrase)))
    study = workspace.run_study(corpus_of(f"{a}/ADJ x y z {b}/ADJ").name, lexicon="mini")
    assert study.pairs(observed="any")[["relation", "n"]].values.tolist() == [["ANT", 1]]


def test_a_chinese_adjective_loses_the_particle_that_its_wordnet_adds(workspace, added):
    entries = [entry("大+的", "a", "one", link("antonym", "小+的-two")), entry("小+的", "a", "two")]
    added(resource(lexicon("cmn-Hans", *entries, entry("目的", "n", "aim"), entry("目标", "n", "aim"))))
    assert pairs_of(workspace) == {("大", "小", "ANT"), ("目标", "目的", "SYN")}


@pytest.mark.parametrize(("big", "small"), [("كبير", "صغير"), ("كَبِير", "صَغِير"), ("كَبيرٌ", "صغِير")])
def test_an_arabic_wordnet_takes_the_vowel_marks_of_the_corpus(workspace, added, corpus_of, big, small):
    added(resource(lexicon("arb", entry("كَبِير", "a", "one", link("antonym", "صَغير-two")), entry("صَغير", "a", "two"))))
    corpus = corpus_of(f"{big}/ADJ x y z {small}/ADJ")
    study = workspace.run_study(corpus.name, lexicon="mini")
    assert study.details["fit"]["wordnet"]["coverage"] == 1
    assert (study.pair(big, small)["relation"], study.pair(big, small)["n"]) == ("ANT", 1)


@pytest.mark.parametrize(
    ("word", "known"),
    [("عِلْم", ["عَلَم"]), ("عَلَّمَ", ["عَلَم"]), ("علم", ["عِلْم", "عَلَم"])],
    ids=["another vowel", "a doubled letter", "two candidates"],
)
def test_arabic_words_that_their_marks_tell_apart_stay_apart(word, known):
    key = word_key(word, "NOUN")
    assert spelt_like([key], [word_key(other, "NOUN") for other in known]) == [key]


def test_a_turkish_dotted_capital_makes_no_second_lemma(corpus_of):
    corpus = corpus_of("İmparator/NOUN ve bir kral/NOUN var", "bir imparator/NOUN ve bir kral/NOUN")
    assert corpus.score(pd.DataFrame({"word1": ["İmparator", "imparator"], "word2": "kral"})).n.tolist() == [2, 2]


@pytest.mark.parametrize("kind", ["holo_portion", "holo_location", "mero_portion", "mero_location"])
def test_portions_and_locations_are_holonyms(workspace, added, kind):
    part = synset("slice", inside=link(kind, "bread", "SynsetRelation"))
    added(resource(lexicon("en", entry("slice", "n", "slice"), entry("bread", "n", "bread"), part, synset("bread"))))
    assert pairs_of(workspace) == {("bread", "slice", "HOL")}


def test_what_is_not_lexicalized_is_no_word_and_still_a_step_between_hypernyms(workspace, added):
    middle = synset("gap", inside=link("hypernym", "animal", "SynsetRelation"))
    parts = [
        entry("coined", "n", "dog").replace("<Sense ", '<Sense lexicalized="false" '),
        entry("paraphrase", "n", "gap"),
        entry("dog", "n", "dog", link("antonym", "coined-dog")),
        entry("animal", "n", "animal"),
        synset("dog", inside=link("hypernym", "gap", "SynsetRelation")),
        middle.replace("<Synset ", '<Synset lexicalized="false" '),
        synset("animal"),
    ]
    info = added(resource(lexicon("en", *parts)))
    assert pairs_of(workspace) == {("animal", "dog", "HYP")}
    assert info["notes"] == ["Senses left out because they are marked as not lexicalized: 2."]


def test_a_synset_has_a_limit(added):
    entries = [entry(f"word{number}", "n", "all") for number in range(501)]
    assert added(resource(lexicon("en", *entries[:500])))["words"] == 500
    with pytest.raises(LexpairError, match="synset of “word0” has 501 words, and the limit is 500"):
        added(resource(lexicon("en", *entries)))


def test_the_english_excluded_verbs_leave_other_languages_alone(workspace, added):
    added(resource(lexicon("da", entry("give", "v", "one", link("antonym", "tage-two")), entry("tage", "v", "two"))))
    assert pairs_of(workspace) == {("give", "tage", "ANT")}
    assert pairs_of(workspace, excluded_verbs=["give"]) == set()


def test_of_several_lexicons_one_is_read_and_the_rest_are_named(workspace, added):
    several = resource(lexicon("fr", element="LexiconExtension"), SPANISH, GERMAN)
    assert "Left out: the extension Mini fr (fr), Mini de (de)." in added(several)["notes"][0]
    assert added(several, language="de")["title"] == "Mini de" and pairs_of(workspace) == GERMAN_PAIRS
    with pytest.raises(LexpairError, match=r"no wordnet in the language it here, only .*Mini es \(es\)"):
        added(several, language="it")


def packaged(text):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:xz") as archive:
        for name, data in {"mini/LICENSE": b"CC0", "mini/mini.xml": text.encode()}.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


SAVED = {
    "mini.tar.xz": packaged(resource(GERMAN)),
    "mini.lmf.gz": gzip.compress(resource(GERMAN).encode()),
    "no suffix": resource(GERMAN, doctype='<!DOCTYPE LexicalResource SYSTEM "absent.dtd">').encode("utf-8-sig"),
    "utf-16.xml": resource(GERMAN).encode("utf-16"),
    "latin-1.xml": resource(GERMAN).replace("?>", ' encoding="ISO-8859-1"?>').encode("latin-1"),
    "decomposed.xml": resource(GERMAN).replace("ö", "o\u0308").encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_wordnet_however_it_is_saved(workspace, added, tmp_path, name):
    added(SAVED[name], name)
    assert pairs_of(workspace) == GERMAN_PAIRS
    assert preview_lexicon(sources_of(tmp_path / name)[0])["title"] == "Mini de"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.xml",
            resource(GERMAN, doctype='<!DOCTYPE LexicalResource [<!ENTITY a "b">]>'),
            "line 2: it declares an XML entity",
        ),
        ("a.xml", resource(GERMAN)[:-100], "not well-formed XML .*line 2"),
        ("a.xml", resource(GERMAN).replace("?>", ' encoding="nonsense"?>'), "not well-formed XML"),
        ("a.xml", resource(lexicon("de")), "no lexicon with a noun"),
        ("a.xml", "<TEI/>", "neither one pair list nor a wordnet"),
        ("a.xml.gz", gzip.compress(resource(GERMAN).encode())[:-20], "truncated or damaged"),
        ("a.tar.xz", packaged(resource(GERMAN) + " " * (3 << 20))[:-200], "truncated or damaged"),
    ],
    ids=["entity", "cut", "encoding", "empty", "other XML", "cut gzip", "cut package"],
)
def test_a_wordnet_that_cannot_be_read(workspace, added, name, content, message):
    with pytest.raises(LexpairError, match=message):
        added(content, name)
    assert len(workspace.lexicons()) == 1


def test_an_option_that_makes_no_sense(added):
    with pytest.raises(LexpairError, match="--language cannot be 'German'"):
        added(resource(GERMAN), language="German")
    with pytest.raises(LexpairError, match="no option 'langauge'"):
        added(resource(GERMAN), langauge="de")


def test_one_language_of_a_mixed_corpus_can_be_studied(workspace, add):
    english = ["# newdoc id = a", "# meta::lang = en", "a hot/ADJ and cold/ADJ day/NOUN"]
    german = ["# newdoc id = b", "# meta::lang = de", *["Nacht/NOUN und Köter/NOUN sind groß/ADJ"] * 2100]
    corpus = add("mixed.conllu", conllu(*english, *german))
    with pytest.raises(OtherLanguageError, match="only 0% of this corpus"):
        workspace.run_study(corpus.name)
    assert workspace.run_study(corpus.name, where={"lang": "en"}).details["fit"]["wordnet"]["coverage"] == 1


def test_a_small_corpus_gets_a_notice_and_no_refusal(workspace, corpus_of):
    study = workspace.run_study(corpus_of("Nacht/NOUN und Köter/NOUN sind groß/ADJ hot/ADJ").name)
    assert "has only 25% of this corpus's content words" in fit_notes(study.details["fit"], study.settings)[0]


def test_a_study_of_another_language_says_what_is_made_for_english(workspace, added, corpus_of):
    added(resource(GERMAN))
    corpus = corpus_of("bei Nacht/NOUN ist der Köter/NOUN groß/ADJ")

    def notes(**settings):
        study = workspace.run_study(corpus.name, lexicon="mini", **settings)
        return fit_notes(study.details["fit"], study.settings)

    source, english = notes()
    assert source == "The pairs come from the wordnet Mini de 1 (language: de)."
    assert "--constructions" in english and "default excluded verbs" in english
    assert notes(excluded_verbs="sein,haben", constructions="coordinated X und|oder Y") == [source]


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("wordnets"))
    workspace.add_corpus("bosque", shared("treebanks/pt-bosque.conllu.zst"))
    return workspace


@pytest.mark.parametrize(
    ("file", "own", "antonyms", "holonyms", "hypernyms", "total", "on_bosque"),
    [
        ("omw-pt-2.0.tar.xz", [], [633, 606, 891, 106], 3766, [67_354, 13_278], 100_478, (1912, 2831)),
        ("own-pt-2017.lmf.gz", ["ANT"], [71, 35, 134, 12], 3648, [67_797, 22_601], 108_916, (2174, 3224)),
        ("oewn.xml.xz", ["ANT", "HOL", "HYP"], [809, 389, 1768, 313], 7086, [201_254, 74_996], 349_853, None),
    ],
    ids=["omw-pt", "own-pt", "oewn"],
)
def test_published_wordnets(real, file, own, antonyms, holonyms, hypernyms, total, on_bosque):
    assert real.add_lexicon(file, shared(f"wordnets/{file}"))["own"] == own
    pairs = real.open_lexicon(file).pairs(Settings())
    classes = [split_key(word)[1] for word in pairs.words]
    ends = zip(pair_words(pairs.keys)[0].tolist(), pairs.relation.tolist())
    cells = Counter((pairs.labels[relation], classes[word]) for word, relation in ends)
    assert [cells["ANT", pos] for pos in CLASSES] == antonyms
    assert (cells["HOL", "NOUN"], [cells["HYP", "NOUN"], cells["HYP", "VERB"]]) == (holonyms, hypernyms)
    assert len(pairs.keys) == total
    if on_bosque:
        study = real.run_study("bosque", file, lexicon=file)
        related = study.pairs().query("relation != 'UNR'")
        assert (study.details["sentences"], len(related), related.n.sum()) == (8635, *on_bosque)
        methods = wordnet_methods(study.details["fit"], study.settings, "antonyms")
        assert "(language: pt)" in methods and "Miller" not in methods and "tag count" not in methods
        assert ("no true opposites" in methods) == ("ANT" not in own)


def test_bosque_against_the_built_in_wordnet_is_refused(real):
    with pytest.raises(OtherLanguageError, match=r"another language\. Add a wordnet"):
        real.run_study("bosque")
