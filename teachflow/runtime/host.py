"""What a run gets from the program that starts it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from teachflow.dataflow import CancelToken, Events, Observer, Trace
from teachflow.interpreter.modules.local_files import LocalFiles
from teachflow.interpreter.modules.provider import ModuleProvider
from teachflow.runtime.history.folder_history import FolderHistory
from teachflow.runtime.history.protocol import RunHistory
from teachflow.runtime.options import RunOptions
from teachflow.tasks.environments import ENVIRONMENTS
from teachflow.tasks.executors import EXECUTORS

if TYPE_CHECKING:
    from teachflow.tasks.environments.protocol import ProviderFactory
    from teachflow.tasks.executors.protocol import ExecutorFactory


class Host(NamedTuple):
    """The defaults are those of an ordinary computer. To add an implementation, list it here."""

    observers: Sequence[Observer] = ()
    cancel: CancelToken | None = None
    module_providers: Sequence[ModuleProvider] = (LocalFiles(),)
    history: Callable[[RunOptions, Trace, Events], RunHistory] = FolderHistory
    executors: Mapping[str, ExecutorFactory] = EXECUTORS
    environments: Sequence[ProviderFactory] = ENVIRONMENTS

    def watched_by(self, *observers: Observer) -> Host:
        return self._replace(observers=[*observers, *self.observers])


DEFAULT_HOST = Host()
