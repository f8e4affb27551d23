"""This machine's CPUs and memory, and this process's limits, with a default where the system gives none."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

try:
    import resource
except ImportError:  # in a browser, and on Windows
    resource = None  # type: ignore[assignment]

BYTES_PER_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024  # of `ru_maxrss`


def usable_cpus() -> int:
    """A container's quota counts, as it does for Java."""
    cpus = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_bytes().split())
        cpus = min(cpus, -(-quota // period))
    return cpus


def usable_memory() -> int:
    """In bytes. A container's quota counts."""
    memory = sys.maxsize
    with suppress(AttributeError, OSError, ValueError):
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_bytes()))
    return memory


def peak_memory_mb() -> int:
    """The most that this process has held so far."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * BYTES_PER_PEAK_UNIT >> 20 if resource else 0


def process_limit(kind: Literal["AS", "NOFILE", "STACK"]) -> int | None:
    """The `ulimit` on bytes of addresses, open files or bytes of stack. None if there is none."""
    if not resource:
        return None
    limit = resource.getrlimit(getattr(resource, f"RLIMIT_{kind}"))[0]
    return None if limit == resource.RLIM_INFINITY else limit


def spare_files() -> int:
    """How many more files this process may open."""
    with suppress(OSError):
        return (process_limit("NOFILE") or sys.maxsize) - len(os.listdir("/dev/fd"))
    return sys.maxsize
