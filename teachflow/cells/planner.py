"""Turns a place on the page into the script that it runs, without changing the notebook."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from teachflow.cells.assembling.assembly import assemble
from teachflow.cells.library import Library, definitions_in, needs_of
from teachflow.cells.place import SENT, Place
from teachflow.cells.plan import Kind, Plan
from teachflow.cells.reading.usage import Usage, behind
from teachflow.cells.state.cell_run import CellRun, Variable
from teachflow.cells.state.runs import Runs
from teachflow.dataflow import Bundle, Channel
from teachflow.diagnostics import AbortError, Source, Unsupported
from teachflow.interpreter.config import FRAGMENT, RERUN
from teachflow.runtime.flags import Flags, parse_flags
from teachflow.runtime.main_script import read_script
from teachflow.runtime.options import RunOptions
from teachflow.runtime.run import check
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import OutputBlock, Script
from teachflow.values import containers_in

_REPORTS = ("dag", "trace", "timeline", "report")


def plan_for(place: Place, runs: Runs, options: RunOptions, *, because: str = "") -> Plan:
    """The plan of a settled place. With `because`, only the statements behind its names run.

    That is for a cell that runs only since one below needs it, and it publishes nothing.
    """
    return _Planner(place, runs, options, because).plan()


class _Planner:
    def __init__(self, place: Place, runs: Runs, options: RunOptions, because: str) -> None:
        place.check()
        self._place, self._runs, self._because = place, runs, because
        self._contents, self._span = place.contents, place.part.cell.source.whole
        self._options = place.library.applied_to(options)
        self._library_of: Callable[[Place], Library] = cache(self._with_kinds)
        made = {name: run for name, each in place.inputs.items() if (run := runs.of(each))}
        self._cell_run = CellRun(place, made)
        self._cell_run.topics.audible = [
            send for name, run in made.items() if name.startswith(SENT) for send in run.topics.sent
        ]

    def plan(self) -> Plan:
        contents, flags = self._contents, self._flags()
        if self._place.part.cell.magic == "%pipeline":
            return self._pipeline(flags)
        if contents.pasted:
            return self._plan("workflow", self._span.source, flags)
        library, outputs = (
            self._place.library,
            [each for each in contents.declarations if isinstance(each, OutputBlock)],
        )
        needed = library.declarations_for({*definitions_in(contents.declarations), *needs_of(outputs)})
        declared = (
            check(Script(self._span, (*needed, *outputs)), self._options)[0]
            if contents.declarations
            else None
        )
        if contents.entry:
            return self._workflow(flags)
        if contents.statements:
            return self._exploration(flags)
        # Only loading a configuration shows whether it works.
        flags = Flags(flags.options._replace(policy=FRAGMENT))
        return self._plan("define", Script(self._span, ()) if contents.config else None, flags)._replace(
            declared=declared
        )

    def _plan(self, kind: Kind, script: Script | Source | None, flags: Flags) -> Plan:
        return Plan(kind, self._library_of(self._place), self._cell_run, script, flags, because=self._because)

    def _flags(self) -> Flags:
        cell, words = self._place.part.cell, self._contents.flags
        line = cell.words if self._contents.statements and words else words
        return parse_flags(
            words, self._options._replace(command_line=f"{cell.magic} {shlex.join(line)}".strip())
        )

    def _with_kinds(self, place: Place) -> Library:
        """Its library, with the kind of each included name, which takes reading the module."""
        place.check()
        named = (place.library.definitions.get(name) for name in sorted(place.reads | place.declares))
        includes = tuple(each.include for each in named if each and each.include)
        return place.library.with_kinds(
            check(Script(self._span, includes), self._options)[0].included() if includes else {}
        )

    def _pipeline(self, flags: Flags) -> Plan:
        if not flags.options.args:
            raise AbortError("magic-line", "Write `%pipeline PATH [FLAGS]`, with a script or its folder.")
        name, *args = flags.options.args
        script = read_script(os.path.expanduser(name), flags)
        return self._plan("workflow", script, flags._replace(options=flags.options._replace(args=args)))

    def _workflow(self, flags: Flags) -> Plan:
        entry = self._contents.entry
        assert entry
        assembly = assemble(self._place, self._runs.settler(self._options.launch_dir), self._library_of)
        if entry.publishes and not entry.main and not self._place.inputs:
            message = "This workflow has nothing under `main:`, and publishes no channel of a cell above."
            hint = "Make its channels in cells above it, or under `main:`, above `publish:`."
            raise AbortError("empty-main", message, entry.span, hint)
        found = {spelling: self._runs.variable(*made) for spelling, made in assembly.from_python.items()}
        options = flags.options._replace(imported={name: each and each.value for name, each in found.items()})
        plan = self._plan("workflow", assembly.script(), flags._replace(options=options))
        return plan._replace(assembly=assembly, notes=assembly.notes)

    def _exploration(self, flags: Flags) -> Plan:
        place, library, options = self._place, self._library_of(self._place), flags.options
        if (
            flags.background
            or options.preview
            or options.args
            or any(key[0] in _REPORTS for key in options.config_flags)
        ):
            hint = (
                "`%%channel` takes one name, then flags. `-bg`, `-preview` and reports go with `%%workflow`."
            )
            raise AbortError(
                "magic-line", "`%%channel` cannot take this line.", place.part.cell.arguments, hint
            )
        usages = place.usages_in(library)
        usages = behind(usages, place.binds) if self._because else usages
        given = {
            name: each for name, made in place.inputs.items() if (each := self._runs.variable(made, name))
        }
        self._refuse_taken(usages, library)
        _refuse_nested_channels(given)
        declarations = library.declarations_for(name for usage in usages for name in usage.reads)
        script = Script(self._span, tuple(declarations), tuple(usage.statement for usage in usages))
        options = options._replace(
            imported={name: each.value for name, each in given.items()},
            topics=self._cell_run.topics.by_topic(),
            policy=(RERUN if self._because else FRAGMENT)._replace(resumable=bool(options.resume)),
        )
        # In one script, a closure's parameter could not have the name of a variable that the cell reads.
        if shadowed := given.keys() & {name for usage in usages for name in usage.declares}:
            span = self._span
            earlier = (n.Assign(span, (n.Name(span, name),), "=", n.Literal(span, None)) for name in shadowed)
            check(Script(span, script.declarations, (*earlier, *script.statements)), options)
        return self._plan("channel", script, flags._replace(options=options))._replace(given=given)

    def _refuse_taken(self, usages: Sequence[Usage], library: Library) -> None:
        binds = {name: span for usage in usages for name, span in usage.binds.items()}
        for each in library.needed_for(
            {*self._place.declares, *(name for usage in usages for name in usage.reads)}
        ):
            if each.name in binds and each.kind != "function":
                message = f"`{each.name}` is the name of a {each.kind} that this cell needs."
                hint = f"The result would replace it. Choose another name, such as `{each.name}_ch`."
                raise AbortError("name-taken", message, binds[each.name], hint)


def _refuse_nested_channels(given: Mapping[str, Variable]) -> None:
    for name, variable in given.items():
        for container in (each for each in containers_in(variable.value) if isinstance(each, list | dict)):
            members = container.values() if isinstance(container, dict) else container
            if any(isinstance(each, Channel | Bundle) for each in members):
                hint = "Give each channel a name of its own, or use `%%workflow`."
                raise Unsupported(f"carry the channels inside `{name}` to another cell", None, hint)
