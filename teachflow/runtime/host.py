"""What a run gets from the program that starts it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from teachflow.dataflow import CancelToken, Events, Observer, Trace
from teachflow.runtime.history.folder_history import FolderHistory
from teachflow.runtime.history.protocol import RunHistory
from teachflow.runtime.options import RunOptions


class Host(NamedTuple):
    """The defaults are those of an ordinary computer. To add an implementation, list it here."""

    observers: Sequence[Observer] = ()
    cancel: CancelToken | None = None
    history: Callable[[RunOptions, Trace, Events], RunHistory] = FolderHistory

    def watched_by(self, *observers: Observer) -> Host:
        return self._replace(observers=[*observers, *self.observers])


DEFAULT_HOST = Host()
