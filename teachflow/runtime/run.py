"""The one way to run a script, and the one way to run it again in another order."""

from __future__ import annotations

from teachflow.diagnostics import Source
from teachflow.interpreter.config import RERUN
from teachflow.runtime.execution import Execution
from teachflow.runtime.host import DEFAULT_HOST, Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.syntax.declarations import Script


def run(script: Source | Script, options: RunOptions, host: Host = DEFAULT_HOST) -> RunResult:
    """Runs a file's text, or a tree assembled from cells, on any thread. A script's fault is not raised."""
    return Execution(script, options, host).execute()


def rerun(earlier: RunResult, seed: int, host: Host = DEFAULT_HOST) -> RunResult:
    """Another order that Nextflow allows. It leaves the published files, the history and the log alone."""
    options = earlier.options.logged_aside()._replace(seed=seed, policy=RERUN, name=None, resume=False)
    return run(earlier.script, options, host)
