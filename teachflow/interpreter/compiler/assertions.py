"""`assert`, which shows the value of each part of a failed test."""

from __future__ import annotations

from teachflow.diagnostics import ScriptError
from teachflow.interpreter.compiler.context import Code, Compiler, Frame, Rules
from teachflow.syntax import nodes
from teachflow.values import HostObject, Value, inspect, show, truthy
from teachflow.values.model.error_details import FailedAssertion

_SHOWN = (nodes.Name, nodes.Property, nodes.Index, nodes.Call, nodes.Binary, nodes.Interpolation)
_WIDEST = 300


def assert_(compiler: Compiler, node: nodes.Assert) -> Code:
    slot = compiler.layout.declare("<parts>")

    def watch(part: nodes.Node, code: Code) -> Code:
        if part is node.test or not isinstance(part, _SHOWN):
            return code

        def record(frame: Frame) -> Value:
            value = frame[slot][part.span.text] = code(frame)
            return value

        return record

    compiler.watch = watch
    test = compiler.compile(node.test)
    compiler.watch = None
    message = compiler.compile(node.message) if node.message else None

    def run(frame: Frame) -> None:
        parts: dict[str, Value] = {}
        frame[slot] = parts
        if truthy(test(frame)):
            return
        if message:
            text = headline = f"{show(message(frame))}. Expression: {node.test.span.text}"
        else:
            headline = "Assertion failed"
            text = f"{headline}:\n\nassert {node.test.span.text}"
        values = [
            f"  {source} is {inspect(value)[:_WIDEST]}"
            for source, value in parts.items()
            if not isinstance(value, HostObject)
        ]
        raise ScriptError(
            "assertion",
            text,
            node.span,
            "\n".join(values) or None,
            details=FailedAssertion(headline),
            exception="AssertionError",
        )

    return run


RULES: Rules = {nodes.Assert: assert_}
