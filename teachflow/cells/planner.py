"""Turns a parsed cell into the script that it runs, without changing the notebook."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Mapping

from teachflow.cells.advice import cell_notes
from teachflow.cells.assembling.assembly import assemble, entry_usages
from teachflow.cells.plan import Kind, Plan
from teachflow.cells.reading.cell import Cell
from teachflow.cells.reading.contents import Contents
from teachflow.cells.reading.usage import read_from_outside, usage_of
from teachflow.cells.state.cell_runs import CellRun, Variable
from teachflow.cells.state.library import Library, definitions_in, needs_of
from teachflow.cells.state.namespace import Namespace
from teachflow.cells.state.topics import NotebookTopics, by_topic
from teachflow.coach.presenting import unsilenced
from teachflow.dataflow import Bundle, Channel
from teachflow.diagnostics import AbortError, Source, Span, Unsupported
from teachflow.interpreter.modules.loader import Module
from teachflow.runtime.flags import Flags, parse_flags
from teachflow.runtime.main_script import read_script
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import check
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import OutputBlock, Script
from teachflow.values import containers_in


class Planner:
    def __init__(
        self,
        cell: Cell,
        contents: Contents,
        serial: int,
        library: Library,
        namespace: Namespace,
        topics: NotebookTopics,
        options: RunOptions,
    ) -> None:
        self._cell, self._contents = cell, contents
        self._namespace, self._topics = namespace, topics
        self._span = Span(cell.source, 0, len(cell.source.text))
        self._cell_run = CellRun(serial, cell.arguments.source)
        self._library = library.updated(contents)
        self._options = options._replace(config_cell=self._library.config, command_line=cell.magic)

    def plan(self) -> Plan:
        contents = self._contents
        if self._cell.magic == "%pipeline":
            return self._pipeline()
        if contents.pasted:
            return self._plan("workflow", self._cell.source, self._flags(self._options))
        declared = self._check_declarations() if contents.declarations else None
        if contents.entry:
            self._cell_run.usages = entry_usages(contents.entry, self._library)
            self._cell_run.take(self._inputs())
            assembly = assemble(contents.entry, self._cell_run, self._library, self._namespace)
            if contents.entry.publishes and not contents.entry.main and not self._cell_run.inputs:
                message = (
                    "This workflow has nothing under `main:`, and publishes no channel of an earlier cell."
                )
                hint = "Run the cells that make its channels, or make them under `main:`, above `publish:`."
                raise AbortError("empty-main", message, contents.entry.span, hint)
            return self._plan(
                "workflow", assembly.script(), self._flags(self._options._replace(imported=assembly.imported))
            )
        if contents.statements:
            return self._exploration()
        # Only loading a configuration shows whether it works.
        plan = self._plan("define", Script(self._span, ()) if contents.config else None, Flags(self._options))
        return plan._replace(declared=declared)

    def _pipeline(self) -> Plan:
        flags = self._flags(self._options)
        if not flags.options.args:
            raise AbortError("magic-line", "Write `%pipeline PATH [FLAGS]`, with a script or its folder.")
        name, *args = flags.options.args
        script = read_script(os.path.expanduser(name), flags)
        return self._plan("workflow", script, flags._replace(options=flags.options._replace(args=args)))

    def _plan(self, kind: Kind, script: Script | Source | None, flags: Flags) -> Plan:
        return Plan(kind, self._cell, self._contents, self._library, self._cell_run, script, flags)

    def _flags(self, options: RunOptions) -> Flags:
        words = self._contents.flags
        return parse_flags(
            words, options._replace(command_line=f"{self._cell.magic} {shlex.join(words)}".strip())
        )

    def _check_declarations(self) -> Module:
        new = self._contents.declarations
        outputs = [each for each in new if isinstance(each, OutputBlock)]
        names = definitions_in(new).keys()
        script = Script(self._span, (*self._library.declarations_for({*names, *needs_of(outputs)}), *outputs))
        module = check(script, self._options)[0]
        self._library = self._library.with_kinds(module.included())
        return module

    def _inputs(self) -> dict[str, Variable]:
        variables = self._namespace.variables
        return {
            name: variables[name]
            for name in sorted(read_from_outside(self._cell_run.usages))
            if name in variables
        }

    def _exploration(self) -> Plan:
        cell_run, library, statements = self._cell_run, self._library, self._contents.statements
        cell_run.usages = [usage_of(statement, library.is_component) for statement in statements]
        cell_run.take(self._inputs())
        reads = {name for usage in cell_run.usages for name in usage.reads}
        binds = {name: span for usage in cell_run.usages for name, span in usage.binds.items()}
        self._refuse_taken(binds, reads)
        self._refuse_nested_channels(cell_run.inputs.values())
        script = Script(self._span, tuple(library.declarations_for(reads)), statements)
        sends = self._topics.visible_to(cell_run, binds)
        imported = {name: variable.value for name, variable in cell_run.inputs.items()}
        options = self._options._replace(imported=imported, topics=by_topic(sends))
        self._refuse_shadows(script, options)
        plan = self._plan("channel", script, Flags(options))
        return plan._replace(sends=sends, notes=unsilenced(list(cell_notes(cell_run, self._namespace))))

    def _refuse_taken(self, binds: Mapping[str, Span], reads: set[str]) -> None:
        own = definitions_in(self._contents.declarations)
        for each in self._library.needed_for({*reads, *own}):
            if each.name in binds and each.kind != "function":
                message = f"`{each.name}` is the name of a {each.kind} that this cell needs."
                hint = f"The result would replace it. Choose another name, such as `{each.name}_ch`."
                raise AbortError("name-taken", message, binds[each.name], hint)

    def _refuse_nested_channels(self, inputs: Iterable[Variable]) -> None:
        for variable in inputs:
            for container in containers_in(variable.value):
                members = container.values() if isinstance(container, dict) else container
                if isinstance(container, list | dict) and any(
                    isinstance(each, Channel | Bundle) for each in members
                ):
                    hint = "Give each channel a name of its own, or use `%%workflow`."
                    raise Unsupported(
                        f"carry the channels inside `{variable.name}` to another cell", None, hint
                    )

    def _refuse_shadows(self, script: Script, options: RunOptions) -> None:
        """In one script, a closure's parameter could not have the name of a variable that the cell reads."""
        declared = {name for usage in self._cell_run.usages for name in usage.declares}
        shadowed = [each for name, each in self._cell_run.inputs.items() if name in declared]
        if shadowed:
            places = ((each.name, each.span or self._span) for each in shadowed)
            earlier = (
                n.Assign(span, (n.Name(span, name),), "=", n.Literal(span, None)) for name, span in places
            )
            check(Script(script.span, script.declarations, (*earlier, *script.statements)), options)
