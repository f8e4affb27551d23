"""Ends a run's tasks if Python dies without the chance to, as under `kill -9`."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

from teachflow.tasks.supervision import reaper

# Sleeps on a pipe that closes when Python dies. Its standard output is the list of running tasks.
_WATCH = 'read dismissed || exec "$0" -I -S "$1" "$2" <&1 >/dev/null'
_WIDTH = 16
_MARK = "TEACHFLOW_RUN"


class Watchdog:
    def __init__(self, work_dir: Path) -> None:
        token = os.urandom(6).hex()
        self.mark = {_MARK: token}  # for each task's environment, since it starts before it is listed
        path = work_dir / f".running-{token}"
        self._list = os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
        path.unlink()
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _WATCH, sys.executable, reaper.__file__, f"{_MARK}={token}"],
            stdin=subprocess.PIPE,
            stdout=self._list,
            stderr=subprocess.DEVNULL,
            cwd="/",
            start_new_session=True,
        )
        self._lines = 0

    def new_line(self) -> int:
        """A place in the list, for one worker's current task."""
        self._lines += 1
        self.note(self._lines - 1, None)
        return self._lines - 1

    def note(self, line: int, leader: int | None, grace_s: float = reaper.GRACE_S) -> None:
        entry = f"{leader}:{grace_s:g}" if leader else ""
        os.pwrite(self._list, entry.ljust(_WIDTH).encode("ascii"), line * _WIDTH)

    def close(self) -> None:
        self._process.communicate(b"\n")
        os.close(self._list)
