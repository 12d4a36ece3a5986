"""Fuzz a parser with atheris (pip install atheris ".[remote]"). Any exception but a `LexpairError` is a fault.

    NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=$(mktemp -d) python scripts/fuzz.py TARGET FOLDER -max_total_time=120

Modules with kernels then run compiled, and do not guide the search. With NUMBA_DISABLE_JIT=1 they guide it too, which
suits the annotated formats, but is too slow for the annotator.
"""

import gzip
import io
import os
import re
import sys
import tarfile
import tempfile
import warnings
import zipfile
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache, partial
from pathlib import Path
from unittest import mock

import atheris
import numpy as np

_SOURCE = Path(__file__).parent.parent / "pipeline"
_WITH_KERNELS = [
    ".".join(path.relative_to(_SOURCE).with_suffix("").parts)
    for path in _SOURCE.rglob("*.py")
    if re.search(r"(?m)^@(kernel|step)$", path.read_text("utf-8"))
]

# Numba cannot compile what atheris has instrumented.
with atheris.instrument_imports(["lexpair"], exclude=[] if os.environ.get("NUMBA_DISABLE_JIT") else _WITH_KERNELS):
    import layouts
    from lexpair import LexpairError, Workspace
    from lexpair.annotate import builtin, sentences, tokens  # noqa: F401 - imported here to be instrumented
    from lexpair.corpus import Corpus
    from lexpair.files import bundle
    from lexpair.files.addresses import Address, is_address
    from lexpair.files.config import read_changes
    from lexpair.files.remote import web
    from lexpair.formats import columns, gutenberg, line_ends, markup
    from lexpair.formats.base import ReadOptions
    from lexpair.formats.documents import readers
    from lexpair.index import links, number_columns, occurrences, values
    from lexpair.index.constructions import Matcher
    from lexpair.index.patterns import built_in_text, checked_table, read_table
    from lexpair.index.shard import Shard, write_shards
    from lexpair.ingest.blocks import blocks, read_block
    from lexpair.ingest.metadata import read_metadata
    from lexpair.ingest.notes import Notes
    from lexpair.ingest.planning import plan
    from lexpair.ingest.report import make_report
    from lexpair.ingest.rows import Report
    from lexpair.lexicon.importing import read_lexicon
    from lexpair.lexicon.list_reader import read_list
    from lexpair.lexicon.options import ListOptions
    from lexpair.lexicon.pair_list import PairList, list_table
    from lexpair.lookups import pair, word  # noqa: F401
    from lexpair.native.strings import Strings
    from lexpair.settings import Settings
    from lexpair.studies import published
    from lexpair.tokens.tagsets import parse_tag_map
    from treebanks import Sentence, Word

_WORDS = [Word("Hot", "hot", "ADJ", "JJ"), Word("days", "day", "NOUN", "NNS"), Word(".", ".", "PUNCT", ".")]
_DOCUMENT = [Sentence("", _WORDS, True, True)] * 2


def _indexed(path: Path, options: ReadOptions, folder: Path) -> Report:
    whole = Notes()
    for block in blocks(0, plan(path, options)):
        whole.extend(read_block(block, partial(write_shards, folder))[1])
    return make_report(whole)


