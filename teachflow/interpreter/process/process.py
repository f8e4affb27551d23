"""One call of a process: its compiled sections, its node in the graph, and its output channels."""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from teachflow.dataflow import Bundle, Channel, Events, Graph, Item, Outlet, Task
from teachflow.dataflow.process_node import Port, ProcessNode, Request
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import AbortError, ScriptError, Span
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.process.binding import Inputs, Slot
from teachflow.interpreter.process.body import Body
from teachflow.interpreter.process.collect_outputs import Outputs
from teachflow.interpreter.process.declarations import calls_in, check_no_own_call
from teachflow.interpreter.process.directives import Directives, is_on
from teachflow.interpreter.process.executors import Executors
from teachflow.interpreter.process.inputs import UntypedInputs
from teachflow.interpreter.process.origins import origins_for
from teachflow.interpreter.process.outputs import UntypedOutputs
from teachflow.interpreter.process.selectors import process_settings, selectors_for
from teachflow.interpreter.process.task_object import unset_directives
from teachflow.interpreter.scope import Scope
from teachflow.support.wording import plural
from teachflow.syntax import nodes
from teachflow.syntax.declarations import ProcessDef
from teachflow.syntax.error_details import ArgumentCount
from teachflow.tasks.lifecycle.job import Lane
from teachflow.values import Value, cast, show


class Process:
    def __init__(
        self,
        definition: ProcessDef,
        alias: str,
        scope: Scope,
        graph: Graph,
        config: RunConfig,
        events: Events,
        executors: Executors,
    ) -> None:
        self.definition, self.scope, self._alias = definition, scope, alias
        self.graph, self.config, self.events = graph, config, events
        self.name = ":".join((*graph.scope, alias))
        self.directives = directives = Directives(definition, scope)
        labels = [show(label) for label in directives.fixed("label") or ()]
        names = [definition.name, alias, self.name]
        settings = config.setting("process", {})
        self._selectors = selectors_for(settings, names, labels)
        directives.configure(*process_settings(settings, self._selectors))
        if config.no_tools:
            directives.fit_to_this_machine()
        module_dir, project_dir = Path(scope.lookup("moduleDir")), config.project_dir
        self.inputs, self.outputs = _sections(definition, self.name, scope)
        self.when = compile_expression(definition.when) if definition.when else None
        self.body = Body(definition, config.stub, [module_dir, project_dir])
        self.executor = executors.choose(directives, self.name, self.body.is_exec)
        self.lane = Lane(max(0, cast(directives.fixed("maxForks") or 0, "Integer")))
        self.cache_mode = _cache_mode(config, directives.fixed("cache"))
        self.bin_dirs = _bin_dirs(config, module_dir, project_dir)
        self.exports = _exports(config)
        self.read_later = _names_in((*definition.directives, *definition.outputs, *definition.topics))
        shared = {"attempt": 1, "process": self.name, "executor": self.executor}
        self.task_properties = unset_directives(directives, scope) | shared
        self.failures = 0
        self.has_placeholders = False  # whether `-no-tools` has had to make its outputs
        self.outlets: list[Outlet] = []
        self._tools: dict[str, list[Path]] = {}

    def wire(
        self,
        args: Sequence[Value],
        span: Span,
        spans: Sequence[Span | None],
        request: Request,
        topics: Topics,
    ) -> Bundle:
        graph, slots = self.graph, self.inputs.slots
        self._check_count(len(args), span)
        ports = [
            Port(self._channel(arg, slot, where or span), slot.label, slot.repeat_over)
            for arg, slot, where in zip(args, slots, spans, strict=True)
        ]
        self.node = graph.add_node("process", self._alias, span)
        fair = is_on(self.directives.fixed("fair"))
        each = [place for place, slot in enumerate(slots) if slot.repeat_over]
        details = self.node.details
        details.definition, details.argument_spans = self.definition, list(spans)
        details.each, details.fair, details.has_tag = each, fair, "tag" in self.directives.values
        details.origins = origins_for(
            self.definition,
            self.directives,
            self._selectors,
            self.body.text.mentions,
            graph.trace.info.origins,
        )
        self.flow = ProcessNode(graph, self.node, ports, request, fair)
        returned = []
        for exit in self.outputs.exits:
            outlet = self.flow.add_outlet(exit.label, for_topic=bool(exit.topic))
            self.outlets.append(outlet)
            if exit.topic:
                topics.send(exit.topic, outlet.channel)
            if exit.returned:
                returned.append(outlet.channel)
        return Bundle(returned, {channel.label: channel for channel in returned if channel.label})

    def drop(self, task: Task, why: str) -> None:
        """Records that a task's input items gave no output. Those of value channels are left out."""
        inputs, each = self.node.inputs, self.node.details.each
        zipped = [
            channel for place, channel in enumerate(inputs) if not channel.is_value and place not in each
        ]
        for item in task.parents:
            if self.flow.runs_once or any(_holds(channel, item) for channel in zipped):
                self.node.drops[item] = why

    def tools_named_in(self, source: str) -> list[Path]:
        """The executables of bin/ whose names are words of the script. A quote ends no word."""
        if source not in self._tools:
            words = dict.fromkeys(re.findall(r"""[^\s()\[\]{};&|<>`]+""", source))
            tools = [
                folder / name for folder in self.bin_dirs for name in os.listdir(folder) if name in words
            ]
            self._tools[source] = sorted(tool for tool in tools if os.access(tool, os.X_OK))
        return self._tools[source]

    def _check_count(self, given: int, span: Span) -> None:
        declared = len(self.inputs.slots)
        if given != declared:
            raise AbortError(
                "argument-count",
                f"Process `{self.name}` declares {plural(declared, 'input')}"
                f" but was called with {plural(given, 'argument')}",
                span,
                name=self._alias,
                details=ArgumentCount(declared, given, self.definition),
            )

    def _channel(self, arg: Value, slot: Slot, span: Span) -> Channel:
        if isinstance(arg, Channel):
            return arg
        if arg is None and not self.definition.typed:
            message = f"A process input channel evaluates to null -- Invalid declaration `{slot.declared}`"
            raise ScriptError("null-input", message, span, name=self._alias)
        return self.graph.constant(arg, span)


