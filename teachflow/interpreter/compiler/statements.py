"""Statements. A block's value is that of its last statement, as in Groovy."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.compiler.access import subscript
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, name_channel
from teachflow.interpreter.compiler.context import PLACE, SCOPE, Code, Compiler, Frame, Rules, frame_out
from teachflow.interpreter.compiler.expressions import condition, operation
from teachflow.interpreter.types import stored_as
from teachflow.syntax import nodes
from teachflow.values import (
    Value,
    exception_value,
    get_index,
    get_property,
    is_instance,
    set_index,
    set_property,
    thrown,
)

Store: TypeAlias = Callable[[Frame, Value], None]

_UNCATCHABLE = frozenset({"limit", "unsupported"})  # Nextflow would not have raised these


class _Returned(NamedTuple):
    """Carries a `return` out through the enclosing blocks, more cheaply than an exception."""

    value: Value


def function_body(compiler: Compiler, body: Sequence[nodes.Stmt]) -> Code:
    if body and isinstance(last := body[-1], nodes.Return) and last.value is not None:
        body = [*body[:-1], nodes.ExprStmt(last.span, last.value)]
    code = _sequence(compiler, body)
    if not any(isinstance(statement, nodes.Return | nodes.If | nodes.Try) for statement in body):
        return code
    return lambda frame: result.value if type(result := code(frame)) is _Returned else result


def _sequence(compiler: Compiler, body: Sequence[nodes.Stmt]) -> Code:
    codes = [compiler.compile(statement) for statement in body]
    if len(codes) == 1:
        return codes[0]

    def run(frame: Frame) -> Value:
        result = None
        for code in codes:
            result = code(frame)
            if type(result) is _Returned:
                break
        return result

    return run


def _block(compiler: Compiler, body: Sequence[nodes.Stmt]) -> Code:
    with compiler.block():
        return _sequence(compiler, body)


def declare(compiler: Compiler, node: nodes.Declare) -> Code:
    # Declared last, so that `def reads = reads.first()` in a script reads the process's input.
    value = compiler.compile(node.value) if node.value else lambda _frame: None
    for param in node.names:
        compiler.declare(param.name, param.type)
    return _assignment([_variable(compiler, param.name, node.span) for param in node.names], value, node.span)


def assign(compiler: Compiler, node: nodes.Assign) -> Code:
    target = node.targets[0]
    if isinstance(target, nodes.Property | nodes.Index):
        return _assign_member(compiler, node, target)
    value = compiler.compile(node.value)
    if node.op != "=":
        value = operation(_operator(node), compiler.compile(target), value, node.span)
    names = [target.name for target in node.targets if isinstance(target, nodes.Name)]
    return _assignment([_variable(compiler, name, node.span) for name in names], value, node.span)


def _operator(node: nodes.Assign) -> str:
    return "?:" if node.op == "?=" else node.op[:-1]


def _variable(compiler: Compiler, name: str, span: Span) -> Store:
    place, declared = compiler.find(name), compiler.type_of(name)

    def store(frame: Frame, value: Value) -> None:
        if type(value) in CHANNEL_TYPES:
            name_channel(name, value)
        if place is None:
            frame[SCOPE].assign(name, value)
        else:
            (frame_out(frame, place[0]) if place[0] else frame)[place[1]] = value

    def convert_and_store(frame: Frame, value: Value) -> None:
        try:
            store(frame, stored_as(value, declared, frame[SCOPE]))
        except ScriptError as error:
            raise error.at(span) from None

    return convert_and_store if declared else store


def _assignment(stores: list[Store], value: Code, span: Span) -> Code:
    def single(frame: Frame) -> Value:
        result = value(frame)
        stores[0](frame, result)
        return result

    def several(frame: Frame) -> Value:
        result = value(frame)
        try:
            for position, store in enumerate(stores):
                store(frame, get_index(result, position))
        except ScriptError as error:
            raise error.at(span) from None
        return result

    return single if len(stores) == 1 else several


def _assign_member(compiler: Compiler, node: nodes.Assign, target: nodes.Property | nodes.Index) -> Code:
    receiver, value = compiler.compile(target.receiver), compiler.compile(node.value)
    read: Callable[[Value, Value], Value]
    write: Callable[[Value, Value, Value], object]
    if isinstance(target, nodes.Index):
        key, read, write = subscript(compiler, target), get_index, set_index
    else:
        key, read, write = (lambda _frame: target.name), get_property, set_property
    old_slot = compiler.layout.declare("<old value>")
    if node.op != "=":
        value = operation(_operator(node), itemgetter(old_slot), value, node.span)

    def run(frame: Frame) -> Value:
        owner, member = receiver(frame), key(frame)
        try:
            if node.op != "=":
                frame[old_slot] = read(owner, member)
            result = value(frame)
            PLACE.span = node.span
            write(owner, member, result)
        except ScriptError as error:
            raise error.at(node.span) from None
        return result

    return run


def if_(compiler: Compiler, node: nodes.If) -> Code:
    test, then, otherwise = (
        condition(compiler, node.test),
        _block(compiler, node.then),
        _block(compiler, node.otherwise),
    )
    return lambda frame: then(frame) if test(frame) else otherwise(frame)


def return_(compiler: Compiler, node: nodes.Return) -> Code:
    value = compiler.compile(node.value) if node.value else lambda _frame: None
    return lambda frame: _Returned(value(frame))


def throw(compiler: Compiler, node: nodes.Throw) -> Code:
    value = compiler.compile(node.value)

    def run(frame: Frame) -> Value:
        raise thrown(value(frame)).at(node.span)

    return run


def try_(compiler: Compiler, node: nodes.Try) -> Code:
    body = _block(compiler, node.body)
    handlers = []
    for catch in node.catches:
        with compiler.block():
            slot = compiler.layout.declare(catch.name)
            types = [kind.name for kind in catch.types] or ["Exception"]
            handlers.append((types, slot, _sequence(compiler, catch.body)))

    def run(frame: Frame) -> Value:
        try:
            return body(frame)
        except ScriptError as error:
            if error.diagnostic.code in _UNCATCHABLE:
                raise
            caught = exception_value(error)
            for types, slot, handler in handlers:
                if any(is_instance(caught, kind) for kind in types):
                    frame[slot] = caught
                    return handler(frame)
            raise

    return run


RULES: Rules = {
    nodes.ExprStmt: lambda compiler, node: compiler.compile(node.expr),
    nodes.Labelled: lambda compiler, node: compiler.compile(node.statement),
    nodes.Declare: declare,
    nodes.Assign: assign,
    nodes.If: if_,
    nodes.Return: return_,
    nodes.Throw: throw,
    nodes.Try: try_,
}
