"""How related words share sentences in real text. Start from `Workspace`."""

from typing import TYPE_CHECKING

from lexpair.errors import LexpairError
from lexpair.version import __version__

if TYPE_CHECKING:
    from lexpair.workspace import Workspace

__all__ = ["LexpairError", "Workspace", "__version__"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `lexpair --help` does not wait for SQLAlchemy.
    if name == "Workspace":
        from lexpair.workspace import Workspace

        return Workspace
    raise AttributeError(name)
