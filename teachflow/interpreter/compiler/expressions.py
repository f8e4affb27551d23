"""Literals, variables and operators."""

from __future__ import annotations

from operator import eq, ge, gt, itemgetter, le, lt, ne

from teachflow.diagnostics import ScriptError, Span, Unsupported, limits
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, used_as_value
from teachflow.interpreter.compiler.context import (
    OUTER,
    PLACE,
    SCOPE,
    Code,
    Compiler,
    Frame,
    Rules,
    frame_out,
)
from teachflow.interpreter.types import conforms, convert
from teachflow.interpreter.workflow.pipes import Chainable, OperatorCall, both, is_operator
from teachflow.syntax import nodes
from teachflow.syntax.resolving.vocabulary import TYPES
from teachflow.values import (
    BINARY,
    UNARY,
    Value,
    ambient,
    interpolate,
    is_number,
    number_literal,
    script_text,
    to_key,
    truthy,
)
from teachflow.values.model.events import TextUsedAsNumber

_RELATIONS = {"==": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}
_COMPARISONS = frozenset({*_RELATIONS, "<=>", "in", "!in", "=~", "==~"})


def literal(_compiler: Compiler, node: nodes.Literal) -> Code:
    value = node.value
    if value is not None and not isinstance(value, bool | str):
        value = number_literal(value, node.suffix)
    return lambda _frame: value


def interpolation(compiler: Compiler, node: nodes.Interpolation) -> Code:
    render = script_text if compiler.in_script else interpolate
    parts = [
        (part, None, node.span) if isinstance(part, str) else ("", compiler.compile(part), part.span)
        for part in node.parts
    ]
    longest = limits.STRING.value

    def run(frame: Frame) -> str:
        pieces = []
        for text, code, span in parts:
            if code is not None:
                text = code(frame)
                if type(text) is not str:
                    used_as_value(text, "text", span)
                    text = render(text)
            pieces.append(text)
        joined = "".join(pieces)
        if len(joined) > longest:
            raise limits.STRING.exceeded(node.span)
        return joined

    return run


def name(compiler: Compiler, node: nodes.Name) -> Code:
    match compiler.find(node.name):
        case (0, slot):
            return itemgetter(slot)
        case (1, slot):
            return lambda frame: frame[OUTER][slot]
        case (hops, slot):
            return lambda frame: frame_out(frame, hops)[slot]

    def run(frame: Frame) -> Value:
        try:
            return frame[SCOPE].lookup(node.name)
        except ScriptError as error:
            if node.name in TYPES:
                raise Unsupported(f"have the Java class `{node.name}`", node.span) from None
            raise error.at(node.span) from None

    return run


def list_literal(compiler: Compiler, node: nodes.ListExpr) -> Code:
    return list_of([compiler.compile(item) for item in node.items])


def list_of(items: list[Code]) -> Code:
    """The short forms are spelt out, because a comprehension costs a call of its own."""
    match items:
        case []:
            return lambda _frame: []
        case [only]:
            return lambda frame: [only(frame)]
        case [first, second]:
            return lambda frame: [first(frame), second(frame)]
        case [first, second, third]:
            return lambda frame: [first(frame), second(frame), third(frame)]
    return lambda frame: [item(frame) for item in items]


def map_of(compiler: Compiler, entries: tuple[nodes.Entry, ...]) -> Code:
    values = [compiler.compile(entry.value) for entry in entries]
    words = [
        e.key.value for e in entries if isinstance(e.key, nodes.Literal) and isinstance(e.key.value, str)
    ]
    if len(words) == len(entries):
        fixed = list(zip(words, values, strict=True))
        return lambda frame: {key: value(frame) for key, value in fixed}
    pairs = list(zip([compiler.compile(entry.key) for entry in entries], values, strict=True))
    return lambda frame: {to_key(key(frame)): value(frame) for key, value in pairs}


def condition(compiler: Compiler, node: nodes.Expr) -> Code:
    code = compiler.compile(node)

    def run(frame: Frame) -> bool:
        value = code(frame)
        if value is True or value is False:
            return value
        used_as_value(value, "condition", node.span)
        return truthy(value)

    return run


def unary(compiler: Compiler, node: nodes.Unary) -> Code:
    if node.op == "!":
        test = condition(compiler, node.operand)
        return lambda frame: not test(frame)
    operand, operate = compiler.compile(node.operand), UNARY[node.op]

    def run(frame: Frame) -> Value:
        try:
            return operate(operand(frame))
        except ScriptError as error:
            raise error.at(node.span) from None

    return run


