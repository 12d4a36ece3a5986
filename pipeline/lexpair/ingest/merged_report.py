"""The report and the plan of a corpus after one more batch."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast

from lexpair.ingest.report import LISTED, in_order_of_outcome
from lexpair.ingest.rows import READ, PlannedFile, Report

_SHARES_OF_TOKENS = ("long_share", "short_share")


def merged(
    earlier: Report, earlier_plan: list[PlannedFile], batch: Report, plan: list[PlannedFile]
) -> tuple[Report, list[PlannedFile]]:
    """A file that an earlier batch left out and this one has read is no longer reported as left out."""
    read = {file["file"] for file in plan if file["outcome"] in READ}
    mended = [file for file in earlier_plan if file["outcome"] not in READ and file["file"] in read]
    report: dict[str, Any] = _sum(_without(earlier, mended), batch)
    weight = batch["tokens"] / report["tokens"]

    def mean(old: Mapping[str, Any], new: Mapping[str, Any], name: str) -> float:
        return float((1 - weight) * old.get(name, new[name]) + weight * new[name])

    report |= {name: mean(earlier, batch, name) for name in _SHARES_OF_TOKENS}
    report["classes"] = {name: mean(earlier["classes"], batch["classes"], name) for name in batch["classes"]}
    if "tokens_by_format" not in earlier:  # an old release did not count them, and the batch's are only a part
        del report["tokens_by_format"]
    if "sample" in batch:
        report["sample"] = batch["sample"] | {"passed_over": report["sample"]["passed_over"]}
    if "metadata_table" in report:
        report["documents_without_metadata"] = sum(
            one.get("documents_without_metadata", one["documents"]) for one in (earlier, batch)
        )
    report["batches"] = earlier.get("batches", 1) + 1
    kept = [file for file in earlier_plan if file["outcome"] in READ or file["file"] not in read]
    return cast(Report, report), in_order_of_outcome([*kept, *plan])


def _without(report: Report, mended: list[PlannedFile]) -> dict[str, Any]:
    names = {file["file"] for file in mended}
    unread = Counter(file["reason"].startswith("looks like") for file in mended if file["outcome"] == "unread")
    fewer = {
        "skipped_file_count": len(mended),
        "other_format_file_count": unread[True],
        "unreadable_file_count": unread[False],
    }
    own: dict[str, Any] = {
        **report,
        "skipped_files": [one for one in report["skipped_files"] if one["file"] not in names],
    }
    return own | {name: own[name] - count for name, count in fewer.items() if count}


def _sum(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """Counts add up, also inside dictionaries, and lists are joined. Of anything else the later value stands."""
    both = dict(earlier)
    for name, value in later.items():
        old = earlier.get(name)
        if isinstance(old, dict):
            both[name] = _sum(old, value)
        elif isinstance(old, list):
            both[name] = [*old, *(one for one in value if one not in old)][:LISTED]
        elif isinstance(old, int):
            both[name] = old + value
        elif value is not None or old is None:
            both[name] = value
    return both
