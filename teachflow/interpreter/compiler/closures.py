"""Closures and functions: binding arguments, and the special closures that operators take."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from teachflow.dataflow import NameList
from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.compiler.calls import nested
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, name_channel
from teachflow.interpreter.compiler.context import SCOPE, Code, Compiler, Frame, Layout, Rules
from teachflow.interpreter.compiler.statements import function_body
from teachflow.interpreter.scope import Function, Scope
from teachflow.syntax import nodes
from teachflow.syntax.declarations import FunctionDef
from teachflow.values import Closure, Criteria, Value, as_list, is_list, show, truthy, type_name

Invoke: TypeAlias = Callable[..., Value]


class _Signature:
    def __init__(self, compiler: Compiler, params: Sequence[nodes.Param], what: str, span: Span) -> None:
        self.names = [param.name for param in params]
        self._what, self._span = what, span
        self._layout: Layout = compiler.layout
        self._slots = [compiler.layout.declare(name) for name in self.names]
        self._defaults = [compiler.compile(param.default) if param.default else None for param in params]
        self._required = self._defaults.count(None)

    def values(self, frame: Frame) -> list[Value]:
        return [frame[slot] for slot in self._slots]

    def invoker(self, body: Code, outer: Frame | None, scope: Scope) -> Invoke:
        count, blanks = len(self.names), self._layout.blanks(len(self.names))

        def general(*args: Value) -> Value:
            if len(args) == count:
                return body([outer, scope, *args, *blanks])
            return body(self._bind(args, [outer, scope, *self._layout.blanks()]))

        def one(arg: Value = None, *extra: Value) -> Value:
            if extra:
                raise self._mismatch((arg, *extra))
            return body([outer, scope, arg, *blanks] if blanks else [outer, scope, arg])

        def unpacking(*args: Value) -> Value:
            if len(args) == 1:
                item = args[0]
                if isinstance(item, list) and len(item) == count:
                    return body([outer, scope, *item, *blanks])
                if self._required > 1 and is_list(item) and self._required <= len(as_list(item)) <= count:
                    return general(*as_list(item))
            return general(*args)

        if count == 1 and self._required:
            return one
        return unpacking if self._required > 1 and self._what == "closure" else general

    def _bind(self, args: Sequence[Value], frame: Frame) -> Frame:
        if not self._required <= len(args) <= len(self.names):
            raise self._mismatch(args)
        given, spare = iter(args), len(args) - self._required
        for slot, default in zip(self._slots, self._defaults, strict=True):
            if default is not None:
                spare -= 1
            frame[slot] = default(frame) if default is not None and spare < 0 else next(given)
        return frame

    def _mismatch(self, args: Sequence[Value]) -> ScriptError:
        given = ", ".join(f"{show(arg)} ({type_name(arg)})" for arg in args) or "none"
        takes = f"{len(self.names)} parameter{'s' * (len(self.names) != 1)}"
        is_closure = self._what == "closure"
        return ScriptError(
            "closure-arity" if is_closure else "function-arity",
            f"Invalid method invocation `{'call' if is_closure else self._what}` with arguments: {given}",
            self._span if is_closure else None,
            f"The {'closure' if is_closure else 'function'} has {takes}: ({', '.join(self.names)}).",
            params=self.names,
            args=list(args),
            exception="MissingMethodException",
        )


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
        signature = _Signature(compiler, params, "closure", node.span)
        if any(isinstance(statement, nodes.Labelled) for statement in node.body):
            return _criteria(compiler, node, signature)
        body = function_body(compiler, node.body)
    variables = tuple(
        statement.expr.name
        for statement in node.body
        if isinstance(statement, nodes.ExprStmt) and isinstance(statement.expr, nodes.Name)
    )
    only_names = node.params is None and variables and len(variables) == len(node.body)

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


def _criteria(compiler: Compiler, node: nodes.ClosureExpr, signature: _Signature) -> Code:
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


def function(compiler: Compiler, definition: FunctionDef, scope: Scope) -> Function:
    signature = _Signature(compiler, definition.params, definition.name, definition.span)
    return partial(nested, signature.invoker(function_body(compiler, definition.body), None, scope))


RULES: Rules = {nodes.ClosureExpr: closure}
