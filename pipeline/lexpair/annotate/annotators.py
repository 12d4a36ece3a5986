"""The annotators that `--annotator` can name."""

from functools import cache
from typing import TYPE_CHECKING

from lexpair.annotate.builtin import Annotator
from lexpair.annotate.sentences import paragraphs, sentences
from lexpair.errors import LexpairError
from lexpair.tokens.arcs import BAD_HEAD
from lexpair.tokens.batch import Batch
from lexpair.tokens.collector import Collector
from lexpair.tokens.pieces import Piece, Reader
from lexpair.tokens.tagsets import class_of_both

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

_SPACY_CHARS = 50_000  # spaCy's memory grows with the longest text that it is given


def annotator(name: str, parse: bool = False) -> Reader:
    if name.startswith("spacy:"):
        return SpacyAnnotator(name.removeprefix("spacy:"), parse)
    return Annotator()


class SpacyAnnotator(Collector):
    """spaCy's own sentences, tokens, tags and lemmas, and on request its trees, a paragraph at a time."""

    def __init__(self, model: str, parse: bool) -> None:
        super().__init__(class_of_both)
        self._nlp, self.name = _load(model)
        self._parse = parse
        if parse and not any("token.dep" in self._nlp.get_pipe_meta(name).assigns for name in self._nlp.pipe_names):
            raise LexpairError(f"The spaCy model {model!r} has no parser. Choose another model, or leave out --parse.")

    def read_piece(self, piece: Piece) -> Batch:
        first_sentences = []
        for text in piece.content.texts:
            first_sentences.append(self.sentence_count)
            parts = (part for paragraph in paragraphs(text) for part in _parts(paragraph))
            for parsed in self._nlp.pipe(parts, batch_size=32):
                self._collect(parsed)
        return self.finish(piece.content.documents.starting_at(first_sentences))

    def _collect(self, parsed: "Doc") -> None:
        for sentence in parsed.sents:
            for token in sentence:
                tag = f"{token.pos_ or '_'}\t{token.tag_ or '_'}"
                space = bool(token.whitespace_) or token.i + 1 == len(parsed)
                self.add(token.text, token.lemma_ or token.text, tag, space)
            if self._parse:
                self._collect_tree(sentence)
            self.end_sentence()

    def _collect_tree(self, sentence: "Span") -> None:
        """A token of white space that the parser has left unattached or unlabelled must not break the tree."""
        root = next((token for token in sentence if token.head.i == token.i and not token.is_space), sentence.root)
        for token in sentence:
            head = root if token.is_space and token.head.i == token.i else token.head
            if head.i == token.i:
                self.add_arc(0, "root")
            else:
                number = head.i - sentence.start + 1
                label = "dep" if token.is_space else token.dep_
                self.add_arc(number if 1 <= number <= len(sentence) else BAD_HEAD, label)


def _parts(paragraph: str) -> list[str]:
    if len(paragraph) <= _SPACY_CHARS:
        return [paragraph]
    cut = (text[at : at + _SPACY_CHARS] for text in sentences(paragraph) for at in range(0, len(text), _SPACY_CHARS))
    return [part.strip() for part in cut]


@cache
def _load(model: str) -> tuple["Language", str]:
    """The pipeline, and its name for the report."""
    try:
        import spacy
    except ImportError:
        raise LexpairError(
            '--annotator spacy:MODEL needs spaCy. In the checkout, run: pip install ".[spacy]"'
        ) from None
    try:
        nlp = spacy.load(model, exclude=["ner"])
    except OSError:
        raise LexpairError(f"spaCy has no model {model!r}. Install it: python -m spacy download {model}") from None
    if not {"parser", "senter", "sentencizer"} & set(nlp.pipe_names):
        nlp.add_pipe("sentencizer")
    return nlp, f"spaCy {spacy.__version__}, {nlp.meta['lang']}_{nlp.meta['name']} {nlp.meta['version']}"
