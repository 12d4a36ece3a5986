"""A corpus in a workspace, and the questions that are answered from its index."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, cast

from lexpair.analysis.published_rows import PaperResults
from lexpair.errors import ConflictError
from lexpair.index.disclosure import Restricted, disclosure_for
from lexpair.index.rows import Completion, FieldSummary
from lexpair.lookups.answers import PairAnswer
from lexpair.lookups.queries import SentenceQuery, Stretch
from lexpair.lookups.rows import ConstructionCount, PairFrame, PairGroup
from lexpair.lookups.tables import partner_sheet, sentence_sheet
from lexpair.opposites.tables import list_sheet, word_sheet
from lexpair.output.answers import PagedRows, Rows, own_copy
from lexpair.output.notebook import heading, html_table, paragraphs
from lexpair.output.spreadsheets import sheet_of
from lexpair.parallel import Compute
from lexpair.progress import Progress, silent
from lexpair.settings import Settings
from lexpair.store.catalogue import CorpusRecord
from lexpair.store.details import CorpusInfo
from lexpair.store.storage import CONTENT, Storage
from lexpair.studies.stored import StoredStudy, replaced
from lexpair.words import fold

if TYPE_CHECKING:
    from pathlib import Path

    import pandas as pd

    from lexpair.index.reader import Index
    from lexpair.lexicon.list_reader import ListTable
    from lexpair.lookups.pair import PairLookup
    from lexpair.lookups.scope import Scope
    from lexpair.lookups.scored import ScoredList
    from lexpair.lookups.word import WordLookup

from typing import TYPE_CHECKING

from lexpair.output import numbers

if TYPE_CHECKING:
    import pandas as pd

from lexpair.output.numbers import joined


class Corpus:
    """Questions take the name of a `study`, whose settings then decide which sentences count; else the defaults do."""

    has_text: ClassVar[bool] = True

    def __init__(self, workspace: Storage, row: CorpusRecord) -> None:
        self.workspace, self.row, self.name = workspace, row, row.name
        self.disclosure = disclosure_for(
            public=workspace.public, shareable=row.details["shareable"], named_fields=row.public_fields
        )
        self._index: Index | None = None

    def __repr__(self) -> str:
        return f"<Corpus {self.name}>"

    def _repr_html_(self) -> str:
        return corpus_html(self.info())

    def info(self) -> CorpusInfo:
        details = self._details()
        sizes = {name: details["report"].get(name) for name in ("documents", "sentences", "tokens")}
        origin = {"fingerprint": self.row.fingerprint, "created_at": self.row.created_at}
        info = {"name": self.name, **sizes, **details, "public_fields": self.row.public_fields, **origin}
        return cast(CorpusInfo, own_copy(info))

    def visible_fields(self, named: Iterable[str]) -> list[FieldSummary]:
        """The fields and values that a public site shows if these fields are named and the corpus is not shareable."""
        return Restricted(tuple(named)).fields(self.info()["fields"])

    def _details(self) -> Mapping[str, Any]:
        return self.disclosure.details(self.row.details)

    @property
    def may_quote(self) -> bool:
        return self.has_text and self.disclosure.may_quote

    def require_text(self) -> None:
        """For a question that needs the sentences."""

    @property
    def index(self) -> "Index":
        """Under this corpus's disclosure, which is what keeps every question within the public site's rule."""
        self.require_text()
        is_gone = not (self.workspace.folders.indexes / self.row.folder).exists()
        if is_gone and self.row.folder not in self.workspace.folders.named():
            raise replaced(self.row)
        if self._index is None:
            self._index = self.workspace.open_index(self.row).under(self.disclosure)
        return self._index

    def pair(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> PairAnswer:
        """Every score of any two words: `men`, `live/VERB` or `with/FORM`. The answer says how each was read."""
        return PairAnswer(self.look_up_pair(a, b, pos, study).result())

    def examples(self, a: str, b: str, pos: str | None = None, study: str | None = None, **query: Any) -> PagedRows:
        """The pair's sentences, 50 unless `limit` says otherwise. For the filters, see `SentenceQuery`."""
        asked, lookup = SentenceQuery.of(query), self.look_up_quotable(a, b, pos, study)
        found = lookup.concordance(asked)
        page = lookup.page(found.sentences(asked.rows), len(found))
        return PagedRows(page, partial(sentence_sheet, fields=self.index.documents.fields))

    def frames(self, a: str, b: str, pos: str | None = None, study: str | None = None, **paging: Any) -> PagedRows:
        rows, lookup = Stretch.of(paging).rows, self.look_up_quotable(a, b, pos, study)
        return PagedRows(lookup.page(lookup.live.frames(rows), lookup.live.hits.frame_count), sheet_of(PairFrame))

    def constructions(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Rows:
        return Rows(self.look_up_quotable(a, b, pos, study).live.constructions(), sheet_of(ConstructionCount))

    def groups(self, a: str, b: str, by: str, pos: str | None = None, study: str | None = None) -> Rows:
        return Rows(self.look_up_pair(a, b, pos, study).live.groups(by), sheet_of(PairGroup))

    def words(self, q: str, limit: int | None = 10) -> Rows:
        """The commonest words that start with `q`."""
        limit = Stretch.of({"limit": limit}).limit
        return Rows(self.index.vocabulary.complete(fold(q.strip()), limit), sheet_of(Completion))

    def partners(
        self, word: str, pos: str | None = None, study: str | None = None, limit: int | None = 30, **paging: int
    ) -> PagedRows:
        """The words of the same class with which a word has the highest signed G²."""
        rows = Stretch.of({"limit": limit, **paging}).rows
        return PagedRows(self.look_up_word(word, pos, study).partners(rows), partner_sheet)

    def relatives(self, word: str, pos: str | None = None, study: str | None = None) -> PagedRows:
        """Every word that the lexicon relates to this one, with their counts, and why a study leaves any out."""
        return PagedRows(self.look_up_word(word, pos, study).relatives(slice(None)), partner_sheet)

    def opposites(
        self,
        word: str | None = None,
        pos: str | None = None,
        study: str | None = None,
        limit: int | None = 10,
        *,
        progress: Progress = silent,
    ) -> PagedRows:
        """A word's likeliest opposites. Without a word, all the corpus's best pairs, or those of the class `pos`."""
        from lexpair.opposites.ranking import word_opposites
        from lexpair.opposites.stored import OppositeList

        if word is None:
            return PagedRows(OppositeList(self.workspace, self.scope(study), pos).stored_or_new(progress), list_sheet)
        rows = Stretch.of({"limit": limit}).rows
        return PagedRows(word_opposites(self.look_up_word(word, pos, study), rows), word_sheet)

    def score(
        self,
        pairs: "pd.DataFrame | str | Path",
        study: str | None = None,
        *,
        workers: int | None = None,
        **options: str,
    ) -> "pd.DataFrame":
        """Each row of a list, with its two lemmas' scores. The options are columns and encoding."""
        from lexpair.lexicon.list_reader import list_of

        return self.scored(list_of(pairs, options), study, Compute(workers)).frame

    def scored(
        self, table: "ListTable", study: str | None = None, compute: Compute | None = None, progress: Progress = silent
    ) -> "ScoredList":
        from lexpair.lookups.scoring import score_list

        scope = self.scope(study)
        return score_list(scope.index, table, scope.lexicon, scope.settings, compute or Compute(), progress)

    def look_up_pair(self, a: str, b: str, pos: str | None, study: str | None) -> "PairLookup":
        """A pair that is read and counted once, for several questions."""
        from lexpair.lookups.pair import PairLookup

        return PairLookup(self.scope(study), a, b, pos)

    def look_up_quotable(self, a: str, b: str, pos: str | None, study: str | None) -> "PairLookup":
        self.index.disclosure.require_quoting()
        return self.look_up_pair(a, b, pos, study)

    def look_up_word(self, word: str, pos: str | None, study: str | None) -> "WordLookup":
        from lexpair.lookups.word import WordLookup

        return WordLookup(self.scope(study), word, pos)

    def scope(self, study: str | None) -> "Scope":
        from lexpair.lookups.scope import Scope

        index, stored = self.index, self._study(study) if study else None
        settings = stored.settings if stored else Settings()
        return Scope(self.name, index, self.workspace.open_lexicon(settings.lexicon), stored)

    def _study(self, name: str) -> StoredStudy:
        study = StoredStudy(self.workspace, self.workspace.study_record(name))
        study.require_current_on(self.row)
        return study


class CountsCorpus(Corpus):
    """The authors' published counts. It has no sentences, so it answers from the pairs of its study."""

    has_text = False

    def _details(self) -> Mapping[str, Any]:
        return self.row.details

    def require_text(self) -> None:
        raise ConflictError(
            f"The corpus {self.name} holds only counts, and this needs its sentences. See its study's pairs."
        )

    def paper_results(self) -> PaperResults:
        from lexpair.files.bundle import unpack_table
        from lexpair.studies.published import paper_results

        def analyse() -> PaperResults:
            return paper_results(unpack_table(self.workspace.open_folder(self.row).read(CONTENT)))

        return own_copy(self.workspace.remembered(("paper", self.row.folder), analyse))

    def pair(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> PairAnswer:
        return PairAnswer(self._study(study or self.name).pair_in_context(a, b, pos))


def open_corpus(workspace: Storage, record: CorpusRecord) -> Corpus:
    kind = Corpus if record.details["has_text"] else CountsCorpus
    return kind(workspace, record)


_VALUES_SHOWN = 8


def corpus_html(info: CorpusInfo) -> str:
    counts = {"document": info["documents"], "sentence": info["sentences"], "token": info["tokens"]}
    size = numbers.joined([numbers.plural(count, noun) for noun, count in counts.items() if count is not None])
    fields = [
        (field["name"], field["distinct"], ", ".join([*field["values"]][:_VALUES_SHOWN])) for field in info["fields"]
    ]
    table = html_table(["Field", "Values", "The first of them"], fields) if fields else ""
    return heading(f"Corpus {info['name']}") + paragraphs(f"{size}.") + table


def sharing_sentence(corpus: CorpusInfo, visible: list[FieldSummary]) -> str:
    """`visible` has the fields that show while the corpus is not shareable."""
    if corpus["shareable"]:
        return f"A public site shows the text of {corpus['name']}, and all its fields."
    hidden = f"A public site does not show the text of {corpus['name']}"
    if not visible:
        return f"{hidden}, or any of its fields."
    return f"{hidden}. Of its fields it shows {joined(field['name'] for field in visible)}."
