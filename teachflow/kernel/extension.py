"""Installs teachflow's magics, completion and help in an IPython shell."""

from __future__ import annotations

import os
import re
import sys
from functools import partial
from importlib import import_module
from typing import Any

from teachflow.kernel.editor.routing import assist
from teachflow.kernel.frontend import serve_extension
from teachflow.kernel.magics import course, nextflow
from teachflow.kernel.python.channels_first import ChannelsFirst
from teachflow.kernel.python.params import Params
from teachflow.kernel.state import NEEDS_WSL, State
from teachflow.support.threads import Background
from teachflow.views.widget.requests import serve_views

_CELL_MAGIC = re.compile(r"\s*%%(\w+)[ \t]*([^\r\n]*)(?:\r?\n)?")
_FIRST_CELL_NEEDS = (
    "teachflow.kernel.running.cell",
    "teachflow.kernel.python.sharing",
    "teachflow.interpreter.process.tasks",
)


def install(shell: Any) -> State:
    """Adds the magics to the shell, once however often it is called."""
    if isinstance(state := getattr(shell, "teachflow", None), State):
        return state
    state = shell.teachflow = State(shell)
    nextflow.register(state)
    course.register(state)
    shell.input_transformers_cleanup.insert(0, partial(_verbatim, state))
    shell.ast_transformers.append(ChannelsFirst(state))
    if kernel := getattr(shell, "kernel", None):
        assist(kernel, state)
        serve_extension(kernel, state)
        serve_views(kernel)
    for name, value in {"teachflow": sys.modules["teachflow"], "params": Params(state)}.items():
        if name not in shell.user_ns:
            shell.push({name: value}, interactive=False)
    tools = os.path.dirname(sys.executable)
    if os.environ.get("PATH", "").split(os.pathsep)[0] != tools:
        os.environ["PATH"] = os.pathsep.join([tools, os.environ.get("PATH", os.defpath)])
    if sys.platform == "win32":
        print(NEEDS_WSL, file=sys.stderr)
    else:
        state.warming = Background(_warm_up, "teachflow-imports")
        state.warming.start()
    return state


def _warm_up() -> None:
    for module in _FIRST_CELL_NEEDS:
        import_module(module)


def _verbatim(state: State, lines: list[str]) -> list[str]:
    """Hands a cell to its magic as typed. IPython would strip indentation and prompts, and refuse no body."""
    text = "".join(lines)
    match = _CELL_MAGIC.match(text)
    if not match or match[1] not in state.cell_magics:
        return lines
    body = text[match.end() :] or "\n"
    return [f"get_ipython().run_cell_magic({match[1]!r}, {match[2].rstrip()!r}, {body!r})\n"]
