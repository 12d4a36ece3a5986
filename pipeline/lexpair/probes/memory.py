"""Whether a model fits: the memory that is free, and the error when it is too little."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import psutil
import torch

from lexpair.errors import LexpairError

_GIB = 1 << 30
_MEMBERSHIP = Path("/proc/self/cgroup")
_CGROUPS = Path("/sys/fs/cgroup")


class _CgroupFiles(NamedTuple):
    limit: str
    usage: str
    page_cache: tuple[str, str]
    """Lines of `memory.stat` that count as usage, but that the kernel frees on demand."""


_BY_CONTROLLER = {
    "": _CgroupFiles("memory.max", "memory.current", ("active_file", "inactive_file")),  # version 2 names none
    "memory": _CgroupFiles(
        "memory.limit_in_bytes", "memory.usage_in_bytes", ("total_active_file", "total_inactive_file")
    ),
}


def require_memory(name: str, parameters: int, dtype: torch.dtype, device: torch.device) -> None:
    """Before the download, and before the system ends the process without a word."""
    needed, free = parameters * dtype.itemsize, min([psutil.virtual_memory().available, *_room_in_cgroups()])
    if device.type == "cuda":
        free = min(free, torch.cuda.mem_get_info(device)[0])
    if needed > free:
        what = f"needs {needed / _GIB:,.1f} GiB of memory, and {free / _GIB:,.1f} GiB are free"
        if parameters * torch.bfloat16.itemsize <= free:
            what += ". With the dtype bfloat16 it needs half"
        raise _too_large(name, what)


@contextmanager
def within_memory(name: str) -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, MemoryError | torch.OutOfMemoryError) or "allocate memory" in str(error):
            raise _too_large(name, "ran out of memory") from None
        raise


def _room_in_cgroups() -> Iterator[int]:
    """The bytes left under each limit of a container or batch job. psutil reports the host's memory there."""
    try:
        memberships = [line.split(":", 2) for line in _MEMBERSHIP.read_text().splitlines()]
    except OSError:
        return
    for _, controller, path in memberships:
        if files := _BY_CONTROLLER.get(controller):
            own = PurePosixPath(path.lstrip("/"))
            for group in (own, *own.parents):
                with suppress(OSError, ValueError):  # the group is not mounted, or its limit is "max"
                    yield _room_in(_CGROUPS / controller / group, files)


def _room_in(group: Path, files: _CgroupFiles) -> int:
    limit, used = (int((group / name).read_text()) for name in (files.limit, files.usage))
    with suppress(OSError):  # some sandboxes have no such file
        counts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
        used -= sum(int(counts.get(key, 0)) for key in files.page_cache)
    return max(limit - used, 0)


def _too_large(name: str, what: str) -> LexpairError:
    return LexpairError(f"The model {name} {what}. Choose a smaller model, or another device or machine.")
