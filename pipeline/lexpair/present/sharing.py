"""What a public site shows of a corpus, in a sentence."""

from lexpair.present.numbers import joined
from lexpair.results.imports import CorpusInfo, Field


def sharing_sentence(corpus: CorpusInfo, visible: list[Field]) -> str:
    """`visible` has the fields that show while the corpus is not shareable."""
    if corpus["shareable"]:
        return f"A public site shows the text of {corpus['name']}, and all its fields."
    hidden = f"A public site does not show the text of {corpus['name']}"
    if not visible:
        return f"{hidden}, or any of its fields."
    return f"{hidden}. Of its fields it shows {joined(field['name'] for field in visible)}."
