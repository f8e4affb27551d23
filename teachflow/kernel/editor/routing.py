"""Routes Tab and Shift-Tab: to teachflow in Nextflow, and to IPython elsewhere."""

from __future__ import annotations

import re
from typing import Any

from teachflow.diagnostics import ScriptError
from teachflow.kernel.magics import CELL_MAGICS
from teachflow.kernel.shell import NextflowShell, python_body
from teachflow.kernel.state import State

_OWN_LINE = re.compile(r"\s*%(pipeline|inspect|forget|explore|jobs)\s[^\n]*")


def assist(kernel: Any, state: State) -> None:
    complete_python, inspect_python = kernel.do_complete, kernel.do_inspect
    bare = isinstance(state.shell, NextflowShell)

    def as_python(code: str) -> str:
        return (python_body(code) if bare else None) or code

    def do_complete(code: str, cursor_pos: int | None = None) -> Any:
        cursor = len(code) if cursor_pos is None else cursor_pos
        if not _is_nextflow(state, code, cursor, bare=bare):
            return complete_python(as_python(code), cursor)
        from teachflow.kernel.editor.completion import complete

        start, offers = complete(state.notebook, code, cursor)
        types = [{"start": start, "end": cursor, "text": text, "type": kind} for text, kind in offers.items()]
        metadata = {"_jupyter_types_experimental": types}
        return {
            "status": "ok",
            "matches": list(offers),
            "cursor_start": start,
            "cursor_end": cursor,
            "metadata": metadata,
        }

    def do_inspect(code: str, cursor_pos: int, *args: Any, **options: Any) -> Any:
        if not _is_nextflow(state, code, cursor_pos, bare=bare):
            return inspect_python(as_python(code), cursor_pos, *args, **options)
        from teachflow.kernel.editor.help import help_at

        page = help_at(state.notebook, code, cursor_pos)
        return {
            "status": "ok",
            "found": page is not None,
            "data": page.bundle() if page else {},
            "metadata": {},
        }

    kernel.do_complete, kernel.do_inspect = do_complete, do_inspect


def _is_nextflow(state: State, code: str, cursor: int, *, bare: bool) -> bool:
    line = code[:cursor].rpartition("\n")[2]
    if re.fullmatch(r"\s*%%?\w*", line):
        return False
    if magic := re.match(r"\s*%%(\w+)", code):
        ours = magic[1] in (*CELL_MAGICS, "exercise")
    else:
        ours = bool(_OWN_LINE.fullmatch(line)) or (bare and not line.lstrip().startswith(("!", "%")))
    try:
        if ours:
            state.pull_channels()
    except ScriptError:
        return False
    return ours
