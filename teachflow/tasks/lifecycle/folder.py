"""The files that Nextflow keeps in a task's folder, and bounded ways to read them."""

from __future__ import annotations

import os
from itertools import islice
from pathlib import Path

from teachflow.support.text import decode

SCRIPT = ".command.sh"
WRAPPER = ".command.run"
BEGIN = ".command.begin"
STDIN = ".command.in"
STDOUT = ".command.out"
STDERR = ".command.err"
LOG = ".command.log"
CAPTURED = ".command.env"
TRACE = ".command.trace"
WARNED = ".command.warned"  # Slurm has said that the time is nearly up
FAILED = ".command.failed"  # teachflow's own, and only where a command of the script has failed
EXIT = ".exitcode"

_TAIL_BYTES = 32_000


def tail(path: Path, lines: int = 50, size: int = _TAIL_BYTES) -> list[str]:
    """The last lines of a file of any size, or none if it cannot be read."""
    try:
        with path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - size))
            found = file.read(size).splitlines()
    except OSError:
        return []
    return [decode(line) for line in found[-lines:]]


def visible_files(folder: Path, most: int = 500) -> list[str]:
    """The names of the first files at any depth, without hidden ones such as Nextflow's own."""
    found = (f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in sorted(names))
    visible = (path for path in found if not os.path.basename(path).startswith("."))
    return [os.path.relpath(path, folder) for path in islice(visible, most)]


def exit_status(folder: Path) -> int | None:
    """None until the task has ended and its status is written in full."""
    try:
        return int((folder / EXIT).read_bytes())
    except (OSError, ValueError):
        return None


def create(path: str, how: int = os.O_TRUNC) -> int:
    """Opens a file to write, but never through a link: an input may be staged under that name."""
    return os.open(path, os.O_WRONLY | os.O_CREAT | how | os.O_NOFOLLOW, 0o666)


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def write(path: str, text: str) -> None:
    _put(create(path), text.encode("utf-8", "surrogateescape"))


def append(path: str, data: bytes) -> None:
    _put(create(path, os.O_APPEND), data)


def _put(descriptor: int, data: bytes) -> None:
    """Plain descriptors, since Python's file objects cost as much again as a small file does."""
    try:
        write_all(descriptor, data)
    finally:
        os.close(descriptor)
