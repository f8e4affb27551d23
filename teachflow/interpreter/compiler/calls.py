"""Calls of functions, methods and constructors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from teachflow.diagnostics import ScriptError, Span, did_you_mean, limits
from teachflow.interpreter.compiler.access import navigate
from teachflow.interpreter.compiler.channels import CHANNEL_TYPES, used_as_value
from teachflow.interpreter.compiler.context import PLACE, SCOPE, Code, Compiler, Frame, Rules
from teachflow.interpreter.compiler.expressions import list_of, map_of
from teachflow.interpreter.scope import Function, Scope
from teachflow.interpreter.workflow.pipes import Chainable, OperatorCall, Wired, is_operator
from teachflow.syntax import nodes
from teachflow.values import Closure, FilePath, Value, ambient, call_method, construct, find_method


def nested(function: Callable[..., Value], args: Sequence[Value], span: Span) -> Value:
    """Make a call that may recurse. With no loops in the language, only these can run for ever."""
    ambient().checkpoint()
    depth = PLACE.depth
    if depth and depth >= limits.RECURSION.value:
        raise limits.RECURSION.exceeded(span)
    PLACE.depth = depth + 1
    try:
        return function(*args)
    finally:
        PLACE.depth = depth


def _arguments(compiler: Compiler, node: nodes.Call | nodes.New) -> Code:
    codes = [compiler.compile(arg) for arg in node.args]
    return list_of([map_of(compiler, node.named), *codes] if node.named else codes)


def call(compiler: Compiler, node: nodes.Call) -> Code:
    if node.receiver is not None:
        return _method(compiler, node, node.receiver)
    if compiler.find(node.name):
        variable = nodes.Name(node.name_span, node.name)
        return _method(
            compiler, nodes.Call(node.span, variable, "call", node.name_span, node.args, node.named), variable
        )
    arguments, span = _arguments(compiler, node), node.span
    last_scope: Scope | None = None
    function: Function

    def run(frame: Frame) -> Value:
        nonlocal last_scope, function
        args = arguments(frame)
        PLACE.span = span
        try:
            if frame[SCOPE] is not last_scope:
                function, last_scope = _function(frame[SCOPE], node), frame[SCOPE]
            return function(args, span)
        except ScriptError as error:
            raise error.at(node.span) from None

    return run


def _function(scope: Scope, node: nodes.Call) -> Function:
    function = scope.function(node.name)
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
        used_as_value(arg, "text", span)
    return println(args, span)


def _method(compiler: Compiler, node: nodes.Call, receiver_node: nodes.Expr) -> Code:
    receiver, arguments, name = compiler.compile(receiver_node), _arguments(compiler, node), node.name
    step, bare = node.name_span.to(node.span), not node.args and not node.named
    known: dict[type, Callable[..., Value]] = {}

    def dispatch(frame: Frame, value: Value) -> Value:
        args = arguments(frame)
        kind: type = type(value)
        PLACE.span = node.span
        try:
            if kind in CHANNEL_TYPES or isinstance(value, Wired):
                return frame[SCOPE].wires.method(
                    value, name, args, node.span if isinstance(value, Wired) else step
                )
            if name == "call" and isinstance(value, Closure):
                return nested(value.invoke, args, node.span)
            # Paths stay on this slower route, so that their notices know where they came from.
            if not isinstance(value, FilePath) and (method := find_method(kind, name, len(args))):
                known[kind] = method
            return call_method(value, name, args)
        except ScriptError as error:
            raise error.at(step) from None

    def run(frame: Frame) -> Value:
        value = receiver(frame)
        method = known.get(type(value))
        if method is None:
            return dispatch(frame, value)
        try:
            return method(value) if bare else method(value, *arguments(frame))
        except ScriptError as error:
            raise error.at(step) from None

    return run if node.dot == "." else navigate(node.dot, receiver, dispatch)


def new(compiler: Compiler, node: nodes.New) -> Code:
    arguments = _arguments(compiler, node)

    def run(frame: Frame) -> Value:
        args = arguments(frame)
        try:
            return construct(node.type.name, args)
        except ScriptError as error:
            raise error.at(node.span) from None

    return run


RULES: Rules = {nodes.Call: call, nodes.New: new}
