"""Unary and binary operators."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial

from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.accumulators import add_to_variable
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, used_as_value, when_channel
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.expressions import condition, literal_value
from teachflow.interpreter.compiler.lines import Operand
from teachflow.interpreter.scope import Scope
from teachflow.interpreter.workflow.pipes import Chainable, OperatorCall, both, is_operator
from teachflow.syntax import nodes
from teachflow.values import UNARY, Value, ambient, find_operator, is_number
from teachflow.values.model.events import TextUsedAsNumber
from teachflow.values.model.method_tables import Function
from teachflow.values.model.numbers import NUMBER_TYPES
from teachflow.values.ops.running_total import RunningTotal

_TESTS = frozenset({"==", "!=", "<", "<=", ">", ">=", "in", "!in", "==~"})
_COMPARISONS = _TESTS | {"<=>", "=~"}


def unary(compiler: Compiler, node: nodes.Unary) -> Operand:
    if node.op == "!":
        return compiler.let(node.span, "not {test}", bool, test=condition(compiler, node.operand))
    if node.op == "-" and isinstance(node.operand, nodes.Literal) and is_number(node.operand.value):
        return compiler.constant(UNARY["-"](literal_value(node.operand)))
    return compiler.by_type(node.span, node.op, [compiler.compile(node.operand)], lambda _: UNARY[node.op])


def binary(compiler: Compiler, node: nodes.Binary) -> Operand:
    if node.op in ("&&", "||"):
        either = compiler.let(node.left.span, "{truth}", bool, truth=_truth(compiler, node.left))
        with compiler.indented(
            None, "if {either}:" if node.op == "&&" else "if not {either}:", either=either
        ):
            compiler.emit(
                node.right.span, "{either} = {truth}", either=either, truth=_truth(compiler, node.right)
            )
        return either
    left = compiler.compile(node.left)
    if node.op == "|":
        return apply(compiler, "|", left, _pipe_target(compiler, node.right), node.right.span)
    return operation(compiler, node.op, left, node.right, node.span)


def _truth(compiler: Compiler, node: nodes.Expr) -> Operand:
    value = condition(compiler, node)
    return value if value.kind is bool else Operand(f"not not {value.code}")


def operation(
    compiler: Compiler, op: str, left: Operand, right: nodes.Expr, span: Span, assigned: str | None = None
) -> Operand:
    """Also serves `x += 1` and its kin, where `left` was read from the variable that is `assigned`."""
    if op == "+" and assigned and compiler.may_repeat:
        term = compiler.compile(right)
        return add_to_variable(compiler, assigned, left, term, span, partial(apply, compiler, op))
    if op != "?:":
        return apply(compiler, op, left, compiler.compile(right), span)
    result = compiler.let(None, "{left}", left=left)
    with compiler.indented(span, "if not {result}:", result=result):
        compiler.assign(result, compiler.compile(right))
    return result


def apply(compiler: Compiler, op: str, a: Operand, b: Operand, span: Span) -> Operand:
    if op in ("==", "!=") and type(None) in (a.kind, b.kind):  # the other side's type is bound to vary
        for side in (a, b):
            when_channel(compiler, span, side, partial(used_as_value, "comparison"))
        return compiler.let_pure(span, "{a} is {b}" if op == "==" else "{a} is not {b}", bool, a=a, b=b)
    kind = bool if op in _TESTS else str if op == "+" and a.kind is str else None
    otherwise = partial(_pipe if op == "|" else _send, span)
    return compiler.by_type(span, op, [a, b], partial(find_binary, op), otherwise, kind)


@lru_cache(maxsize=4096)
def find_binary(op: str, left: type, right: type) -> Function | None:
    """None where the meaning of `|` or `>>` depends on the scope."""
    if op == "|" and (left in CHANNEL_TYPES or issubclass(right, Chainable | OperatorCall)):
        return None
    if op == ">>" and not {left, right} <= NUMBER_TYPES:
        return None
    function: Function
    if left is RunningTotal:  # which `inject` hands only to a closure that just adds to it
        function = RunningTotal.add
    else:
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
