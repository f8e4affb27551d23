"""A part of a cell at its position in the notebook: the names that it can see, reads and defines."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import NamedTuple

from teachflow.cells.library import Definition, Library, definitions_in, needs_of
from teachflow.cells.reading.contents import Contents
from teachflow.cells.reading.part import Part
from teachflow.cells.reading.usage import Usage, params_in, read_from_outside, usage_of
from teachflow.diagnostics import ScriptError
from teachflow.syntax import nodes as n

SENT = "What was sent to a topic"  # starts the name of an input that stands for one cell's sends

_READS_TOPIC = re.compile(r"\.\s*topic\b")


class Scope(NamedTuple):
    """Each name's nearest definition above some point of the page."""

    library: Library = Library()
    variables: Mapping[str, Place] = {}
    broken: Mapping[str, Place] = {}  # names and blocks whose nearest definition does not compile
    forgotten: frozenset[str] = frozenset()

    def named(self, but: Container[str] = ()) -> list[Place]:
        """The places that still have a variable other than `P.out`."""
        return [each for name, each in self.variables.items() if "." not in name and name not in but]


class Place:
    """A part, and the names above it. `strays` are those taken from a cell below or a deleted one."""

    def __init__(self, part: Part, above: Scope, position: int, strays: Iterable[str] = ()) -> None:
        self.part, self.above, self.position, self.strays = part, above, position, frozenset(strays)
        self.counts = part.counts
        self.contents, self.library, self.is_broken = Contents(), above.library, True
        with suppress(ScriptError):
            self.contents, self.library = self._read()
            self.is_broken = False
        self.usages = self.usages_in(self.library)
        binds = [name for usage in self.usages for name in usage.binds if not self.contents.entry]
        # `P.out` stays only if its cell also names something.
        self.binds = binds if any(not name.endswith(".out") for name in binds) else list(part.names)
        runs = self.contents.entry or self.contents.pasted or part.cell.magic == "%pipeline"
        self.is_workflow = part.is_entry_workflow if self.is_broken else bool(runs)

    def moved(self, above: Scope, position: int) -> Place:
        """The same part below other cells. Under the same definitions, most of what is known still holds."""
        if above.library is not self.above.library or self.counts != self.part.counts:
            return Place(self.part, above, position)
        place = copy(self)
        place.above, place.position = above, position
        for name in ("below", "inputs", *(["basis"] if self.is_workflow else [])):
            vars(place).pop(name, None)
        return place

    def usages_in(self, library: Library) -> Sequence[Usage]:
        """What each of its statements reads and binds, given which names are processes or workflows."""
        known = self.part.usages.setdefault(self.contents.body, {})
        if not known:
            known[frozenset()] = [usage_of(each) for each in self.contents.body]
        called = frozenset(
            name for usage in known[frozenset()] for name in usage.reads if library.is_component(name)
        )
        if called not in known:
            known[called] = [usage_of(each, called.__contains__) for each in self.contents.body]
        return known[called]

    def check(self) -> None:
        """Raises the error of this part, or of a definition that it needs."""
        needed = (each for name, each in self.above.broken.items() if name in self.needs - self.declares)
        for place in [self] if self.is_broken else needed:
            place._read()

    @cached_property
    def declares(self) -> set[str]:
        return {*definitions_in(self.contents.declarations), *self.contents.blocks}

    @cached_property
    def below(self) -> Scope:
        above, library = self.above, self.library
        if not self.counts:
            return above
        if self.is_broken:
            return above._replace(broken={**above.broken, **dict.fromkeys(self.part.intended_names(), self)})
        if self.part.kind == "forget":
            names = self.part.cell.arguments.text.split()
            variables = _without(above.variables, [*names, *(f"{name}.out" for name in names)])
            return Scope(
                library.without(names), variables, _without(above.broken, names), above.forgotten.union(names)
            )
        # A variable takes the name of a process that its cell does not need, and the other way round.
        taken = [name for name in self.binds if library.is_component(name) and name not in self.reads]
        variables = _without(above.variables, filter(library.is_component, self.declares))
        variables = {**variables, **dict.fromkeys(self.binds, self)} if self.binds else variables
        broken = _without(above.broken, [*self.declares, *self.binds])
        return Scope(library.without(taken), variables, broken, above.forgotten)

    @cached_property
    def reads(self) -> set[str]:
        return read_from_outside(self.usages)

    @cached_property
    def definitions(self) -> list[Definition]:
        return self.library.needed_for(self.reads | needs_of(self.contents.declarations))

    @cached_property
    def needs(self) -> set[str]:
        """Every name, `params.x` and block that its result may depend on."""
        needs = self.reads | needs_of(self.contents.declarations) | params_in(self.contents.body)
        needs.update(*(each.needs for each in self.definitions))
        if self.is_workflow or "params" in needs or any(map(self.library.is_component, needs)):
            needs.add("config")
        if entry := self.contents.entry:
            needs |= {"params", "params.*", *(["output"] if entry.publishes else [])}
        return needs

    @cached_property
    def inputs(self) -> dict[str, Place]:
        """The place that makes each variable that it reads, and those that may send to a topic it reads."""
        variables = self.above.variables
        inputs = {name: variables[name] for name in sorted(self.reads - self.declares) if name in variables}
        if self.contents.statements and self._mentions(_READS_TOPIC):
            live = upstream([*inputs.values(), *self.above.named(but=self.binds)])
            inputs |= {f"{SENT}:{each.part.key}": each for each in live if each.may_send}
        return inputs

    @cached_property
    def may_send(self) -> bool:
        return any(each.include or "topic" in each.text for each in self.definitions)

    @cached_property
    def basis(self) -> frozenset[tuple[str, str]]:
        """The texts that its result depends on, each with a phrase that names it."""
        texts = set(self.library.texts_for(self.needs))
        for each in [self, *upstream(self.inputs.values())] if self.contents.entry else ():
            texts.update((f"`{definition.name}`", definition.text) for definition in each.definitions)
            texts.update(
                (f"`{name}`", str(made.part.key) + made.part.text) for name, made in each.inputs.items()
            )
        return frozenset(texts)

    def _mentions(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, [self.part.text, *(each.text for each in self.definitions)]))

    def mention(self, name: str) -> n.Name | n.Call | None:
        """Where its own code first uses the name."""
        nodes = n.walk(*self.contents.body, *self.contents.declarations)
        stem = name.partition(".")[0]
        return next((node for node in nodes if isinstance(node, n.Name | n.Call) and node.name == stem), None)

    def _read(self) -> tuple[Contents, Library]:
        contents = self.part.contents(typed=self.above.library.typed)
        return contents, self.above.library.updated(contents)


def _without(places: Mapping[str, Place], names: Iterable[str]) -> Mapping[str, Place]:
    gone = {name for name in names if name in places}
    return {name: each for name, each in places.items() if name not in gone} if gone else places


def upstream(
    places: Iterable[Place], inputs: Callable[[Place], Iterable[Place]] = lambda each: each.inputs.values()
) -> list[Place]:
    """These places and all that they read, in page order, and each after what it reads."""
    found: dict[Place, list[Place]] = {}
    waiting = list(places)
    while waiting:
        if (place := waiting.pop()) not in found:
            found[place] = list(inputs(place))
            waiting += found[place]
    ordered: dict[Place, None] = {}

    def add(place: Place) -> None:  # it recurses only for a name from a cell below or a deleted one
        if place in found:
            for each in found.pop(place):
                add(each)
            ordered[place] = None

    for place in sorted(found, key=lambda each: each.position):
        add(place)
    return list(ordered)
