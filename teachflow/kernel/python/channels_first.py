"""Makes the channels that a Python cell reads before its first line runs."""

from __future__ import annotations

import ast
from contextlib import suppress

from teachflow.diagnostics import ScriptError
from teachflow.kernel.errors import interruption
from teachflow.kernel.state import State


class ChannelsFirst(ast.NodeTransformer):
    """Puts a call at the top of the cell. An error in one of IPython's events would not stop it."""

    def __init__(self, state: State) -> None:
        self._state = state
        state.before_python = self._prepare

    def visit_Module(self, node: ast.Module) -> ast.Module:
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        is_read: dict[str, bool] = {}  # by its first use
        for name in sorted(names, key=lambda each: (each.lineno, not isinstance(each.ctx, ast.Load))):
            is_read.setdefault(name.id, isinstance(name.ctx, ast.Load))
        with suppress(ScriptError):  # IPython would never call this again
            if wanted := self._state.sharing.of_the_page(name for name in is_read if is_read[name]):
                node.body[:0] = ast.parse(f"get_ipython().teachflow.before_python({wanted!r})").body
        return node

    def _prepare(self, names: list[str]) -> None:
        from teachflow.kernel.running.cell import prepare

        state = self._state
        try:
            places = prepare(state, names)
        except KeyboardInterrupt:
            raise interruption() from None
        for name, place in places.items():
            state.sharing.push(name, (made := state.notebook.runs.variable(place, name)) and made.value)
