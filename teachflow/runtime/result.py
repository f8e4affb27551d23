"""What a run returns. Notes, views, cells and grading read only this."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from teachflow.dataflow import Trace
from teachflow.diagnostics import AbortError, ScriptError, Source
from teachflow.interpreter.modules.loader import Module
from teachflow.interpreter.workflow.entry import EntryResult
from teachflow.runtime.options import RunOptions
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax.declarations import Script
from teachflow.values import HostObject, Value


class RunResult(NamedTuple):
    """A field keeps its default if the run failed before the stage that fills it."""

    script: Source | Script
    options: RunOptions  # with what the configuration says in place of each flag that was not given
    project_dir: Path
    trace: Trace
    entry: EntryResult
    params: Mapping[str, Value] = {}  # the main script's
    workflow: HostObject | None = None  # the script's `workflow` object
    modules: Sequence[Module] = ()  # the main script first
    exit_status: int = 0

    @property
    def error(self) -> ScriptError | None:
        """Why the run failed. An interrupt is no error: see `trace.interrupted`."""
        if self.trace.failure:
            return self.trace.failure.error
        if self.exit_status and not self.trace.interrupted:
            return AbortError("exit-status", f"The run ended with exit status {self.exit_status}.")
        return None
