"""Remembers files that an operator wrote, so that a resumed run leaves them, and their times, alone."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from teachflow.support.atomic import write_atomically
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath
from teachflow.values.ops.printing import inspect


def fingerprint(values: Iterable[Value]) -> str:
    """32 hex digits. A file counts by its path, size and time, as it does for a task."""
    from hashlib import blake2b

    digest = blake2b(digest_size=16)
    for value in values:
        text = _stamp(value.fetched()) if isinstance(value, FilePath) else inspect(value)
        digest.update(text.encode("utf-8", "surrogatepass") + b"\0")
    return digest.hexdigest()


def _stamp(path: FilePath) -> str:
    with suppress(OSError):
        status = os.stat(path)
        return f"{status.st_size} {status.st_mtime_ns} {os.fspath(path)}"
    return f"- - {os.fspath(path)}"


def cached_files(cache_file: Path) -> list[FilePath] | None:
    """The files that it lists, if it exists and none of them has changed."""
    try:
        stamps = [os.fsdecode(stamp) for stamp in cache_file.read_bytes().split(b"\0")[:-1]]
    except FileNotFoundError:
        return None
    files = [FilePath(stamp.split(" ", 2)[2]) for stamp in stamps]
    return files if list(map(_stamp, files)) == stamps else None


def record_files(cache_file: Path, files: Iterable[FilePath]) -> None:
    write_atomically(cache_file, b"".join(os.fsencode(_stamp(file)) + b"\0" for file in files))
