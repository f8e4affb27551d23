"""The reports that a run's flags and configuration ask for. Loads the views only if there are any."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.dataflow import Observer, Trace
from teachflow.diagnostics import CompileError, Note
from teachflow.runtime.run import Run


class WantedReports(Observer):
    """Refuses a report that it cannot write before any task runs, and writes the others afterwards."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._wanted = False
        run.observers.append(self)

    def on_begin(self, trace: Trace) -> None:
        if any(self._run.launch.reports):
            from teachflow.views.reports.writing import check_reports

            check_reports(trace.info.config, self._run.launch.reports.dag)
            self._wanted = True

    def write(self, notes: Sequence[Note]) -> None:
        trace = self._run.trace
        if self._wanted and not (trace.failure and isinstance(trace.failure.error, CompileError)):
            from teachflow.views.reports.writing import write_reports

            write_reports(trace, notes, **self._run.launch.reports._asdict())
