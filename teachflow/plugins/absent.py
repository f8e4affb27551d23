"""Any plugin that teachflow lacks. A script may include its functions, and stops only if it calls one."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from teachflow.diagnostics import Span, Unsupported
from teachflow.interpreter.modules.provider import Plugin, PluginFunction
from teachflow.syntax.declarations import Include
from teachflow.values import Value


class AbsentPlugins:
    """The last of the module providers."""

    def find(self, include: Include, folder: Path) -> Plugin | None:
        if not include.path.startswith("plugin/"):
            return None
        plugin = include.path.removeprefix("plugin/")
        return Plugin(plugin, {each.name: refusing(plugin, each.name) for each in include.names})


def refusing(plugin: str, name: str) -> PluginFunction:
    what = f"have `{name}` of the plugin `{plugin}`"

    def refuse(_args: Sequence[Value], span: Span) -> Value:
        raise Unsupported(what, span)

    return PluginFunction(lambda _scope, _config: refuse, lacking=what)
