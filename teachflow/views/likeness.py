"""Recognises the same item in two runs."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence

from teachflow.dataflow import Channel, Trace
from teachflow.values import FilePath, Value, ValueSet, inspect


def essences(trace: Trace, channel: Channel) -> list[Hashable]:
    """Equal when items are alike. A task's folder is left out of paths, since it is new in each run."""
    task_folder = re.compile(re.escape(str(trace.info.work_dir)) + r"/\w+/\w+")

    def essence(value: Value) -> Hashable:
        if isinstance(value, FilePath):
            return FilePath, task_folder.sub("", value.text)
        if isinstance(value, (list, ValueSet)):
            return tuple(map(essence, value))
        if isinstance(value, dict):
            return frozenset((key, essence(inner)) for key, inner in value.items())
        return task_folder.sub("", inspect(value))

    return [essence(value) for value in trace.values_in(channel)]


def pair_up(now: Sequence[Hashable], before: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The place now and the place before of everything that is in both."""
    places: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for place, essence in enumerate(before):
        places[essence].append(place)
    return ((place, places[essence].popleft()) for place, essence in enumerate(now) if places.get(essence))
