"""A notebook's declarations at one moment: definitions by name, feature flags, and the three blocks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from teachflow.cells.reading.contents import Contents
from teachflow.cells.reading.usage import ANY_PARAM, params_in
from teachflow.diagnostics import CompileError, ScriptError, Source
from teachflow.syntax import declarations as d
from teachflow.syntax import enables_types, free_names, parse_config
from teachflow.syntax import nodes as n

CONFIG = "%%config"  # what a cell that ran a process depends on
BLOCKS = ("params", "output", "config")

_KINDS = {
    d.ProcessDef: "process",
    d.WorkflowDef: "workflow",
    d.FunctionDef: "function",
    d.RecordDef: "record",
    d.EnumDef: "enum",
}


class Definition(NamedTuple):
    name: str
    kind: str  # process, workflow, function, record or enum
    nodes: tuple[d.Declaration, ...]  # several for an overloaded function. An Include holds this name alone.
    needs: frozenset[str]  # the names and the `params.x` that it mentions

    @property
    def include(self) -> d.Include | None:
        return self.nodes[0] if isinstance(self.nodes[0], d.Include) else None

    @property
    def text(self) -> list[str]:
        return [node.span.text for node in self.nodes]


class Library(NamedTuple):
    """Never changed in place, so a cell can try its declarations before the notebook takes them."""

    definitions: Mapping[str, Definition] = {}
    flags: Mapping[str, d.FeatureFlag] = {}
    params: tuple[d.Declaration, ...] = ()
    output: d.OutputBlock | None = None
    config: Source | None = None

    @property
    def typed(self) -> bool:
        return any(map(enables_types, self.flags.values()))

    def is_component(self, name: str) -> bool:
        return name in self.definitions and self.definitions[name].kind in ("process", "workflow")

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
        library = self.without(contents.block) if contents.block else self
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
        """What an included name is shows only once its module is read."""
        known = {
            name: self.definitions[name]._replace(kind=_KINDS.get(type(node), "function"))
            for name, node in included.items()
        }
        return self._replace(definitions={**self.definitions, **known}) if known else self

    def without(self, name: str) -> Library:
        if name in self.definitions:
            return self._replace(
                definitions={key: each for key, each in self.definitions.items() if key != name}
            )
        if name in self.flags:
            return self._replace(flags={key: each for key, each in self.flags.items() if key != name})
        return self._replace(**{name: self._field_defaults[name]})

    def has(self, name: str) -> bool:
        return (
            name in self.definitions or name in self.flags or (name in BLOCKS and bool(getattr(self, name)))
        )

    def changed_since(self, old: Library, names: Iterable[str]) -> set[str]:
        """Which of `names`, the params and the configuration differ from `old`."""
        changed = {
            name for name in names if name in old.definitions and _text(self, name) != _text(old, name)
        }
        if self.params is not old.params:
            before, after = _param_texts(old.params), _param_texts(self.params)
            if differing := {key for key, _ in before.items() ^ after.items()}:
                changed |= differing | {ANY_PARAM} | {key for key, text in after.items() if "params" in text}
        texts = [config.text.strip() if config else "" for config in (old.config, self.config)]
        if texts[0] != texts[1]:
            changed.add(CONFIG)
            if param_settings(old.config) != param_settings(self.config):
                changed.add("params")
        return changed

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
            name, _KINDS.get(type(nodes[0]), "function"), tuple(nodes), frozenset(needs_of(nodes))
        )
        for name, nodes in grouped.items()
    }


def needs_of(nodes: Sequence[n.Node]) -> set[str]:
    if any(isinstance(node, d.Include) for node in nodes):
        return {"params", ANY_PARAM}
    return {name for node in nodes for name in free_names(node)} | params_in(nodes)


def _text(library: Library, name: str) -> list[str]:
    return library.definitions[name].text if name in library.definitions else []


def declared_params(declarations: Iterable[d.Declaration]) -> Iterator[n.Param]:
    """Both forms alike. The name of a nested param has dots."""
    for each in declarations:
        if isinstance(each, d.ParamsBlock):
            yield from each.params
        elif isinstance(each, d.ParamAssignment):
            yield n.Param(each.span, ".".join(each.path), None, each.value)


def _param_texts(declarations: Iterable[d.Declaration]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for param in declared_params(declarations):
        key = f"params.{param.name.partition('.')[0]}"
        parts = (param.name, *(part.span.text for part in (param.type, param.default) if part))
        texts[key] = f"{texts.get(key, '')} {parts}"
    return texts


def param_settings(config: Source | None) -> tuple[str, ...]:
    """The statements of a configuration that may set a param. One that only reads a param is left out."""
    try:
        return tuple(_param_settings(parse_config(config).body)) if config else ()
    except ScriptError:  # the next run reports it
        return ()


def _param_settings(body: Iterable[d.ConfigStmt]) -> Iterator[str]:
    for each in body:
        match each:
            case d.ConfigAssign(path=("params", *_)) | d.ConfigBlock(name="params") | d.ConfigInclude():
                yield each.span.text
            case d.ConfigBlock():
                yield from (f"{each.name} {text}" for text in _param_settings(each.body))
