"""Binding arguments to the parameters of a closure or a function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.compiler.context import Code, Compiler, Frame, Layout
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.types import fit, stored_as
from teachflow.support.wording import plural
from teachflow.syntax import nodes
from teachflow.values import Value, as_list, is_list, show, type_name
from teachflow.values.model.error_details import ArgumentMismatch

Invoke: TypeAlias = Callable[..., Value]


class Signature:
    """`function` is the function's name, or None for a closure."""

    def __init__(
        self, compiler: Compiler, params: Sequence[nodes.Param], function: str | None, span: Span
    ) -> None:
        self.names = [param.name for param in params]
        self._params, self._function, self._span = params, function, span
        self._layout: Layout = compiler.layout
        self._slots = [compiler.layout.declare(param.name, param.type) for param in params]
        self._defaults = [compiler.compile(param.default) if param.default else None for param in params]
        self._required = self._defaults.count(None)
        self._is_typed = any(param.type for param in params)

    def values(self, frame: Frame) -> list[Value]:
        return [frame[slot] for slot in self._slots]

    def distance(self, args: Sequence[Value], scope: Scope) -> int | None:
        """How loosely the arguments fit. None if they do not."""
        if not self._required <= len(args) <= len(self.names):
            return None
        total = 0
        for place, arg in zip(self._filled_by(len(args)), args, strict=True):
            if (own := fit(arg, self._params[place].type, scope)) is None:
                return None
            total += own
        return total

    def invoker(self, body: Code, outer: Frame | None, scope: Scope) -> Invoke:
        """The commonest shapes have their own quick routes, since a closure runs once an item."""
        count, blanks = len(self.names), self._layout.blanks(len(self.names))

        def general(*args: Value) -> Value:
            for reading in readings(args):
                if self.distance(reading, scope) is not None:
                    return body(self._bind(reading, [outer, scope, *self._layout.blanks()], scope))
            raise self.mismatch(args)

        def one(arg: Value = None, *extra: Value) -> Value:
            if extra:
                raise self.mismatch((arg, *extra))
            return body([outer, scope, arg, *blanks] if blanks else [outer, scope, arg])

        def several(*args: Value) -> Value:
            if len(args) == count:
                return body([outer, scope, *args, *blanks])
            if len(args) == 1 and isinstance(item := args[0], list) and len(item) == count:
                return body([outer, scope, *item, *blanks])
            return general(*args)

        if self._is_typed or self._required < count:
            return general
        return one if count == 1 else several

    def _filled_by(self, given: int) -> list[int]:
        """Which parameters get the arguments. Of those with a default, the last go without first."""
        optional = [place for place, default in enumerate(self._defaults) if default]
        left_out = optional[given - self._required :]
        return [place for place in range(len(self.names)) if place not in left_out]

    def _bind(self, args: Sequence[Value], frame: Frame, scope: Scope) -> Frame:
        given = dict(zip(self._filled_by(len(args)), args, strict=True))
        for place, (slot, default) in enumerate(zip(self._slots, self._defaults, strict=True)):
            value = default(frame) if default and place not in given else given[place]
            frame[slot] = stored_as(value, self._params[place].type, scope)
        return frame

    def mismatch(self, args: Sequence[Value]) -> ScriptError:
        given = ", ".join(f"{show(arg)} ({type_name(arg)})" for arg in args) or "none"
        takes = plural(len(self.names), "parameter")
        listed = ", ".join(
            f"{param.name}: {param.type.span.text}" if param.type else param.name for param in self._params
        )
        what = "function" if self._function else "closure"
        counts = (len(reading) for reading in readings(args) if args)
        wrong_type = self._is_typed and any(self._required <= each <= len(self.names) for each in counts)
        return ScriptError(
            "argument-type" if wrong_type else f"{what}-arity",
            f"Invalid method invocation `{self._function or 'call'}` with arguments: {given}",
            None if self._function else self._span,
            f"The {what} has {takes}: ({listed}).",
            details=ArgumentMismatch(self.names, list(args)),
            exception="MissingMethodException",
        )


def readings(args: Sequence[Value]) -> list[Sequence[Value]]:
    """What Groovy tries in turn: the arguments as given, then a lone list's elements, or null for none."""
    if not args:
        return [args, [None]]
    return [args, as_list(args[0])] if len(args) == 1 and is_list(args[0]) else [args]
