"""Questions about the files on disk."""

from __future__ import annotations

import os
from pathlib import Path

from teachflow.dataflow import Trace


def modified(path: Path | str) -> int:
    """When the file last changed, or 0. Compare it only with another file's: a disk has its own clock."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0


def holds_results(source: Path, trace: Trace) -> bool:
    """Whether it is a folder that the run itself writes to."""
    made = (trace.info.work_dir, *(each.target for each in trace.published))
    return source.is_dir() and any(each.is_relative_to(source) for each in made)
