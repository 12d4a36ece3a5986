"""Settings as people write them: in a TOML file, and after `--set`."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lexpair.errors import LexpairError
from lexpair.files.encoding import decode


def read_changes(config: Path | None, assignments: Iterable[str]) -> dict[str, Any]:
    """The settings in a TOML file, overridden by `KEY=VALUE` strings."""
    changes = _read_toml(config) if config else {}
    for assignment in assignments:
        key, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals or (key == "where" and value):
            raise LexpairError(f"Cannot read --set {assignment}. Write it like alpha=0.05 or where.genre=news,fiction.")
        if key == "where":
            changes["where"] = {}
        elif key.startswith("where.") and isinstance(changes.setdefault("where", {}), dict):
            changes["where"][key.removeprefix("where.")] = value
        else:
            changes[key] = value
    return changes


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(path.read_bytes()))
    except tomllib.TOMLDecodeError as error:
        raise LexpairError(f"{path} is not valid TOML: {error}. Write a setting a line, like alpha = 0.05.") from None
