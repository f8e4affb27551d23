"""What a run asks of the place where runs are remembered."""

from __future__ import annotations

from typing import Protocol

from teachflow.dataflow import RunInfo
from teachflow.runtime.options import RunOptions


class RunHistory(Protocol):
    """One is made for each run, before its configuration is read. It may add observers, such as a log."""

    def open_session(self, info: RunInfo, options: RunOptions, script_id: str) -> None:
        """Sets `trace.info` to `info` with a name and a session: a new one, or the one to resume."""

    def close_session(self, succeeded: bool) -> None:
        """Always called, even if no session was opened."""
