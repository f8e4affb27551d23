"""Calls of functions, methods and constructors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

from teachflow.dataflow import Bundle
from teachflow.diagnostics import ScriptError, Span, did_you_mean, limits
from teachflow.interpreter.compiler.access import navigate
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, used_as_value
from teachflow.interpreter.compiler.context import Compiler, Rules
from teachflow.interpreter.compiler.expressions import map_of
from teachflow.interpreter.compiler.lines import Operand, listing
from teachflow.interpreter.scope import Function, Scope, ScriptFunction
from teachflow.interpreter.workflow.pipes import Chainable, OperatorCall, Wired, is_operator
from teachflow.syntax import nodes
from teachflow.values import Closure, Value, ambient, construct, find_method
from teachflow.values.model.error_details import receiver_of
from teachflow.values.ops.headlines import from_method, missing_process


def nested(function: Callable[..., Value], args: Sequence[Value], span: Span) -> Value:
    """Make a call that may recurse. With no loops in the language, only these can run for ever."""
    context = ambient()
    context.checkpoint()
    depth = context.depth = context.depth + 1
    try:
        if depth > limits.RECURSION.latest:
            limits.RECURSION.check(depth, span)
        return function(*args)
    finally:
        context.depth = depth - 1


def _arguments(compiler: Compiler, node: nodes.Call | nodes.New) -> list[Operand]:
    return [*([map_of(compiler, node.named)] if node.named else []), *map(compiler.compile, node.args)]


def call(compiler: Compiler, node: nodes.Call) -> Operand:
    match node:
        case nodes.Call(
            receiver=nodes.ListExpr(items=[_, _, *_] as items), name="min" | "max", args=(), named=(), dot="."
        ):
            if not compiler.watch:
                return _extreme(compiler, node, [*map(compiler.compile, items)])
    if node.receiver is not None:
        follows_output = isinstance(node.receiver, nodes.Property) and is_operator(node.name)
        with compiler.rewording(partial(_naming_operator, node.name)) if follows_output else nullcontext():
            receiver = compiler.compile(node.receiver)
        return navigate(compiler, node, receiver, partial(_method, node, node.name))
    if compiler.find(node.name):
        return _method(node, "call", compiler, compiler.compile(nodes.Name(node.name_span, node.name)))
    template = "({site}.function if {site}.scope is scope else {site}.find(scope))([{args}], {span})"
    args = listing(_arguments(compiler, node))
    return compiler.let(
        node.span, template, site=_CallSite(node, compiler.in_workflow), args=args, span=node.span
    )


def _extreme(compiler: Compiler, node: nodes.Call, items: list[Operand]) -> Operand:
    """`[a, b].max()` is one operation, so that it can become a comparison with no list made."""

    def find(*_kinds: type) -> Callable[..., Value]:
        pick = find_method(list, node.name, ())
        return lambda *values: pick(list(values))

    return compiler.by_type(node.name_span.to(node.span), f"[].{node.name}()", items, find)


class _CallSite:
    """Remembers what a name meant in the last scope that called it."""

    def __init__(self, node: nodes.Call, in_workflow: bool) -> None:
        self._node, self._in_workflow = node, in_workflow
        self.scope: Scope | None = None

    def find(self, scope: Scope) -> Function:
        self.function, self.scope = _function(scope, self._node, self._in_workflow), scope
        return self.function


def _function(scope: Scope, node: nodes.Call, in_workflow: bool) -> Function:
    function = scope.function(node.name)
    if isinstance(function, ScriptFunction):
        return function.from_workflow if in_workflow else function.directly
    if isinstance(function, Chainable):
        arg_spans = [arg.span for arg in (*node.named[:1], *node.args)]
        return partial(function.invoke, arg_spans=arg_spans)
    if function is not None:
        return partial(_print_line, function) if node.name == "println" else function
    if scope.has(node.name) and isinstance(scope.lookup(node.name), Closure):
        return lambda args, span: nested(scope.lookup(node.name), args, span)
    if scope.wires and is_operator(node.name):
        return lambda args, _span: OperatorCall(node.name, list(args))
    raise ScriptError(
        "unknown-function",
        f"Missing process or function {node.name}()",
        node.name_span,
        did_you_mean(node.name, scope.function_names()),
        name=node.name,
    )


def _print_line(println: Function, args: Sequence[Value], span: Span) -> Value:
    for arg in args:
        used_as_value("text", arg)
    return println(args, span)


def _naming_operator(operator: str, error: ScriptError) -> ScriptError:
    """Any property of a value channel passes in Nextflow, which so trips only over the operator after it."""
    outputs = receiver_of(error.diagnostic) if error.diagnostic.code == "unknown-property" else None
    if isinstance(outputs, Bundle) and all(channel.is_value for channel in outputs.channels):
        return error.reported_as(missing_process(operator, ()), prefixed=False)
    return error


def _method(node: nodes.Call, name: str, compiler: Compiler, receiver: Operand) -> Operand:
    step = node.name_span.to(node.span)

    def find(kind: type, *arg_kinds: type) -> Callable[..., Value] | None:
        if kind in CHANNEL_TYPES or issubclass(kind, Wired):
            return None
        if name == "call" and issubclass(kind, Closure):
            return lambda closure, *args: nested(closure.invoke, args, node.span)
        return find_method(kind, name, arg_kinds)

    def wire(scope: Scope, value: Value, *args: Value) -> Value:
        assert scope.wires is not None
        return scope.wires.method(value, name, list(args), node.span if isinstance(value, Wired) else step)

    operands = [receiver, *_arguments(compiler, node)]
    with compiler.rewording(partial(from_method, name)):
        result = compiler.by_type(step, f"{name}()", operands, find, wire)
    compiler.place_events(node.span)
    return result


def new(compiler: Compiler, node: nodes.New) -> Operand:
    args = listing(_arguments(compiler, node))
    return compiler.let(node.span, "{new}({name}, [{args}])", new=construct, name=node.type.name, args=args)


RULES: Rules = {nodes.Call: call, nodes.New: new}
