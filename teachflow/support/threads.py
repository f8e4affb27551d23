"""Starts threads. None keeps Python alive, and each runs in a copy of its starter's context variables.

The context is how Jupyter tells which cell a thread's output belongs to.
"""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterable
from contextvars import copy_context
from typing import TypeVar

_T = TypeVar("_T")
_U = TypeVar("_U")
_POLL_S = 0.02  # one long wait could miss an interrupt


class Background(threading.Thread):
    def __init__(self, work: Callable[[], object], name: str) -> None:
        super().__init__(target=copy_context().run, args=[work], name=name, daemon=True)

    def wait(self, seconds: float = math.inf) -> None:
        deadline = time.monotonic() + seconds
        while self.is_alive() and time.monotonic() < deadline:
            self.join(_POLL_S)


def call_later(seconds: float, action: Callable[[], object]) -> Callable[[], None]:
    """Gives the function that calls it off."""
    timer = threading.Timer(seconds, copy_context().run, [action])
    timer.daemon = True
    timer.start()
    return timer.cancel


def call_stoppably(work: Callable[[], _T], checkpoint: Callable[[], object] = lambda: None) -> _T:
    """Waits for a call that cannot be interrupted, in a way that can.

    After an interrupt, or if `checkpoint` raises, `work` goes on alone. So it must end, and free the GIL.
    """
    from concurrent import futures  # slow to import, and a terminal's log needs only `Background`

    outcome: futures.Future[_T] = futures.Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    Background(run, "stoppable").start()
    while futures.wait([outcome], _POLL_S).not_done:
        checkpoint()
    return outcome.result()


def map_at_once(work: Callable[[_T], _U], inputs: Iterable[_T]) -> list[_U]:
    from concurrent.futures import ThreadPoolExecutor  # as above

    with ThreadPoolExecutor() as pool:
        return list(pool.map(work, inputs))
