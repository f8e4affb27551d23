"""The declarations above some point of the page: definitions by name, feature flags, and the three blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from teachflow.cells.reading.contents import Contents
from teachflow.cells.reading.usage import ANY_PARAM, params_in
from teachflow.diagnostics import CompileError, ScriptError, Source
from teachflow.runtime.options import RunOptions
from teachflow.syntax import declarations as d
from teachflow.syntax import enables_types, free_names
from teachflow.syntax import nodes as n
from teachflow.values import Value

BLOCKS = ("params", "output", "config")

_KINDS = {
    d.ProcessDef: "process",
    d.WorkflowDef: "workflow",
    d.FunctionDef: "function",
    d.RecordDef: "record",
    d.EnumDef: "enum",
}
_NEEDS: WeakKeyDictionary[n.Node, set[str]] = WeakKeyDictionary()


class Definition(NamedTuple):
    name: str
    kind: str  # process, workflow, function, record or enum; or include, until its module is read
    nodes: tuple[d.Declaration, ...]  # several for an overloaded function. An Include holds this name alone.
    needs: frozenset[str]  # the names and the `params.x` that it mentions

    @property
    def include(self) -> d.Include | None:
        return self.nodes[0] if isinstance(self.nodes[0], d.Include) else None

    @property
    def text(self) -> str:
        return "\n".join(node.span.text for node in self.nodes)


class Library(NamedTuple):
    """The definitions at one point of the page. Never changed in place, so each place has its own."""

    definitions: Mapping[str, Definition] = {}
    flags: Mapping[str, d.FeatureFlag] = {}
    params: tuple[d.Declaration, ...] = ()
    output: d.OutputBlock | None = None
    config: Source | None = None
    presets: Mapping[str, Value] = {}  # from papermill

    @property
    def typed(self) -> bool:
        return any(map(enables_types, self.flags.values()))

    def is_component(self, name: str) -> bool:
        return name in self.definitions and self.definitions[name].kind in ("process", "workflow", "include")

    def needed_for(self, names: Iterable[str]) -> list[Definition]:
        """The definitions with these names and all that they need, the needed ones first."""
        found = [name for name in sorted(set(names)) if name in self.definitions]
        seen = set(found)
        for name in found:
            more = sorted(need for need in self.definitions[name].needs - seen if need in self.definitions)
            seen.update(more)
            found += more
        return [self.definitions[name] for name in reversed(found)]

    def declarations_for(self, names: Iterable[str]) -> list[d.Declaration]:
        """What a script needs to use these names. A module sees only the params above its include."""
        definitions = self.needed_for({*names, *needs_of(self.params)})
        return [*self.flags.values(), *self.params, *(node for each in definitions for node in each.nodes)]

    def updated(self, contents: Contents) -> Library:
        library = self.without([contents.block]) if contents.block else self
        if contents.presets is not None:
            return library._replace(presets=contents.presets)
        if contents.config:
            return library._replace(config=contents.config)
        if new := definitions_in(contents.declarations):
            library = library._replace(definitions={**library.definitions, **new})
        for declaration in contents.declarations:
            match declaration:
                case d.FeatureFlag():
                    library = library._replace(flags={**library.flags, declaration.name: declaration})
                case d.OutputBlock():
                    library = library._replace(output=declaration if declaration.outputs else None)
                case d.ParamsBlock():
                    library = library._replace(params=(declaration,))
        assigned = [each for each in contents.declarations if isinstance(each, d.ParamAssignment)]
        return library._with_params(assigned) if assigned else library

    def with_kinds(self, included: Mapping[str, Any]) -> Library:
        known = {
            name: self.definitions[name]._replace(kind=_KINDS.get(type(node), "function"))
            for name, node in included.items()
        }
        return self._replace(definitions={**self.definitions, **known}) if known else self

    def applied_to(self, options: RunOptions) -> RunOptions:
        return options._replace(config_cell=self.config, preset_params=self.presets or options.preset_params)

    def without(self, names: Sequence[str]) -> Library:
        if not names:
            return self
        return self._replace(
            definitions={name: each for name, each in self.definitions.items() if name not in names},
            flags={name: each for name, each in self.flags.items() if name not in names},
            **{block: self._field_defaults[block] for block in BLOCKS if block in names},
        )

    def borrowing(self, name: str, other: Library) -> Library:
        """A copy that also has the other's definition of a name or a `params.x`, and what that needs."""
        if name == "output":
            return self._replace(output=other.output)
        definitions = {each.name: each for each in other.needed_for([name])} | dict(self.definitions)
        return self._replace(definitions=definitions, params=other.params if "." in name else self.params)

    def has(self, name: str) -> bool:
        return (
            name in self.definitions or name in self.flags or (name in BLOCKS and bool(getattr(self, name)))
        )

    def texts_for(self, needs: set[str]) -> Iterator[tuple[str, str]]:
        """The text of all that these names and params depend on, each with a phrase that names it."""
        yield from ((f"`{name}`", flag.span.text) for name, flag in self.flags.items())
        if "params" in needs:
            used = [each for each in declared_params(self.params) if param_key(each) in needs]
            if ANY_PARAM in needs or any(each.default and needs_of([each.default]) for each in used):
                used, needs = list(declared_params(self.params)), needs | needs_of(self.params)
            for each in used:
                yield (
                    f"`{param_key(each)}`",
                    " ".join(part.span.text for part in (each.type, each.default) if part),
                )
            yield "A param from papermill", str(self.presets)
        if "config" in needs and self.config:
            yield "The configuration", self.config.text.strip()
        if "output" in needs and self.output:
            yield "The output block", self.output.span.text
        yield from ((f"`{each.name}`", each.text) for each in self.needed_for(needs))

    def _with_params(self, assigned: Sequence[d.ParamAssignment]) -> Library:
        paths = {each.path for each in assigned}
        kept = []
        for earlier in self.params:
            if not isinstance(earlier, d.ParamAssignment):
                message = "Legacy parameter declarations cannot be mixed with the params block"
                hint = f"Change the block in {earlier.span.source.name}, or remove it with `%forget params`."
                raise CompileError(ScriptError("mixed-params", message, assigned[0].span, hint).diagnostics)
            if earlier.path not in paths:
                kept.append(earlier)
        first = next((place for place, each in enumerate(self.params) if each not in kept), len(kept))
        return self._replace(params=(*kept[:first], *assigned, *kept[first:]))


