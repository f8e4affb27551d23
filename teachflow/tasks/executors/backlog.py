"""Jobs that wait for their turn."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Callable

from teachflow.tasks.lifecycle.job import Job, Lane, Outcome


class Backlog:
    """First come, first served, within `maxForks` and the queue's size. Its executor holds the lock."""

    def __init__(self, queue_size: int) -> None:
        self.running: set[Job] = set()
        self.holds = 0  # failures that the run has not yet judged
        self._queue_size = queue_size  # 0 for no limit
        self._lanes: dict[Lane, deque[tuple[int, Job]]] = {}
        self._tickets = itertools.count()

    def add(self, job: Job) -> None:
        waiting = self._lanes.setdefault(job.lane, deque())
        if waiting:
            job.listener.waits(job.lane.waits_for)
        waiting.append((next(self._tickets), job))

    def take(self, lacks: Callable[[Job], str] = lambda job: "") -> Job | None:
        """`lacks` says what else a job must wait for, if anything."""
        if self.holds:
            return None
        ready = []
        for lane, waiting in self._lanes.items():
            if waiting:
                job = waiting[0][1]
                if what_for := self._lane_lacks(lane) or lacks(job) or self._queue_lacks():
                    lane.waits_for = what_for
                    job.listener.waits(what_for)
                else:
                    ready.append(waiting[0])
        if not ready:
            return None
        _, job = min(ready)
        self._lanes[job.lane].popleft()
        job.lane.running += 1
        self.running.add(job)
        return job

    def _lane_lacks(self, lane: Lane) -> str:
        is_full = 0 < lane.max_forks <= lane.running
        return f"another task of its process to end (`maxForks {lane.max_forks}`)" if is_full else ""

    def _queue_lacks(self) -> str:
        is_full = 0 < self._queue_size <= len(self.running)
        return f"another task to end (`executor.queueSize` is {self._queue_size})" if is_full else ""

    def release(self, job: Job, outcome: Outcome) -> None:
        job.lane.running -= 1
        self.running.remove(job)
        if not (outcome.succeeded or outcome.stopped):
            self.holds += 1
        job.listener.ended(outcome)

    def withdraw(self, chosen: Callable[[Job], bool]) -> None:
        for lane, waiting in self._lanes.items():
            self._lanes[lane] = deque()
            for ticket, job in waiting:
                if chosen(job):
                    job.listener.ended(Outcome(stopped=True))
                else:
                    self._lanes[lane].append((ticket, job))
