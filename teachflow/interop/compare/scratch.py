"""A copy of the user's folders, in which a run can write and delete freely."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from teachflow.diagnostics.limits import SCRATCH_COPY

_NEVER_INPUT = (".git", ".nextflow", ".ipynb_checkpoints", ".nf-test", ".teachflow")
_ENTRY_COST = 20_000  # bytes that each file or folder counts for, so that the limit also bounds their number


def contents(folder: Path) -> Iterator[Path]:
    """Files and folders, through links, without what earlier runs and other tools keep for themselves."""
    for place, folders, files in os.walk(folder, followlinks=True):
        here = Path(place)
        launched = here == folder or ".nextflow" in folders
        folders[:] = sorted(
            name
            for name in folders
            if name not in _NEVER_INPUT
            and not (launched and name == "work")
            and not os.path.exists(here / name / "pyvenv.cfg")
            and not here.resolve().is_relative_to((here / name).resolve())  # a link back up
        )
        yield here
        kept = (here / name for name in sorted(files) if not name.startswith(".nextflow."))
        yield from filter(os.path.isfile, kept)


def inputs_of(folders: Sequence[Path]) -> list[Path]:
    """All that is to be copied. Raises AbortError as soon as that is too much."""
    found: dict[Path, None] = {}
    room = SCRATCH_COPY.value * 1_000_000
    for path in (path for folder in folders for path in contents(folder) if path not in found):
        room -= _ENTRY_COST + path.stat().st_size
        if room < 0:
            raise SCRATCH_COPY.exceeded()
        found[path] = None
    return list(found)


class Scratch:
    """Each copy lies at its original's whole path below `root`, so relative paths between them still hold.

    Links are copied as what they point at, since a run could write through them.
    """

    def __init__(self, root: Path, originals: Sequence[Path]) -> None:
        self.root = root
        self._copied = {}
        for original in originals:
            copy = self.place_of(original)
            if original.is_dir():
                copy.mkdir(parents=True, exist_ok=True)
            else:
                shutil.copy2(original, copy)
                self._copied[copy] = _stamp(copy)

    def place_of(self, original: Path) -> Path:
        return self.root / original.relative_to(original.anchor)

    def written(self, folders: Sequence[Path]) -> dict[Path, Path]:
        """The files that are new or changed since the copy, by the place that they would have had."""
        found = (path for folder in folders for path in contents(self.place_of(folder)) if path.is_file())
        changed = (path for path in found if self._copied.get(path) != _stamp(path))
        return {"/" / path.relative_to(self.root): path for path in changed}

    def removed(self) -> list[Path]:
        return ["/" / path.relative_to(self.root) for path in self._copied if not path.exists()]


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
