"""Records which files some work looked at, so that a notebook can tell when its result is out of date."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

Search: TypeAlias = Callable[[], Sequence[os.PathLike[str]]]


class Reads:
    def __init__(self) -> None:
        self.files: dict[str, None] = {}  # absolute paths, whether or not they exist
        self.searches: dict[tuple[str, str], Search] = {}  # by folder and glob, how to search again


_RECORDING: ContextVar[Reads | None] = ContextVar("reads", default=None)


@contextmanager
def recording_reads() -> Iterator[Reads]:
    """On this thread. A recording around this one gets the same reads."""
    outer, reads = _RECORDING.get(), Reads()
    token = _RECORDING.set(reads)
    try:
        yield reads
    finally:
        _RECORDING.reset(token)
        if outer:
            outer.files |= reads.files
            outer.searches |= reads.searches


def record_read(path: str | os.PathLike[str]) -> None:
    if reads := _RECORDING.get():
        reads.files[os.path.abspath(path)] = None


def record_search(folder: str, pattern: str, search: Search) -> None:
    if reads := _RECORDING.get():
        reads.searches[folder, pattern] = search
