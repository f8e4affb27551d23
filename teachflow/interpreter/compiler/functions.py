"""A script's own functions. Several may share a name, and the arguments then choose among them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from teachflow.diagnostics import ScriptError
from teachflow.interpreter.compiler.calls import nested
from teachflow.interpreter.compiler.context import SCOPE, Code, Compiler, Frame
from teachflow.interpreter.compiler.signatures import Invoke, Signature, readings
from teachflow.interpreter.compiler.statements import function_body
from teachflow.interpreter.scope import Function, Scope
from teachflow.interpreter.types import stored_as
from teachflow.syntax import nodes
from teachflow.syntax.declarations import FunctionDef
from teachflow.values import Value


def function(compiler: Compiler, definitions: Sequence[FunctionDef], scope: Scope) -> Function:
    overloads = [_overload(compiler, definition, scope) for definition in definitions]

    def choose(*args: Value) -> Value:
        for reading in readings(args):
            distances = ((signature.distance(reading, scope), invoke) for signature, invoke in overloads)
            if fitting := [(distance, invoke) for distance, invoke in distances if distance is not None]:
                return min(fitting, key=lambda pair: pair[0])[1](*reading)
        raise min(overloads, key=lambda pair: abs(len(pair[0].names) - len(args)))[0].mismatch(args)

    return partial(nested, overloads[0][1] if len(overloads) == 1 else choose)


def _overload(compiler: Compiler, definition: FunctionDef, scope: Scope) -> tuple[Signature, Invoke]:
    with compiler.function():
        signature = Signature(compiler, definition.params, definition.name, definition.span)
        body = function_body(compiler, definition.body)
    if definition.returns:
        body = _returning(body, definition.returns)
    return signature, signature.invoker(body, None, scope)


def _returning(body: Code, declared: nodes.TypeRef) -> Code:
    def run(frame: Frame) -> Value:
        result = body(frame)
        try:
            return stored_as(result, declared, frame[SCOPE])
        except ScriptError as error:
            raise error.at(declared.span) from None

    return run
