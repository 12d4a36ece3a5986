"""A pair or a word in sentences."""

from collections.abc import Mapping, Sequence

from lexpair.analysis.construction_rows import OTHER_CONSTRUCTION
from lexpair.analysis.link_rows import LinkCount
from lexpair.lexicon.rows import OTHER_LINK, LeftOut
from lexpair.lookups.rows import (
    ConstructionCount,
    ContextWord,
    CountedTerm,
    OtherReading,
    PairResult,
    Partner,
    Reading,
    WordPage,
)
from lexpair.lookups.sides import sides_of
from lexpair.metrics import MIN_INTERVAL_DOCUMENTS
from lexpair.output import numbers
from lexpair.output.labels import CLASS_WORDS, RELATIONS, capitalised
from lexpair.output.numbers import joined, percent, plural
from lexpair.settings import spell
from lexpair.words import FORM, PHRASE

_KINDS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb", FORM: "written form", PHRASE: "phrase"}
_ONE_DOMINATES = 0.5
_TWO_DOMINATE = 0.75
"""Shares of a pair's sentences from which its result is said to rest on one document, or on two."""


def title_of(pair: PairResult) -> str:
    return " – ".join(side.name for side in sides_of(pair))


def classes_of(pair: PairResult) -> str:
    return " – ".join(dict.fromkeys(side.term.pos for side in sides_of(pair)))


def corpus_and_part(corpus: str, where: Mapping[str, Sequence[str]]) -> str:
    """The corpus, and the part of it that was counted."""
    conditions = [condition.removeprefix("where.") for condition in spell({"where": where})]
    return f"{corpus}, only {joined(conditions)}" if conditions else corpus


def pair_sentence(pair: PairResult) -> str:
    """What one pair does."""
    a, b = (f"“{side.name}”" for side in sides_of(pair))
    if not pair["f_v"]:
        return " ".join([*_absences(pair), "The pair cannot be scored."])
    chance = f"chance would give {numbers.small(pair['expected'])}"
    if not pair["n"]:
        return f"{a} and {b} never share a sentence; {chance}.{_better_reading(pair)}"
    shared = f"{a} and {b} share {plural(pair['n'], 'sentence')} where {chance}"
    sentences = [f"{shared}{_strength(pair)}.", _concentration(pair), _order(pair)]
    sentences.append(f"On average they stand {numbers.fixed(pair['distance'], 1)} tokens apart.")
    return " ".join(filter(None, sentences))


def _strength(pair: PairResult) -> str:
    """Any two words meet in long sentences, so a difference must also hold among sentences of equal length."""
    p, excess = numbers.p_clause(pair["p"]), pair["n"] - pair["expected"]
    if pair["p"] >= pair["alpha"]:
        return f": not a significant difference ({p})"
    expected, own_p = pair.get("expected_by_length", pair["expected"]), pair.get("p_by_length", pair["p"])
    if own_p >= pair["alpha"] or excess * (pair["n"] - expected) <= 0:
        return f", or {numbers.small(expected)} allowing for sentence length, which may explain the difference"
    return f": significantly {'more' if excess > 0 else 'fewer'} ({p})"


def _better_reading(pair: PairResult) -> str:
    for other in pair["other_readings"]:
        if other["n"]:
            a, b = map(described, other["words"])
            return f" But {a} and {b} share {plural(other['n'], 'sentence')}."
    return ""


def _absences(pair: PairResult) -> list[str]:
    frequency = {(pair["w"], pair["pos_w"]): pair["f_w"], (pair["v"], pair["pos_v"]): pair["f_v"]}
    absent = [reading for reading in pair["readings"] if not frequency[reading["word"], reading["pos"]]]
    return [_absence(reading, pair["where"]) for reading in absent]


def _absence(term: CountedTerm, where: Mapping[str, Sequence[str]]) -> str:
    if term["occurrences"] is None:
        return f"No kept sentence has {described(term)}."
    if not term["occurrences"]:
        return f"The corpus never has “{term['word']}” as {_a_kind(term)}."
    kept = "kept sentence of this subcorpus" if where else "sentence that is kept"
    return f"The corpus has {described(term)} {plural(term['occurrences'], 'time')}, but in no {kept}."


def _concentration(pair: PairResult) -> str:
    largest, two_largest = pair["largest_document_share"] or 0, pair.get("two_documents_share") or 0
    if pair["documents"] == 1:
        return "This rests on one document alone."
    if pair["documents"] == 2:
        return "This rests on only two documents."
    if largest >= _ONE_DOMINATES:
        return f"This rests largely on one document, which holds {percent(largest)} of those sentences."
    if two_largest >= _TWO_DOMINATE:
        return f"This rests largely on two documents, which hold {percent(two_largest)} of those sentences."
    return ""


