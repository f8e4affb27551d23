"""Binding arguments to the parameters of a closure or a function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.compiler.context import Compiler
from teachflow.interpreter.compiler.lines import Operand, listing
from teachflow.interpreter.compiler.statements import converted
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.types import CHANNEL_TYPE_NAMES, UNTYPED_CHANNELS, fit, plain_type, stored_as
from teachflow.support.wording import plural
from teachflow.syntax import nodes
from teachflow.values import Bag, Tuple, Value, as_list, is_list, show, type_name
from teachflow.values.model.error_details import ArgumentMismatch
from teachflow.values.model.numbers import is_number
from teachflow.values.ops.declared_types import needs_widening
from teachflow.values.ops.headlines import invalid_invocation

Invoke: TypeAlias = Callable[..., Value]

_NOT_GIVEN = object()
_LISTS = frozenset({list, Tuple, Bag})


class Signature:
    """`function` is the function's name, or None for a closure."""

    def __init__(self, params: Sequence[nodes.Param], function: str | None, span: Span) -> None:
        self.names = [param.name for param in params]
        self._params, self._function, self._span = params, function, span
        self._optional = [place for place, param in enumerate(params) if param.default]
        self._required = len(params) - len(self._optional)
        self._is_typed = any(param.type for param in params)

    def compile(self, compiler: Compiler) -> None:
        """Starts the function. Arguments that fit as they are, or a lone list that does, need no `_bind`."""
        args, absent = [compiler.local() for _ in self._params], compiler.constant(_NOT_GIVEN).code
        compiler.parameters = "".join(f"{arg.code}={absent}, " for arg in args) + "*extra"
        misfits = [*(f"{arg.code} is {absent}" for arg in args[-1:]), "extra"]
        for arg, param in zip(args, self._params, strict=True):
            if param.type:
                misfits.append(f"type({arg.code}) is not {compiler.constant(plain_type(param.type)).code}")
        left_out = compiler.let(None, "()") if self._optional else Operand("_")
        if len(args) > 1 and not self._optional and not self._is_typed:
            lone = (
                f"if {args[1].code} is {absent}" + " and type({item}) in {lists} and len({item}) == {count}"
            )
            parts = {"item": args[0], "lists": _LISTS, "count": len(args), "args": listing(args)}
            compiler.emit(None, lone + ": {args} = {item}", **parts)
        binding = f"if {' or '.join(misfits)}: {{left_out}}, {{args}} = {{bind}}(scope, {{args}} *extra)"
        compiler.emit(None, binding, left_out=left_out, args=listing(args), bind=self._bind)
        for arg, param in zip(args, self._params, strict=True):
            compiler.declare(param.name, arg, param.type, changes=param.default is not None)
        for place, param in enumerate(self._params):
            if param.default:
                with compiler.indented(None, f"if {place} in {left_out.code}:"):
                    default = converted(compiler, None, param.type, compiler.compile(param.default))
                    compiler.write(param.name, default)

    def distance(self, args: Sequence[Value], scope: Scope) -> int | None:
        """How loosely the arguments fit. None if they do not."""
        if not self._required <= len(args) <= len(self.names):
            return None
        total = 0
        for place, arg in zip(self._filled_by(len(args)), args, strict=True):
            if (own := fit(arg, self._params[place].type, scope, of_function=bool(self._function))) is None:
                return None
            total += own
        return total

    def refuse_widening(self, args: Sequence[Value]) -> None:
        for place, arg in zip(self._filled_by(len(args)), args, strict=True):
            param = self._params[place]
            if param.type and is_number(arg) and needs_widening(arg, param.type.name):
                raise ScriptError(
                    "argument-type",
                    f"`{param.name}` is declared as {param.type.name}, but {show(arg)} is {type_name(arg)}.",
                    None,
                    f"Nextflow does not convert a number in this call. Pass it `as {param.type.name}`.",
                    exception="IllegalArgumentException",
                ).reported_as("argument type mismatch")

    def _left_out(self, given: int) -> list[int]:
        """Of the parameters with a default, the last go without an argument first."""
        return self._optional[given - self._required :]

    def _filled_by(self, given: int) -> list[int]:
        left_out = self._left_out(given)
        return [place for place in range(len(self.names)) if place not in left_out]

    def _bind(self, scope: Scope, *received: Value) -> list[Value]:
        """The places of the parameters that take their default, then a value for each parameter."""
        args = [arg for arg in received if arg is not _NOT_GIVEN]
        for reading in readings(args):
            if self.distance(reading, scope) is not None:
                values: list[Value] = [None] * len(self.names)
                for place, arg in zip(self._filled_by(len(reading)), reading, strict=True):
                    values[place] = stored_as(arg, self._params[place].type, scope)
                return [self._left_out(len(reading)), *values]
        raise self.mismatch(args)

    def mismatch(self, args: Sequence[Value]) -> ScriptError:
        message = invalid_invocation(self._function or "call", args)
        takes_channel = any(param.type and param.type.name in CHANNEL_TYPE_NAMES for param in self._params)
        takes = plural(len(self.names), "parameter")
        listed = ", ".join(
            f"{param.name}: {param.type.span.text}" if param.type else param.name for param in self._params
        )
        what = "function" if self._function else "closure"
        counts = (len(reading) for reading in readings(args) if args)
        wrong_type = self._is_typed and any(self._required <= each <= len(self.names) for each in counts)
        return ScriptError(
            "argument-type" if wrong_type else f"{what}-arity",
            message if self._function else f"{message} on _closure type",
            None if self._function else self._span,
            UNTYPED_CHANNELS if takes_channel and wrong_type else f"The {what} has {takes}: ({listed}).",
            name=self._function or "",
            details=ArgumentMismatch(self.names, list(args)),
            exception="MissingMethodException",
        )


def readings(args: Sequence[Value]) -> list[Sequence[Value]]:
    """What Groovy tries in turn: the arguments as given, then a lone list's elements, or null for none."""
    if not args:
        return [args, [None]]
    return [args, as_list(args[0])] if len(args) == 1 and is_list(args[0]) else [args]
