"""Assembles one script from an entry workflow, the definitions, and the statements behind its channels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import copy
from typing import NamedTuple

from teachflow.cells.assembling.naming import Naming
from teachflow.cells.assembling.renaming import Spelling, renamed
from teachflow.cells.reading.usage import Usage, behind, read_from_outside, usage_of
from teachflow.cells.state.cell_runs import CellRun, Variable, in_order
from teachflow.cells.state.library import Definition, Library, needs_of
from teachflow.cells.state.namespace import Namespace
from teachflow.diagnostics import AbortError
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n
from teachflow.values import Value


class Borrowed(NamedTuple):
    """The statements that a script takes from one earlier cell."""

    statements: Sequence[n.Stmt]
    spelling: Spelling
    copies: Spelling  # variables to copy first, since the cell changes one that is still wanted as it was


class Assembly(NamedTuple):
    library: Library
    definitions: Sequence[Definition]
    aliases: Mapping[str, str]  # the extra names of a process or workflow that several cells call
    borrowed: Sequence[Borrowed]
    entry: d.WorkflowDef
    spelling: Spelling  # of the entry workflow
    imported: Mapping[str, Value]  # what was made in Python

    @property
    def output(self) -> d.OutputBlock | None:
        return self.library.output if self.entry.publishes else None

    def entry_workflow(self) -> d.WorkflowDef:
        main: list[n.Stmt] = []
        span = self.entry.span
        for part in self.borrowed:
            main += (
                n.Assign(span, (n.Name(span, new),), "=", n.Name(span, old))
                for new, old in part.copies.items()
            )
            main += (renamed(statement, part.spelling) for statement in part.statements)
        entry = copy(renamed(self.entry, self.spelling))
        entry.main = (*main, *entry.main)
        return entry

    def script(self) -> d.Script:
        entry = self.entry_workflow()
        declarations = (
            *self.library.declarations_for(definition.name for definition in self.definitions),
            *(self._alias(name, alias) for alias, name in self.aliases.items()),
            entry,
            *([self.output] if self.output else []),
        )
        return d.Script(entry.span, declarations)

    def _alias(self, name: str, alias: str) -> d.Include:
        definition = self.library.definitions[name]
        span = definition.nodes[0].span
        if include := definition.include:
            return d.Include(span, (d.IncludeName(span, include.names[0].name, alias),), include.path)
        return d.Include(span, (d.IncludeName(span, name, alias),), "")  # no path: this script's own


def entry_usages(entry: d.WorkflowDef, library: Library) -> list[Usage]:
    published = (n.ExprStmt(emit.span, emit.value) for emit in entry.publishes)
    statements = (*entry.main, *published, *entry.on_complete, *entry.on_error)
    return [usage_of(statement, library.is_component) for statement in statements]


def assemble(entry: d.WorkflowDef, cell_run: CellRun, library: Library, namespace: Namespace) -> Assembly:
    """`cell_run` stands for the entry workflow, and holds its usages."""
    kept, inputs = _gather(cell_run, namespace)
    order = in_order({each: [variable.cell_run for variable in inputs[each].values()] for each in kept})
    if len(order) < len(kept):
        cells = ", ".join(sorted({each.label for each in kept if each not in order and each is not cell_run}))
        hint = "Give one of these channels a name of its own, then rerun those cells."
        raise AbortError(
            "cell-cycle", f"These cells now need each other's channels in a circle: {cells}.", None, hint
        )
    usages = [usage for each in order for usage in kept[each]]
    blocks = [*library.params, *([library.output] if library.output and entry.publishes else [])]
    definitions = library.needed_for({name for usage in usages for name in usage.reads} | needs_of(blocks))
    names = Naming(order, kept, inputs, library)
    borrowed = [
        Borrowed(
            [usage.statement for usage in kept[each] if each is not cell_run],
            names.spelling(each),
            names.copies(each),
        )
        for each in order
    ]
    imported = {
        names.spelling(each).get(name, name): variable.value
        for each in order
        if not each.source
        for name, variable in each.variables.items()
    }
    return Assembly(library, definitions, names.aliases, borrowed, entry, names.spelling(cell_run), imported)


def _gather(
    entry: CellRun, namespace: Namespace
) -> tuple[dict[CellRun, Sequence[Usage]], dict[CellRun, dict[str, Variable]]]:
    """For each cell run that the entry needs: the statements to keep, and the variables they read."""
    wanted: dict[CellRun, set[str]] = {}
    kept: dict[CellRun, Sequence[Usage]] = {}
    inputs: dict[CellRun, dict[str, Variable]] = {}
    pending = [entry]
    while pending:
        cell_run = pending.pop()
        kept[cell_run] = cell_run.usages if cell_run is entry else behind(cell_run.usages, wanted[cell_run])
        found = {
            name: namespace.current_for(cell_run, name) for name in sorted(read_from_outside(kept[cell_run]))
        }
        inputs[cell_run] = {name: variable for name, variable in found.items() if variable}
        for name, variable in inputs[cell_run].items():
            if name not in wanted.setdefault(variable.cell_run, set()):
                wanted[variable.cell_run].add(name)
                pending.append(variable.cell_run)
    return kept, inputs
