"""`assert`, which shows the value of each part of a failed test."""

from __future__ import annotations

from teachflow.diagnostics import ScriptError
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.lines import NULL, Operand
from teachflow.syntax import nodes
from teachflow.values import HostObject, Value, inspect, show
from teachflow.values.model.error_details import FailedAssertion

_SHOWN = (nodes.Name, nodes.Property, nodes.Index, nodes.Call, nodes.Binary, nodes.Interpolation)
_WIDEST = 300
_PARTS = "<parts>"  # a variable, which no script can name


def assert_(compiler: Compiler, node: nodes.Assert) -> Operand:
    def watch(writer: Compiler, part: nodes.Node, value: Operand) -> None:
        if part is not node.test and isinstance(part, _SHOWN):
            parts = writer.read(_PARTS)
            writer.emit(None, "{parts}[{source}] = {value}", parts=parts, source=part.span.text, value=value)

    with compiler.block():
        compiler.declare(_PARTS, parts := compiler.let(None, "{{}}"))
        compiler.watch = watch
        test = compiler.compile(node.test)
        compiler.watch = None
    with compiler.indented(node.test.span, "if not {test}:", test=test):
        message = compiler.compile(node.message) if node.message else NULL
        template = "raise {failure}({node}, {parts}, {message})"
        compiler.emit(node.span, template, failure=_failure, node=node, parts=parts, message=message)
    return NULL


def _failure(node: nodes.Assert, parts: dict[str, Value], message: Value) -> ScriptError:
    if node.message:
        text = headline = f"{show(message)}. Expression: {node.test.span.text}"
    else:
        headline = "Assertion failed"
        text = f"assert {node.test.span.text}"
    hint = "\n".join(
        f"  {source} is {inspect(value)[:_WIDEST]}"
        for source, value in parts.items()
        if not isinstance(value, HostObject)
    )
    details = FailedAssertion(headline)
    return ScriptError(
        "assertion", text, node.span, hint or None, details=details, exception="AssertionError"
    )


RULES: Rules = {nodes.Assert: assert_}