def _order(pair: PairResult) -> str:
    if not pair["order_score"] or pair["w_first"] is None or pair["v_first"] is None:
        return "They show no significant preference for one order."
    leader = next(side for side in sides_of(pair) if (side.letter == "w") == (pair["order_score"] > 0))
    leading = max(pair["w_first"], pair["v_first"])
    text = f"“{leader.name}” comes first in {leading:,} of {plural(pair['w_first'] + pair['v_first'], 'sentence')}"
    if pair["w_first"] + pair["v_first"] < pair["n"]:
        text += " with a clear order"
    if pair["order_p_documents"] is None:
        return f"{text}."
    if pair["order_p_documents"] >= pair["alpha"]:
        return f"{text}, but not significantly when each document counts once."
    if ((pair["w_first_documents"] or 0) > (pair["v_first_documents"] or 0)) != (leader.letter == "w"):
        return f"{text}, but significantly more documents prefer the other order."
    return f"{text}."


def reading_sentence(readings: Sequence[Reading]) -> str:
    """How the typed words were read, and what they are more often."""
    if not readings:
        return ""
    sentences = [f"Read as {joined([_read(reading) for reading in readings])}."]
    for reading in readings:
        if mostly := reading["mostly"]:
            sentences.append(f"In this corpus “{reading['word']}” is mostly {_mostly(mostly, reading['word'])}.")
    return " ".join(sentences)


def _read(reading: Reading) -> str:
    typed = f" (for “{reading['typed']}”)" if reading["read_as"] == "inflected" else ""
    return described(reading) + typed


def _mostly(term: CountedTerm, typed: str) -> str:
    if term["pos"] in (FORM, PHRASE):
        return "a name or a function word"
    return _a_kind(term) if term["word"] == typed else f"a form of {described(term)}"


def described(term: CountedTerm) -> str:
    return f"the {_KINDS[term['pos']]} “{term['word']}”"


def _a_kind(term: CountedTerm) -> str:
    kind = _KINDS[term["pos"]]
    return f"an {kind}" if kind.startswith("a") else f"a {kind}"


def as_typed(term: CountedTerm) -> str:
    return f"{term['word']}/{term['pos']}"


def reading_name(other: OtherReading) -> str:
    return " – ".join(map(as_typed, other["words"]))


def constructions_sentence(rows: Sequence[ConstructionCount]) -> str:
    """The commonest first, and those that have no name last."""
    found = sorted(rows, key=lambda row: (row["construction"] == OTHER_CONSTRUCTION, -row["sentences"]))
    return f"Constructions: {', '.join(_counted(row) for row in found if row['sentences'])}."


def _counted(row: ConstructionCount) -> str:
    return f"{row['sentences']:,} {row['construction']}"


def links_in_words(left_out: LeftOut) -> str:
    links = [RELATIONS.get(link, link) for link in left_out["links"] if link != OTHER_LINK]
    return joined(links) if links else ""


def left_out_sentence(left_out: LeftOut) -> str:
    if links := links_in_words(left_out):
        return f"The lexicon links them as {links}, but {left_out['rule']}."
    return f"{capitalised(left_out['rule'])}."


def interval_sentence(pair: PairResult) -> str:
    if (pair["documents"] or 0) < MIN_INTERVAL_DOCUMENTS:
        needed = f"Intervals take the document as the unit and need the pair in {MIN_INTERVAL_DOCUMENTS}"
        return f"{needed}; it is in {pair['documents']}."
    return f"Intervals are at the {numbers.confidence_level(pair['alpha'])} level, and take the document as the unit."


def word_sentence(
    partners: WordPage[Partner], sure: Sequence[str], where: Mapping[str, Sequence[str]], *, shows_rare: bool = True
) -> str:
    """What one word does. Where rare pairs are hidden, the partners that are left are not all that it has."""
    if not partners["f"]:
        return _absence(partners["reading"], where)
    text = f"“{partners['word']}” is in {plural(partners['f'], 'sentence')}"
    if not sure:
        return f"{text}."
    kinds = CLASS_WORDS.get(partners["pos"], "content words") + ("" if shows_rare else " that this site shows")
    return f"{text}. Of the {kinds}, it goes most strongly with {joined([f'“{word}”' for word in sure])}."


def links_sentence(rows: Sequence[LinkCount]) -> str:
    found = sorted((row for row in rows if row["sentences"]), key=lambda row: -row["sentences"])
    counted = (f"{row['sentences']:,} {row['link']}" for row in found)
    return f"Links in the tree: {', '.join(counted)}." if found else ""


def contexts_sentence(rows: Sequence[ContextWord]) -> str:
    return f"Said of: {', '.join(row['word'] for row in rows)}." if rows else ""
