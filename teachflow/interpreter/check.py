"""Checks a script without running it."""

from __future__ import annotations

from teachflow.diagnostics import Source
from teachflow.interpreter.headroom import HEADROOM
from teachflow.interpreter.modules import Loader
from teachflow.interpreter.options import RunOptions
from teachflow.syntax import Resolution
from teachflow.syntax.declarations import Script


def check_script(script: Source | Script, options: RunOptions) -> Resolution:
    """Raises CompileError, or Unsupported."""
    with HEADROOM:
        resolution = Loader(options).load(script)[0].resolution
    assert resolution is not None  # a failed resolution has raised
    return resolution
