"""The few names under which a file is no text of a corpus."""

import re
from collections.abc import Iterable

from lexpair.files.sources import is_hidden, stem_of, suffix_of

_ABOUT_THE_CORPUS = re.compile(
    r"((?i:read_?me|licen[sc]e|copying)|CONTRIBUTING|CHANGELOG|CITATION|NOTICE|CONTENTS|MANIFEST)"
    r"(\.(txt|md|rst|cff|bib|html))?|README[._-].*|dataset_(infos?|dict)\.json"
)
_CODE = (".css", ".js", ".py", ".ipynb", ".r", ".sql", ".toml", ".yml", ".yaml")
_TABLE_OF_A_CORPUS = re.compile(
    r"(?i:cats|categories|(co[ch]a[-_])?(lexicon|sources))\.txt"
    r"|[a-z]{3}[\w-]*_\d{4}[\w-]*-(words|co_[ns]|inv_w|inv_so|sources|meta)\.txt"  # Leipzig's
)
_PAGE = re.compile(r"(.*)\.(?:html?|xhtml)", re.IGNORECASE)
_ASSETS = "_files/"


def saved_pages(names: Iterable[str]) -> set[str]:
    """The folders in which a browser has saved a page's scripts, pictures and frames."""
    names = list(names)
    holders = {folder for name in names if _ASSETS in name for folder in _asset_folders(name)}
    pages = filter(None, map(_PAGE.fullmatch, names)) if holders else ()
    return holders & {page[1] + _ASSETS for page in pages}


def _asset_folders(name: str) -> list[str]:
    return [name[: found.end()] for found in re.finditer(_ASSETS, name)]


def why_no_text(name: str, pages: set[str]) -> str | None:
    """The reason to skip a file for its name, if there is one. `pages` are the `saved_pages`."""
    if is_hidden(name):
        return "hidden, or left by a program"
    if pages and not pages.isdisjoint(_asset_folders(name)):
        return "part of a saved web page"
    if suffix_of(name) in _CODE:
        return "code, by its suffix"
    if _ABOUT_THE_CORPUS.fullmatch(name.rpartition("/")[2]):
        return "about the corpus, by its name"
    return None


def may_be_a_table(name: str) -> bool:
    """Whether a well-known corpus has a table of this name beside its texts."""
    return _TABLE_OF_A_CORPUS.fullmatch(stem_of(name) + suffix_of(name)) is not None
