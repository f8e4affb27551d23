"""Evaluates config files: assignments, blocks, selectors, profiles and includes."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from teachflow.dataflow.origins import Origin, Origins
from teachflow.diagnostics import AbortError, ScriptError, Source, Span
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.settings import Settings, descend, merge, not_a_scope
from teachflow.runtime.params.types import boolean_or_number
from teachflow.syntax import Known, parse_config, resolve_config
from teachflow.syntax.declarations import (
    Config,
    ConfigAssign,
    ConfigBlock,
    ConfigCall,
    ConfigInclude,
    ConfigStmt,
)
from teachflow.syntax.nodes import Expr
from teachflow.values import Value, as_readable_path, deep_copy, is_number, is_remote, show

Place = tuple[str, ...]
Folder = Path | str  # or the address of a remote file, from which relative ones start

INCLUDE = ("includeConfig",)  # the path of an include's origin


class _ParamsSoFar(dict[str, Value]):
    """In a config file, an unknown param is null with no warning."""

    reads: dict[str, Value] | None = None  # while an expression is evaluated, the params that it reads

    def __missing__(self, name: str) -> None:
        return None

    def get(self, name: str, default: Value = None) -> Value:
        if self.reads is not None:
            self.reads[name] = merge({}, self[name]) if type(self[name]) is dict else self[name]
        return super().get(name, default)


class ConfigReader:
    """`overrides` are the params from outside. With `profiles` None, each profile stays under its name."""

    def __init__(self, scope: Scope, overrides: Settings, profiles: Sequence[str] | None) -> None:
        self.declared_profiles: list[str] = []
        self.declared_params: dict[str, tuple[Value, Span]] = {}
        self.origins = Origins()
        self._profile = ""  # the one that is being applied
        self._included_at: Place = ()
        self._scope = scope
        self._overrides = overrides
        self._profiles = profiles
        self._reading: list[Path | None] = []

    def read(self, source: Source, folder: Folder, params: Settings) -> Settings:
        """One file's settings. It starts by seeing `params`, and includes files from `folder`."""
        config = _parsed(source.name, source.text, source.path) if source.path else _checked(source)
        settings: Settings = {"params": merge(_ParamsSoFar(), params)}
        self._reading.append(source.path and source.path.resolve())
        self._apply(config.body, (), settings, folder)
        self._reading.pop()
        settings["params"] = dict(settings["params"])
        return settings

    def _apply(self, body: Sequence[ConfigStmt], place: Place, settings: Settings, folder: Folder) -> None:
        for statement in body:
            if isinstance(statement, ConfigAssign):
                self._assign(statement, (*place, *statement.path), settings)
            elif isinstance(statement, ConfigInclude):
                self._include(statement, place, settings, folder)
            elif isinstance(statement, ConfigCall):
                plugins = [self._evaluate(arg, settings) for arg in statement.args]
                settings["plugins"] = [*settings.get("plugins", ()), *plugins]
            elif isinstance(statement, ConfigBlock) and statement.name == "profiles" and not place:
                self._apply_profiles(statement, settings, folder)
            elif isinstance(statement, ConfigBlock):
                self._apply(statement.body, (*place, _key_of(statement, place)), settings, folder)

    def _evaluate(self, expr: Expr, settings: Settings) -> Value:
        self._scope.variables["params"] = settings["params"]
        return _compiled(expr)(self._scope)

    def _traced(self, expr: Expr, path: Place, span: Span, settings: Settings) -> Origin:
        """Evaluates the expression, and notes the params that it reads."""
        params, reads = settings["params"], dict[str, Value]()
        if isinstance(params, _ParamsSoFar):
            params.reads = reads
        value = self._evaluate(expr, settings)
        if isinstance(params, _ParamsSoFar):
            params.reads = None
        return Origin(path, value, span, "", self._profile, expr, reads)

    def _assign(self, statement: ConfigAssign, path: Place, settings: Settings) -> None:
        origin = self._traced(statement.value, (*self._included_at, *path), statement.span, settings)
        value = origin.value
        is_ext = path[0] == "process" and path[-1] == "ext"
        if (is_ext or path in (("env",), ("params",), ("process",))) and not _is_scope(value):
            raise not_a_scope(path[-1]).at(statement.span)
        for each in _by_option(origin):
            self.origins.add(each)
        if path[0] == "params" and len(path) > 1:
            self.declared_params[path[1]] = value if len(path) == 2 else {}, statement.span
            if len(path) == 2 and path[1] in self._overrides:
                value = _like(value, self._overrides[path[1]])
        descend(settings, path[:-1])[path[-1]] = deep_copy(value)

    def _apply_profiles(self, block: ConfigBlock, settings: Settings, folder: Folder) -> None:
        bodies = {}
        for profile in block.body:
            if not isinstance(profile, ConfigBlock):
                message = "Only profile blocks are allowed in the `profiles` scope"
                raise ScriptError("config-profiles", message, profile.span)
            bodies[_key_of(profile, ("profiles",))] = profile.body
        self.declared_profiles += bodies
        for name in [each for each in bodies if self._profiles is not None and each not in self._profiles]:
            self.origins.passed_over += _unread(bodies[name], (), name)
        for name in bodies if self._profiles is None else self._profiles:
            place = ("profiles", name) if self._profiles is None else ()
            outer, self._profile = self._profile, name
            self._apply(bodies.get(name, ()), place, settings, folder)
            self._profile = outer

    def _include(self, statement: ConfigInclude, place: Place, settings: Settings, folder: Folder) -> None:
        self.origins.add(origin := self._traced(statement.path, INCLUDE, statement.span, settings))
        name = show(origin.value)
        path, home = _locate(name, folder, statement.span)
        source = read_source(path, name, f"Config file does not exist: {path}", statement.span)
        if path.resolve() in self._reading:
            raise ScriptError("config-cycle", f"Config file includes itself: {path}", statement.span)
        before = settings["params"]
        outer, self._included_at = self._included_at, (*self._included_at, *place)
        included = self.read(source, home, before)
        self._included_at = outer
        params = included.pop("params")
        if place[:1] == ("profiles",):
            included["params"] = {key: value for key, value in params.items() if key not in before}
        else:
            merge(before, params)
        merge(descend(settings, place), included)


