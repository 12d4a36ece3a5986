"""The dashboard's addresses. All state is in them, so every view can be shared."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from lexpair.study import Study

_PAGES_BEHIND = {
    "derivations": ("derivations", ""),
    "frames": ("constructions", "#behind"),
    "paths": ("constructions", "#behind"),
    "links": ("tables/link-pairs", ""),
    "constructions": ("constructions/pairs", ""),
    "constructions/order": ("constructions/pairs", ""),
    "models/success": ("models/pairs", ""),
    "models/correlations": ("models/pairs", ""),
    "groups": ("groups/pairs", ""),
}
"""For a table whose cells do not lead to the pair table: the page that lists their pairs, and the place on it."""


def url(path: str, /, *queries: Mapping[str, Any], **more: Any) -> str:
    """Later values win, and None removes one."""
    merged = {key: value for query in (*queries, more) for key, value in query.items()}
    query = urlencode({key: _spelt(value) for key, value in merged.items() if value is not None}, doseq=True)
    return f"{path}?{query}" if query else path


def _spelt(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


def pair_url(study: Study, a: str, b: str, pos: str | None, **more: Any) -> str:
    return url(f"/corpora/{study.row.corpus}/pair", a=a, b=b, pos=pos, study=study.name, **more)


def cell_url(study: Study, source: str, filters: Mapping[str, Any]) -> str:
    """The page that lists the pairs behind a cell of one of a study's tables."""
    if "a" in filters:  # the cell is of one pair
        return pair_url(study, **filters) + "#sentences"
    page, anchor = _PAGES_BEHIND.get(source, ("pairs", ""))
    return url(f"/studies/{study.name}/{page}", filters) + anchor
