"""Closures, and the special ones that operators take."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from teachflow.dataflow import NameList
from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.accumulators import only_adds_to_first
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, name_channel
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.lines import NULL, Operand, listing
from teachflow.interpreter.compiler.signatures import Signature
from teachflow.interpreter.scope import Function, Scope
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes
from teachflow.values import Closure, Criteria, Value


class _Compiled(Closure):
    __slots__ = ("_captured", "_code", "_scope")

    def __init__(self, code: Compiler, arity: int, span: Span | None, scope: Scope, *captured: Value) -> None:
        self.invoke, self.arity, self.span = code.make(scope, *captured), arity, span
        self._code, self._scope, self._captured = code, scope, captured

    def within(self, names: dict[str, Value], functions: Mapping[str, Function] | None = None) -> Closure:
        scope = Scope(self._scope, names, functions)
        return _Compiled(self._code, self.arity, self.span, scope, *self._captured)

    def only_adds_to_first(self) -> bool:
        node = self._code.body[0]
        return isinstance(node, nodes.ClosureExpr) and only_adds_to_first(node)


class _Names(NameList):
    """`{ reads }` may be the target of `set`, or a directive that reads an input."""

    __slots__ = ("_plain",)

    def __init__(self, plain: Closure, variables: tuple[str, ...], scope: Scope) -> None:
        super().__init__(plain.invoke, plain.arity, plain.span)
        self._plain, self.variables = plain, variables
        self.assign = partial(_set, scope)

    def within(self, names: dict[str, Value], functions: Mapping[str, Function] | None = None) -> Closure:
        return self._plain.within(names, functions)


def _set(scope: Scope, name: str, value: Value) -> None:
    if type(value) in CHANNEL_TYPES:
        name_channel(name, value)
    scope.assign(name, value)


def closure(compiler: Compiler, node: nodes.ClosureExpr) -> Operand:
    if any(isinstance(statement, nodes.Labelled) for statement in node.body):
        return _criteria(compiler, node)
    made = _closure(compiler, node, lambda inner: inner.leave(inner.sequence(node.body)))
    variables = tuple(
        statement.expr.name
        for statement in node.body
        if isinstance(statement, nodes.ExprStmt) and isinstance(statement.expr, nodes.Name)
    )
    if node.params is not None or not variables or len(variables) < len(node.body):
        return made
    # Nextflow learns the names as the closure fails to find them, which it does not if they were declared.
    variables = tuple(name for name in variables if not compiler.is_declared(name))
    return compiler.let(None, "{new}({made}, {names}, scope)", _Names, new=_Names, made=made, names=variables)


def _params(node: nodes.ClosureExpr) -> Sequence[nodes.Param]:
    return (nodes.Param(node.span, "it"),) if node.params is None else node.params


def _closure(compiler: Compiler, node: nodes.ClosureExpr, write_body: Callable[[Compiler], None]) -> Operand:
    inner = compiler.nested([node])
    # A closure that is a whole expression is a setting or a directive, and most of those are never used.
    inner.is_deferred = node in compiler.body
    inner.may_repeat = not inner.is_deferred
    Signature(_params(node), None, node.span).compile(inner)
    write_body(inner)
    template = "{new}({inner}, {arity}, {span}, scope, {captures})"
    parts = {"inner": inner, "arity": len(_params(node)), "span": node.span, "captures": inner.captures()}
    return compiler.let(None, template, _Compiled, new=_Compiled, **parts)


class _Section(NamedTuple):
    labels: list[str]
    head: nodes.Stmt  # the labelled statement
    rest: Sequence[nodes.Stmt]


def _sections(body: Sequence[nodes.Stmt], starts: list[int]) -> Iterator[_Section]:
    for start, end in zip(starts, [*starts[1:], len(body)], strict=True):
        labels, head = [], body[start]
        while isinstance(head, nodes.Labelled):
            labels.append(head.label)
            head = head.statement
        yield _Section(labels, head, body[start + 1 : end])


def _passage(compiler: Compiler, body: Sequence[nodes.Stmt]) -> Operand:
    """A `return` among these statements ends only them. What they declare before one stays visible."""
    result, leave, blocks = compiler.local(), compiler.leave, len(compiler.blocks)
    value, may_have_ended = NULL, False

    def finish(value: Operand) -> None:
        nonlocal may_have_ended
        may_have_ended = True
        compiler.assign(result, value)
        compiler.emit(None, "break")

    compiler.leave = finish
    with compiler.indented(None, "while True:"):
        for statement in body:
            if may_have_ended:
                compiler.blocks.append({})
            value = compiler.compile(statement)
        finish(value)
    compiler.leave = leave
    del compiler.blocks[blocks:]
    return result


def _criteria(compiler: Compiler, node: nodes.ClosureExpr) -> Operand:
    """Whether `branch` or `multiMap` will take the closure is not known yet, so it is compiled for both."""
    starts = [at for at, statement in enumerate(node.body) if isinstance(statement, nodes.Labelled)]
    prelude, sections = node.body[: starts[0]], list(_sections(node.body, starts))
    labels = tuple(dict.fromkeys(label for section in sections for label in section.labels))

    def route(inner: Compiler) -> None:
        _passage(inner, prelude)
        for names, head, rest in sections:
            with inner.indented(head.span, "if {test}:", test=_passage(inner, [head])), inner.block():
                value = _passage(inner, rest) if rest else _whole_item(inner, _params(node))
                inner.emit(None, "return {place}, {value}", place=labels.index(names[0]), value=value)

    def fan_out(inner: Compiler) -> None:
        _passage(inner, prelude)
        values: dict[str, Operand] = {}
        for names, head, rest in sections:
            value = _passage(inner, [head])
            values.update(dict.fromkeys(names, _passage(inner, rest) if rest else value))
        inner.emit(None, "return [{values}]", values=listing(values.values()))

    both = listing([_closure(compiler, node, route), _closure(compiler, node, fan_out)])
    return compiler.let(None, "{new}({labels}, {both})", Criteria, new=_labelled, labels=labels, both=both)


def _whole_item(compiler: Compiler, params: Sequence[nodes.Param]) -> Operand:
    parts = [compiler.compile(nodes.Name(param.span, param.name)) for param in params]
    return parts[0] if len(parts) == 1 else compiler.let(None, "[{parts}]", parts=listing(parts))


def _labelled(labels: tuple[str, ...], route: Closure, fan_out: Closure) -> Criteria:
    made = Criteria(lambda *args: fan_out(*args)[-1], route.arity, route.span)
    made.labels, made.route, made.fan_out = labels, route.invoke, fan_out.invoke
    return made


RULES: Rules = {nodes.ClosureExpr: closure}
