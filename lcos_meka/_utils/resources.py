"""The cores and the memory that this process may use, which in a container are not the machine's."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from lcos_meka._utils.errors import TooLargeError

_MEMBERSHIP = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")
_ALWAYS_FITS = 2**16  # Asking the system takes longer than answering one row.
# By a control group's controller (none in version 2): its limit, its use, and the file cache in that use.
_MEMORY_FILES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


@cache
def usable_cores() -> int:
    """The number of cores, within the process's affinity and a container's quota."""
    import joblib

    return joblib.cpu_count()


def free_memory() -> int:
    """The bytes that the process can still take, within a container's limit and `ulimit -v`."""
    return max(0, min(psutil.virtual_memory().available, *_room_in_groups(), _room_in_address_space()))


def check_fits(what: object, needed: float) -> None:
    if needed > _ALWAYS_FITS and needed > (free := free_memory()):
        raise TooLargeError(
            f"{what} needs about {needed / 1e9:,.2f} GB of memory, and {free / 1e9:,.2f} GB is free. "
            "Use fewer rows, columns or labels."
        )


def _room_in_groups() -> Iterator[int]:
    """What is left in each Linux control group that holds the process, from its own to the outermost."""
    for line in _MEMBERSHIP.read_text().splitlines() if _MEMBERSHIP.exists() else ():
        _, controller, group = line.split(":", 2)
        if controller in _MEMORY_FILES:
            own = Path(group.lstrip("/"))
            for folder in (own, *own.parents):
                with suppress(OSError, ValueError):  # The group is out of sight, or its limit is "max".
                    yield _room_in_group(_GROUPS / controller / folder, *_MEMORY_FILES[controller])


def _room_in_group(folder: Path, limit_file: str, use_file: str, cache_entry: str) -> int:
    limit, use = (int((folder / name).read_text()) for name in (limit_file, use_file))
    statistics = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
    return limit - use + int(statistics.get(cache_entry, 0))


def _room_in_address_space() -> int:
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        limit, _ = process.rlimit(psutil.RLIMIT_AS)
        if limit != psutil.RLIM_INFINITY:
            return limit - process.memory_info().vms
    return sys.maxsize
