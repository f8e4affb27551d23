"""Lets Ctrl-C break into a script's code, but never into the tidying up that follows it."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


class Interrupts:
    def __init__(self) -> None:
        self.seen = False
        self._welcome = False

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """A program with a handler of its own keeps it, and no signal reaches another thread."""
        on_main_thread = threading.current_thread() is threading.main_thread()
        if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
            yield
            return
        signal.signal(signal.SIGINT, self._handle)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def allow_during(self, work: Callable[[], object]) -> None:
        self._welcome = True
        try:
            work()
        finally:
            self._welcome = False

    def _handle(self, _number: int, _frame: FrameType | None) -> None:
        self.seen = True
        if self._welcome:
            self._welcome = False
            raise KeyboardInterrupt
