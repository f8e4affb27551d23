"""Finds the run that a notebook's `-resume` means, when several notebooks share a launch folder."""

from __future__ import annotations

from pathlib import Path

from teachflow.dataflow import Observer, Trace
from teachflow.runtime.history.past_runs import History
from teachflow.runtime.options import RunOptions


class Sessions(Observer):
    """Watches the notebook's workflow runs. Across a restart, `title` marks them in the folder's history."""

    def __init__(self, title: str) -> None:
        self.title = title
        self._last: dict[Path, str] = {}

    def on_begin(self, trace: Trace) -> None:
        self._last[trace.info.launch_dir] = trace.info.session

    def for_run(self, options: RunOptions) -> RunOptions:
        options = options._replace(command_line=f"{self.title} {options.command_line}".lstrip())
        if options.resume is not True:
            return options
        if session := self._last.get(options.launch_dir):
            return options._replace(resume=session)
        runs = History(options.launch_dir).runs()
        own = [run for run in runs if run.command.startswith(f"{self.title} %".lstrip())]
        return options._replace(resume=own[-1].session if own else not runs)  # with no run, Nextflow warns
