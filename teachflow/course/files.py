"""Lists and copies a course's files."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from teachflow.diagnostics import AbortError
from teachflow.support.atomic import write_atomically

_LITTER = {"__pycache__", ".ipynb_checkpoints", ".DS_Store", ".git"}


def files_under(folder: Path, *, but: Path | None = None) -> dict[str, Path]:
    """Every file by its relative path, without the folder `but` and what editors and tools leave behind."""
    found = {}
    for parent, folders, names in os.walk(folder, followlinks=True):
        inner = (Path(parent, name) for name in folders if name not in _LITTER)
        folders[:] = [path.name for path in inner if path != but and not _leads_back(path)]
        for path in (Path(parent, name) for name in names if name not in _LITTER):
            found[path.relative_to(folder).as_posix()] = path
    return dict(sorted(found.items()))


def _leads_back(folder: Path) -> bool:
    """Whether it is a link to a folder that the way here has passed through, so that a walk would not end."""
    return folder.is_symlink() and any(
        each.resolve().is_relative_to(folder.resolve()) for each in folder.parents
    )


def is_program(name: str) -> bool:
    """Whether it lies in a `bin/`. A zip or a wheel may lose the run bit, so its place decides too."""
    return "bin" in name.split("/")[:-1]


def copy_file(source: Path, folder: Path, name: str) -> None:
    executable = is_program(name) or bool(source.stat().st_mode & 0o100)
    write_atomically(folder / name, source.read_bytes(), executable=executable)


def copy_missing(files: Mapping[str, Path], folder: Path) -> None:
    """Copies each file that `folder` lacks, and touches none that it has."""
    for name, source in files.items():
        if not os.path.lexists(folder / name):
            copy_file(source, folder, name)


def unused_name(folder: Path, stem: str, suffix: str = "") -> Path:
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


@contextmanager
def explaining_io() -> Iterator[None]:
    """Turns a fault of the file system into an error that names it."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        path = error.filename2 or error.filename
        raise AbortError("io", f"{error.strerror}: {path}" if path else str(error)) from None
