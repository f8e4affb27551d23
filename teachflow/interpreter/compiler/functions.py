"""A script's own functions. Several may share a name, and the arguments then choose among them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from teachflow.interpreter.compiler.calls import nested
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.signatures import Invoke, Signature, readings
from teachflow.interpreter.compiler.statements import converted
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax.declarations import FunctionDef
from teachflow.values import Value


def function(rules: Rules, definitions: Sequence[FunctionDef], scope: Scope) -> Function:
    compiled = cache(lambda: _compile(rules, definitions, scope))
    return lambda args, span: nested(compiled(), args, span)


def _compile(rules: Rules, definitions: Sequence[FunctionDef], scope: Scope) -> Invoke:
    overloads = [_overload(Compiler(rules, [each]), each, scope) for each in definitions]

    def choose(*args: Value) -> Value:
        for reading in readings(args):
            distances = ((signature.distance(reading, scope), invoke) for signature, invoke in overloads)
            if fitting := [(distance, invoke) for distance, invoke in distances if distance is not None]:
                return min(fitting, key=lambda pair: pair[0])[1](*reading)
        raise min(overloads, key=lambda pair: abs(len(pair[0].names) - len(args)))[0].mismatch(args)

    return overloads[0][1] if len(overloads) == 1 else choose


def _overload(compiler: Compiler, definition: FunctionDef, scope: Scope) -> tuple[Signature, Invoke]:
    signature = Signature(definition.params, definition.name, definition.span)
    signature.compile(compiler)
    if result := definition.returns:
        compiler.leave = lambda value: compiler.return_(converted(compiler, result.span, result, value))
    compiler.leave(compiler.sequence(definition.body))
    return signature, compiler.make(scope)
