"""Lists, copies and writes a course's files, so that no reader ever sees half of one."""

from __future__ import annotations

import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from teachflow.diagnostics import AbortError

_LITTER = {"__pycache__", ".ipynb_checkpoints", ".DS_Store", ".git"}


def files_under(folder: Path, *, but: Path | None = None) -> dict[str, Path]:
    """Every file by its relative path, without the folder `but` and what editors and tools leave behind."""
    found = {}
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if name not in _LITTER and Path(parent, name) != but]
        for path in (Path(parent, name) for name in names if name not in _LITTER):
            found[path.relative_to(folder).as_posix()] = path
    return dict(sorted(found.items()))


def write_whole(target: Path, content: bytes, *, executable: bool = False, durable: bool = False) -> None:
    """`durable` waits for the disk, so that a power cut leaves the old file or the new one."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT, 0o777 if executable else 0o666), "wb") as stream:
            stream.write(content)
            if durable:
                stream.flush()
                os.fsync(stream.fileno())
        partial.replace(target)
    except OSError as error:  # a failed write names no file, and the partial one would mean nothing
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        partial.unlink(missing_ok=True)


def is_program(name: str) -> bool:
    """A zip or a wheel may lose run bits, so the place of a file decides too."""
    return "bin" in name.split("/")[:-1]


def copy_missing(files: Mapping[str, Path], folder: Path) -> int:
    """Copy those that the folder lacks, and say how many. Nothing that is there is touched."""
    missing = [name for name in files if not os.path.lexists(folder / name)]
    for name in missing:
        executable = is_program(name) or bool(files[name].stat().st_mode & 0o100)
        write_whole(folder / name, files[name].read_bytes(), executable=executable)
    return len(missing)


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
