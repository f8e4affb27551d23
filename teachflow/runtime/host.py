"""What a run gets from the program that starts it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from teachflow.dataflow import CancelToken, Events, Observer, RunInfo, Trace
from teachflow.interpreter.modules.local_files import LocalFiles
from teachflow.interpreter.modules.provider import ModuleProvider
from teachflow.plugins.absent import AbsentPlugins
from teachflow.plugins.nf_core_utils import NF_CORE_UTILS
from teachflow.plugins.nf_schema import NF_SCHEMA
from teachflow.runtime.history.folder_history import FolderHistory
from teachflow.runtime.options import RunOptions
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.environments import ENVIRONMENTS
from teachflow.tasks.executors import EXECUTORS

if TYPE_CHECKING:
    from teachflow.tasks.environments.protocol import ProviderFactory
    from teachflow.tasks.executors.protocol import ExecutorFactory


class RunHistory(Protocol):
    """One is made for each run, before its configuration is read. It may add observers, such as a log."""

    def open_session(self, info: RunInfo, options: RunOptions) -> None:
        """Sets `trace.info` to `info` with a name and a session: a new one, or the one to resume."""

    def close_session(self, succeeded: bool) -> None:
        """Always called, even if no session was opened."""


class Host(NamedTuple):
    """The defaults are those of an ordinary computer. To add an implementation, list it here."""

    observers: Sequence[Observer] = ()
    cancel: CancelToken | None = None
    module_providers: Sequence[ModuleProvider] = (LocalFiles(), NF_SCHEMA, NF_CORE_UTILS, AbsentPlugins())
    history: Callable[[RunOptions, Trace, Events], RunHistory] = FolderHistory
    executors: Mapping[str, ExecutorFactory] = EXECUTORS
    environments: Sequence[ProviderFactory] = ENVIRONMENTS

    def watched_by(self, *observers: Observer) -> Host:
        return self._replace(observers=[*observers, *self.observers])


DEFAULT_HOST = Host()
