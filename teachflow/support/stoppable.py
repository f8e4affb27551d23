"""Waits for a call that cannot be interrupted, in a way that can."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

_T = TypeVar("_T")
_BETWEEN_LOOKS_S = 0.02


def call_stoppably(work: Callable[[], _T], checkpoint: Callable[[], object]) -> _T:
    """If `checkpoint` raises, `work` goes on alone. So it must end by itself, and free the GIL."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="stoppable", daemon=True).start()
    while wait([outcome], _BETWEEN_LOOKS_S).not_done:
        checkpoint()
    return outcome.result()