def definitions_in(declarations: Iterable[d.Declaration]) -> dict[str, Definition]:
    grouped: dict[str, list[d.Declaration]] = {}
    for declaration in declarations:
        if isinstance(declaration, d.Include):
            for entry in declaration.names:
                grouped.setdefault(entry.alias, []).append(
                    d.Include(declaration.span, (entry,), declaration.path)
                )
        elif type(declaration) in _KINDS:
            grouped.setdefault(vars(declaration)["name"], []).append(declaration)
    return {
        name: Definition(
            name, _KINDS.get(type(nodes[0]), "include"), tuple(nodes), frozenset(needs_of(nodes))
        )
        for name, nodes in grouped.items()
    }


def needs_of(nodes: Iterable[n.Node]) -> set[str]:
    """The names and the `params.x` that the code mentions. A module may read any param."""
    needs: set[str] = set()
    for node in nodes:
        if node not in _NEEDS:
            is_include = isinstance(node, d.Include)
            _NEEDS[node] = {"params", ANY_PARAM} if is_include else free_names(node) | params_in([node])
        needs |= _NEEDS[node]
    return needs


def declared_params(declarations: Iterable[d.Declaration]) -> Iterator[n.Param]:
    """Both forms alike. The name of a nested param has dots."""
    for each in declarations:
        if isinstance(each, d.ParamsBlock):
            yield from each.params
        elif isinstance(each, d.ParamAssignment):
            yield n.Param(each.span, ".".join(each.path), None, each.value)


def param_key(param: n.Param) -> str:
    return f"params.{param.name.partition('.')[0]}"
