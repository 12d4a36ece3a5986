"""The dashboard's addresses. All state is in them, so every view can be shared."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from lexpair.study import Study


def url(path: str, *queries: Mapping[str, Any], **more: Any) -> str:
    """Later values win, and None removes one."""
    merged = {key: value for query in (*queries, more) for key, value in query.items()}
    query = urlencode({key: value for key, value in merged.items() if value is not None})
    return f"{path}?{query}" if query else path


def pair_url(study: Study, a: str, b: str, pos: str | None, **more: Any) -> str:
    return url(f"/corpora/{study.row.corpus}/pair", a=a, b=b, pos=pos, study=study.name, **more)


def cell_url(study: Study, source: str, filters: Mapping[str, Any]) -> str:
    """The page that lists the pairs behind a cell of one of a study's tables."""
    page = source if source in ("derivations", "frames") else "pairs"
    return url(f"/studies/{study.name}/{page}", filters) + "#behind" * (source == "frames")
