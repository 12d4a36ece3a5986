"""A corpus in a workspace, and the questions that are answered from its index."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from lexpair.analysis.published_rows import PaperResults
from lexpair.index.disclosure import Restricted
from lexpair.index.rows import FieldSummary
from lexpair.ingest.rows import Preview, Report
from lexpair.lookups import senses as sense_tables
from lexpair.lookups import tables as lookup_tables
from lexpair.lookups.answers import PairAnswer
from lexpair.lookups.queries import Context, PairQuestion
from lexpair.lookups.stored_pair import published_study, stored_pair_result
from lexpair.opposites import tables as opposite_tables
from lexpair.output import notebook, numbers
from lexpair.output.answers import Answer, AnswerPage, HasTables, by_name, own_copy
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent
from lexpair.store import tables as store_tables
from lexpair.store.corpus import StoredCorpus
from lexpair.store.details import CorpusInfo
from lexpair.studies.group_comparison import fields_to_group_by

if TYPE_CHECKING:
    import pandas as pd

    from lexpair.files.sources import Given
    from lexpair.index.reader import Index
    from lexpair.lexicon.list_reader import ListTable
    from lexpair.lookups.pair import PairLookup
    from lexpair.lookups.scope import Scope
    from lexpair.lookups.scored import ScoredList
    from lexpair.lookups.word import WordLookup
    from lexpair.opposites.stored import OppositeList

_VALUES_SHOWN = 8


class Corpus(HasTables):
    """Questions take the name of a `study`, whose settings then decide which sentences count; else the defaults do.

    The authors' published counts are a corpus without text, which answers only `pair` and `senses`, from its study.
    """

    tables = by_name(lookup_tables.TABLES, sense_tables.TABLES, opposite_tables.TABLES, store_tables.TABLES)
    min_public_documents = Restricted.min_documents
    """The documents that a field's value needs to show on a public site."""

    def __init__(self, stored: StoredCorpus) -> None:
        self.stored: StoredCorpus = stored
        self.workspace, self.row, self.name = stored.workspace, stored.row, stored.name
        self.has_text, self.may_quote = stored.has_text, stored.may_quote

    def __repr__(self) -> str:
        return f"<Corpus {self.name}>"

    def _repr_html_(self) -> str:
        info = self.info()
        counts = {"document": info["documents"], "sentence": info["sentences"], "token": info["tokens"]}
        size = numbers.joined([numbers.plural(count, noun) for noun, count in counts.items() if count is not None])
        fields = [(one["name"], one["distinct"], ", ".join([*one["values"]][:_VALUES_SHOWN])) for one in info["fields"]]
        table = notebook.html_table(["Field", "Values", "The first of them"], fields) if fields else ""
        return notebook.heading(f"Corpus {self.name}") + notebook.paragraphs(f"{size}.") + table

    @property
    def index(self) -> "Index":
        return self.stored.index

    def info(self) -> CorpusInfo:
        return self.stored.info()

    def fields_to_group_by(self) -> list[str]:
        """The likeliest first."""
        return fields_to_group_by(self.info())

    def visible_fields(self, named: Iterable[str]) -> list[FieldSummary]:
        """The fields and values that a public site shows if these fields are named and the corpus is not shareable."""
        return Restricted(tuple(named)).fields(self.info()["fields"])

    def sharing(self) -> str:
        """What a public site shows of it, in a sentence."""
        if self.row.details["shareable"]:
            return f"A public site shows the text of {self.name}, and all its fields."
        hidden = f"A public site does not show the text of {self.name}"
        if not (visible := self.visible_fields(self.row.public_fields)):
            return f"{hidden}, or any of its fields."
        return f"{hidden}. Of its fields it shows {numbers.joined(field['name'] for field in visible)}."

    def reading_options(self) -> dict[str, Any]:
        """Those that it was added with, and that a batch is read with. A corpus of 0.2.0 has kept none."""
        from lexpair.ingest.stored_plan import load_batches

        self.stored.require_quoting()
        batches = load_batches(self.index.folder.folder, self.name)
        return batches["options"] if batches else {}

    def preview_batch(
        self, paths: "Given | Iterable[Given]", *, metadata: str | Path | None = None, **options: Any
    ) -> Preview | None:
        """How these files would be appended. None if the corpus has all that can be read of them."""
        from lexpair.ingest.appending import Earlier
        from lexpair.ingest.metadata import read_metadata
        from lexpair.ingest.preview import preview_batch

        self.stored.require_quoting()
        earlier = Earlier(self.name, self.index, cast(Report, self.row.details["report"]))
        reading = earlier.options_with(options)
        table = read_metadata(Path(metadata), reading.encoding) if metadata else None
        return preview_batch(earlier, paths, reading, table)

    def pair(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> PairAnswer:
        """Every score of any two words: `men`, `civil war`, `live/VERB`, `with/FORM`. It says how each was read."""
        if self.has_text:
            return PairAnswer(self.look_up_pair(a, b, pos, study).result())
        return PairAnswer(stored_pair_result(published_study(self.stored, study), a, b, pos))

    def examples(
        self,
        a: str,
        b: str | None = None,
        pos: str | None = None,
        study: str | None = None,
        limit: int | None = 50,
        **filters: object,
    ) -> AnswerPage:
        """The sentences of a pair, or of one word. For the filters, see `lexpair.lookups.queries.SentenceQuery`."""
        if b is None:
            return self.rows("examples", word=a, pos=pos, study=study, limit=limit, **filters).as_page()
        return self.rows("pair-examples", a=a, b=b, pos=pos, study=study, limit=limit, **filters).as_page()

    def frames(
        self, a: str, b: str, pos: str | None = None, study: str | None = None, limit: int | None = 50, **paging: object
    ) -> AnswerPage:
        return self.rows("pair-frames", a=a, b=b, pos=pos, study=study, limit=limit, **paging).as_page()

    def constructions(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Answer:
        return self.rows("pair-constructions", a=a, b=b, pos=pos, study=study)

    def links(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Answer:
        """A pair's sentences with each link in the dependency tree."""
        return self.rows("pair-links", a=a, b=b, pos=pos, study=study)

    def contexts(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Answer:
        """What a pair is said of: the content words that stand near it, the strongest first."""
        return self.rows("pair-contexts", a=a, b=b, pos=pos, study=study)

    def senses(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Answer:
        """The senses through which the wordnet links two words, with their definitions and shares."""
        return self.rows("pair-senses", a=a, b=b, pos=pos, study=study)

    def groups(self, a: str, b: str, by: str, pos: str | None = None, study: str | None = None) -> Answer:
        return self.rows("pair-groups", a=a, b=b, by=by, pos=pos, study=study)

    def words(self, q: str, limit: int | None = 10) -> Answer:
        """The commonest words that start with `q`."""
        return self.rows("words", q=q, limit=limit)

    def partners(
        self, word: str, pos: str | None = None, study: str | None = None, limit: int | None = 30, **paging: object
    ) -> AnswerPage:
        """The words of the same class with which a word has the highest signed G²."""
        return self.rows("partners", word=word, pos=pos, study=study, limit=limit, **paging).as_page()

    def relatives(self, word: str, pos: str | None = None, study: str | None = None) -> AnswerPage:
        """Every word that the lexicon relates to this one, with their counts, and why a study leaves any out."""
        return self.rows("relatives", word=word, pos=pos, study=study).as_page()

    def opposites(
        self,
        word: str | None = None,
        pos: str | None = None,
        study: str | None = None,
        limit: int | None = 10,
        *,
        progress: Progress = silent,
    ) -> AnswerPage:
        """A word's likeliest opposites. Without a word, all the corpus's best pairs, or those of the class `pos`."""
        if not word:
            self.opposite_list(pos, study).store_if_missing(progress)
        return self.rows("opposites", word=word, pos=pos, study=study, limit=limit if word else None).as_page()

    def opposite_list(self, pos: str | None, study: str | None) -> "OppositeList":
        from lexpair.opposites.stored import OppositeList

        return OppositeList(self.scope(study), pos)

    def score(
        self,
        pairs: "pd.DataFrame | str | Path",
        study: str | None = None,
        *,
        workers: int | None = None,
        **options: str,
    ) -> "pd.DataFrame":
        """Each row of a list, with its two words' scores. The options are columns and encoding."""
        return self.scored(pairs, study, workers=workers, **options).frame

    def scored(
        self,
        pairs: "pd.DataFrame | str | Path",
        study: str | None = None,
        *,
        workers: int | None = None,
        **options: str,
    ) -> "ScoredList":
        """What `score` gives as `frame`, with the `findings()`, `correlations()` and `figure()` of numeric columns."""
        from lexpair.lexicon.list_reader import list_of

        return self.score_table(list_of(pairs, options), study, Compute(workers))

    def score_table(
        self, table: "ListTable", study: str | None = None, compute: Compute | None = None, progress: Progress = silent
    ) -> "ScoredList":
        from lexpair.lookups.scoring import score_list

        scope = self.scope(study)
        return score_list(scope.index, table, scope.lexicon, scope.settings, compute or Compute(), progress)

    def look_up_pair(self, a: str, b: str, pos: str | None, study: str | None) -> "PairLookup":
        """A pair that is read and counted once, for several questions."""
        return lookup_tables.look_up_pair(self.stored, PairQuestion.of({"a": a, "b": b, "pos": pos, "study": study}))

    def look_up_word(self, word: str, pos: str | None, study: str | None) -> "WordLookup":
        """A word that is read and counted once, for several questions."""
        return lookup_tables.look_up_word(self.stored, word, Context.of({"pos": pos, "study": study}))

    def scope(self, study: str | None) -> "Scope":
        from lexpair.lookups.scope import Scope

        return Scope(self.stored, study)

    def paper_results(self) -> PaperResults:
        """For the authors' counts: the findings under the paper's own tests."""
        from lexpair.studies.published import paper_results

        return own_copy(self.workspace.remembered(("paper", self.row.folder), lambda: paper_results(self.stored)))
