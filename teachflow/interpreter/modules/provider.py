"""Where an `include` gets its module from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.scope import Function, Scope
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax.declarations import Include


class ModuleProvider(Protocol):
    def find(self, include: Include, folder: Path) -> Path | Plugin | None:
        """The file or plugin that a script in `folder` means, or None to ask the next provider."""


class PluginFunction(NamedTuple):
    # Called in each run that includes it. The scope holds `params`, `workflow`, `log` and the rest.
    bind: Callable[[Scope, RunConfig], Function]
    lacking: str = ""  # if it only stands in for the real one, what "teachflow does not ..." ends with


class Plugin(NamedTuple):
    """Functions written in Python, which a script includes from 'plugin/ID'. It is its own provider."""

    id: str
    functions: Mapping[str, PluginFunction]
    config_scopes: Sequence[str] = ()  # known to a configuration that lists the plugin
    start: Callable[[Scope, RunConfig], None] | None = (
        None  # called before the script is read, if it is listed
    )

    def find(self, include: Include, folder: Path) -> Plugin | None:
        return self if include.path == f"plugin/{self.id}" else None
