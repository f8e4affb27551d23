"""An IPython shell in which a bare cell is Nextflow, and Python needs `%%python`."""

from __future__ import annotations

import re
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

_PYTHON = re.compile(r"\s*%%python3?[ \t]*(?=\r?\n|\Z)")


def python_body(text: str) -> str | None:
    """A `%%python` cell with its first line blanked, so that positions stay as they were."""
    match = _PYTHON.match(text)
    return match and re.sub(r"[^\n]", " ", match[0]) + text[match.end() :]


def known_magics(shell: Any, kind: str) -> set[str]:
    return {*shell.magics_manager.magics[kind], *shell.magics_manager.lazy_magics}


class NextflowShell(InteractiveShell):
    """Needs no kernel. `teachflow.kernel.extension.install(shell)` gives it the magics."""

    _in_python = False

    def transform_cell(self, raw_cell: str) -> str:
        transform: Any = super().transform_cell
        if (body := python_body(raw_cell)) is not None:
            # IPython drops empty lines at the top, and a traceback should count lines as the learner does.
            above = "\n" * body[: len(body) - len(body.lstrip())].count("\n")
            return above + str(transform(body))
        magic = re.match(r"\s*%%(\S+)", raw_cell)
        if (magic and magic[1] in known_magics(self, "cell")) or not raw_cell.strip():
            return str(transform(raw_cell))
        if self._in_python:  # the statement of a `%time`, or a script under `%run`
            return str(transform(raw_cell))
        return f"get_ipython().run_cell_magic('nextflow', '', {raw_cell!r})\n"

    def run_cell(self, raw_cell: str, *args: Any, **options: Any) -> Any:
        outer = self._in_python
        self._in_python = python_body(raw_cell) is not None
        try:
            run: Any = super().run_cell
            return run(raw_cell, *args, **options)
        finally:
            self._in_python = outer

    def var_expand(self, cmd: str, depth: int = 0, *args: Any, **options: Any) -> str:
        """Outside Python, `{1,2}` and `$HOME` mean what they mean to bash."""
        expand: Any = super().var_expand
        return str(expand(cmd, depth + 1, *args, **options)) if self._in_python else cmd
