"""spaCy from text to lemmas, without its parser or NER. Loading the model is not timed."""

import json
import sys
import time
from pathlib import Path

MODEL = "en_core_web_sm"


def command(sample: Path) -> list[str]:
    return [sys.executable, __file__, str(sample)]


if __name__ == "__main__":
    import spacy

    sample, nlp = Path(sys.argv[1]), spacy.load(MODEL, exclude=["parser", "ner", "senter"])
    paragraphs, start = json.loads(sample.read_text()), time.perf_counter()
    lemmas = sum(len([token.lemma_ for token in parsed]) for parsed in nlp.pipe(paragraphs, batch_size=128))
    sample.with_suffix(".seconds").write_text(str(time.perf_counter() - start))
