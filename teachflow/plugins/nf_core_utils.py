"""The two functions of nf-core-utils without which sarek and others cannot be wired. The rest are refused."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from teachflow.dataflow import Bundle, Channel
from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.modules.provider import Plugin, PluginFunction
from teachflow.interpreter.scope import Function, Scope
from teachflow.interpreter.settings import lookup
from teachflow.plugins.absent import refusing
from teachflow.syntax.declarations import Include
from teachflow.values import Closure, Value, as_list, call_method, construct, get_property, is_list, show


def _genome_attribute(scope: Scope, _config: RunConfig) -> Function:
    def call(args: Sequence[Value], span: Span) -> Value:
        if len(args) != 1:
            raise ScriptError("bad-arguments", "`getGenomeAttribute` takes the name of one attribute", span)
        params = scope.lookup("params")
        genomes = lookup(params, "genomes")
        genome = genomes.get(show(params.get("genome"))) if isinstance(genomes, dict) else None
        return genome.get(show(args[0])) if isinstance(genome, dict) else None

    return call


def _versions_to_yaml(scope: Scope, config: RunConfig) -> Function:
    def call(args: Sequence[Value], span: Span) -> Value:
        options = next((each for each in args if isinstance(each, dict)), {})
        source = next((each for each in args if each is not options), options.get("softwareVersions"))
        nextflow = options.get("nextflowVersion") or get_property(scope.lookup("nextflow"), "version")
        name, version = config.setting("manifest.name", "unknown"), config.setting("manifest.version", "")
        release = version and f"v{show(version).removeprefix('v')}"
        ending = f"Workflow:\n    {name}: {release}\n    Nextflow: {nextflow}"

        def text(entries: Value) -> str:
            tools: dict[str, dict[str, Value]] = {}
            for process, tool, number in sorted(_versions_in(as_list(entries)), key=lambda each: each[:2]):
                tools.setdefault(process, {})[tool] = number
            return (call_method(construct("Yaml", []), "dumpAsMap", [tools]) if tools else "") + ending

        if not isinstance(source, Channel | Bundle):
            return text(source if is_list(source) else [source])
        assert scope.wires
        return scope.wires.method(
            scope.wires.method(source, "toList", [], span), "map", [Closure(text, 1)], span
        )

    return call


def _versions_in(entries: Sequence[Value]) -> Iterator[tuple[str, str, Value]]:
    """An entry is `[process, tool, version]`, a map, or YAML as text or in a file."""
    for entry in filter(None, entries):
        if is_list(entry):
            parts = as_list(entry)
            if is_list(parts[0]):
                yield from _versions_in(parts)
            elif len(parts) >= 3:
                yield show(parts[0]).rpartition(":")[2], show(parts[1]), parts[2]
            continue
        found = entry if isinstance(entry, dict) else call_method(construct("Yaml", []), "load", [entry])
        for key, inner in found.items() if isinstance(found, dict) else ():
            process, tools = (key, inner) if isinstance(inner, dict) else ("Software", {key: inner})
            yield from ((show(process).rpartition(":")[2], show(tool), tools[tool]) for tool in tools)


class _InPart(Plugin):
    def find(self, include: Include, folder: Path) -> Plugin | None:
        others = {each.name: refusing(self.id, each.name) for each in include.names}
        return super().find(include, folder) and self._replace(functions={**others, **self.functions})


NF_CORE_UTILS = _InPart(
    "nf-core-utils",
    {
        "getGenomeAttribute": PluginFunction(_genome_attribute),
        "softwareVersionsToYAML": PluginFunction(_versions_to_yaml),
    },
)
