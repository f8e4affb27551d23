"""A script's own functions. Several may share a name, and the arguments then choose among them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.calls import nested
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.signatures import Invoke, Signature, readings
from teachflow.interpreter.compiler.statements import converted
from teachflow.interpreter.scope import Function, Scope, ScriptFunction
from teachflow.interpreter.types import CHANNEL_TYPE_NAMES, UNTYPED_CHANNELS
from teachflow.syntax.declarations import FunctionDef
from teachflow.values import Value
from teachflow.values.ops.casts import cannot_cast


def function(rules: Rules, definitions: Sequence[FunctionDef], scope: Scope) -> Function:
    overloads = cache(lambda: [_overload(Compiler(rules, [each]), each, scope) for each in definitions])

    def choose(*args: Value, by_reflection: bool = False, spreads: bool = True) -> Value:
        for reading in readings(args) if spreads else [args]:
            distances = ((overload[0].distance(reading, scope), overload) for overload in overloads())
            if fitting := [(distance, overload) for distance, overload in distances if distance is not None]:
                signature, invoke = min(fitting, key=lambda pair: pair[0])[1]
                if by_reflection and reading is args:
                    signature.refuse_widening(reading)
                return invoke(*reading)
        raise min(overloads(), key=lambda pair: abs(len(pair[0].names) - len(args)))[0].mismatch(args)

    def directly(args: Sequence[Value], span: Span) -> Value:
        return nested(overloads()[0][1] if len(definitions) == 1 else choose, args, span)

    is_typed = any(param.type for each in definitions for param in each.params)
    from_workflow = partial(nested, partial(choose, by_reflection=True)) if is_typed else directly
    through_include = partial(nested, partial(choose, by_reflection=True, spreads=False))

    def included(args: Sequence[Value], span: Span) -> Value:
        is_plain = not is_typed and len(definitions) == 1 and len(args) == len(definitions[0].params)
        return (directly if is_plain else through_include)(args, span)

    return ScriptFunction(directly, from_workflow, included)


def _overload(compiler: Compiler, definition: FunctionDef, scope: Scope) -> tuple[Signature, Invoke]:
    signature = Signature(definition.params, definition.name, definition.span)
    compiler.may_repeat = True
    signature.compile(compiler)
    if (result := definition.returns) and result.name in CHANNEL_TYPE_NAMES:
        refuse = partial(_refuse_channel, CHANNEL_TYPE_NAMES[result.name])
        compiler.leave = lambda value: compiler.return_(
            compiler.let(result.span, "{refuse}({value})", refuse=refuse, value=value)
        )
    elif result:
        compiler.leave = lambda value: compiler.return_(converted(compiler, result.span, result, value))
    compiler.leave(compiler.sequence(definition.body))
    return signature, compiler.make(scope)


def _refuse_channel(java_class: str, result: Value) -> None:
    if result is not None:
        raise cannot_cast(result, java_class, UNTYPED_CHANNELS)
