"""The disk cache of compiled kernels.

Numba's own cache notices changes only to a kernel's file, although the steps and constants of other files are compiled
into the kernel, and it runs a damaged file unchecked. Its public API can change neither, so this module uses its
internals, and `pyproject.toml` allows only the releases of Numba that were tested.
"""

import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, NullCache
from xxhash import xxh3_64_hexdigest, xxh3_128_digest

_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(rb"\n *(?:from|import) (lexpair[\w.]*)(?: import (\([^)]*\)|.*))?")
_CHECKSUM_BYTES = 16
_config: Any = numba.config  # untyped, since Numba creates its attributes at run time


class KernelCache(NullCache):
    """One file for each signature of a kernel: a checksum, and the compiled code.

    The checksum also covers what the code was compiled from. A file that is stale, damaged or half written fails it,
    and the kernel is compiled again.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        """Raises `RuntimeError` if none of Numba's cache folders can be written to."""
        self._numba: Any = CompileResultCacheImpl(function)
        self._name = f"{function.__module__}.{function.__qualname__}"
        # Hashed now: a server may first call a kernel after an upgrade has replaced the files that it imported.
        self._build = _build_of(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's cache would first import the compiler and SciPy, which adds a tenth to a study of 14M tokens.
        try:
            stored = self._path(sig, target_context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        return self._numba.rebuild(target_context, pickle.loads(code)) if checksum == self._checksum(code) else None

    def save_overload(self, sig: Any, cres: Any) -> None:
        if self._numba.check_cachable(cres):
            code = numba.core.serialize.dumps(self._numba.reduce(cres))
            with suppress(OSError):  # such as a full disk, which need not stop a lookup
                self._path(sig, cres.codegen).write_bytes(self._checksum(code) + code)

    def _checksum(self, code: bytes) -> bytes:
        return xxh3_128_digest(self._build + code)

    def _path(self, signature: Any, codegen: Any) -> Path:
        """The cache file. Each processor, Python and bounds-check mode has its own; a new build overwrites the old."""
        variant = signature, codegen.magic_tuple(), sys.implementation.cache_tag, _config.BOUNDSCHECK
        name = f"{self._name}-{xxh3_64_hexdigest(repr(variant).encode())}.kernel"
        return Path(self._numba.locator.get_cache_path(), name)


@cache
def _build_of(module: str) -> bytes:
    """A hash of everything that a module's kernels depend on: Numba's and NumPy's versions, and the sources."""
    sources = (_read(name)[0] for name in sorted(dependencies(module)))
    return xxh3_128_digest(b"".join([numba.__version__.encode(), np.__version__.encode(), *sources]))


def dependencies(module: str) -> set[str]:
    """A module of the library, and those that it imports, directly or not."""
    found, unread = {module}, [module]
    while unread:
        new = _read(unread.pop())[1] - found
        found |= new
        unread += new
    return found


@cache
def _read(module: str) -> tuple[bytes, set[str]]:
    """The hash of a module's source, and the library's modules that it imports. A regex is quicker than parsing."""
    source, imported = _file_of(module).read_bytes(), set()
    for origin, names in _IMPORT.findall(b"\n" + source):
        imported.add(parent := origin.decode())
        if _file_of(parent).stem == "__init__":  # what is imported from a package may be its modules
            members = (f"{parent}.{name}" for name in re.findall(r"\w+", names.decode()))
            imported.update(member for member in members if _file_of(member).exists())
    return xxh3_128_digest(source), imported


@cache
def _file_of(module: str) -> Path:
    path = _ROOT.joinpath(*module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
