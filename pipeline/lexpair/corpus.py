"""A corpus in a workspace, and the questions that are answered from its index."""

from typing import TYPE_CHECKING, Any, ClassVar

from lexpair.compute.storage import Storage
from lexpair.compute.stored import StoredStudy, replaced
from lexpair.errors import ConflictError, LexpairError
from lexpair.index.disclosure import OPEN, disclosure_for
from lexpair.results.lookups import Completion, Pair
from lexpair.settings import Settings
from lexpair.store.catalogue import CorpusRecord
from lexpair.store.results import Paging
from lexpair.words import CLASSES, fold, named_class  # noqa: F401

if TYPE_CHECKING:
    from lexpair.compute.live import LivePair
    from lexpair.index.reader import Index

Page = dict[str, Any]
"""`data`, and the `count` of all that there are."""


class Corpus:
    """Questions take the name of a `study`, whose settings then decide which sentences count; else the defaults do."""

    has_text: ClassVar[bool] = True

    def __init__(self, workspace: Storage, row: CorpusRecord) -> None:
        self.workspace, self.row, self.name = workspace, row, row.name
        self.disclosure = disclosure_for(public=workspace.public, shareable=row.details["shareable"])
        self._index: Index | None = None
        self._last_pair: tuple[object, LivePair] | None = None

    def __repr__(self) -> str:
        return f"<Corpus {self.name}>"

    def info(self) -> dict[str, Any]:
        details = self._details()
        sizes = {name: details["report"].get(name) for name in ("documents", "sentences", "tokens")}
        return {
            "name": self.name,
            **sizes,
            **details,
            "fingerprint": self.row.fingerprint,
            "created_at": self.row.created_at,
        }

    def _details(self) -> dict[str, Any]:
        return self.disclosure.details(self.row.details, lambda: self.index.documents.fields)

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

    def pair(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Pair:
        """Every score of any two words. Without `pos`, in the class in which the rarer word is most frequent."""
        named = self._study(study)
        live = self._live(a, b, pos, named)
        status = self._relations(live.w, [live.v], live.pos, named)[0]
        return Pair(live.scores() | status, corpus=self.name, study=study)

    def examples(self, a: str, b: str, pos: str | None = None, study: str | None = None, **query: Any) -> Page:
        """The pair's sentences, a page at a time. For the filters, see `lexpair.compute.live.ExampleQuery`."""
        from lexpair.compute.live import ExampleQuery

        asked = ExampleQuery.of(query)
        quote, count = self.quotable(a, b, pos, study).examples(asked)
        return {"data": list(quote(slice(asked.offset, asked.offset + asked.limit))), "count": count}

    def frames(self, a: str, b: str, pos: str | None = None, study: str | None = None, **paging: int) -> Page:
        rows, count = self.quotable(a, b, pos, study).frames(Paging.of(paging))
        return {"data": rows, "count": count}

    def groups(self, a: str, b: str, by: str, pos: str | None = None, study: str | None = None) -> list[dict[str, Any]]:
        return self._live(a, b, pos, self._study(study)).groups(by)

    def quotable(self, a: str, b: str, pos: str | None, study: str | None) -> "LivePair":
        self.index.disclosure.require_quoting()
        return self._live(a, b, pos, self._study(study))

    def words(self, q: str, limit: int = 10) -> list[Completion]:
        """The commonest words that start with `q`."""
        return list(self.index.vocabulary.complete(fold(q.strip()), limit))

    def partners(self, word: str, pos: str | None = None, study: str | None = None, limit: int | None = 30) -> Page:
        """The words of the same class with which a word has the highest signed G²."""
        from lexpair.compute.partners import strongest_partners
        from lexpair.compute.reading import read_words

        named = self._study(study)
        (word,), pos = read_words(self.index, [word], pos)
        view = self.index.view(named.settings if named else Settings())
        rows, count, f = strongest_partners(view, word, pos, limit)
        standings = self._relations(word, [row["word"] for row in rows], pos, named)
        data = [{**row, **standing} for row, standing in zip(rows, standings)]
        classes = dict(zip(CLASSES, self.index.vocabulary.by_class([word])[0].tolist()))
        return {"data": data, "count": count, "word": word, "pos": pos, "f": f, "classes": classes}

    def _study(self, name: str | None) -> StoredStudy | None:
        if not name:
            return None
        study = StoredStudy(self.workspace, self.workspace.study_record(name))
        study.require_current_on(self.row)
        return study

    def _live(self, a: str, b: str, pos: str | None, study: StoredStudy | None) -> "LivePair":
        from lexpair.compute.live import LivePair
        from lexpair.compute.reading import read_words

        # A study's own pairs show however rare they are, so their words need not be among those that are shown.
        listed = study.find_pair(a, b, pos) if study and self.disclosure is not OPEN else None
        if listed and listed["pos"]:
            a, b, pos = listed["w"], listed["v"], str(listed["pos"])
        else:
            listed, ((a, b), pos) = None, read_words(self.index, [a, b], pos)
        if a == b:
            raise LexpairError(f"Both words are “{a}”. Give two different words.")
        settings = study.settings if study else Settings()
        key, last = (
            ({a, b}, pos, settings, bool(listed)),
            self._last_pair,
        )  # a page asks several questions about one pair
        view = self.index.view(settings)
        if last is None or last[0] != key:
            last = self._last_pair = key, LivePair(view, a, b, pos, settings, is_listed=bool(listed))
        return last[1]

    def _relations(self, word: str, others: list[str], pos: str, study: StoredStudy | None) -> list[dict[str, Any]]:
        """Each pair's relation, or why it has none. A study's own pairs, its control among them, come first."""
        blank = {"relation": None, "broader": None, "left_out": None}
        asked = [word, *others] if len(others) == 1 else [word]
        own = study.pairs_of(*asked) if study else []
        kept = ("relation", "broader", "expected_nearby")
        known = {p["v" if p["w"] == word else "w"]: {key: p[key] for key in kept} for p in own if p["pos"] == pos}
        if rest := [other for other in others if other not in known]:
            settings = study.settings if study else Settings()
            known |= zip(rest, self.workspace.open_lexicon(settings.lexicon).explain(word, rest, pos, settings))
        return [blank | known[other] for other in others]


class CountsCorpus(Corpus):
    """The authors' published counts. It has no sentences, so it answers from the pairs of its study."""

    has_text = False

    def _details(self) -> dict[str, Any]:
        return self.row.details

    def require_text(self) -> None:
        raise ConflictError(
            f"The corpus {self.name} holds only counts, and this needs its sentences. See its study's pairs."
        )

    def pair(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Pair:
        counted = StoredStudy(self.workspace, self.workspace.study_record(study or self.name))
        counted.require_current_on(self.row)
        return counted.pair_in_context(a, b, pos)


def open_corpus(workspace: Storage, record: CorpusRecord) -> Corpus:
    kind = Corpus if record.details["has_text"] else CountsCorpus
    return kind(workspace, record)
