"""Modification times. Compare one with another and not with the time of day: a disk has its own clock."""

from __future__ import annotations

import os
from pathlib import Path


def modified(path: Path | str) -> int:
    """When the file last changed, in nanoseconds, or 0 if it is not there."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0
