"""The files that a cell's result was built from, and whether they are still as they were."""

from __future__ import annotations

import os
import re
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from stat import S_ISDIR

from teachflow.cells.state.stored import outlets
from teachflow.diagnostics import ScriptError
from teachflow.runtime.result import RunResult
from teachflow.support.reads import Reads, Search, record_read
from teachflow.values import RuntimeContext, Value, activate, files_in
from teachflow.values.java.globs import find_files

# Up to these limits, a file that was saved again with the same contents has not changed.
_MOST_BYTES, _MOST_CHECKSUMS = 1 << 20, 200
_CLOCK_TICK_NS = 20_000_000  # a file this new could change again and keep its time


def record_task_files(run: RunResult) -> None:
    """What the tasks read: their inputs, and all of a `bin/` in which a script names a program."""
    tasks = run.trace.tasks
    for source in {staged.source for task in tasks for staged in task.staged}:
        if not source.is_relative_to(run.trace.info.work_dir):
            _record_tree(source)
    words = set(re.findall(r"[\w.+-]+", " ".join({task.script for task in tasks})))
    tails = ("resources/bin", "resources/usr/bin", "resources/usr/local/bin") if tasks else ()
    for folder in {run.project_dir / "bin", *(each.folder / tail for each in run.modules for tail in tails)}:
        if folder.is_dir() and words.intersection(os.listdir(folder)):
            _record_tree(folder)


def _record_tree(path: Path) -> None:
    if not path.is_dir():
        record_read(path)
    for each in _found(partial(find_files, "**", path), ()):
        record_read(each)


class Snapshot:
    """The sizes and times of the files that a run read, and the matches of its globs.

    A file in a task's folder need only still be there. Notebooks do not count.
    """

    def __init__(self) -> None:
        self.reads = Reads()
        self.launch_dir: Path | None = None
        self._ignored: tuple[str, ...] = ()
        self._files: dict[str, tuple[tuple[int, int] | None, int | None]] = {}  # size and time; checksum
        self._matches: dict[tuple[str, str], set[str]] = {}
        self._task_files: list[str] = []

    def take(self, reads: Reads, run: RunResult, values: Iterable[Value], *, configured: bool) -> Snapshot:
        """Configuration files count only if the cell is `configured` by them."""
        self.launch_dir = run.options.launch_dir
        self._ignored = (f"{run.trace.info.work_dir}/", str(self.launch_dir / ".nextflow"))
        for path in [str(self.launch_dir / "nextflow.config"), *reads.files]:
            if not path.startswith(self._ignored) and (configured or not path.endswith(".config")):
                stamp, self.reads.files[path] = _stamp(path), None
                checksum = _checksum(path) if stamp and len(self._files) < _MOST_CHECKSUMS else None
                is_new = stamp and checksum is not None and time.time_ns() - stamp[1] < _CLOCK_TICK_NS
                self._files[path] = (-1, 0) if is_new else stamp, checksum
        for glob, search in reads.searches.items():
            if not glob[0].startswith(self._ignored):
                self.reads.searches[glob], self._matches[glob] = search, _found(search, self._ignored)
        held = (
            file for value in values for each in outlets(value) for file in files_in(list(each.values[:1]))
        )
        self._task_files = [path for path in map(os.fspath, held) if path.startswith(self._ignored)]
        self._task_files = list(filter(os.path.exists, self._task_files))
        return self

    def change(self) -> str:
        """A sentence on the first change, or nothing."""
        for path, (stamp, checksum) in self._files.items():
            if (now := _stamp(path)) != stamp:
                if checksum is None or checksum != _checksum(path):
                    return f"`{os.path.relpath(path, self.launch_dir)}` has changed"
                if now and time.time_ns() - now[1] > _CLOCK_TICK_NS:
                    self._files[path] = now, checksum
        for glob, matches in self._matches.items():
            if _found(self.reads.searches[glob], self._ignored) != matches:
                return f"`{os.path.relpath(os.path.join(*glob), self.launch_dir)}` now matches other files"
        return "" if all(map(os.path.exists, self._task_files)) else "Its task folders were removed"


def _found(search: Search, ignored: tuple[str, ...]) -> set[str]:
    with suppress(ScriptError), activate(RuntimeContext(Path("/"), warn=lambda _text: None)):
        paths = (path for path in map(os.fspath, search()) if not path.startswith(ignored))
        return {path for path in paths if not path.endswith((".ipynb", ".pyc"))}
    return set()


def _stamp(path: str) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = os.stat(path)
        return (0, 0) if S_ISDIR(status.st_mode) else (status.st_size, status.st_mtime_ns)
    return None


def _checksum(path: str) -> int | None:
    with suppress(OSError):
        if os.path.isfile(path) and os.path.getsize(path) <= _MOST_BYTES:
            return zlib.crc32(Path(path).read_bytes())
    return None
