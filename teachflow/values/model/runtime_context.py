"""What values need to know of the run they are in: its folder, environment, console and journal."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from teachflow.diagnostics import Event, Source, Unsupported
from teachflow.values.model.journal import Journal

if TYPE_CHECKING:
    from teachflow.support.safekeeping import Safekeeper


RunGroovy = Callable[[Source, dict[str, Any], Mapping[str, Callable[..., Any]]], object]


def _no_groovy(*_args: object) -> None:
    raise Unsupported("fill templates outside a run")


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
        run_groovy: RunGroovy = _no_groovy,
    ) -> None:
        self.launch_dir = launch_dir or Path.cwd()
        self.environ = os.environ if environ is None else environ
        self.write = write or (lambda text: sys.stdout.write(text))
        self.warn = warn or (lambda text: self.write(f"WARN: {text}\n"))
        self.record = record  # adds an event to the trace, at the place of the code that is running
        self.checkpoint = checkpoint  # raises Cancelled once the run is cancelled
        self.journal = journal or Journal()
        self.run_groovy = run_groovy  # runs the code of a template, with these variables and functions
        self.downloaded: set[Path] = set()  # the copies that this run has brought up to date
        self.no_tools = False  # then remote files are taken on trust, and empty ones can be parsed
        self.depth = 0  # of nested calls in the script

    @cached_property
    def download_dir(self) -> Path:
        """A run moves it to its work folder, once the configuration has said where that is."""
        return self.launch_dir / ".nextflow" / "downloads"

    @cached_property
    def safekeeper(self) -> Safekeeper:
        """Whatever may replace a file outside the work folder goes through this."""
        from teachflow.support.safekeeping import Safekeeper  # a run that writes no file never loads it

        return Safekeeper(self.launch_dir, self.record)


class _OutsideRuns:
    """The context when no run is active. It is made anew for each read, to follow the current folder."""

    def __getattr__(self, name: str) -> object:
        return getattr(RuntimeContext(), name)

    def __setattr__(self, name: str, value: object) -> None:
        pass


_NO_RUN = cast(RuntimeContext, _OutsideRuns())
_ACTIVE = ContextVar("ambient", default=_NO_RUN)

# The context of this thread's run. Each change to a list asks for it, so no Python function stands between.
ambient: Callable[[], RuntimeContext] = _ACTIVE.get


@contextmanager
def activate(context: RuntimeContext) -> Iterator[RuntimeContext]:
    token = _ACTIVE.set(context)
    try:
        yield context
    finally:
        _ACTIVE.reset(token)
