"""Keeps a notebook's channels and Python's variables in step."""

from __future__ import annotations

import builtins
from collections.abc import Iterable
from typing import Any

from teachflow.cells import Notebook
from teachflow.cells.page import scope_below
from teachflow.cells.python import PythonChannel, stored_in
from teachflow.dataflow import Stored, StoredBundle
from teachflow.values import Value


class Sharing:
    def __init__(self, notebook: Notebook, python: dict[str, Any]) -> None:
        self.notebook = notebook
        self._python = python
        self._shared: dict[str, PythonChannel] = {}

    def pull(self) -> None:
        """Gives the current cell the channels that Python has named since the last look."""
        for name, value in list(self._python.items()):
            if type(value) is PythonChannel and self._shared.get(name) is not value and name[:1] != "_":
                self._shared[name] = value
                self.notebook.give(name, stored_in(value))

    def push(self, name: str, value: Value) -> None:
        """Lets Python see a channel. Any other value only takes away the channel that had the name."""
        if isinstance(value, Stored | StoredBundle):
            self._python[name] = self._shared[name] = PythonChannel(value, name)
        elif name in self._shared and self._shared.pop(name) is self._python.get(name):
            del self._python[name]

    def of_the_page(self, names: Iterable[str]) -> list[str]:
        """Those of a Python cell's names that mean a variable of a cell above, and none of Python's own."""
        above = scope_below(self.notebook.page.above()).variables
        return [
            name
            for name in names
            if name in above
            and not hasattr(builtins, name)
            and self._python.get(name) is self._shared.get(name)
        ]
