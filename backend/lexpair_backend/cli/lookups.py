"""Commands that ask a corpus about words."""

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

from typer import Argument, Option

from lexpair.errors import LexpairError
from lexpair_backend.cli.options import AsJson, Conditions, Root, UnderStudy, keys_and_values, open_workspace
from lexpair_backend.process import console, tell

if TYPE_CHECKING:
    from lexpair.corpus import Corpus
    from lexpair.lookups.rows import PairResult

Word = Annotated[str, Argument(metavar="WORD")]
WordClass = Annotated[
    str | None, Option(metavar="CLASS", help="NOUN, VERB, ADJ, ADV, FORM or PHRASE, for words without their own.")
]
_EXAMPLES = 3
_CONTEXTS = 6


def pair(
    corpus: str,
    words: Annotated[list[str], Argument(metavar="WORD WORD")],
    pos: WordClass = None,
    study: UnderStudy = None,
    full: Annotated[bool, Option("--full", help="Print every score.")] = False,
    as_json: AsJson = False,
    workspace: Root = None,
) -> None:
    """Look up two words as you would write them (men, "civil war"), in a class (live/VERB) or as forms (of/FORM)."""
    from lexpair.lookups import wording
    from lexpair.lookups.queries import SentenceQuery
    from lexpair_backend.cli.terminal.lookups import print_pair

    asked = open_workspace(workspace).corpus(corpus)
    if len(words) != 2:
        raise LexpairError(_how_to_type(asked, words))
    first, second = words
    lookup = asked.look_up_pair(first, second, pos, study) if asked.has_text else None
    found = lookup.result() if lookup else cast("PairResult", asked.pair(first, second, pos, study))
    if as_json:
        print(json.dumps(found, indent=2))
    elif lookup and found["n"]:
        sample = list(lookup.concordance(SentenceQuery(sample=_EXAMPLES)).sentences())
        lines = [
            wording.contexts_sentence(lookup.contexts()[:_CONTEXTS]),
            wording.constructions_sentence(lookup.live.constructions()),
            wording.links_sentence(lookup.live.links() if lookup.scope.index.has_trees else []),
        ]
        print_pair(console(), found, lines, sample, full)
    else:
        print_pair(console(), found, [], [], full)


def _how_to_type(corpus: "Corpus", words: list[str]) -> str:
    from lexpair.lookups.suggesting import pair_within

    if corpus.has_text and (meant := pair_within(corpus.index, " ".join(words))):
        return f"Give just the two words: {shlex.join(['lexpair', 'pair', corpus.name, *meant])}"
    return f'Give two words, with a phrase in quotes, as in: lexpair pair {corpus.name} "civil war" peace'


def examples(
    corpus: str,
    first: Word,
    second: Annotated[str | None, Argument(metavar="[WORD]")] = None,
    pos: WordClass = None,
    study: UnderStudy = None,
    conditions: Conditions = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Such as .csv. It gets all.")] = None,
    workspace: Root = None,
) -> None:
    """Print the sentences of a word or a pair, lined up. Filters are like sort=after, neighbours=1 or limit=100."""
    from lexpair_backend.cli.terminal.lookups import print_concordance

    asked = open_workspace(workspace).corpus(corpus)
    spec = asked.spec("examples" if second is None else "pair-examples")
    words = {"word": first} if second is None else {"a": first, "b": second}
    given = {**words, "pos": pos, "study": study, "limit": None if output else spec.page_size}
    selection = asked.select(spec.name, given | spec.query.gather(keys_and_values(conditions)))
    if output:
        selection.write(output)
        tell(f"Wrote {output}.")
    else:
        print_concordance(console(), selection.page())
