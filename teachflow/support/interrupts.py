"""Lets Ctrl-C break into a script's code, but never into the tidying up that follows it."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


class Interrupts:
    """Defers Ctrl-C. `also` is called at each one, since Python drops what a finaliser raises."""

    def __init__(self, also: Callable[[], object] = lambda: None) -> None:
        self.seen = False
        self._also = also
        self._welcome = False

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Only records Ctrl-C in the block. Does nothing under another handler, or off the main thread."""
        if not _is_handled_by(signal.default_int_handler):
            yield
            return
        signal.signal(signal.SIGINT, self._handle)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    @contextmanager
    def let_through(self) -> Iterator[None]:
        """Within `held_back`, gives Python its handler back. An interrupt that has waited comes first."""
        if not _is_handled_by(self._handle):
            yield
            return
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            if self.seen:
                raise KeyboardInterrupt
            yield
        finally:
            signal.signal(signal.SIGINT, self._handle)

    def allow_during(self, work: Callable[[], object]) -> None:
        self._welcome = True
        try:
            work()
        finally:
            self._welcome = False

    def _handle(self, _number: int, _frame: FrameType | None) -> None:
        self.seen = True
        self._also()
        if self._welcome:
            self._welcome = False
            raise KeyboardInterrupt


def _is_handled_by(handler: object) -> bool:
    on_main_thread = threading.current_thread() is threading.main_thread()
    return on_main_thread and signal.getsignal(signal.SIGINT) == handler


@contextmanager
def uninterrupted() -> Iterator[None]:
    """An interrupt waits until the block has ended."""
    interrupts = Interrupts()
    with interrupts.held_back():
        yield
    if interrupts.seen:
        raise KeyboardInterrupt


@contextmanager
def stopping_on_signals(cancel: Callable[[], object]) -> Iterator[list[signal.Signals]]:
    """The first SIGINT, SIGTERM or SIGHUP calls `cancel`. A second breaks into whatever holds that up."""
    received: list[signal.Signals] = []

    def stop(number: int, _frame: FrameType | None) -> None:
        received.append(signal.Signals(number))
        cancel()
        if len(received) > 1:
            raise KeyboardInterrupt

    before = {
        number: signal.signal(number, stop)
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
