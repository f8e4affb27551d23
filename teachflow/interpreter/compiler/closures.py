"""Closures, and the special ones that operators take."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from teachflow.dataflow import NameList
from teachflow.diagnostics import Span
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, name_channel
from teachflow.interpreter.compiler.context import SCOPE, Code, Compiler, Frame, Rules
from teachflow.interpreter.compiler.signatures import Invoke, Signature
from teachflow.interpreter.compiler.statements import function_body
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax import nodes
from teachflow.values import Closure, Criteria, Value, truthy


class _Compiled(Closure):
    __slots__ = ("_invoker", "_scope")

    def __init__(
        self, invoker: Callable[[Scope], Invoke], scope: Scope, arity: int, span: Span | None
    ) -> None:
        super().__init__(invoker(scope), arity, span)
        self._invoker, self._scope = invoker, scope

    def within(self, names: dict[str, Value], functions: Mapping[str, Function] | None = None) -> Closure:
        return _Compiled(self._invoker, Scope(self._scope, names, functions), self.arity, self.span)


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


def closure(compiler: Compiler, node: nodes.ClosureExpr) -> Code:
    params = (nodes.Param(node.span, "it"),) if node.params is None else node.params
    with compiler.function():
        signature = Signature(compiler, params, None, node.span)
        if any(isinstance(statement, nodes.Labelled) for statement in node.body):
            return _criteria(compiler, node, signature)
        body = function_body(compiler, node.body)
    variables = tuple(
        statement.expr.name
        for statement in node.body
        if isinstance(statement, nodes.ExprStmt) and isinstance(statement.expr, nodes.Name)
    )
    only_names = node.params is None and variables and len(variables) == len(node.body)
    # Nextflow learns the names as the closure fails to find them, which it does not if they were declared.
    variables = tuple(name for name in variables if not compiler.is_declared(name))

    def run(frame: Frame) -> Closure:
        made = _Compiled(partial(signature.invoker, body, frame), frame[SCOPE], len(params), node.span)
        return _Names(made, variables, frame[SCOPE]) if only_names else made

    return run


class _Section(NamedTuple):
    labels: list[str]
    head: Code  # the labelled statement
    rest: Code | None


def _sections(compiler: Compiler, body: Sequence[nodes.Stmt], starts: list[int]) -> list[_Section]:
    sections = []
    for start, end in zip(starts, [*starts[1:], len(body)], strict=True):
        labels, head = [], body[start]
        while isinstance(head, nodes.Labelled):
            labels.append(head.label)
            head = head.statement
        first, rest = function_body(compiler, [head]), body[start + 1 : end]
        sections.append(_Section(labels, first, function_body(compiler, rest) if rest else None))
    return sections


def _criteria(compiler: Compiler, node: nodes.ClosureExpr, signature: Signature) -> Code:
    starts = [at for at, statement in enumerate(node.body) if isinstance(statement, nodes.Labelled)]
    prelude = function_body(compiler, node.body[: starts[0]])
    sections = _sections(compiler, node.body, starts)
    labels = tuple(dict.fromkeys(label for section in sections for label in section.labels))

    def route(frame: Frame) -> tuple[int, Value] | None:
        prelude(frame)
        for names, head, rest in sections:
            if truthy(head(frame)):
                given = signature.values(frame)
                return labels.index(names[0]), rest(frame) if rest else given[0] if len(given) == 1 else given
        return None

    def fan_out(frame: Frame) -> list[Value]:
        prelude(frame)
        values = {}
        for names, head, rest in sections:
            value = head(frame)
            values.update(dict.fromkeys(names, rest(frame) if rest else value))
        return list(values.values())

    def run(frame: Frame) -> Criteria:
        every = signature.invoker(fan_out, frame, frame[SCOPE])
        made = Criteria(lambda *args: every(*args)[-1], len(signature.names), node.span)
        made.labels, made.fan_out, made.route = labels, every, signature.invoker(route, frame, frame[SCOPE])
        return made

    return run


RULES: Rules = {nodes.ClosureExpr: closure}
