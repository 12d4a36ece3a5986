"""Raw text: the built-in annotator's speed and accuracy beside spaCy's."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from corpora import Corpora
from layouts import documents_of
from lexpair import Workspace
from lexpair.analysis.comparison import compare_pairs
from lexpair.formats.base import ReadOptions
from lexpair.formats.blocks import blocks
from lexpair.formats.recognise import plan
from measure import LEXPAIR, markdown, run
from score_tagger import f1
from spacy_peer import MODEL, command
from treebanks import read_treebank

SPACY_SHARE = 20
"""spaCy gets every twentieth paragraph, or it would take a quarter of an hour."""


def _paragraphs(texts: Path) -> Iterator[str]:
    for block in blocks(0, plan([texts], ReadOptions())):
        for piece in block.pieces:
            yield from (" ".join(part.split()) for text in piece.content for part in text.text.split("\n\n"))


def speed(corpora: Corpora) -> str:
    paragraphs, sample = list(_paragraphs(corpora.texts)), corpora.folder / "sample.json"
    sample.write_text(json.dumps(paragraphs[::SPACY_SHARE]))
    share = sum(map(len, paragraphs[::SPACY_SHARE])) / sum(map(len, paragraphs))
    tenfold = corpora.folder / "tenfold"
    for copy in range(10):
        shutil.copytree(corpora.texts, tenfold / str(copy), copy_function=shutil.copyfile, dirs_exist_ok=True)

    place = ("--replace", "--workspace", corpora.workspace, "--workers")
    spacy = run(*command(sample), one_core=True)
    runs = {"lexpair `add`, one core": (1, run(*LEXPAIR, "add", "text", corpora.texts, *place, 1, one_core=True))}
    tokens = Workspace(corpora.workspace).corpus("text").info()["tokens"]
    runs["lexpair `add`, two workers"] = 1, run(*LEXPAIR, "add", "text", corpora.texts, *place, 2)
    runs["Ten times the text, one core"] = 10, run(*LEXPAIR, "add", "text", tenfold, *place, 1, one_core=True)
    runs["Ten times the text, two workers"] = 10, run(*LEXPAIR, "add", "text", tenfold, *place, 2)
    corpora.drop("text")

    baseline = share * tokens / float(sample.with_suffix(".seconds").read_text())
    rows = [[f"spaCy `{MODEL}`, one core", f"{share * tokens / 1e6:.1f}M", str(spacy), f"{baseline:,.0f}", "1×"]]
    for name, (times, result) in runs.items():
        rate = times * tokens / result.seconds
        rows.append([name, f"{times * tokens / 1e6:.0f}M", str(result), f"{rate:,.0f}", f"**{rate / baseline:.0f}×**"])
    seconds = [result.seconds for _, result in runs.values()]
    gain = (
        f"Two workers are {seconds[0] / seconds[1]:.2f}× as fast as one on the text, "
        f"and {seconds[2] / seconds[3]:.2f}× on ten times the text."
    )
    return f"{markdown(['', 'Tokens', '', 'Tokens a second', 'Against spaCy'], rows)}\n\n{gain}"


def accuracy(corpora: Corpora) -> str:
    ewt, gum = (next(corpora.treebanks.glob(f"{name}.conllu*")) for name in ("ewt-test", "gum"))
    annotators = {"Built-in": "builtin", f"spaCy `{MODEL}`": f"spacy:{MODEL}"}
    rows = [[title, *(f"{f1(treebank, name):.1f}" for treebank in (ewt, gum))] for title, name in annotators.items()]

    workspace, raw = Workspace(corpora.workspace), corpora.folder / "gum.jsonl"
    with raw.open("w") as file:
        for document in documents_of(read_treebank(gum)):
            text = "".join(("\n\n" if sentence.starts_paragraph else " ") + sentence.text for sentence in document)
            file.write(json.dumps({"text": text}) + "\n")
    studies = [
        workspace.run_study(workspace.add_corpus(name, path, replace=True).name)
        for name, path in (("gold", gum), ("raw", raw))
    ]
    gold, ours = (study.pairs().query("relation != 'UNR'").assign(pmi=lambda pairs: pairs.g2) for study in studies)
    agreement = compare_pairs(gold, ours)
    verdicts = zip(*(study.details["findings"] for study in studies))
    differing = [
        f"{a['claim']}, {a['pos']}: *{a['verdict']}* becomes *{b['verdict']}*"
        for a, b in verdicts
        if a["verdict"] != b["verdict"]
    ]
    return (
        f"{markdown(['F1 over content words', 'EWT test', 'GUM, all'], rows)}\n\n"
        f"GUM studied from its raw text observes {len(ours):,} related pairs, and from its gold annotation "
        f"{len(gold):,}. "
        f"Over the {agreement['shared_pairs']:,} that both observe, the rank correlation of `g2` is "
        f"{agreement['rank_correlation']:.3f}. "
        f"Of the twelve verdicts, these differ: {'; '.join(differing) or 'none'}."
    )
