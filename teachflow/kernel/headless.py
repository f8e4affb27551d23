"""A shell with no kernel, in which `teachflow check` runs a lesson's cells."""

from __future__ import annotations

from traitlets.config import Config

from teachflow.kernel.extension import install
from teachflow.kernel.shell import NextflowShell
from teachflow.kernel.state import State


def new_shell() -> State:
    config = Config({"HistoryManager": {"enabled": False}})
    return install(NextflowShell.instance(config=config, colors="nocolor"))
