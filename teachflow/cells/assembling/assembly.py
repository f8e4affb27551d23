"""Assembles one script from an entry workflow, the definitions, and the statements behind its channels."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from teachflow.cells.assembling.naming import Naming
from teachflow.cells.assembling.renaming import Spelling, renamed
from teachflow.cells.library import Definition, Library, needs_of
from teachflow.cells.place import Place, upstream
from teachflow.cells.reading.usage import Usage, behind, read_from_outside
from teachflow.diagnostics import Note
from teachflow.syntax import declarations as d
from teachflow.syntax import nodes as n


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
    from_python: Mapping[str, tuple[Place, str]]  # by its name in the script: where it is made, and as what
    notes: Sequence[Note]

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


def assemble(
    last: Place, settled: Callable[[Place], Place], library_of: Callable[[Place], Library]
) -> Assembly:
    """The entry workflow of `last`, after the statements behind its names, in page order."""
    entry, library = last.contents.entry, library_of(last)
    assert entry
    wanted: dict[Place, set[str]] = {last: set()}
    kept: dict[Place, Sequence[Usage]] = {}
    inputs: dict[Place, dict[str, Place]] = {}
    for place in reversed(upstream([last], lambda each: map(settled, each.inputs.values()))):
        if place in wanted:
            usages = place.usages_in(library_of(place))
            kept[place] = usages if place is last else behind(usages, wanted[place])
            read = sorted(read_from_outside(kept[place]) & place.inputs.keys())
            inputs[place] = {name: settled(place.inputs[name]) for name in read}
            for name, source in inputs[place].items():
                wanted.setdefault(source, set()).add(name)
    order = list(reversed(kept))
    chosen: dict[str, Definition] = {}
    notes = []
    blocks = [*library.params, *([library.output] if library.output and entry.publishes else [])]
    for place in order:
        reads = {name for usage in kept[place] for name in usage.reads} | needs_of(
            blocks if place is last else ()
        )
        for each in library_of(place).needed_for(reads):
            if each.name in chosen and chosen[each.name].text != each.text:
                notes.append(_redefined(chosen[each.name], each))
            chosen[each.name] = each
    library = library._replace(definitions={**library.definitions, **chosen})
    names = Naming(order, kept, inputs, library)
    borrowed = [
        Borrowed(
            [usage.statement for usage in kept[each] if each is not last],
            names.spelling(each),
            names.copies(each),
        )
        for each in order
    ]
    python = (each for each in order if each.part.kind == "python")
    from_python = {
        names.spelling(each).get(name, name): (each, name) for each in python for name in wanted[each]
    }
    definitions = library.needed_for(chosen)
    return Assembly(
        library, definitions, names.aliases, borrowed, entry, names.spelling(last), from_python, notes
    )


def _redefined(earlier: Definition, later: Definition) -> Note:
    first, second = (each.nodes[0].span.source.name for each in (earlier, later))
    return Note(
        "redefined",
        f"This workflow needs two versions of `{later.name}`, and uses the later for both",
        f"It takes a channel built with the one in {first}, but also needs the one in {second}.",
        later.nodes[0].span._replace(end=later.nodes[0].span.start),
        "Give one of them another name, or make that channel again below the later one.",
    )
