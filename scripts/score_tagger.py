"""F1 over content words: python scripts/score_tagger.py TREEBANK... [--annotator spacy:MODEL]

The input is the `# text` lines, a paragraph each. A word is right when its offset in letters, its lemma and its
class are.
"""

import argparse
from collections.abc import Iterable
from pathlib import Path

from lexpair.annotate.annotators import annotator
from lexpair.tokens.documents import Document
from lexpair.tokens.pieces import Piece, Texts
from lexpair.tokens.tagsets import treebank_class
from lexpair.words import OTHER, fold
from treebanks import read_treebank


def content_words(tokens: Iterable[tuple[str, str, int]]) -> set[tuple[int, str, int]]:
    found, letters = set(), 0
    for form, lemma, pos in tokens:
        if pos < OTHER:
            found.add((letters, fold(lemma), pos))
        letters += sum(map(str.isalpha, form))
    return found


def f1(treebank: Path, name: str = "builtin") -> float:
    sentences = list(read_treebank(treebank))
    texts = [Texts.of(Document(0, str(number), "", {}), sentence.text) for number, sentence in enumerate(sentences)]
    batch = annotator(name).read([Piece(treebank.name, own, 0) for own in texts])
    types = batch.types
    forms = types.forms.strings.take(types.form.values).to_list()
    described = list(zip(forms, types.lemmas().to_list(), types.pos.values.tolist()))
    bounds = [*(batch.sentences[document.first_sentence] for document in batch.documents), len(batch.tokens)]
    spans = {int(document.id): span for document, *span in zip(batch.documents, bounds, bounds[1:])}
    right = total = 0
    for number, sentence in enumerate(sentences):
        gold = content_words((word.form, word.lemma, treebank_class(word.upos, word.xpos)) for word in sentence.words)
        ours = content_words(described[token] for token in batch.tokens[slice(*spans.get(number, (0, 0)))])
        right, total = right + len(gold & ours), total + len(gold) + len(ours)
    return 200 * right / total


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", nargs="+", type=Path)
    parser.add_argument("--annotator", default="builtin")
    arguments = parser.parse_args()
    for path in arguments.treebanks:
        print(f"{path.name}\t{f1(path, arguments.annotator):.2f}")
