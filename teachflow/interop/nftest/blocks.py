"""nf-test files are Groovy: nested closures whose calls mean what the enclosing block says."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from teachflow.diagnostics import AbortError, ScriptError, Source, Span
from teachflow.interpreter.builtins import base_scope
from teachflow.interpreter.compiler import compile_block
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax import parse_statements
from teachflow.values import Closure, Value


def refusal(what: str) -> Function:
    def refuse(_args: Sequence[Value], span: Span) -> Value:
        message = f"This is valid nf-test, but teachflow does not {what}."
        raise AbortError("unsupported", message, span, "Run this file with nf-test itself.")

    return refuse


def evaluate_file(path: Path, functions: Mapping[str, Function]) -> None:
    statements = parse_statements(Source.read(path), groovy=True)
    compile_block(statements)(Scope(base_scope(), functions=functions))


def with_block(action: Callable[..., object]) -> Function:
    """A call such as `when { ... }` or `test('name') { ... }`. `action` gets the block first."""

    def call(args: Sequence[Value], span: Span) -> None:
        if not args or not isinstance(args[-1], Closure):
            raise ScriptError("bad-arguments", "A block in braces must follow here", span)
        action(args[-1], *args[:-1])

    return call


def with_value(action: Callable[[Value], object]) -> Function:
    """A call such as `script 'main.nf'`. Several values are taken in turn."""

    def call(args: Sequence[Value], span: Span) -> None:
        if not args:
            raise ScriptError("bad-arguments", "A value must follow here", span)
        for arg in args:
            action(arg)

    return call
