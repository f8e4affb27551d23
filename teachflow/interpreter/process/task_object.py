"""The `task` object: one task's directives and properties, for its script and for teachflow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final

from teachflow.dataflow.events import TaskPropertyReadEarly
from teachflow.diagnostics import ScriptError
from teachflow.interpreter.process.declarations import forced, invalid
from teachflow.interpreter.process.directive_names import DIRECTIVES
from teachflow.interpreter.process.directives import Directives, error_strategy, is_on
from teachflow.interpreter.scope import Scope
from teachflow.values import (
    Duration,
    HostObject,
    MemoryUnit,
    Value,
    ambient,
    as_list,
    call_method,
    cast,
    is_list,
    show,
)

_PROPERTIES = "attempt exitStatus hash index name previousException previousTrace process workDir"
_DEFAULT_SHELL = ("/bin/bash", "-ue")


def _whole(value: Value) -> int:
    return int(cast(value, "Integer"))


def _stripped(value: Value) -> Value:
    return value.strip() if isinstance(value, str) else value


def _disk(value: Value) -> MemoryUnit:
    return MemoryUnit.of(value.get("request") if isinstance(value, dict) else value)


def _accelerator(value: Value) -> Value:
    asked = value if isinstance(value, dict) else {"limit": value}
    return {"request": asked.get("limit"), **asked}


# How a directive's value is read, and what stands for it when it is unset or zero.
_READERS: Final[Mapping[str, tuple[Callable[[Value], Value], Value]]] = {
    "accelerator": (_accelerator, None),
    "cpus": (_whole, 1),
    "debug": (is_on, False),
    "disk": (_disk, None),
    "maxErrors": (_whole, 0),
    "maxRetries": (_whole, 1),
    "memory": (lambda value: MemoryUnit.of(_stripped(value)), None),
    "time": (lambda value: Duration.of(_stripped(value)), None),
}
_LIMITED = ("cpus", "memory", "disk", "time")


class TaskObject(HostObject):
    type_name = "task"

    def __init__(self, directives: Directives, scope: Scope, known: dict[str, Value]) -> None:
        self._directives = directives
        self._scope = scope
        self._known = known

    def get(self, name: str) -> Value:
        """As in Nextflow, a name that means nothing is null."""
        if name not in self._known:
            self._known[name] = self._read(name)
        return self._known[name]

    def set(self, name: str, value: Value) -> None:
        self._known[name] = value

    def call(self, name: str, args: Sequence[Value]) -> Value:
        if name == "containsKey" and len(args) == 1:
            return args[0] in self._directives.values or self.get(show(args[0])) is not None
        if name == "get" and len(args) == 1:
            return self.get(show(args[0]))
        if name.startswith("get") and name[3:4].isupper() and not args:
            return self.get(name[3].lower() + name[4:])
        raise self.unknown("method", name)

    def names(self) -> Iterable[str]:
        return (*_PROPERTIES.split(), *DIRECTIVES)

    def text(self, name: str) -> str:
        """A directive as text, which is empty when it is unset or false."""
        value = self.get(name)
        return show(value) if value else ""

    def _read(self, name: str) -> Value:
        if name in ("hash", "name", "workDir"):
            ambient().record(TaskPropertyReadEarly(name))
        value = self._directives.resolve(name, self._scope)
        if name in _READERS:
            return self._converted(name, value) if value else _READERS[name][1]
        if name == "ext":
            return _Ext(value or {}, self._scope)
        if name == "errorStrategy":
            return error_strategy(value, self._directives.spans.get(name)).upper()
        if name == "module":
            return [part for each in value or () for part in show(each).split(":") if part]
        if name == "shell":
            return list(map(show, as_list(value) if is_list(value) else [value] if value else _DEFAULT_SHELL))
        return value

    def _converted(self, name: str, value: Value) -> Value:
        convert, span = _READERS[name][0], self._directives.spans.get(name)
        try:
            converted = convert(value)
        except ScriptError as error:
            message = f"Not a valid '{name}' value in process definition: {show(value)}"
            raise invalid(message, span, error.diagnostic.hint) from None
        if name == "cpus" and converted < 0:
            raise invalid(f"Directive 'cpus' cannot be a negative value - offending value: {converted}", span)
        for limit in filter(
            None, (self._limit(name), self._directives.caps.get(name)) if name in _LIMITED else ()
        ):
            converted = min(converted, convert(limit), key=lambda size: getattr(size, "amount", size))
        return converted or _READERS[name][1]

    def _limit(self, name: str) -> Value:
        limits, span = self.get("resourceLimits") or {}, self._directives.spans.get("resourceLimits")
        for key in limits if isinstance(limits, dict) else [limits]:
            if key not in _LIMITED or not isinstance(limits, dict):
                raise invalid(f"Not a valid directive in `resourceLimits`: {show(key)}", span)
        return forced(limits.get(name), self._scope)


def unset_directives(directives: Directives, scope: Scope) -> dict[str, Value]:
    """What every task of a process reads for the directives that it lacks, worked out once."""
    blank = TaskObject(directives, scope, {})
    return {name: blank.get(name) for name in DIRECTIVES if name not in directives.values and name != "ext"}


class _Ext(HostObject):
    """A map whose closures are called as they are read."""

    type_name = "task.ext"

    def __init__(self, entries: Mapping[str, Value], scope: Scope) -> None:
        self._entries = dict(entries)
        self._scope = scope

    def get(self, name: str) -> Value:
        return forced(self._entries.get(name), self._scope)

    def set(self, name: str, value: Value) -> None:
        self._entries[name] = value

    def call(self, name: str, args: Sequence[Value]) -> Value:
        return call_method({key: self.get(key) for key in self._entries}, name, list(args))

    def names(self) -> Iterable[str]:
        return self._entries

    def __bool__(self) -> bool:
        return bool(self._entries)

    def __str__(self) -> str:
        return show({key: self.get(key) for key in self._entries})
