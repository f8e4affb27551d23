"""Finds the run that a notebook's `-resume` means, when several notebooks share a launch folder."""

from __future__ import annotations

from pathlib import Path

from teachflow.diagnostics import Source
from teachflow.runtime.history.past_runs import History
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run
from teachflow.syntax.declarations import Script


class Sessions:
    """Runs a notebook's scripts. `title` marks them in the history, to be found after a restart."""

    def __init__(self, title: str) -> None:
        self._prefix = f"{title} ".lstrip()
        self._last: dict[Path, str] = {}  # by launch folder, the session of the last workflow

    def run(self, script: Source | Script, options: RunOptions, host: Host) -> RunResult:
        options = options._replace(command_line=self._prefix + options.command_line)
        if options.resume is True:
            options = options._replace(resume=self._to_resume(options))
        result = run(script, options, host)
        if options.policy.complete and result.trace.info.session:
            self._last[options.launch_dir] = result.trace.info.session
        return result

    def _to_resume(self, options: RunOptions) -> str | bool:
        """A `%%channel` cell resumes its own last run, if it has one. Otherwise it is the last workflow."""
        runs, channel = History(options.launch_dir).runs(), f"{self._prefix}%%channel"
        own = [each for each in runs if each.command.startswith(f"{self._prefix}%")]
        same = [
            each.session for each in own if each.command == options.command_line and channel in each.command
        ]
        earlier = [each.session for each in own if not each.command.startswith(channel)]
        found = filter(None, [*same[-1:], self._last.get(options.launch_dir), *earlier[-1:]])
        return next(found, not runs)  # with no run at all, Nextflow warns
