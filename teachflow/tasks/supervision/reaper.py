"""Ends tasks and everything that they started. Also runs as a script, so it imports nothing of teachflow."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

GRACE_S = 0.3


def end_sessions(leaders: Mapping[int, float]) -> None:
    """Asks, and insists after the longest of the leaders' seconds of grace.

    Each task leads a session, which also holds helpers that left its group.
    """
    if not leaders:
        return
    victims = _family(leaders, ())
    _signal(leaders, victims, signal.SIGTERM)
    deadline = time.monotonic() + max(leaders.values())
    while victims and time.monotonic() < deadline:
        time.sleep(0.01)
        victims = _family(leaders, victims)
    if victims:
        _signal(leaders, victims, signal.SIGKILL)


def _signal(leaders: Collection[int], victims: Collection[int], number: int) -> None:
    for process in (*(-leader for leader in leaders), *victims):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(process, number)


def _family(leaders: Collection[int], known: Collection[int]) -> set[int]:
    children: dict[int, list[int]] = {}
    pending = []
    for process, parent in _living():
        children.setdefault(parent, []).append(process)
        with suppress(OSError):
            if process in known or os.getsid(process) in leaders:
                pending.append(process)
    found = set()
    while pending:
        found.add(process := pending.pop())
        pending += children.pop(process, ())
    return found


def _living() -> Iterator[tuple[int, int]]:
    """Every process and its parent, leaving out those that have ended and wait to be collected."""
    for process, state, parent in _from_proc() if sys.platform == "linux" else _from_ps():
        if not state.startswith(b"Z"):
            yield int(process), int(parent)


def _from_proc() -> Iterator[list[bytes]]:
    for name in filter(bytes.isdigit, os.listdir(b"/proc")):
        with suppress(OSError), open(b"/proc/%s/stat" % name, "rb", buffering=0) as file:
            if fields := file.read().rpartition(b")")[2].split():
                yield [name, *fields[:2]]


def _from_ps() -> Iterator[list[bytes]]:
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=", "-o", "stat=", "-o", "ppid="])
    return (line.split() for line in listing.splitlines())


def _marked(mark: bytes) -> Iterator[int]:
    """The sessions that have this entry in their environment. Only Linux shows it."""
    for process, _ in _living():
        with suppress(OSError), open(f"/proc/{process}/environ", "rb") as file:
            if mark in file.read().split(b"\0"):
                yield os.getsid(process)


if __name__ == "__main__":
    listed = {int(line.split(":")[0]): float(line.split(":")[1]) for line in sys.stdin.read().split()}
    end_sessions(dict.fromkeys(_marked(os.fsencode(sys.argv[1])), GRACE_S) | listed)
