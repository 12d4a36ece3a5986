"""How related words share sentences in real text. Start from `Workspace`."""

from typing import TYPE_CHECKING, Any

from lexpair.errors import LexpairError

if TYPE_CHECKING:
    from lexpair.workspace import Workspace

__all__ = ["LexpairError", "Workspace", "__version__"]
__version__ = "0.1.1"


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `lexpair --help` does not wait for SQLAlchemy.
    if name == "Workspace":
        from lexpair.workspace import Workspace

        return Workspace
    raise AttributeError(name)
