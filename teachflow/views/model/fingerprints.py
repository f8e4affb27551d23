"""Recognises the same item in two runs."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence

from teachflow.dataflow import Channel, Trace
from teachflow.values import FilePath, Value, ValueSet, inspect


def fingerprints(trace: Trace, channel: Channel) -> list[Hashable]:
    """Equal when items are alike. A task's folder is left out of paths, since it is new in each run."""
    task_folder = re.compile(re.escape(str(trace.info.work_dir)) + r"/\w+/\w+")

    def fingerprint(value: Value) -> Hashable:
        if isinstance(value, FilePath):
            return FilePath, task_folder.sub("", value.text)
        if isinstance(value, (list, ValueSet)):
            return tuple(map(fingerprint, value))
        if isinstance(value, dict):
            return frozenset((key, fingerprint(inner)) for key, inner in value.items())
        return task_folder.sub("", inspect(value))

    return [fingerprint(value) for value in trace.values_in(channel)]


def pair_up(now: Sequence[Hashable], before: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """The place now and the place before of everything that is in both."""
    places: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for place, fingerprint in enumerate(before):
        places[fingerprint].append(place)
    return ((place, places[each].popleft()) for place, each in enumerate(now) if places.get(each))
