"""A probe from start to finish: draw a study's pairs, load the model, ask it."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast, get_args

from lexpair.errors import LexpairError
from lexpair.index.list_classes import list_classes
from lexpair.index.spellings import spelt_for
from lexpair.lexicon.base import LexiconPairs
from lexpair.native.arrays import Array
from lexpair.parallel import Compute
from lexpair.probes.asking import Interview
from lexpair.probes.prompts import read_prompts
from lexpair.probes.questions import draw_questions
from lexpair.probes.rows import Dtype, ProbeContent, ProbeDetails
from lexpair.progress import Progress
from lexpair.studies.pairs import related_pairs
from lexpair.studies.stored import StoredStudy
from lexpair.version import __version__
from lexpair.words import CONTROL


def run_probe(
    study: StoredStudy,
    model: str,
    *,
    revision: str | None,
    dtype: str,
    device: str | None,
    prompt_file: Path | None,
    pairs: int,
    progress: Progress,
) -> tuple[ProbeDetails, ProbeContent]:
    """Whatever can be wrong with the request is found before the model is fetched."""
    if pairs < 1:
        raise LexpairError(f"A probe cannot draw {pairs} pairs for each relation and class. Ask for 1 or more.")
    if dtype not in get_args(Dtype):
        raise LexpairError(f"A model cannot be loaded as {dtype!r}. Choose one of: {', '.join(get_args(Dtype))}.")
    prompts = read_prompts(prompt_file, [label for label in study.details["relations"] if label != CONTROL])
    progress("Drawing pairs", 0.0)
    lexicon = _lexicon_pairs(study)
    classes = draw_questions(related_pairs(study), lexicon, prompts, pairs, study.settings.seed)
    if not classes:
        raise LexpairError(f"The study {study.name} has no pair that occurs and has a prompt. Choose another study.")

    progress("Loading the model", 0.0)
    try:
        from lexpair.probes.loading import load_model
        from lexpair.probes.memory import within_memory
    except ImportError:
        raise LexpairError(
            'A probe needs PyTorch and transformers. In the checkout, run: pip install ".[lm]"'
        ) from None

    with within_memory(model):
        loaded, info = load_model(model, device, revision, cast(Dtype, dtype))
        progress("Finding the words that are one token", 0.0)
        interviews = [Interview(loaded, asked) for asked in classes]
        if not any(interview.passes for interview in interviews):
            raise LexpairError(f"No answer is one token of {model}. Choose a model of the lexicon's language.")
        content = _answers(interviews, progress)
    details = ProbeDetails(
        **info,
        study=study.name,
        lexicon=study.row.lexicon,
        seed=study.settings.seed,
        pairs=pairs,
        prompts=prompts,
        candidates={asked.pos: len(interview.candidates) for asked, interview in zip(classes, interviews)},
        questions=len(content["answers"]),
        version=__version__,
    )
    return details, content


def _lexicon_pairs(study: StoredStudy) -> LexiconPairs:
    study.require_current_on(study.corpus)
    lexicon = study.workspace.open_lexicon(study.row.lexicon)
    if study.details["has_text"]:
        lexicon = spelt_for(study.corpus.index.vocabulary, lexicon)

    def choose_class(first: Sequence[str], second: Sequence[str]) -> tuple[Array, Array]:
        return list_classes(study.corpus.index, study.settings, Compute(), first, second)

    return lexicon.pairs(study.settings, choose_class)


def _answers(interviews: Sequence[Interview], progress: Progress) -> ProbeContent:
    done, total = 0, sum(interview.passes for interview in interviews)

    def advance(passes: int) -> None:
        nonlocal done
        done += passes
        progress("Asking the model", done / total)

    content = ProbeContent(answers=[], best=[])
    for interview in interviews:
        answers, best = interview.run(advance)
        content["answers"] += answers
        content["best"] += best
    return content
