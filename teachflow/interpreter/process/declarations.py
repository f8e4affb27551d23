"""What reading directives, inputs and outputs has in common."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeAlias

from teachflow.diagnostics import ScriptError, Span, did_you_mean
from teachflow.interpreter.compiler import compile_expression
from teachflow.interpreter.scope import Scope, ScriptFunction
from teachflow.interpreter.workflow.pipes import IncludedFunction
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes
from teachflow.values import Closure, Value, show

Deferred: TypeAlias = Callable[[Scope], Value]


def calls_in(statements: Iterable[nodes.Node]) -> Iterator[nodes.Call]:
    for statement in statements:
        if isinstance(statement, nodes.ExprStmt) and isinstance(statement.expr, nodes.Call):
            yield statement.expr


def forced(value: Value, scope: Scope) -> Value:
    """A closure stands for what it returns, given a task's names."""
    return value.within(scope.variables)() if isinstance(value, Closure) else value


def deferred(expression: nodes.Expr) -> Deferred:
    evaluate = compile_expression(expression)
    return lambda scope: forced(evaluate(scope), scope)


def invalid(message: str, span: Span | None, hint: str | None = None) -> ScriptError:
    return ScriptError("invalid-declaration", message, span, hint)


def options_of(call: nodes.Call, allowed: Collection[str]) -> dict[str, nodes.Expr]:
    options = {}
    for entry in call.named:
        name = str(entry.key.value) if isinstance(entry.key, nodes.Literal) else entry.key.span.text
        if name not in allowed:
            known = f"Its options are: {', '.join(allowed)}." if allowed else "It takes no options here."
            raise invalid(
                f"`{call.name}` has no option `{name}`", entry.span, did_you_mean(name, allowed) or known
            ).reported_as(f"No such variable: {name}")
        options[name] = entry.value
    return options


def only_argument(call: nodes.Call) -> nodes.Expr:
    if len(call.args) != 1:
        hint = "Put each on a line of its own, or group them with `tuple`." if call.args else None
        raise invalid(f"`{call.name}` takes one argument, not {len(call.args)}", call.span, hint)
    return call.args[0]


def tuple_members(call: nodes.Call, side: str, bare: str, process: str) -> Iterator[nodes.Call]:
    """`side` is 'input' or 'output', and `bare` the one qualifier that needs no brackets there."""
    for member in call.args:
        text = member.span.text
        if isinstance(member, nodes.Call) and member.receiver is None and member.name != "tuple":
            yield member
        elif text in (bare, "'-'"):
            yield nodes.Call(member.span, None, bare, member.span)
        else:
            is_value = isinstance(member, nodes.Name)
            what = "value" if is_value else "file" if side == "input" else "path"
            raise invalid(
                f"Unqualified {side} {what} declaration is not allowed - replace `tuple {text},..`"
                f" with `tuple {'val' if is_value else 'path'}({text}),..`",
                member.span,
            )
    if len(call.args) < 2:
        message = (
            f"{side.capitalize()} `tuple` must define at least two elements -- Check process `{process}`"
        )
        raise ScriptError("tuple-shape", message, call.span)


def variable_name(name: Value, span: Span) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", show(name)):
        raise invalid(f"Illegal environment variable name: '{show(name)}'", span)
    return show(name)


class Arity(NamedTuple):
    least: int
    most: float
    text: str

    def allows(self, count: int) -> bool:
        return self.least <= count <= self.most


def arity_of(expression: nodes.Expr | None, scope: Scope) -> Arity | None:
    if expression is None:
        return None
    text = compile_expression(expression)(scope)
    found = re.fullmatch(r"(\d+)(?:\.\.(\d+|\*))?", text) if isinstance(text, str) else None
    if not found:
        raise invalid("Path arity should be a number (e.g. '1') or a range (e.g. '1..*')", expression.span)
    least, most = int(found[1]), float("inf") if found[2] == "*" else int(found[2] or found[1])
    if most < 1:
        raise invalid("Path arity max value must be greater or equals to 1", expression.span)
    if (least, most) == (0, 1):
        raise invalid("Path arity 0..1 is not allowed", expression.span)
    return Arity(least, most, str(least) if least == most else text)


def check_arity(arity: Arity | None, count: int, side: str, task: str, span: Span) -> None:
    if arity and not arity.allows(count):
        message = (
            f"Incorrect number of {side} files for process `{task}` -- expected {arity.text}, found {count}"
        )
        raise ScriptError("arity", message, span)


def check_no_own_call(argument: nodes.Node, scope: Scope, *, may_be_lazy: bool) -> None:
    """What Nextflow reads while it defines a process sees directives, but not the script's functions.

    Where it `may_be_lazy`, an argument that names an input or `task` is left for each task to read.
    """
    parts = list(nodes.walk(argument))
    closures = (part for part in parts if isinstance(part, nodes.ClosureExpr))
    later = set(nodes.walk(*closures))
    if may_be_lazy and any(isinstance(part, nodes.Name) and not scope.has(part.name) for part in parts):
        return
    for part in parts:
        if (
            isinstance(part, nodes.Call)
            and part.receiver is None
            and part not in later
            and isinstance(scope.function(part.name), ScriptFunction | IncludedFunction)
        ):
            hint = f"Nextflow takes `{part.name}` for a directive here. Put the value in a closure."
            raise invalid(f"Unknown process directive: `{part.name}`", part.name_span, hint)
