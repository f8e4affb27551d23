"""The one loop of a run, and the only place where closures run."""

from __future__ import annotations

import heapq
import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeAlias

from teachflow.dataflow.order import OrderPolicy
from teachflow.diagnostics import Cancelled

Action: TypeAlias = Callable[[], None]

_MUCH_WORK, _BATCH_S = 32, 0.02
_POLL_S = 0.1  # a signal may land on a worker thread, so the loop never sleeps for long


class CancelToken:
    """Any thread may cancel. The run stops at its next checkpoint."""

    def __init__(self) -> None:
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled


class Scheduler:
    def __init__(self, cancel: CancelToken, order: OrderPolicy) -> None:
        self.cancel = cancel
        self.order = order
        self._inbox: SimpleQueue[Action] = SimpleQueue()
        self._timers: list[tuple[float, int, Action]] = []
        self._tickets = itertools.count()
        self._outstanding = 0
        self._hurry: SimpleQueue[None] = SimpleQueue()  # unlike an Event, safe from an interrupt

    def post(self, action: Action, *, can_wait: bool = False) -> None:
        """Run `action` on the loop. The only method that other threads may call.

        While much work is outstanding, actions that `can_wait` are taken in batches, which saves CPU time.
        """
        self._inbox.put(action)
        if not can_wait and self._hurry.empty():
            self._hurry.put(None)

    @property
    def has_actions_waiting(self) -> bool:
        return not self._inbox.empty()

    def after(self, seconds: float, action: Action) -> None:
        heapq.heappush(self._timers, (time.monotonic() + seconds, next(self._tickets), action))

    def work_began(self) -> None:
        """Keep the loop alive until the matching `work_ended`."""
        self._outstanding += 1

    def work_ended(self) -> None:
        self._outstanding -= 1

    def run(self) -> None:
        while True:
            self.cancel.check()
            if self._timers and self._timers[0][0] <= time.monotonic():
                heapq.heappop(self._timers)[2]()
            elif not self._inbox.empty():
                self._inbox.get()()
            elif not self._outstanding and self.order.holds_any():
                self.order.release_some()
            elif self._outstanding or self._timers:
                self._wait()
            else:
                return

    def _wait(self) -> None:
        if self._outstanding > _MUCH_WORK:
            with suppress(Empty):
                self._hurry.get(timeout=_BATCH_S)
        until_timer = self._timers[0][0] - time.monotonic() if self._timers else _POLL_S
        try:
            action = self._inbox.get(timeout=max(0, min(until_timer, _POLL_S)))
        except Empty:
            return
        action()