def _unread(body: Sequence[ConfigStmt], place: Place, profile: str) -> Iterator[Origin]:
    """What a profile that was not chosen would set, leaving out the files that it includes."""
    for each in body:
        if isinstance(each, ConfigAssign):
            yield Origin((*place, *each.path), None, each.span, "", profile, written=each.value.span.text)
        elif isinstance(each, ConfigBlock):
            key = f"{each.selector}:{each.name}" if each.selector else each.name
            yield from _unread(each.body, (*place, key), profile)


def _by_option(origin: Origin) -> Iterator[Origin]:
    """`ext = [args: '-v']` sets `ext.args`, and a map for `process` sets each directive."""
    path = origin.path
    if path[0] == "process" and path[-1] in ("process", "ext") and isinstance(origin.value, dict):
        for name, value in origin.value.items():
            yield from _by_option(origin._replace(path=(*path, show(name)), value=value, expr=None))
    else:
        yield origin


def _checked(source: Source) -> Config:
    config = parse_config(source)
    resolve_config(config, Known())
    return config


# A project's files are read twice for a run, since they name its main script, and nf-core's have 2,000 lines.
@lru_cache(maxsize=128)
def _parsed(name: str, text: str, path: Path) -> Config:
    return _checked(Source(name, text, path))


_compiled = lru_cache(maxsize=4096)(compile_expression)


def _locate(name: str, folder: Folder, span: Span) -> tuple[Path, Folder]:
    """An included file on this machine, and where its own includes start."""
    if isinstance(folder, Path) and "://" not in name:
        return folder / name, (folder / name).parent
    from urllib.parse import urljoin

    url = urljoin(folder, name) if isinstance(folder, str) and name != os.devnull else name
    try:
        found = as_readable_path(url)
        return Path(found.fetched()), url if is_remote(found) else Path(found).parent
    except ScriptError as error:
        raise error.at(span) from None


def read_source(path: Path, name: str, if_missing: str, span: Span | None = None) -> Source:
    try:
        return Source.read(path, name, strict=True)
    except (FileNotFoundError, ValueError):
        raise AbortError("config-missing", if_missing, span) from None
    except OSError as error:
        raise AbortError("config-unreadable", f"Cannot read {path}: {error.strerror}", span) from None


def _is_scope(value: Value) -> bool:
    return isinstance(value, dict) and all(isinstance(name, str) for name in value)


def _key_of(block: ConfigBlock, place: Place) -> str:
    if block.selector is None:
        return block.name
    if block.selector not in ("withName", "withLabel"):
        message = f"Unrecognized config selector `{block.selector}`"
        raise ScriptError("config-selector", message, block.span, "Use `withName` or `withLabel`.")
    if (place[2:] if place[:1] == ("profiles",) else place) != ("process",):
        scope = ".".join(place)
        message = f"Process selectors are only allowed in the `process` scope (offending scope: `{scope}`)"
        raise ScriptError("config-selector", message, block.span)
    return f"{block.selector}:{block.name}"


def _like(declared: Value, given: Value) -> Value:
    """The rest of the file sees command-line text as a Boolean or number, if the default is one."""
    if type(given) is dict:
        return merge(merge({}, declared) if isinstance(declared, dict) else {}, given)
    converted = boolean_or_number(given) if isinstance(given, str) else given
    alike = is_number(converted) if is_number(declared) else type(converted) is type(declared)
    return converted if alike else given
