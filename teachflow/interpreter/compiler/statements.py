"""Statements. Each has a value, as in Groovy."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.access import read_index, read_property, subscript
from teachflow.interpreter.compiler.channels import name_channel, when_channel
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.expressions import condition
from teachflow.interpreter.compiler.generated import located
from teachflow.interpreter.compiler.lines import NULL, Operand
from teachflow.interpreter.compiler.operators import operation
from teachflow.interpreter.types import plain_type, stored_as
from teachflow.syntax import nodes
from teachflow.values import Throwable, exception_value, is_instance, set_index, set_property, thrown
from teachflow.values.ops.mutation import put

_UNCATCHABLE = frozenset({"limit", "unsupported"})  # Nextflow would not have raised these


def declare(compiler: Compiler, node: nodes.Declare) -> Operand:
    # Declared last, so that `def reads = reads.first()` in a script reads the process's input.
    value = compiler.compile(node.value) if node.value else NULL
    for place, param in enumerate(node.names):
        part = _part(compiler, node.span, value, place) if len(node.names) > 1 else value
        compiler.declare(param.name, _stored(compiler, node.span, param.name, param.type, part), param.type)
    return value


def assign(compiler: Compiler, node: nodes.Assign) -> Operand:
    first = node.targets[0]
    if isinstance(first, nodes.Property | nodes.Index):
        return _assign_member(compiler, node, first)
    assert isinstance(first, nodes.Name)
    match node.value:
        case _ if node.op != "=":
            value = _updated(compiler, node, compiler.compile(first), first.name)
        case nodes.Binary(op="+", left=nodes.Name(name=first.name)) as total if len(node.targets) == 1:
            value = operation(
                compiler, "+", compiler.compile(total.left), total.right, total.span, first.name
            )
        case _:
            value = compiler.compile(node.value)
    for place, target in enumerate(node.targets):
        assert isinstance(target, nodes.Name)
        name = target.name
        part = _part(compiler, node.span, value, place) if len(node.targets) > 1 else value
        compiler.write(name, _stored(compiler, node.span, name, compiler.type_of(name), part))
    return value


def _part(compiler: Compiler, span: Span, value: Operand, place: int) -> Operand:
    return read_index(compiler, span, compiler.constant(place), value)


def _updated(compiler: Compiler, node: nodes.Assign, old: Operand, name: str | None = None) -> Operand:
    return operation(compiler, "?:" if node.op == "?=" else node.op[:-1], old, node.value, node.span, name)


def _stored(
    compiler: Compiler, span: Span, name: str, declared: nodes.TypeRef | None, value: Operand
) -> Operand:
    value = converted(compiler, span, declared, value)
    when_channel(compiler, span, value, partial(name_channel, name))
    return value


def converted(
    compiler: Compiler, span: Span | None, declared: nodes.TypeRef | None, value: Operand
) -> Operand:
    """What a variable, a parameter or a result of this type holds."""
    if declared is None:
        return value
    template = "{value} if type({value}) is {plain} else {convert}({value}, {type}, scope)"
    return compiler.let(
        span, template, value=value, plain=plain_type(declared), convert=stored_as, type=declared
    )


def _assign_member(compiler: Compiler, node: nodes.Assign, target: nodes.Property | nodes.Index) -> Operand:
    owner = compiler.compile(target.receiver)
    if isinstance(target, nodes.Index):
        key = subscript(compiler, target)
        read = partial(read_index, compiler, node.span, key)
    else:
        key = compiler.constant(target.name)
        read = partial(read_property, compiler, node.span, target.name)
    value = compiler.compile(node.value) if node.op == "=" else _updated(compiler, node, read(owner))
    general = set_index if isinstance(target, nodes.Index) else set_property
    template = "({put} if type({owner}) is dict else {general})({owner}, {key}, {value})"
    compiler.emit(node.span, template, put=put, general=general, owner=owner, key=key, value=value)
    return value


def _block(compiler: Compiler, body: Sequence[nodes.Stmt], result: Operand) -> None:
    with compiler.block():
        compiler.assign(result, compiler.sequence(body))


def if_(compiler: Compiler, node: nodes.If) -> Operand:
    test, result = condition(compiler, node.test), compiler.local()
    with compiler.indented(node.test.span, "if {test}:", test=test):
        _block(compiler, node.then, result)
    with compiler.indented(None, "else:"):
        _block(compiler, node.otherwise, result)
    return result


def return_(compiler: Compiler, node: nodes.Return) -> Operand:
    compiler.leave(compiler.compile(node.value) if node.value else NULL)
    return NULL


def throw(compiler: Compiler, node: nodes.Throw) -> Operand:
    compiler.emit(node.span, "raise {thrown}({value})", thrown=thrown, value=compiler.compile(node.value))
    return NULL


def try_(compiler: Compiler, node: nodes.Try) -> Operand:
    result, caught, chosen = compiler.local(), compiler.local(), compiler.let(None, "None")
    with compiler.indented(None, "try:"):
        _block(compiler, node.body, result)
    with compiler.indented(None, "except Errors as error:"):
        choose = partial(_choose_catch, node.catches)
        compiler.emit(
            None, "{chosen}, {caught} = {choose}(error)", chosen=chosen, caught=caught, choose=choose
        )
    for catch in node.catches:
        with compiler.indented(None, "if {chosen} is {catch}:", chosen=chosen, catch=catch), compiler.block():
            compiler.declare(catch.name, caught)
            _block(compiler, catch.body, result)
    return result


def _choose_catch(catches: Sequence[nodes.Catch], fault: Exception) -> tuple[nodes.Catch, Throwable]:
    error = located(fault)
    if error.diagnostic.code not in _UNCATCHABLE:
        caught = exception_value(error)
        for catch in catches:
            if any(
                is_instance(caught, name) for name in [kind.name for kind in catch.types] or ["Exception"]
            ):
                return catch, caught
    raise error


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
