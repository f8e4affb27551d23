"""Stops a run that fills the memory with values, though each is within its own limit."""

from __future__ import annotations

import gc
import math
import resource
import sys
from time import monotonic

from teachflow.diagnostics import limits
from teachflow.diagnostics.errors import ScriptError

_BETWEEN_LOOKS_S = 0.02
_UNITS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


def _peak_mb() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // _UNITS_PER_MB


class _Watch:
    def __init__(self) -> None:
        self._ceiling = math.inf
        self._next_look = 0.0
        self._has_collected = False

    def start(self) -> None:
        """The system tells only the peak, which never falls, so a run may always add a little to it."""
        limit = limits.MEMORY.value
        self._ceiling = max(limit, _peak_mb() + limit // 10)
        self._has_collected = False

    def stop(self) -> None:
        self._ceiling = math.inf

    def check(self) -> None:
        if (now := monotonic()) >= self._next_look:
            self._next_look = now + _BETWEEN_LOOKS_S
            if _peak_mb() > self._ceiling:
                self._make_room()

    def _make_room(self) -> None:
        """Once in a run: what earlier runs left may only be garbage."""
        if self._has_collected:
            raise limits.MEMORY.exceeded()
        gc.collect()
        self._has_collected = True
        self._ceiling = _peak_mb() * 1.02


MEMORY_WATCH = _Watch()


def is_lack_of_memory(error: ScriptError) -> bool:
    return error.diagnostic.code == "out-of-memory" or error.diagnostic.name == limits.MEMORY.variable
