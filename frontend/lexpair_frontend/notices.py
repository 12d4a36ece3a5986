"""Errors on a page: where a terminal names a command or an option, a page has a control."""

import re
from typing import NotRequired, assert_never

from markupsafe import Markup, escape
from typing_extensions import TypedDict

from lexpair.errors import (
    AddAgain,
    ChangeSettings,
    LexpairError,
    Make,
    Recompute,
    RemoveStudy,
    Replace,
    WayOut,
    printable,
)

READING_OPTIONS = {
    "format": "Format",
    "encoding": "Encoding",
    "text-field": "Text field",
    "columns": "Columns",
    "tag-map": "Tag map",
    "lines": "Lines",
    "sample": "Sample",
    "seed": "Seed",
    "exclude": "Skip files",
    "language": "Language",
    "metadata": "Metadata table",
}
"""The options of `add` and `add-lexicon` that an upload's page has a control for, with the id `option-NAME`."""
_FLAG = re.compile(rf"(?<![\w-])--({'|'.join(READING_OPTIONS)})(?![\w-])")


class NoticeControl(TypedDict):
    """An error's way out on a page: a link, or a button that sends the request again with some changes."""

    label: str
    link: NotRequired[str]
    resend: NotRequired[dict[str, bool]]


class Notice(TypedDict):
    """An error as a page words it."""

    message: str
    control: NoticeControl | None


def notice_of(error: LexpairError) -> Notice:
    return {"message": printable(error.message), "control": _control(error.way_out) if error.way_out else None}


def _control(way_out: WayOut) -> NoticeControl:
    match way_out:
        case Replace():
            return {"label": "Replace it", "resend": {"replace": True}}
        case Make("study"):
            return {"label": "Choose a corpus to study", "link": "/#corpora"}
        case Make(kind):
            return {"label": f"Add a {kind}", "link": f"/add?kind={kind}"}
        case AddAgain(kind):
            return {"label": "Add it again under the same name", "link": f"/add?kind={kind}"}
        case Recompute(study=study):
            return {"label": "Recompute it", "link": f"/studies/{study}/settings"}
        case ChangeSettings(study=study):
            return {"label": "Change its settings", "link": f"/studies/{study}/settings"}
        case RemoveStudy(study):
            return {"label": f"Delete the study {study} first", "link": f"/studies/{study}/settings#delete"}
    assert_never(way_out)


def worded(notice: Notice, writable: bool, upload_page: str | None = None) -> Markup:
    """A notice with its link, where that can be followed."""
    text, control = with_controls(notice["message"], upload_page), notice["control"]
    if writable and control and "link" in control:
        return text + Markup(' <a href="{link}">{label}</a>.').format(**control)
    return text


def with_controls(message: str, upload_page: str | None = None) -> Markup:
    """A message whose reading options have the names of their controls, and link to them if there is a page."""

    def control(flag: re.Match[str]) -> str:
        label = READING_OPTIONS[flag[1]]
        if upload_page is None:
            return f"“{label}”"
        return f'<a href="{escape(upload_page)}#option-{flag[1]}">{label}</a>'

    return Markup(_FLAG.sub(control, escape(message)))
