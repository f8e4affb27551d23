"""The reports that a run's flags and configuration ask for. Loads the views only if there are any."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.dataflow import Observer, Trace
from teachflow.diagnostics import CompileError, Note
from teachflow.runtime.result import RunResult


class WantedReports(Observer):
    """Refuses a report that it cannot write before any task runs, and writes the others afterwards."""

    _wanted = False

    def on_begin(self, trace: Trace) -> None:
        if trace.info.reports:
            from teachflow.views.reports.writing import check_reports

            check_reports(trace.info.config, trace.info.reports.get("dag"))
            self._wanted = True

    def write(self, result: RunResult, notes: Sequence[Note]) -> None:
        if self._wanted and not isinstance(result.error, CompileError):
            from teachflow.views.reports.writing import write_reports

            write_reports(result.trace, notes, **result.trace.info.reports)