def binary(compiler: Compiler, node: nodes.Binary) -> Code:
    if node.op in ("&&", "||"):
        first, second = condition(compiler, node.left), condition(compiler, node.right)
        if node.op == "&&":
            return lambda frame: first(frame) and second(frame)
        return lambda frame: first(frame) or second(frame)
    left = compiler.compile(node.left)
    if node.op == "|":
        return _pipe(left, _pipe_target(compiler, node.right), node)
    if node.op in _RELATIONS and isinstance(node.right, nodes.Literal):
        return _against_constant(compiler, left, node, node.right)
    return operation(node.op, left, compiler.compile(node.right), node.span)


def _against_constant(compiler: Compiler, left: Code, node: nodes.Binary, right: nodes.Literal) -> Code:
    """`count > 20` and `kind == 'dna'`, the usual tests of a filter, where Python agrees with Groovy."""
    constant, holds = literal(compiler, right)([]), _RELATIONS[node.op]
    quick = (
        int if type(constant) is int else str if type(constant) is str and node.op in ("==", "!=") else None
    )
    general = operation(node.op, itemgetter(0), itemgetter(1), node.span)

    def run(frame: Frame) -> Value:
        value = left(frame)
        return holds(value, constant) if type(value) is quick else general([value, constant])

    return run


def operation(op: str, left: Code, right: Code, span: Span) -> Code:
    """Also serves `x += 1` and its kin."""
    if op == "?:":
        return lambda frame: value if truthy(value := left(frame)) else right(frame)
    operate = both if op == "&" else BINARY[op]
    how = "comparison" if op in _COMPARISONS else "arithmetic"

    def run(frame: Frame) -> Value:
        a, b = left(frame), right(frame)
        if type(a) is not type(b) or type(a) in CHANNEL_TYPES:
            _notice_operands(a, b, how, span)
        try:
            return operate(a, b)
        except ScriptError as error:
            raise error.at(span) from None

    def redirect(frame: Frame) -> Value:
        # The `output` block and a process's `topic:` section give `>>` a meaning of their own.
        send = frame[SCOPE].function(">>")
        return send([left(frame), right(frame)], span) if send else run(frame)

    return redirect if op == ">>" else run


def _notice_operands(a: Value, b: Value, how: str, span: Span) -> None:
    PLACE.span = span
    text, other = (a, b) if type(a) is str else (b, a)
    if type(text) is str and text[-1:].isdigit() and is_number(other):
        ambient().record(TextUsedAsNumber(a, b))
    elif type(a) in CHANNEL_TYPES or type(b) in CHANNEL_TYPES:
        used_as_value(a if type(a) in CHANNEL_TYPES else b, how, span)


def _pipe_target(compiler: Compiler, node: nodes.Expr) -> Code:
    code = compiler.compile(node)
    if isinstance(node, nodes.Name) and is_operator(node.name) and not compiler.find(node.name):
        bare = OperatorCall(node.name, [])
        return lambda frame: code(frame) if frame[SCOPE].has(node.name) else bare
    return code


def _pipe(left: Code, right: Code, node: nodes.Binary) -> Code:
    def run(frame: Frame) -> Value:
        source, target = left(frame), right(frame)
        try:
            if isinstance(target, Chainable | OperatorCall) or type(source) in CHANNEL_TYPES:
                return frame[SCOPE].wires.pipe(source, target, node.right.span)
            return BINARY["|"](source, target)
        except ScriptError as error:
            raise error.at(node.right.span) from None

    return run


def ternary(compiler: Compiler, node: nodes.Ternary) -> Code:
    test = condition(compiler, node.test)
    then, otherwise = compiler.compile(node.then), compiler.compile(node.otherwise)
    return lambda frame: then(frame) if test(frame) else otherwise(frame)


def type_operation(compiler: Compiler, node: nodes.TypeOp) -> Code:
    operand = compiler.compile(node.operand)

    def run(frame: Frame) -> Value:
        value = operand(frame)
        try:
            if node.op == "as":
                return convert(value, node.type, frame[SCOPE])
            return conforms(value, node.type, frame[SCOPE]) == (node.op == "instanceof")
        except ScriptError as error:
            raise error.at(node.span) from None

    return run


RULES: Rules = {
    nodes.Literal: literal,
    nodes.Interpolation: interpolation,
    nodes.Name: name,
    nodes.ListExpr: list_literal,
    nodes.MapExpr: lambda compiler, node: map_of(compiler, node.entries),
    nodes.Unary: unary,
    nodes.Binary: binary,
    nodes.Ternary: ternary,
    nodes.TypeOp: type_operation,
}
