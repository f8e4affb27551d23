"""Stops a run that fills the memory with values, though each is within its own limit."""

from __future__ import annotations

import gc
import math
from time import monotonic

from teachflow.diagnostics import limits
from teachflow.diagnostics.errors import ScriptError
from teachflow.support.machine import peak_memory_mb

_BETWEEN_LOOKS_S = 0.02


class _Watch:
    def __init__(self) -> None:
        self._ceiling = math.inf
        self._next_look = 0.0
        self._has_collected = False

    def start(self) -> None:
        """The system tells only the peak, which never falls, so a run may always add a little to it."""
        limit = limits.MEMORY.value
        self._ceiling = max(limit, peak_memory_mb() + limit // 10)
        self._has_collected = False

    def stop(self) -> None:
        self._ceiling = math.inf

    def check(self) -> None:
        if (now := monotonic()) >= self._next_look:
            self._next_look = now + _BETWEEN_LOOKS_S
            if peak_memory_mb() > self._ceiling:
                self._make_room()

    def _make_room(self) -> None:
        """Once in a run: what earlier runs left may only be garbage."""
        if self._has_collected:
            raise limits.MEMORY.exceeded()
        gc.collect()
        self._has_collected = True
        self._ceiling = peak_memory_mb() * 1.02


MEMORY_WATCH = _Watch()


def is_lack_of_memory(error: ScriptError) -> bool:
    return error.diagnostic.code == "out-of-memory" or error.diagnostic.name == limits.MEMORY.variable
