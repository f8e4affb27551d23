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
        self._lanes.setdefault(job.lane, deque()).append((next(self._tickets), job))

    def take(self, fits: Callable[[Job], bool] = lambda job: True) -> Job | None:
        if self.holds or 0 < self._queue_size <= len(self.running):
            return None
        ready = [
            waiting[0]
            for lane, waiting in self._lanes.items()
            if waiting and not 0 < lane.max_forks <= lane.running and fits(waiting[0][1])
        ]
        if not ready:
            return None
        _, job = min(ready)
        self._lanes[job.lane].popleft()
        job.lane.running += 1
        self.running.add(job)
        return job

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
