"""What values need to know of the run they are in: its folder, environment, console and journal."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from teachflow.diagnostics import Event
from teachflow.values.model.journal import Journal

if TYPE_CHECKING:
    from teachflow.support.safekeeping import Safekeeper


def _ignore(*_args: object) -> None:
    return None


class RuntimeContext:
    """One for each run. A new thread does not inherit it: `activate` it there too."""

    def __init__(
        self,
        launch_dir: Path | None = None,
        environ: Mapping[str, str] | None = None,
        write: Callable[[str], object] | None = None,
        warn: Callable[[str], object] | None = None,
        record: Callable[[Event], object] = _ignore,
        checkpoint: Callable[[], object] = _ignore,
        journal: Journal | None = None,
    ) -> None:
        self.launch_dir = launch_dir or Path.cwd()
        self.environ = os.environ if environ is None else environ
        self.write = write or (lambda text: sys.stdout.write(text))
        self.warn = warn or (lambda text: self.write(f"WARN: {text}\n"))
        self.record = record  # adds an event to the trace, at the place of the code that is running
        self.checkpoint = checkpoint  # raises Cancelled once the run is cancelled
        self.journal = journal or Journal()
        self.depth = 0  # of nested calls in the script

    @cached_property
    def safekeeper(self) -> Safekeeper:
        """Whatever may replace a file outside the work folder goes through this."""
        from teachflow.support.safekeeping import Safekeeper  # a run that writes no file never loads it

        return Safekeeper(self.launch_dir, self.record)


_ACTIVE: ContextVar[RuntimeContext | None] = ContextVar("ambient", default=None)


def ambient() -> RuntimeContext:
    return _ACTIVE.get() or RuntimeContext()


@contextmanager
def activate(context: RuntimeContext) -> Iterator[RuntimeContext]:
    token = _ACTIVE.set(context)
    try:
        yield context
    finally:
        _ACTIVE.reset(token)
