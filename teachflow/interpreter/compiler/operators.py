"""Unary and binary operators. Small whole numbers, where Python agrees with Groovy, take no call."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial

from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.accumulators import add_to_variable
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, used_as_value
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.expressions import condition, literal_value
from teachflow.interpreter.compiler.generated import Operand
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.workflow.pipes import Chainable, OperatorCall, both, is_operator
from teachflow.syntax import nodes
from teachflow.values import UNARY, Value, ambient, find_operator, is_number
from teachflow.values.model.events import TextUsedAsNumber
from teachflow.values.model.method_tables import Function
from teachflow.values.model.numbers import NUMBER_TYPES

_RELATIONS = ("==", "!=", "<", "<=", ">", ">=")
_TESTS = frozenset({*_RELATIONS, "in", "!in", "==~"})
_COMPARISONS = _TESTS | {"<=>", "=~"}
_SMALL = 2**30 - 1  # Python compares numbers up to this one fastest
_INLINE = {
    **{op: f"{{a}} {op} {{b}} if {{alike}}" for op in _RELATIONS},
    **{op: f"n if {{alike}} and -{_SMALL} <= (n := {{a}} {op} {{b}}) <= {_SMALL}" for op in "+-*"},
    "%": "{a} % {b} if {alike} and {a} >= 0 and {b} > 0",
}


def unary(compiler: Compiler, node: nodes.Unary) -> Operand:
    if node.op == "!":
        return compiler.let(node.span, "not {test}", bool, test=condition(compiler, node.operand))
    if node.op == "-" and isinstance(node.operand, nodes.Literal) and is_number(node.operand.value):
        return compiler.constant(UNARY["-"](literal_value(node.operand)))
    return compiler.let(node.span, "{apply}({a})", apply=UNARY[node.op], a=compiler.compile(node.operand))


def binary(compiler: Compiler, node: nodes.Binary) -> Operand:
    if node.op in ("&&", "||"):
        result = _truth(compiler, node.left)
        either = compiler.let(None, "{result}", bool, result=result)
        with compiler.indented(
            None, "if {either}:" if node.op == "&&" else "if not {either}:", either=either
        ):
            compiler.assign(either, _truth(compiler, node.right))
        return either
    left = compiler.compile(node.left)
    if node.op == "|":
        return apply(compiler, "|", left, _pipe_target(compiler, node.right), node.right.span)
    return operation(compiler, node.op, left, node.right, node.span)


def _truth(compiler: Compiler, node: nodes.Expr) -> Operand:
    value = condition(compiler, node)
    return value if value.kind is bool else compiler.let(node.span, "not not {value}", bool, value=value)


def operation(
    compiler: Compiler, op: str, left: Operand, right: nodes.Expr, span: Span, assigned: str | None = None
) -> Operand:
    """Also serves `x += 1` and its kin, where `left` was read from the variable that is `assigned`."""
    if op == "+" and assigned and compiler.is_hot:
        term = compiler.compile(right)
        return add_to_variable(compiler, assigned, left, term, span, partial(apply, compiler, op))
    if op != "?:":
        return apply(compiler, op, left, compiler.compile(right), span)
    result = compiler.let(None, "{left}", left=left)
    with compiler.indented(span, "if not {result}:", result=result):
        compiler.assign(result, compiler.compile(right))
    return result


def apply(compiler: Compiler, op: str, a: Operand, b: Operand, span: Span) -> Operand:
    general = compiler.by_type([a, b], partial(_find, op), partial(_pipe if op == "|" else _send, span))
    if op in _RELATIONS and a.kind is b.kind is None and (texts := compiler.are(str, a, b)):
        general = compiler.fill(f"({_INLINE[op]} else {{general}})", a=a, b=b, alike=texts, general=general)
    kind = bool if op in _TESTS else str if op == "+" and a.kind is str else None
    alike = compiler.are(str if op in _RELATIONS and str in (a.kind, b.kind) else int, a, b)
    if alike and op in _INLINE:
        return compiler.let(
            span, _INLINE[op] + " else {general}", kind, a=a, b=b, alike=alike, general=general
        )
    return compiler.let(span, "{general}", kind, general=general)


@lru_cache(maxsize=4096)
def _find(op: str, left: type, right: type) -> Function | None:
    """None where the meaning of `|` or `>>` depends on the scope."""
    if op == "|" and (left in CHANNEL_TYPES or issubclass(right, Chainable | OperatorCall)):
        return None
    if op == ">>" and not {left, right} <= NUMBER_TYPES:
        return None
    function = both if op == "&" and issubclass(left, Chainable) else find_operator(op, left, right)
    if {left, right} & CHANNEL_TYPES:
        return partial(_with_channel, function, "comparison" if op in _COMPARISONS else "arithmetic")
    if str in (left, right) and {left, right} & NUMBER_TYPES:
        return partial(_with_text_and_number, function)
    return function


def _with_channel(apply: Callable[[Value, Value], Value], how: str, a: Value, b: Value) -> Value:
    used_as_value(how, a if type(a) in CHANNEL_TYPES else b)
    return apply(a, b)


def _with_text_and_number(apply: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    if (a if type(a) is str else b)[-1:].isdigit():
        ambient().record(TextUsedAsNumber(a, b))
    return apply(a, b)


def _send(span: Span, scope: Scope, source: Value, target: Value) -> Value:
    """The `output` block and a process's `topic:` section give `>>` a meaning of their own."""
    if send := scope.function(">>"):
        return send([source, target], span)
    return find_operator(">>", type(source), type(target))(source, target)


def _pipe(span: Span, scope: Scope, source: Value, target: Value) -> Value:
    assert scope.wires is not None
    return scope.wires.pipe(source, target, span)


def _pipe_target(compiler: Compiler, node: nodes.Expr) -> Operand:
    if isinstance(node, nodes.Name) and is_operator(node.name) and not compiler.find(node.name):
        template = "scope.lookup({name}) if scope.has({name}) else {bare}"
        return compiler.let(node.span, template, name=node.name, bare=OperatorCall(node.name, []))
    return compiler.compile(node)


RULES: Rules = {nodes.Unary: unary, nodes.Binary: binary}
