"""Talks to the JupyterLab extension, in the metadata of execute requests and of their replies.

Neither is ever saved. An empty, silent request asks about the page without running anything.
"""

from __future__ import annotations

from typing import Any

from teachflow.diagnostics import Diagnostic, Note, ScriptError
from teachflow.kernel.state import Reply, State

_KEY = "teachflow"


def serve_extension(kernel: Any, state: State) -> None:
    init_metadata, finish_metadata = kernel.init_metadata, kernel.finish_metadata

    def before(request: dict[str, Any]) -> Any:
        state.reply = Reply()
        match request["metadata"].get(_KEY):
            case {"page": [*cells]}:
                state.page_sent = [(each[0], each[1], True in each[2:]) for each in cells if _is_cell(each)]
            case {"page": None}:  # the same as in the request before
                pass
            case _:
                state.page_sent = None
        return init_metadata(request)

    def after(request: dict[str, Any], metadata: dict[str, Any], content: dict[str, Any]) -> Any:
        if state.page_sent is not None:
            try:
                metadata[_KEY] = _answer(state, [each[:2] for each in state.page_sent], request)
            except Exception:  # or else the cell would wait for its reply for ever
                kernel.log.exception("teachflow could not answer its JupyterLab extension")
        return finish_metadata(request, metadata, content)

    kernel.init_metadata, kernel.finish_metadata = before, after


def _is_cell(cell: object) -> bool:
    return isinstance(cell, list) and [type(part) for part in cell] in ([str, str], [str, str, bool])


def _answer(state: State, page: list[tuple[str, str]], request: dict[str, Any]) -> dict[str, object]:
    cell, reply = request["metadata"].get("cellId"), state.reply
    if request["content"].get("silent"):
        if not request["metadata"][_KEY].get("revive"):
            return {"stale": _stale_cells(state)}
        from teachflow.kernel.revival import revive  # a kernel starts without the course

        try:
            return {"revived": revive(state, cell, dict(page).get(cell, ""))}
        except ScriptError:  # running the cell will say what is wrong
            return {"revived": False}
    from teachflow.kernel.underlines import underlines

    problems: list[Diagnostic | Note] = [*reply.problems]
    if result := state.last:
        problems += [*(result.error.diagnostics if result.error else ()), *result.notes]
    own_first = sorted(page, key=lambda each: each[0] != cell)
    return {
        "stale": _stale_cells(state),
        "missing": reply.missing,
        "underlines": list(underlines(problems, own_first)),
    }


def _stale_cells(state: State) -> dict[str, str]:
    """Each cell whose last run is out of date, with the reason."""
    try:
        state.look_at_page()
        return state.notebook.stale_cells()
    except ScriptError:  # the next cell will say what is wrong
        return {}
