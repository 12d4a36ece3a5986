"""XML with a <w> element a word: the Spoken BNC2014, TEI and the BNC."""

import pytest

from helpers import shared, stored_sentences, stored_text
from lexpair import LexpairError
from lexpair.formats import token_xml

SPOKEN = """<text id="S1">
<u n="1" who="S0021"><w pos="PPH1" lemma="it">it</w><w pos="VBZ" lemma="be">'s</w><pause dur="short"/>
<unclear><w pos="JJR" lemma="hot">hotter</w></unclear><w pos="YQUE" lemma="PUNC">?</w><w pos="UH" lemma="no">no</w></u>
<u n="2" who="S0032"><w pos="JJ" lemma="cold">cold</w><w pos="NN2" lemma="day">days</w></u>
</text>"""


def tei(body, header=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>{header}</teiHeader><text><body>{body}</body></text></TEI>'


def w(form, pos, lemma=None, more=""):
    return f'<w lemma="{lemma or form}" pos="{pos}" {more}>{form}</w>'


def documents(corpus):
    described = map(corpus.index.documents.describe, range(corpus.info()["documents"]))
    return [(entry["document"], entry["metadata"]) for entry in described]


def lemmas(corpus):
    return [word.rpartition("/")[0] for sentence in stored_sentences(corpus) for _, word in sentence if word]


@pytest.mark.parametrize("format", [None, "xml", "bnc"])
def test_the_spoken_bnc_gives_its_tokens_and_a_sentence_ends_with_a_turn_or_a_stop(add, format):
    corpus = add("S1-tgd.xml", SPOKEN, format=format)
    assert stored_text(corpus) == ["it 's hotter ?", "no", "cold days"]
    assert lemmas(corpus) == ["be", "hot", "cold", "day"]
    assert documents(corpus) == [("S1", {})]


def test_parlamint_has_a_document_a_speech_and_keeps_its_spacing(add):
    def word(form, upos, xpos, more=""):
        return w(form, xpos, more=f'msd="UPosTag={upos}|Degree=Pos" {more}')

    sentence = (
        word("hot", "ADJ", "JJ", 'join="right"')
        + '<pc msd="UPosTag=PUNCT" pos=",">,</pc>'
        + word("it", "PRON", "PRP")
        + word("is", "AUX", "VBZ")
        + f"<name>{word('United', 'ADJ', 'NNP')}</name>"
        + word("cold", "ADJ", "JJ")
        + '<pc join="left">!</pc><linkGrp><link target="#a #b"/></linkGrp>'
    )
    speeches = "".join(f'<u xml:id="u{n}" who="#Li{n}"><seg><s>{sentence}</s></seg></u>' for n in (1, 2))
    corpus = add("a.ana.xml", tei(speeches, '<sourceDesc><date when="2017-09-07"/></sourceDesc>'))
    assert corpus.examples("hot", "cold", pos="ADJ")["data"][0]["text"] == "hot, it is United cold!"
    assert lemmas(corpus) == ["hot", "cold"] * 2
    assert documents(corpus) == [(f"u{n}", {"who": f"Li{n}", "year": "2017", "decade": "2010"}) for n in (1, 2)]
    assert corpus.info()["report"]["unknown_tags"] == {}


def test_tei_leaves_out_what_is_no_running_text_and_reads_words_inside_words(add):
    body = (
        f"<head>{w('Title', 'NOUN')}</head><p><s>{w('hot', 'ADJ')}<note><s>{w('aside', 'NOUN')}</s></note>"
        f"<choice><sic>{w('cld', 'X')}</sic><corr>{w('cold', 'ADJ')}</corr></choice><del>{w('wet', 'ADJ')}</del>"
        f'<quote><p><w lemma="summer" pos="NOUN">sum<lb break="no"/>mers</w></p></quote>'
        f'<w>del<w norm="de" lemma="de" pos="ADP"/><w norm="el" lemma="el" pos="DET"/></w></s></p>'
    )
    assert stored_text(add("a.xml", tei(body))) == ["Title", "hot cold summers de el"]


def test_each_text_of_a_tei_corpus_is_a_document_with_its_own_year(add):
    texts = (tei(f"<s>{w('hot', 'JJ')}</s>", f"<sourceDesc><date>{year}</date></sourceDesc>") for year in (1887, 1901))
    corpus = add("all.xml", f"<teiCorpus>{''.join(texts)}</teiCorpus>")
    assert [fields["year"] for _, fields in documents(corpus)] == ["1887", "1901"]


def test_words_without_lemmas_are_lemmatised(add):
    corpus = add("a.xml", '<text><s><w pos="NNS">men</w> <w pos="VBD">saw</w></s></text>')
    assert lemmas(corpus) == ["man", "see"]


@pytest.mark.parametrize("encoding", ["utf-16", "iso-8859-1"])
def test_a_declared_encoding(add, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>\n' + tei(f"<s>{w('cafés', 'NOUN', 'café')}</s>")
    assert lemmas(add("a.xml", text.encode(encoding))) == ["café"]


def test_eltec(workspace):
    corpus = workspace.add_corpus("lyall", shared("documents/eltec2-lyall.xml"))
    text = stored_text(corpus)
    for phrase in ("I was born on the 2nd September , 1886", "a dearth of bachelors and a superfluity of spinsters"):
        assert any(phrase in sentence for sentence in text)
    assert not any("ELTeC conversion" in sentence for sentence in text)
    assert {
        word.rpartition("/")[0] for sentence in stored_sentences(corpus) for form, word in sentence if form == "born"
    } == {"bear"}
    assert documents(corpus) == [("ENG18872", {"year": "1887", "decade": "1880"})]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tei(f"<s>{w('Haus', 'SUBST')}{w('gut', 'ADJD')}</s>"), "cannot tell the tag set.*SUBST"),
        (tei('<s><w lemma="day">days</w></s>'), "words have no tag"),
        (SPOKEN[:-20], r"a.xml is truncated or damaged \(broken XML.*line 4"),
        (f'<!DOCTYPE text [<!ENTITY e SYSTEM "secret.txt">]>{SPOKEN}', "never expanded"),
    ],
)
def test_bad_input(add, content, message):
    with pytest.raises(LexpairError, match=message):
        add("a.xml", content)


def test_a_file_over_the_limit(add, monkeypatch):
    monkeypatch.setattr(token_xml, "MAX_FILE_BYTES", 100)
    with pytest.raises(LexpairError, match="over the limit"):
        add("a.xml", SPOKEN)
