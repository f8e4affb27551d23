"""Questions about the files on disk."""

from __future__ import annotations

import os
from itertools import islice
from pathlib import Path

from teachflow.dataflow import Task, Trace

_MOST_FILES = 500


def modified(path: Path | str) -> int:
    """When the file last changed, or 0. Compare it only with another file's: a disk has its own clock."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0


def files_made(task: Task) -> list[str]:
    """The first files in a task's folder, without its inputs and hidden files."""
    staged = {each.name for each in task.staged}
    found = (
        os.path.relpath(f"{parent}/{name}", task.work_dir)
        for parent, _, names in os.walk(str(task.work_dir))
        for name in sorted(names)
        if not name.startswith(".")
    )
    return [name for name in islice(found, _MOST_FILES) if name not in staged]


def holds_results(source: Path, trace: Trace) -> bool:
    """Whether it is a folder that the run itself writes to."""
    made = (trace.info.work_dir, *(each.target for each in trace.published))
    return source.is_dir() and any(each.is_relative_to(source) for each in made)
