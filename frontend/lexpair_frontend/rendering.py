"""Templates. Everything is escaped unless a template says otherwise, and none says so of a user's text."""

from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, PackageLoader, StrictUndefined
from jinja2.bccache import Bucket
from pydantic_core import to_json

from lexpair import __version__, metrics
from lexpair.errors import listing
from lexpair.ingest.globs import exactly
from lexpair.lexicon import wording as lexicons
from lexpair.lookups import wording as lookups
from lexpair.output import numbers, plotting
from lexpair.output.group_figures import group_name
from lexpair.output.labels import CLASS_WORDS, capitalised, of_class
from lexpair.output.paging import MAX_PAGE
from lexpair.settings import spell, spell_value
from lexpair.store.details import is_complete
from lexpair.store.storage import Storage
from lexpair.studies import figures, wording
from lexpair.studies.pair_columns import SCORE_COLUMNS
from lexpair.studies.verdicts import DISPUTED
from lexpair.words import CLASSES
from lexpair_frontend import links, notices

STATIC = Path(__file__).parent / "static"
_FILTERS = (
    numbers.count,
    numbers.fixed,
    numbers.joined,
    numbers.size,
    numbers.small,
    numbers.percent,
    numbers.plural,
    numbers.rank,
    capitalised,
)
_HELPERS = (
    links.url,
    links.pair_url,
    links.cell_url,
    plotting.colours,
    group_name,
    listing,
    is_complete,
    of_class,
    lexicons.describe_lexicon,
    lexicons.describe_preview,
    lexicons.lexicon_notes,
    notices.with_controls,
    notices.worded,
    wording.Wording,
    spell,
    spell_value,
)

_CONSTANTS = {
    "CLAIM_TITLES": wording.CLAIM_TITLES,
    "CLASSES": CLASSES,
    "CLASS_WORDS": CLASS_WORDS,
    "DISPUTED": DISPUTED,
    "FIGURES": figures.TITLES,
    "LARGEST_PAGE": MAX_PAGE,
    "OUT_OF_DATE": wording.OUT_OF_DATE,
    "SCORE_COLUMNS": SCORE_COLUMNS,
    "lookup_words": lookups,
    "metrics": metrics,
    "version": __version__,
}


def plotly_script() -> Path:
    """Plotly.js, from the plotly wheel."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"


def inlined_files() -> dict[str, str]:
    """The styles and scripts that a file holds so that it needs no network, by their names in its template."""
    files = {"style": STATIC / "style.css", "plotly": plotly_script(), "script": STATIC / "figures.js"}
    return {name: file.read_text("utf-8") for name, file in files.items()}


class _CompiledTemplates(FileSystemBytecodeCache):
    """They lie beside Python's own compiled files. Where those cannot be written, each process compiles its own."""

    def __init__(self) -> None:
        super().__init__(
            str(Path(__file__).with_name("__pycache__")), f"%s-{__version__}-{jinja2.__version__}.template"
        )

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    environment.filters |= {write.__name__: write for write in _FILTERS}
    environment.filters["exact_glob"] = exactly
    environment.filters["json"] = lambda value: to_json(value).decode()
    environment.globals |= {helper.__name__: helper for helper in _HELPERS}
    environment.globals |= _CONSTANTS
    return environment


def render(template: str, workspace: Storage, **context: Any) -> str:
    defaults = {"writable": not workspace.database.read_only, "study": None, "corpus": None, "offline": False}
    return _environment().get_template(template).render(defaults | context)
