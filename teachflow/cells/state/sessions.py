"""Finds the run that a notebook's `-resume` means, when several notebooks share a launch folder."""

from __future__ import annotations

from teachflow.diagnostics import Source
from teachflow.runtime.history.past_runs import History
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run
from teachflow.syntax.declarations import Script


class Sessions:
    """Across a restart, `title` marks the notebook's runs in the folder's history."""

    def __init__(self, title: str) -> None:
        self._prefix = f"{title} ".lstrip()

    def run(self, script: Source | Script, options: RunOptions, host: Host) -> RunResult:
        """A `%%channel` cell resumes its own last run, if it has one. Otherwise it is the last workflow."""
        options = options._replace(command_line=self._prefix + options.command_line)
        if options.resume is True:
            runs, channel = History(options.launch_dir).runs(), f"{self._prefix}%%channel"
            own = [each for each in runs if each.command.startswith(f"{self._prefix}%")]
            same = [each for each in own if each.command == options.command_line and channel in each.command]
            found = same or [each for each in own if not each.command.startswith(channel)]
            options = options._replace(resume=found[-1].session if found else not runs)  # Nextflow then warns
        return run(script, options, host)
