"""Interpreter-wide Python settings that a run needs, held while any run is live."""

from __future__ import annotations

import gc
import sys
import threading
from types import TracebackType

from teachflow.diagnostics import limits
from teachflow.diagnostics.memory import MEMORY_WATCH
from teachflow.support.machine import process_limit

_FRAMES_PER_CALL = 20
_BYTES_PER_FRAME = 420  # Python 3.11 crashes if it is allowed more frames than the stack holds
_YOUNG_OBJECTS = 100_000  # the trace keeps every item, so frequent collections would find nothing


class _PythonLimits:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._runs = 0

    def __enter__(self) -> None:
        limits.refresh()
        fitting = (process_limit("STACK") or 0) // _BYTES_PER_FRAME
        depth = max(
            _FRAMES_PER_CALL * limits.RECURSION.default,
            min(_FRAMES_PER_CALL * limits.RECURSION.value, fitting),
        )
        with self._lock:
            MEMORY_WATCH.start()
            if not self._runs:
                self._depth, self._thresholds = sys.getrecursionlimit(), gc.get_threshold()
                sys.setrecursionlimit(max(self._depth, depth))
                gc.set_threshold(_YOUNG_OBJECTS, *self._thresholds[1:])
            self._runs += 1

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        with self._lock:
            self._runs -= 1
            if not self._runs:
                MEMORY_WATCH.stop()
                sys.setrecursionlimit(self._depth)
                gc.set_threshold(*self._thresholds)


PYTHON_LIMITS = _PythonLimits()
