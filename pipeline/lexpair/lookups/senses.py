"""The senses through which a wordnet links a pair. They hold nothing of the corpus's text."""

from typing import TYPE_CHECKING, cast

from lexpair.lexicon.rows import LinkedSense
from lexpair.lookups.rows import PairPage, PairResult
from lexpair.lookups.stored_pair import published_study, stored_pair_result
from lexpair.lookups.tables import CorpusTable, PairTableQuery, look_up_pair
from lexpair.lookups.wording import reading_sentence
from lexpair.output.tables import Fetched
from lexpair.store.corpus import StoredCorpus

if TYPE_CHECKING:
    from lexpair.lookups.pair import PairLookup


def linked_senses(corpus: StoredCorpus, pair: PairResult, lookup: "PairLookup | None") -> list[LinkedSense]:
    """Those of the pair's relation, or of each relation of a pair that is left out.

    `lookup` is the one that gave the pair, or None for a pair of the authors' counts.
    """
    if lookup:
        lexicon, settings = lookup.scope.lexicon, lookup.scope.settings
    else:
        settings = published_study(corpus, pair["study"]).settings
        lexicon = corpus.workspace.open_lexicon(settings.lexicon)
    labels = pair["left_out"]["links"] if pair["left_out"] else [cast(str, pair["relation"])]
    words = [reading["word"] for reading in pair["readings"]]
    return [
        sense for label in labels for sense in lexicon.linked_senses(words, cast(str, pair["pos"]), label, settings)
    ]


def _senses(corpus: StoredCorpus, query: PairTableQuery) -> Fetched:
    lookup = look_up_pair(corpus, query) if corpus.has_text else None
    if lookup:
        pair = lookup.result()
    else:
        pair = stored_pair_result(published_study(corpus, query.study), query.a, query.b, query.pos)
    rows, readings = linked_senses(corpus, pair, lookup), pair["readings"]
    about = {"w": pair["w"], "v": pair["v"], "readings": readings}
    owner = lookup.scope.name if lookup else corpus.name
    name = "-".join([owner, *(reading["word"] for reading in readings), "senses"])
    return Fetched(rows[query.page], len(rows), about, reading_sentence(readings), file_name=name)


SENSES = CorpusTable(
    name="pair-senses",
    title="Linked senses",
    description="The senses through which the wordnet links the pair, each with its share of the word's tag count.",
    row=LinkedSense,
    query=PairTableQuery,
    fetch=_senses,
    public=True,
    path="pair/senses",
    response=PairPage[LinkedSense],
)

TABLES = (SENSES,)
