"""One treebank, written again in every layout that lexpair reads. The tests and the benchmarks both use these."""

from collections.abc import Callable, Iterable, Iterator
from html import escape

from lexpair.tokens.tagsets import treebank_class
from lexpair.words import OTHER
from treebanks import Sentence, Word

# A tag for NOUN, VERB, ADJ, ADV and other.
TAGS = {
    "upos": ("NOUN", "VERB", "ADJ", "ADV", "X"),
    "penn": ("NN", "VBD", "JJ", "RB", "NNP"),
    "treetagger": ("NNS", "VVZ", "JJ", "RB", "NP"),
    "claws5": ("NN1-VVB", "VVD", "AJ0-NN1", "AV0", "NP0"),
    "claws6": ("NN1", "VVD", "JJ", "RR", "NP1"),
    "claws7": ("nn1@_vvg_jj@", "vvd", "jj_nn1", "rr", "ii32"),
    "brown": ("nns-hl", "vbd", "jj", "rb", "np$-tl"),
}
Document = list[Sentence]
Layout = Callable[[int, Document], str]
"""Writes the document with this number."""


def documents_of(sentences: Iterable[Sentence]) -> Iterator[Document]:
    document: Document = []
    for sentence in sentences:
        if sentence.starts_document and document:
            yield document
            document = []
        document.append(sentence)
    yield document


def tag(word: Word, tagset: str) -> str:
    return TAGS[tagset][min(treebank_class(word.upos, word.xpos), OTHER)]


def conllu(number: int, document: Document) -> str:
    blocks = (
        "".join(
            f"{n}\t{w.form}\t{w.lemma}\t{w.upos}\t{w.xpos}\t_\t_\t_\t_\t_\n" for n, w in enumerate(sentence.words, 1)
        )
        for sentence in document
    )
    return f"# newdoc id = {number}\n" + "\n".join(blocks) + "\n"


def wlp(ids: int, start: str, end: str = "\r\n") -> Layout:
    def write(number: int, document: Document) -> str:
        before = f"{number}\t" * ids
        rows = [f"{start}{number}\t\t"]
        for sentence in document:
            rows += [f"{w.form}\t{w.lemma}\t{tag(w, 'claws7')}" for w in sentence.words] + ["<p>\t\tnull"]
        return "".join(before + row + end for row in rows)

    return write


def vertical(row: str, tagset: str, sentence: str | None = "s", outer: str = "text") -> Layout:
    def write(number: int, document: Document) -> str:
        lines = [f'<{outer} id="{number}">']
        for one in document:
            rows = [row.format(word=escape(w.form), lemma=escape(w.lemma), tag=tag(w, tagset)) for w in one.words]
            lines += [f"<{sentence or 'p'}>", *rows, f"</{sentence or 'p'}>"]
        return "\n".join([*lines, f"</{outer}>\n"])

    return write


def bnc(number: int, document: Document) -> str:
    def token(word: Word) -> str:
        return f'<w c5="{tag(word, "claws5")}" hw="{escape(word.lemma)}" pos="SUBST">{escape(word.form)} </w>'

    body = "\n".join(f'<s n="{n}">{"".join(map(token, sentence.words))}</s>' for n, sentence in enumerate(document))
    return f'<bncDoc xml:id="T{number}"><wtext><p>{body}</p></wtext></bncDoc>\n'


def spoken_bnc(number: int, document: Document) -> str:
    def token(word: Word) -> str:
        attributes = f'pos="{tag(word, "claws6")}" lemma="{escape(word.lemma)}" class="SUBST" usas="Z5"'
        return f"<w {attributes}>{escape(word.form)}</w>\n"

    turns = (f'<u n="{n}" who="S1">\n{"".join(map(token, one.words))}</u>\n' for n, one in enumerate(document))
    return f'<text id="S{number}">\n{"".join(turns)}</text>\n'


def tei(number: int, document: Document) -> str:
    def token(name: str, word: Word) -> str:
        attributes = f'lemma="{escape(word.lemma)}" msd="UPosTag={word.upos}|Foreign=No" pos="{escape(word.xpos)}"'
        return f'<w xml:id="{name}" {attributes}>{escape(word.form)}</w>\n'

    def sentence(name: str, one: Sentence) -> str:
        tokens = "".join(token(f"{name}.{n}", word) for n, word in enumerate(one.words))
        return f'<s xml:id="{name}">\n{tokens}</s>\n'

    body = "".join(sentence(f"s{n}", one) for n, one in enumerate(document))
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="T{number}"><text><body>{body}</body></text></TEI>\n'


def tagged(separator: str, tagset: str) -> Layout:
    def write(number: int, document: Document) -> str:
        return "".join(" ".join(w.form + separator + tag(w, tagset) for w in one.words) + "\n" for one in document)

    return write


WITH_LEMMAS: dict[str, Layout] = {
    "conllu": conllu,
    "coca-1990": wlp(0, "##"),
    "coca-2012": wlp(2, "@@"),
    "coca-2020": wlp(1, "@@"),
    "coha": wlp(0, "@@", "\t\r\n"),
    "vrt-treetagger": vertical("{word}\t{tag}\t{lemma}", "treetagger"),
    "vrt-upos": vertical("{word}\t{lemma}\t{tag}\tdep\t_", "upos", "sentence"),
    "vrt-lempos": vertical("{word}\t{tag}\t{lemma}-x", "penn", outer="doc"),
    "vrt-unmarked": vertical("{word}\t{tag}\t{lemma}", "claws5", None),
    "bnc": bnc,
    "spoken-bnc": spoken_bnc,
    "tei": tei,
}
WITHOUT_LEMMAS: dict[str, Layout] = {"brown": tagged("/", "brown"), "penn": tagged("_", "penn")}
