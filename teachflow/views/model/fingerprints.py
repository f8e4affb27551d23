"""Recognises the same value in two items, or in two runs."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice

from teachflow.dataflow import Channel, Trace
from teachflow.values import FilePath, StagedPath, Value, inspect
from teachflow.views.model.shapes import container_kind, parts_of, plain

_DEEPEST = 40


def path_text(file: FilePath) -> str:
    return file.source.text if isinstance(file, StagedPath) else file.text


def leaf_text(value: Value) -> str:
    if isinstance(value, FilePath):
        return f"file {path_text(value)}"
    return f"text {value}" if isinstance(value, str) else inspect(value)


class Fingerprinter:
    """Gives equal numbers to equal values. With `widest`, only the start of a long container counts."""

    def __init__(self, leaf: Callable[[Value], Hashable] = leaf_text, widest: int | None = None) -> None:
        self._leaf = leaf
        self._widest = widest
        self._known: dict[int, tuple[Value, int]] = {}  # holds each container, so that its id stays its own

    def __call__(self, value: Value, depth: int = 0) -> int:
        value = plain(value)
        if not container_kind(value):
            return hash(self._leaf(value))
        if id(value) not in self._known:
            self._known[id(value)] = value, 0  # stands in where a container holds itself
            parts = islice(parts_of(value), self._widest if depth < _DEEPEST else 0)
            found = frozenset((place, self(part, depth + 1)) for place, part in parts)
            self._known[id(value)] = value, hash((isinstance(value, dict), len(value), found))
        return self._known[id(value)][1]


def task_folders(trace: Trace) -> re.Pattern[str]:
    return re.compile(re.escape(str(trace.info.work_dir)) + r"/\w+/\w+(?:/[0-9a-f]{30})?")


def fingerprints(trace: Trace, channel: Channel) -> list[int]:
    """A task's folder is left out of paths, since it is new in each run."""
    folders = task_folders(trace)
    return list(map(Fingerprinter(lambda leaf: folders.sub("", leaf_text(leaf))), trace.values_in(channel)))


def pair_up(now: Sequence[Hashable], before: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The place now and the place before of everything that is in both."""
    places: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for place, each in enumerate(before):
        places[each].append(place)
    return ((place, places[each].popleft()) for place, each in enumerate(now) if places.get(each))
