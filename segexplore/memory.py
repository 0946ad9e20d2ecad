"""How much memory there really is: the machine's, a container's, or what this process is allowed."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil

MB = 2**20
# Python and the libraries take this much before there is any text. They map more than they touch.
_LIBRARIES = 400 * MB
_LIBRARIES_MAPPED = 850 * MB
_LEAST_SPARE = 150 * MB  # Even the smallest allowance lets a novel through.


class Memory(NamedTuple):
    """In bytes. ``spare`` is what the libraries leave of ``total``."""

    spare: int
    total: int


def memory() -> Memory:
    caps = [(total, _LIBRARIES) for total in _totals()]
    if os.environ.get("MEM_LIMIT", "").isdecimal():  # JupyterHub and Binder set it.
        caps.append((int(os.environ["MEM_LIMIT"]), _LIBRARIES))
    if sys.platform != "win32":
        import resource

        caps.append((resource.getrlimit(resource.RLIMIT_AS)[0], _LIBRARIES_MAPPED))
        caps.append((resource.getrlimit(resource.RLIMIT_DATA)[0], _LIBRARIES))
    return min(
        Memory(max(_LEAST_SPARE, total - taken), total) for total, taken in caps if total > 0
    )


@cache
def _totals() -> list[int]:
    return [psutil.virtual_memory().total, *container_limits(Path("/"))]


def container_limits(root: Path) -> list[int]:
    """Linux may limit this process's control group, or any group above it."""
    groups = [Path("/")]
    with suppress(OSError):
        lines = (root / "proc/self/cgroup").read_text().splitlines()
        groups += [Path(line.split(":", 2)[2]) for line in lines]
    limits = []
    for group in {above.relative_to("/") for own in groups for above in (own, *own.parents)}:
        for file in (group / "memory.max", "memory" / group / "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):  # With no limit, it is missing or says "max".
                limits.append(int((root / "sys/fs/cgroup" / file).read_text()))
    return limits
