"""Checks the shape of the closures that Nextflow rewrites: `branch`, `multiMap` and an output's `path`."""

from collections.abc import Iterator, Sequence

from teachflow.diagnostics import Diagnostic
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax import nodes as n


class _Arm(NamedTuple):
    labels: list[n.Labelled]
    statements: list[n.Stmt]


def only_closure(call: n.Call) -> n.ClosureExpr | None:
    match call:
        case n.Call(args=(n.ClosureExpr() as closure,), named=()):
            return closure
    return None


def criteria_errors(call: n.Call) -> list[Diagnostic]:
    operator = call.name if call.receiver else call.name.removesuffix("Criteria")
    if operator not in ("branch", "multiMap") or not (closure := only_closure(call)):
        return []
    faults = _branch_faults(closure) if operator == "branch" else _multi_map_faults(closure)
    return [Diagnostic("invalid-criteria", text, node.span) for text, node in faults]


def _arms(body: Sequence[n.Stmt]) -> list[_Arm]:
    arms: list[_Arm] = []
    for statement in body:
        if isinstance(statement, n.Labelled):
            arms.append(_Arm([], []))
        while isinstance(statement, n.Labelled):
            arms[-1].labels.append(statement)
            statement = statement.statement
        if arms:
            arms[-1].statements.append(statement)
    return arms


def _repeated(arms: Sequence[_Arm]) -> Iterator[n.Labelled]:
    seen = set()
    for label in (label for arm in arms for label in arm.labels):
        if label.label in seen:
            yield label
        seen.add(label.label)


def _branch_faults(closure: n.ClosureExpr) -> Iterator[tuple[str, n.Node]]:
    arms = _arms(closure.body)
    if not arms:
        yield "Branch criteria should declare at least one branch", closure
    for label in _repeated(arms):
        yield f"Branch label already declared: {label.label}", label
    for labels, (condition, *rest) in arms:
        if not isinstance(condition, n.ExprStmt):
            yield f"Unexpected statement in label {labels[-1].label}", condition
        elif rest and not isinstance(rest[-1], n.ExprStmt) and not _returns(rest):
            yield "Unexpected statement in branch condition", rest[-1]


def _returns(statements: Sequence[n.Stmt]) -> bool:
    return any(isinstance(node, n.Return) for node in n.walk(*statements))


def _multi_map_faults(closure: n.ClosureExpr) -> Iterator[tuple[str, n.Node]]:
    arms = _arms(closure.body)
    if not arms:
        yield "multiMap criteria should declare at least two outputs", closure
    for label in _repeated(arms):
        yield f"multiMap label already declared: {label.label}", label
    for _, statements in arms:
        # To Groovy an assignment or a declaration is an expression too.
        if not isinstance(statements[-1], n.ExprStmt | n.Assign | n.Declare):
            yield "multiMap block must end with an expression statement", statements[-1]


def publish_path_errors(call: n.Call) -> list[Diagnostic]:
    closure = only_closure(call)
    if not closure or len({_is_publish_statement(statement) for statement in closure.body}) < 2:
        return []
    message = "Publish statements cannot be mixed with other statements in a dynamic publish path"
    return [Diagnostic("mixed-publish", message, call.span, "With `>>`, every line is `file >> 'target'`.")]


def _is_publish_statement(statement: n.Stmt) -> bool:
    return (
        isinstance(statement, n.ExprStmt)
        and isinstance(statement.expr, n.Binary)
        and statement.expr.op == ">>"
    )
