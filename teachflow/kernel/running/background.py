"""Workflows that run in the background, and their tasks."""

from __future__ import annotations

import atexit
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from teachflow.cells import Result
from teachflow.dataflow import CancelToken, LiveRun, Observer, Scheduler, Task, Trace
from teachflow.runtime.host import Host
from teachflow.support.threads import Background

LIVE = ("running", "submitted", "waiting")

_POLL_S = 0.05
_LONGEST_START_S = 2.0
_LONGEST_STOP_S = 2.0
_LONGEST_PAUSE_WAIT_S = 2.0


class BackgroundRun(Observer):
    """A workflow on a thread of its own.

    `conclude` is called on that thread at the end, and is told whether the run's cell still shows it.
    """

    def __init__(
        self, work: Callable[[Host], Result], host: Host, conclude: Callable[[Result, bool], None]
    ) -> None:
        self.trace = Trace()
        self.live: LiveRun | None = None
        self.result = Result()
        self.cancel = CancelToken()
        self._execute = partial(work, host._replace(cancel=self.cancel).watched_by(self))
        self.dismissed = False
        self.awaited = False  # so that its failure stops one `%jobs wait`, not every later one
        self._conclude = conclude
        self._under_way = threading.Event()
        self.thread = Background(self._work, "teachflow-background")

    @property
    def is_alive(self) -> bool:
        return self.thread.is_alive()

    @property
    def has_started(self) -> bool:
        return self.live is not None

    def on_flow(self, live: LiveRun) -> None:
        self.trace, self.live = live.trace, live
        live.scheduler.post(partial(self._settle, live.scheduler))

    def start(self) -> None:
        """Returns once the first tasks exist, so that the next cell can list them."""
        self.thread.start()
        try:
            while not (self._under_way.wait(_POLL_S) or self._has_been_starting_for(_LONGEST_START_S)):
                pass
        except KeyboardInterrupt:
            self.cancel.cancel()
            raise

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Holds the run's loop, so that its trace stands still. Its tasks go on.

        A loop that is stuck in one closure is not waited for, since its trace stands still already.
        """
        held, released = threading.Event(), threading.Event()

        def hold() -> None:
            held.set()
            released.wait()

        try:
            if self.live:
                self.live.scheduler.post(hold)
            deadline = time.monotonic() + _LONGEST_PAUSE_WAIT_S
            while self.live and self.is_alive and not held.wait(_POLL_S) and time.monotonic() < deadline:
                pass
            yield
        finally:
            released.set()

    def close(self) -> None:
        """Called when its cell runs again. The run goes on, and leaves `%jobs` once it ends."""
        self.dismissed = True

    def _has_been_starting_for(self, seconds: float) -> bool:
        return self.has_started and time.time() - self.trace.started > seconds

    def _settle(self, scheduler: Scheduler) -> None:
        """Goes to the back of the loop's queue until nothing else is in it."""
        if scheduler.has_actions_waiting and not self._has_been_starting_for(_LONGEST_START_S):
            scheduler.post(partial(self._settle, scheduler))
        else:
            self._under_way.set()

    def _work(self) -> None:
        try:
            self.result = self._execute()
        finally:
            self._under_way.set()
        if self.has_started:
            self._conclude(self.result, not self.dismissed)


class BackgroundRuns:
    def __init__(self) -> None:
        self._runs: list[BackgroundRun] = []
        atexit.register(self.stop_all)

    def start(self, run: BackgroundRun) -> None:
        self._runs = [*self.listed(), run]
        run.start()

    def listed(self) -> list[BackgroundRun]:
        return [run for run in self._runs if run.is_alive or (run.has_started and not run.dismissed)]

    @contextmanager
    def paused(self) -> Iterator[None]:
        with ExitStack() as stack:
            for run in (run for run in self._runs if run.is_alive):
                stack.enter_context(run.paused())
            yield

    def tasks(self, tags: list[str]) -> Iterator[tuple[BackgroundRun, Task]]:
        for run in self.listed():
            yield from ((run, task) for task in list(run.trace.tasks) if not tags or task.tag in tags)

    def terminate(self, tags: list[str]) -> list[Task]:
        """Stops the tasks with these tags, and gives them. Their runs go on without them."""
        flowing = (run.live for run in self.listed() if run.is_alive and run.live)
        stopped = [task for live in flowing for task in live.terminate(lambda task: task.tag in tags)]
        deadline = time.monotonic() + _LONGEST_STOP_S
        while any(task.status in LIVE for task in stopped) and time.monotonic() < deadline:
            time.sleep(_POLL_S / 5)
        return stopped

    def stop_all(self) -> list[BackgroundRun]:
        alive = [run for run in self._runs if run.is_alive]
        for run in alive:
            run.cancel.cancel()
        for run in alive:
            run.thread.wait(_LONGEST_STOP_S)
        return alive
