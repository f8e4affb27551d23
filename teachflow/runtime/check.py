"""Checks a script without running it."""

from __future__ import annotations

from teachflow.diagnostics import Source
from teachflow.interpreter.modules.loader import Loader
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.syntax import Resolution
from teachflow.syntax.declarations import Script


def check_script(script: Source | Script, options: RunOptions) -> Resolution:
    """Raises CompileError, or Unsupported."""
    with PYTHON_LIMITS:
        resolution = Loader(options.launch_dir, options.imported).load(script)[0].resolution
    assert resolution is not None  # a failed resolution has raised
    return resolution
