"""The ways in: run a script, check it, or run it again in another order."""

from __future__ import annotations

from teachflow.diagnostics import Source
from teachflow.interpreter.config import RERUN
from teachflow.interpreter.modules.loader import Loader, Module
from teachflow.runtime.execution import Execution
from teachflow.runtime.host import DEFAULT_HOST, Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.result import RunResult
from teachflow.syntax.declarations import Script


def run(script: Source | Script, options: RunOptions, host: Host = DEFAULT_HOST) -> RunResult:
    """Runs a file's text, or a tree assembled from cells, on any thread. A script's fault is not raised."""
    return Execution(script, options, host).execute()


def check(script: Source | Script, options: RunOptions, host: Host = DEFAULT_HOST) -> list[Module]:
    """The script and what it includes, without running anything. Raises CompileError, or Unsupported."""
    with PYTHON_LIMITS:
        return Loader(options.launch_dir, host.module_providers, options.imported).load(script)


def rerun(earlier: RunResult, seed: int, host: Host = DEFAULT_HOST) -> RunResult:
    """Another order that Nextflow allows. It leaves the published files, the history and the log alone."""
    options = earlier.options.logged_aside()._replace(seed=seed, policy=RERUN, name=None, resume=False)
    return run(earlier.script, options, host)
