"""The things that `|` and `&` join: processes, workflows, and operators that await their source."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.dataflow import Bundle, Channel
from teachflow.dataflow.registry import OPERATOR_NAMES
from teachflow.diagnostics import Span
from teachflow.interpreter.scope import Function, ScriptFunction
from teachflow.values import BINARY, HostObject, Value


class Wired(HostObject):
    """An object whose methods add to the graph, and so need to know where they were called."""

    def wire(self, name: str, args: list[Value], span: Span) -> Value:
        raise self.unknown("method", name, args)


class Chainable(Wired):
    """A process, a workflow, or several joined by `&`."""

    def invoke(self, args: Sequence[Value], span: Span, arg_spans: Sequence[Span | None] = ()) -> Value:
        raise NotImplementedError

    def __call__(self, args: Sequence[Value], span: Span) -> Value:
        return self.invoke(args, span)


class IncludedFunction(Chainable):
    """A function from a module. It can follow `|`, and gets a result's channels one by one."""

    def __init__(self, name: str, function: Function) -> None:
        self.type_name = f"function `{name}`"
        self._function = function.included if isinstance(function, ScriptFunction) else function

    def invoke(self, args: Sequence[Value], span: Span, arg_spans: Sequence[Span | None] = ()) -> Value:
        return self._function(spread(args), span)


class OperatorCall(HostObject):
    """`map { ... }` on the right of a pipe."""

    def __init__(self, name: str, args: list[Value]) -> None:
        self.type_name = f"operator `{name}`"
        self.name = name
        self.args = args

    def __str__(self) -> str:
        return "OpCall"


class _Parallel(Chainable):
    type_name = "CompositeDef"

    def __init__(self, parts: Sequence[Chainable]) -> None:
        self._parts = parts

    def invoke(self, args: Sequence[Value], span: Span, arg_spans: Sequence[Span | None] = ()) -> Bundle:
        results = [part.invoke(args, span) for part in self._parts]
        return Bundle([channel for channel in spread(results) if isinstance(channel, Channel)])


def both(left: Value, right: Value) -> Value:
    if isinstance(left, Chainable) and isinstance(right, Chainable):
        return _Parallel([left, right])
    return BINARY["&"](left, right)


def spread(args: Sequence[Value]) -> list[Value]:
    """A result with several channels counts as that many arguments."""
    return [part for arg in args for part in (arg.channels if isinstance(arg, Bundle) else [arg])]


def is_operator(name: str) -> bool:
    return name in OPERATOR_NAMES
