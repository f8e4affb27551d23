"""When tasks waited and ran, for timelines."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from teachflow.dataflow import Task, Trace


class Times(NamedTuple):
    """Seconds since the run's first task was created."""

    created: float
    started: float
    ended: float


def has_run(task: Task) -> bool:
    return task.started is not None and task.status not in ("cached", "stored")


def times_of(task: Task, trace: Trace) -> Times:
    """A task that did not run in this run takes no time."""
    origin, created = trace.tasks[0].created.time, task.created.time
    started = max(created, task.started.time) if task.started and has_run(task) else created
    ended = max(started, task.ended.time) if task.ended and has_run(task) else started
    return Times(created - origin, started - origin, ended - origin)


def most_at_once(spans: Iterable[tuple[float, float]]) -> int:
    changes = sorted(change for start, end in spans if end > start for change in ((start, 1), (end, -1)))
    return max(accumulate(step for _, step in changes), default=0)