def _holds(channel: Channel, item: Item) -> bool:
    place = bisect_left(channel.items, item)
    return place < len(channel.items) and channel.items[place] == item


def _sections(definition: ProcessDef, name: str, scope: Scope) -> tuple[Inputs, Outputs]:
    if not definition.typed:
        for argument in (argument for call in calls_in(definition.outputs) for argument in call.args):
            check_no_own_call(argument, scope, may_be_lazy=True)
        return UntypedInputs(definition, name, scope), UntypedOutputs(definition, name, scope)
    from teachflow.interpreter.process.typed_inputs import TypedInputs
    from teachflow.interpreter.process.typed_outputs import TypedOutputs

    return TypedInputs(definition, scope), TypedOutputs(definition, scope)


def _cache_mode(config: RunConfig, directive: Value) -> str:
    """How files are compared, or nothing if tasks are never reused."""
    mode = show(directive).lower()
    if mode in ("false", "no", "off") or config.setting("cacheable", True) is False:
        return ""
    if mode in ("standard", "lenient", "deep", "sha256"):
        return mode
    return config.environ.get("NXF_CACHE_MODE", "standard").lower()


def _bin_dirs(config: RunConfig, module_dir: Path, project_dir: Path) -> list[Path]:
    folders = [project_dir / "bin"]
    if config.features.get("nextflow.enable.moduleBinaries"):
        folders[:0] = [module_dir / "resources" / tail for tail in ("bin", "usr/bin", "usr/local/bin")]
    return [folder for folder in folders if folder.is_dir()]


def _exports(config: RunConfig) -> dict[str, str]:
    return {name: value for name, value in config.task_env.items() if name.isascii() and name.isidentifier()}


def _names_in(sections: Sequence[nodes.Node]) -> set[str]:
    return {node.name for node in nodes.walk(*sections) if isinstance(node, nodes.Name)}
