"""A corpus in a workspace, and the questions that are answered from its index."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from sqlalchemy import Row

from lexpair.errors import ConflictError, ForbiddenError, LexpairError, NotFoundError, listing
from lexpair.settings import Settings
from lexpair.store.results import Paging
from lexpair.words import CLASSES, class_named, fold, split_key, word_key

if TYPE_CHECKING:
    from lexpair.compute.live import LivePair
    from lexpair.index.reader import Index
    from lexpair.study import Study
    from lexpair.workspace import Workspace

Page = dict[str, Any]
"""`data`, and the `count` of all that there are."""

_PRIVATE_REPORT: dict[str, Any] = {"skipped_lines": [], "skipped_files": [], "unknown_tags": {}}


class Pair(dict[str, Any]):
    """A pair's columns, as keys and as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


class Corpus:
    """Questions take the name of a `study`, whose settings then decide which sentences count; else the defaults do."""

    def __init__(self, workspace: "Workspace", row: Row[Any]) -> None:
        self.workspace, self.row = workspace, row
        self.name: str = row.name
        self.has_text: bool = row.details["has_text"]
        self._last_pair: tuple[object, LivePair] | None = None

    def __repr__(self) -> str:
        return f"<Corpus {self.name}>"

    def info(self) -> dict[str, Any]:
        details, report = self.row.details, self.row.details["report"]
        if self.workspace.public and self.has_text:
            fields = [field for field in details["fields"] if self.may_quote or _is_category(field)]
            details = details | {"report": report | _PRIVATE_REPORT, "fields": fields}
        sizes = {name: report.get(name) for name in ("documents", "sentences", "tokens")}
        return {
            "name": self.name,
            **sizes,
            **details,
            "fingerprint": self.row.fingerprint,
            "created_at": self.row.created_at,
        }

    @property
    def may_quote(self) -> bool:
        return self.has_text and (not self.workspace.public or self.row.details["shareable"])

    def require_text(self, quoted: bool = False) -> None:
        if not self.has_text:
            raise ConflictError(
                f"The corpus {self.name} holds only counts, and this needs its sentences. See its study's pairs."
            )
        if quoted and not self.may_quote:
            raise ForbiddenError(
                "This site does not show the corpus's text, because it was not added with --shareable."
            )

    def require_public_field(self, field: str | None) -> None:
        if self.workspace.public and field and not self.may_quote:
            shown = [known["name"] for known in self.info()["fields"]]
            if field not in shown:
                raise ForbiddenError(f"This site does not show that field. It shows: {listing(shown)}.")

    @cached_property
    def index(self) -> "Index":
        self.require_text()
        return self.workspace.opened.index(self.row)

    def pair(self, a: str, b: str, pos: str | None = None, study: str | None = None) -> Pair:
        """Every score of any two words. Without `pos`, in the class in which the rarer word is most frequent."""
        if not self.has_text:
            counted = self.workspace.study(study or self.name)
            counted.require_current_on(self)
            return counted.pair_in_context(a, b, pos)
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
        self.require_public_field(by)
        return self._live(a, b, pos, self._study(study)).groups(by)

    def quotable(self, a: str, b: str, pos: str | None, study: str | None) -> "LivePair":
        self.require_text(quoted=True)
        return self._live(a, b, pos, self._study(study))

    def words(self, q: str, limit: int = 10) -> list[dict[str, Any]]:
        """The commonest words that start with `q`."""
        return list(self.index.vocabulary.complete(fold(q.strip()), limit))

    def partners(self, word: str, pos: str | None = None, study: str | None = None, limit: int = 30) -> Page:
        """The words of the same class with which a word has the highest signed G²."""
        import numpy as np

        from lexpair.analysis import scores
        from lexpair.compute.pair_counts import records
        from lexpair.index.lookup import partner_counts

        named, vocabulary = self._study(study), self.index.vocabulary
        (word,), pos = self._resolve([word], pos)
        view, own = (
            self.index.view(named.settings if named else Settings()),
            int(vocabulary.find([word_key(word, pos)])[0]),
        )
        counts, f_word = (partner_counts(view, own), int(view.frequency[own])) if own >= 0 else (np.zeros(0, int), 0)
        found = np.flatnonzero(counts)
        found = found[(vocabulary.classes_of(found) == CLASSES.index(pos)) & (found != own)]
        g2 = scores.log_likelihood(counts[found], np.array(f_word), view.frequency[found], view.sentences)
        best = np.argsort(-g2, kind="stable")[:limit]
        n, f = counts[found[best]], view.frequency[found[best]]
        expected = scores.expected_sentences(np.array(f_word), f, view.sentences)
        names = [split_key(vocabulary.words.get(number))[0] for number in found[best]]
        rows = records({"f": f, "n": n, "expected": expected, "g2": g2[best], "pmi": scores.pmi(n, expected)})
        data = [
            {"word": name} | row | status
            for name, row, status in zip(names, rows, self._relations(word, names, pos, named))
        ]
        classes = dict(zip(CLASSES, vocabulary.by_class([word])[0].tolist()))
        return {"data": data, "count": len(found), "word": word, "pos": pos, "f": f_word, "classes": classes}

    def _study(self, name: str | None) -> "Study | None":
        if not name:
            return None
        study = self.workspace.study(name)
        study.require_current_on(self)
        return study

    def _live(self, a: str, b: str, pos: str | None, study: "Study | None") -> "LivePair":
        from lexpair.compute.live import LivePair

        (a, b), pos = self._resolve([a, b], pos)
        if a == b:
            raise LexpairError(f"Both words are “{a}”. Give two different words.")
        settings = study.settings if study else Settings()
        key, last = ({a, b}, pos, settings), self._last_pair  # a page asks several questions about one pair
        if last is None or last[0] != key:
            last = self._last_pair = key, LivePair(self.index.view(settings), a, b, pos, settings)
        return last[1]

    def _resolve(self, words: list[str], pos: str | None) -> tuple[list[str], str]:
        vocabulary, lemmas = self.index.vocabulary, [fold(word.strip()) for word in words]
        for lemma, frequency in zip(lemmas, vocabulary.by_class(lemmas)):
            if not frequency.any():
                near = vocabulary.near(lemma)
                way_out = f"Near spellings: {listing(near)}." if near else "Give the lemma, as a dictionary lists it."
                raise NotFoundError(
                    f"The corpus {self.name} has no noun, verb, adjective or adverb “{lemma}”. {way_out}"
                )
        return lemmas, named_class(pos) or str(vocabulary.choose_class(lemmas[:1], lemmas[-1:])[0])

    def _relations(self, word: str, others: list[str], pos: str, study: "Study | None") -> list[dict[str, Any]]:
        """Each pair's relation, or why it has none. A study's own pairs, its control among them, come first."""
        blank = {"relation": None, "broader": None, "left_out": None}
        asked = [word, *others] if len(others) == 1 else [word]
        own = study.pairs_of(*asked) if study else []
        kept = ("relation", "broader", "expected_nearby")
        known = {p["v" if p["w"] == word else "w"]: {key: p[key] for key in kept} for p in own if p["pos"] == pos}
        if rest := [other for other in others if other not in known]:
            settings = study.settings if study else Settings()
            known |= zip(rest, self.workspace.opened.lexicon(settings.lexicon).explain(word, rest, pos, settings))
        return [blank | known[other] for other in others]


def _is_category(field: dict[str, Any]) -> bool:
    """Not files' names, and not titles or the like, which are often the text's own words."""
    values = field["values"]
    return field["name"] != "file" and bool(values) and all(len(value.split()) <= 3 for value in values)


def named_class(pos: str | None) -> str | None:
    if pos and not class_named(pos):
        raise LexpairError(f"There is no class {pos!r}. Use NOUN, VERB, ADJ or ADV.")
    return class_named(pos) if pos else None
