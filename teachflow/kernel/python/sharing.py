"""Keeps a notebook's channels and Python's variables in step."""

from __future__ import annotations

import sys
import weakref
from collections.abc import Iterable
from functools import partial
from typing import Any

from teachflow.cells import Notebook
from teachflow.cells.advice import stale_note
from teachflow.cells.python import PythonChannel, stored_in
from teachflow.cells.state.cell_runs import Variable
from teachflow.dataflow import Stored, StoredBundle


class Sharing:
    def __init__(self, notebook: Notebook, python: dict[str, Any]) -> None:
        self.notebook = notebook
        self._python = python
        self._shared: dict[str, PythonChannel] = {}
        notebook.on_rebind = self.push

    def pull(self) -> None:
        """Give the notebook the channels that Python has named since it last looked."""
        for name, value in list(self._python.items()):
            if (
                type(value) is PythonChannel
                and self._shared.get(name) is not value
                and not name.startswith("_")
            ):
                self._shared[name] = value
                self.notebook.give(name, stored_in(value))

    def push(self, names: Iterable[str]) -> None:
        """Let Python see what these names now are in the notebook."""
        for name in names:
            variable = self.notebook.variables.get(name)
            if variable and isinstance(variable.value, Stored | StoredBundle):
                if variable.cell_run.source:
                    channel = PythonChannel(
                        variable.value, name, partial(self._warn_if_stale, weakref.ref(variable))
                    )
                    self._python[name] = self._shared[name] = channel
            elif name in self._shared and self._shared.pop(name) is self._python.get(name):
                del self._python[name]

    def _warn_if_stale(self, reference: weakref.ref[Variable]) -> None:
        self.pull()
        self.notebook.look_at_disk()
        variable = reference()
        if variable and variable.cell_run.stale:
            print(stale_note(variable, self.notebook.namespace).render(), file=sys.stderr)
