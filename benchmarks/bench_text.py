"""Raw text: the built-in annotator's speed and accuracy beside spaCy's."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import lemmas_only
from corpora import Corpora
from layouts import documents_of
from lexpair import Workspace
from lexpair.annotate import sentences
from lexpair.formats.base import ReadOptions
from lexpair.ingest.blocks import blocks
from lexpair.ingest.planning import plan
from lexpair.studies.agreement import compare_pairs
from measure import LEXPAIR, Run, markdown, run
from score_tagger import f1
from spacy_peer import MODEL, command
from treebanks import read_treebank

SPACY_SHARE = 20
"""spaCy gets every twentieth paragraph, or it would take a quarter of an hour."""
ROUNDS = 15
"""How often one worker and two are timed in turn. A single pair of such short runs varies by a tenth."""


def _paragraphs(texts: Path) -> Iterator[str]:
    for block in blocks(0, plan([texts], ReadOptions())):
        for piece, _, _ in block.cuts:
            yield from (paragraph for text in piece.content.texts for paragraph in sentences.paragraphs(text))


def speed(corpora: Corpora) -> str:
    paragraphs, sample = list(_paragraphs(corpora.texts)), corpora.folder / "sample.json"
    sample.write_text(json.dumps(paragraphs[::SPACY_SHARE]))
    share = sum(map(len, paragraphs[::SPACY_SHARE])) / sum(map(len, paragraphs))
    tenfold = corpora.folder / "tenfold"
    for copy in range(10):
        shutil.copytree(corpora.texts, tenfold / str(copy), copy_function=shutil.copyfile, dirs_exist_ok=True)

    spacy = run(*command(sample), one_core=True)
    corpus = Workspace(corpora.workspace).add_corpus("text", corpora.texts, replace=True)
    tokens = corpus.info()["tokens"] or 0
    baseline = share * tokens / float(sample.with_suffix(".seconds").read_text())

    def add(texts: Path, workers: int) -> Run:
        place = ("--replace", "--workspace", corpora.workspace, "--workers", workers)
        return run(*LEXPAIR, "add", "text", texts, *place, one_core=workers == 1)

    def row(name: str, size: int, one: list[float], two: list[float], memory: str = "") -> list[str]:
        gains, seconds = [a / b for a, b in zip(one, two)], median(one)
        return [
            name,
            f"{seconds:.2f} s",
            f"**{size / seconds / baseline:.0f}×**",
            f"{median(two):.2f} s",
            f"**{median(gains):.2f}×** ({min(gains):.2f}–{max(gains):.2f})",
            memory,
        ]

    rows = []
    for texts, size, rounds in ((corpora.texts, tokens, ROUNDS), (tenfold, 10 * tokens, 3)):
        one, two = zip(*([lemmas_only.seconds(texts, workers) for workers in (1, 2)] for _ in range(rounds)))
        rows.append(row(f"Text to lemmas, {size / 1e6:.0f}M tokens", size, list(one), list(two)))
        runs = list(zip(*([add(texts, workers) for workers in (1, 2)] for _ in range(rounds))))
        memory = f"{max(result.gibibytes for results in runs for result in results):.2f} GiB"
        alone, together = ([result.seconds for result in results] for results in runs)
        rows.append(row(f"The command `add`, {size / 1e6:.0f}M tokens", size, alone, together, memory))
    corpora.drop("text")
    header = ["", "One core", "Against spaCy", "Two workers", "Two against one", "Peak memory"]
    return (
        f"{markdown(header, rows)}\n\n"
        f"spaCy `{MODEL}` lemmatises {baseline:,.0f} tokens a second on one core, in {spacy.gibibytes:.2f} GiB."
    )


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