def corpus(format: str | None, path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        _indexed(path, ReadOptions(format, piece_bytes=200), Path(folder))


def sample(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        report = _indexed(path, ReadOptions(piece_bytes=200, sample=0.5), Path(folder))
    assert report["documents"] > 0 and report["sample"]["passed_over"] >= 0


def trees(path: Path) -> None:
    """Each stored tree is walked from its first token to its last, and that path is found again by its text."""
    with tempfile.TemporaryDirectory() as folder:
        _indexed(path, ReadOptions("conllu", piece_bytes=200), Path(folder))
        stored = [bundle.unpack(bundle.mapped(file)) for file in Path(folder).glob("*.shard")]
    for shard in (Shard.of(arrays | {"corpus_words": np.empty(0), "own_words": np.empty(0)}) for arrays in stored):
        first, last = shard.sentences[:-1], shard.sentences[1:] - 1
        measures = np.zeros((len(first), occurrences.MEASURES), np.int64)
        columns = [occurrences.START, occurrences.POSITION, occurrences.DISTANCE, occurrences.END]
        measures[:, columns] = np.column_stack([first, first, last - first, last])
        for x, y, walk in zip(first.tolist(), last.tolist(), links.walk(shard, measures)):
            if walk[links.LINK] != links.NO_LINK and "".join(shard.labels).isalpha():
                assert links.path_key(links.path_text(shard, (x, x), (y, y))) == walk[links.PATH]


def tree_path(path: Path) -> None:
    links.path_key(path.read_text("utf-8", "replace"))


def address(path: Path) -> None:
    """Nothing is fetched."""
    text = path.read_text("utf-8", "replace")
    if is_address(text):
        found = Address.of(text)
        assert found.with_names(found.names).names == found.names and str(found).startswith(found.scheme)
        found.user_and_password()
    if "@" not in text:
        assert str(Address.of(f"s3://key:{text}@bucket/a")) == "s3://bucket/a"


def folder_page(path: Path) -> None:
    """The page is handed to the parser in place of a server's answer."""
    url, page = "https://example.invalid/texts/", path.read_bytes()
    raw = mock.Mock(chunked=False, length_remaining=len(page))
    answer = mock.Mock(url=url, content=page, status_code=200, headers={}, raw=raw)
    with mock.patch.object(web, "_get", lambda _: nullcontext(answer)):
        assert all(child.name for child in web.WebServer().children(Address.of(url)))


@cache
def _phrase_corpus(folder: Path) -> Corpus:
    (text := folder / "phrases.txt").write_text(_PHRASES, "utf-8")
    return Workspace(folder / "workspace").add_corpus("phrases", text)


def phrases(path: Path) -> None:
    """Two lines, as the words of a lookup."""
    a, _, b = path.read_text("utf-8", "surrogateescape").partition("\n")
    known = _phrase_corpus(path.parent)
    with suppress(LexpairError):
        known.examples(a)
    assert known.pair(a, b)["n"] == known.examples(a, b)["count"]


def many_rows(path: Path) -> None:
    """Rows are parsed together only when they are many."""
    path.write_bytes(b"\n".join([path.read_bytes()[:200]] * 60 + [b'{"text": "It is hot."}'] * 60) + b"\n")
    list(blocks(0, plan(path, ReadOptions("jsonl"))))


def options(path: Path) -> None:
    text = path.read_text("utf-8", "replace")
    with suppress(LexpairError):
        parse_tag_map(text).class_of("NN")
    with suppress(LexpairError):
        Settings().updated(read_changes(None, text.split("\n")))
    Settings().updated(read_changes(path, ["where.a=b"]))


def words(path: Path) -> None:
    for paragraph in sentences.paragraphs(path.read_text("utf-8", "replace")):
        found = sentences.sentences(paragraph)
        assert "".join(found).replace(" ", "") == paragraph.replace(" ", "")
        chunks = paragraph.split(" ")
        assert "".join(tokens.split(Strings.of(chunks))[0].to_list()) == "".join(chunks)


def tidying(path: Path) -> None:
    text = path.read_text("utf-8", "replace")
    assert len(gutenberg.without_wrapper(text)[0].split()) <= 2 * len(text.split())
    markup.first_line_of_no_prose(markup.without_html(text)[0])
    line_ends.line_ends_of(line_ends.single_spaced(text))
    mended, _ = line_ends.mend_hyphens(line_ends.with_paragraphs(text))
    assert list(filter(str.isalpha, mended)) == list(filter(str.isalpha, text))


def constructions(path: Path) -> None:
    Matcher(read_table(checked_table(path.read_text("utf-8", "replace"))), np.zeros(0, np.uint8))


def dates_and_numbers(path: Path) -> None:
    text = path.read_text("utf-8", "replace")
    for span in (*values.read_date(text), *values.read_number(text)):
        assert span is None or span[0] <= span[1]
    values.year_of(text)
    number_columns.numbers_of(number_columns.cleaned(text.split("\n")))


def document(kind: str, path: Path) -> None:
    """In this process, so that the reader is instrumented and a crash shows."""
    is_decoded = kind in ("html", "markdown", "subtitles")
    readers.read(kind, path.read_text("utf-8", "replace") if is_decoded else path.read_bytes())


def pairs(path: Path) -> None:
    table = list_table(read_list(path, "p.csv", ListOptions()), "p.csv")
    PairList(table).pairs(Settings(), lambda first, second: (np.full(len(first), "ADJ"), np.full(len(second), "ADJ")))


def wordnet(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        read_lexicon(path.rename(path.with_suffix(".xml")), Path(folder))


def _zipped(files: dict[str, str]) -> bytes:
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def _archives() -> list[bytes]:
    text, zipped, tarred = layouts.conllu(1, _DOCUMENT).encode(), io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.conllu", text)
    with tarfile.open(fileobj=tarred, mode="w") as outer:
        (entry := tarfile.TarInfo("a.zip")).size = len(zipped.getvalue())
        outer.addfile(entry, io.BytesIO(zipped.getvalue()))
    return [zipped.getvalue(), tarred.getvalue()[:2048], gzip.compress(text)]


def _seeds(prefix: str) -> list[bytes]:
    every = layouts.WITH_LEMMAS | layouts.WITHOUT_LEMMAS
    return [write(1, _DOCUMENT).encode() for name, write in every.items() if name.startswith(prefix)]


_RANGE = b"# meta::a = b\n1-2\tdon't\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n1\tdo\tdo\t_\tVB\t_\t_\t_\t_\t_\n"
_TREE = b"1\tHot\thot\tADJ\t_\t_\t2\tamod:a\t_\t_\n2\tdays\tday\tNOUN\t_\tA=b\t0\troot\t_\t_\n\n"
_PLUS_TREE = b"# global.columns = DEPREL FORM UPOS HEAD\nroot\tmen\tNOUN\t0\n" + b"dep\ta\tX\t1\n" * 130
_PROSE = "“Mr. Li can't go,” she said (twice)--at 3.5 p.m.\n\nSee www.a.org! It's hot.[3] So cold.We left.".encode()
_PHRASES = "The long-term and short - term plans can't end a civil war. We cannot give women's rights up, and/or men's."
_PAGE = b'<a href="../">Up</a><a href="a%20b.txt?x=1">a</a><a href="/texts/c/">c</a><a href="//[::1]/d">d</a>'
_ROWS = b"".join(b'{"id": %d, "text": "It is %d degrees, and hot."}\n' % (number, number) for number in range(6))
_THEIRS = b"target,target_freq,relatum,relatum_freq,pos,relation,g_square,order,order_pvalue,distance,relatum_is\n"
_BOOK = (
    b"Project Gutenberg's A\n*** START OF THE PROJECT GUTENBERG EBOOK A ***\nProduced by B\n\nAn in-\ncrease of"
    b" the\nheat.\n  It is hot.\n*** END OF THE PROJECT GUTENBERG EBOOK A ***\nwww.gutenberg.org\n"
)
_TOKEN_XML = b'<TEI><u xml:id="a"><s><w lemma="a" pos="NN" join="left">a<lb/>b</w><note/><pc>.</pc></s></u></TEI>'
_MARKED = [b"[ The/DT tea/NN ]\nwas/VBD ./.\n=====\n", b'<s n="1">\nThe_AT tea_NN1\n._.\n</s>\n']
_FOLDER = _zipped({"a/1.txt": "It is hot.", "b/1.txt": "1\tIt is cold.\n", "m.csv": "file,year\na\\1.txt,1990\n"})
_LMF = (
    b'<LexicalResource><Lexicon id="a" language="pt"><LexicalEntry id="w"><Lemma writtenForm="frio" partOfSpeech="a"/>'
    b'<Sense id="s" synset="y"><SenseRelation relType="antonym" target="s"/></Sense></LexicalEntry>'
    b'<Synset id="y" ili="i1" partOfSpeech="a"><Definition>sem calor</Definition></Synset></Lexicon></LexicalResource>'
)
_WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_DOCUMENTS = {
    "html": b"<html><body><nav>Home</nav><p>It is <b>hot</b>.<sup>[1]</sup><br>So.</p></body></html>",
    "markdown": b"---\ntitle: A\n---\n# B\n\nIt is *[hot](/a)*.[^1]\n\n```\nx = 1\n```\n\n[^1]: So.\n",
    "subtitles": b"1\n00:00:01,000 --> 00:00:02,000\n- [door] JO: It is <i>hot</i>\n\n",
    "rtf": rb"{\rtf1{\fonttbl{\f0 A;}}It is h\'f6t.\par{\footnote So.}}",
    "tei": b"<TEI><sourceDesc><date>1890</date></sourceDesc><text><body><p>Hot.</p></body></text></TEI>",
    "docx": _zipped(
        {"word/document.xml": f'<document xmlns="{_WORD}"><body><p><r><t>Hot.</t></r></p></body></document>'}
    ),
}
_NEWS = [
    b"1 of 1 DOCUMENT\nPost\nMay 1, 2010\nHeat\nLENGTH: 3 words\nIt is hot.\nLOAD-DATE: May 2, 2010\n",
    b"Heat\nPost\nMay 1, 2010\nLength: 3 words\nBody\nIt is hot.\nEnd of Document\n",
    b"HD Heat\nPD 1 May 2010\nSN Post\nLP It is hot.\nTD So.\nPUB Post\nAN Document P1\n",
]
TARGETS: dict[str, tuple[Callable[[Path], object], list[bytes]]] = {
    "conllu": (
        partial(corpus, "conllu"),
        [*_seeds("conllu"), _RANGE, _TREE * 2, _PLUS_TREE, b"# global.columns = ID FORM UPOS\n1\tmen\tNOUN\n"],
    ),
    "wlp": (partial(corpus, "wlp"), [*_seeds("coca"), *_seeds("coha"), b"7\t1\thot\thot\tjj\n8\t2\tday\tday\tnn1\n"]),
    "vrt": (
        partial(corpus, "vrt"),
        [*_seeds("vrt"), b"<!-- #vrt positional-attributes: word pos lemma -->\na\tNN\ta\n<g/>\n"],
    ),
    "bnc": (partial(corpus, "bnc"), _seeds("bnc")),
    "tagged": (partial(corpus, "tagged"), [*_seeds("brown"), *_seeds("penn"), *_MARKED]),
    "text": (partial(corpus, "text"), [_PROSE]),
    "news": (partial(corpus, "news"), _NEWS),
    "wiki": (partial(corpus, "wiki"), [b'<doc id="1" title="Desert">\nIt is hot.\n</doc>\n']),
    "words": (words, [_PROSE]),
    "jsonl": (partial(corpus, "jsonl"), [b'{"id": 1, "year": 1990, "text": "It is hot. \\ud800"}\n{"text": null}\n']),
    "many-rows": (many_rows, [b'{"id": 1, "a": {"b": 2}, "text": "Hot &amp; dry."}', b'{"Text": "So.", "id": null}']),
    "csv": (partial(corpus, "csv"), [b'Title\nid;text\n1;"It is ""hot""."\n']),
    "json": (partial(corpus, "json"), [b'{"data": [{"id": 1, "meta": {"a": 2}, "text": "It is hot."}, "So."]}']),
    "xml": (partial(corpus, "xml"), [*_seeds("spoken"), *_seeds("tei"), _TOKEN_XML]),
    "tidying": (tidying, [_BOOK, b"1\tIt is <b>hot</b> &amp; dry.<br />\n2\tSo/RB it is.\n"]),
    **{kind: (partial(document, kind), [seed]) for kind, seed in _DOCUMENTS.items()},
    "any": (partial(corpus, None), [*_archives(), *_seeds(""), _FOLDER]),
    "sample": (sample, [_ROWS, _PROSE, _FOLDER, b"id,text\n1,It is hot.\n2,It is cold.\n3,So.\n", *_NEWS]),
    "trees": (trees, [_TREE * 2, _PLUS_TREE, _RANGE + b"\n" + _TREE]),
    "tree-path": (tree_path, ["X ↑nsubj ↓obj Y".encode()]),
    "address": (address, [b"https://u:p%40@host:8/a%20b/*.txt?k=v#f", b"s3://key:1/2@bucket/a", b"zip::hf://a@b/c"]),
    "folder-page": (folder_page, [_PAGE]),
    "phrases": (phrases, [b"long term\nshort-term plan", b"can't\ncivil_war/PHRASE", b"women's right\nmen/FORM"]),
    "wordnet": (wordnet, [_LMF]),
    "pairs": (pairs, [b"word1,word2,relation,pos,x\nhot,cold,ANT,a,1\nup,down,ant,\n"]),
    "constructions": (constructions, [re.sub(r"(?m)^#.*\n", "", built_in_text()).encode()]),
    "values": (dates_and_numbers, [b"Mon 3rd March 1999 10:30 pm", b"3/4/1999", b"1990s", b"18-25", b"$1,200.5e3"]),
    "metadata": (lambda path: read_metadata(path).keyed_by(["1.txt"]), [b"id\tgenre\n1\tnews\n", b"1\t1990\tNEWS\n"]),
    "options": (options, [b"NN*=NOUN,NNP=other", b"alpha=0.05\nwhere.year=1..2"]),
    "published": (published.recover, [_THEIRS + b"a,7316,b,379,ADJ,ANT,2.0244765281677246,0.0,1.0,10.0,ANT\n"]),
}


def main(name: str, folder: Path, flags: list[str]) -> None:
    target, seeds = TARGETS[name]
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
    columns._RUN_BYTES = 64  # so that a small input has many runs
    warnings.simplefilter("ignore", RuntimeWarning)  # hashes overflow on purpose, which NumPy's scalars remark on
    with tempfile.TemporaryDirectory() as scratch:

        def attempt(data: bytes) -> None:
            Path(scratch, "input").write_bytes(data)
            with suppress(LexpairError):
                target(Path(scratch, "input"))

        for seed in seeds:  # so that loading and compiling take none of the search's time
            attempt(seed)
        atheris.Setup([sys.argv[0], str(folder), f"-artifact_prefix={folder}/", "-max_len=2100", *flags], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
