"""Errors as Jupyter shows them: Nextflow's own text, and no Python traceback."""

from __future__ import annotations

from teachflow.diagnostics import ScriptError, Unsupported, limits


class NextflowError(Exception):
    def _render_traceback_(self) -> list[str]:
        return str(self).split("\n")

    @classmethod
    def of(cls, error: ScriptError, *, logged: bool = False, hint: str = "") -> NextflowError:
        """Only a run writes the log, so a cell that never ran does not point to it."""
        text = error.render(see_log=logged)
        if isinstance(error, Unsupported) and error.needs_nextflow:
            text += " `%export DIR` writes the notebook's cells as a project that it can run."
        if len(text) > (room := limits.CELL_OUTPUT.default):
            text = f"{text[: room // 2]}\n[{len(text) - room:,} more characters]\n{text[-room // 2 :]}"
        return cls(f"{text.strip()}\n\n{hint}".rstrip())


def interruption() -> KeyboardInterrupt:
    interrupt = KeyboardInterrupt()
    vars(interrupt)["_render_traceback_"] = lambda: ["Interrupted."]
    return interrupt
