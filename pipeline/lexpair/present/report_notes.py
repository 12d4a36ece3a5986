"""What an import or a lexicon holds, in sentences."""

from collections.abc import Mapping
from typing import Any

from lexpair.errors import listing
from lexpair.present import numbers

Row = Mapping[str, Any]


def report_notes(report: Row) -> list[str]:
    notes = [f"Annotator: {report['annotator']}."] if report["annotator"] else []
    notes.append("Classes: " + ", ".join(f"{name} {share:.1%}" for name, share in report["classes"].items()) + ".")
    if report["unknown_tags"]:
        notes.append(
            "Unknown tags, read as other: "
            + listing(f"{tag} ({n:,})" for tag, n in report["unknown_tags"].items())
            + "."
        )
    if report.get("replaced_bytes"):
        words = f", as in {listing(report['replaced_words'])}" if report.get("replaced_words") else ""
        notes.append(
            f"{numbers.plural(report['replaced_bytes'], 'byte')} did not fit the encoding{words}. "
            "If letters are wrong, name the encoding."
        )
    if report.get("masked_tokens", 0) > report.get("tokens", 0) / 500:
        notes.append(f"{report['masked_tokens']:,} tokens are only underscores. They count as no words.")
    if report.get("documents_without_metadata"):
        notes.append(
            f"The metadata table has no row for {numbers.plural(report['documents_without_metadata'], 'document')}."
        )
    return notes


def describe_lexicon(lexicon: Row) -> str:
    if lexicon["kind"] == "list":
        relations = listing(f"{name} {n:,}" for name, n in lexicon["relations"].items())
        return f"{numbers.plural(lexicon['pairs'], 'pair')} ({relations})"
    return "WordNet 3.0, built in" if lexicon["built_in"] else f"a wordnet of {lexicon['words']:,} words"
