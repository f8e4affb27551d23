"""Recognises a closure such as `{ all, x -> all + [x] }`, which `inject` can run in linear time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from teachflow.syntax import nodes


def only_adds_to_first(closure: nodes.ClosureExpr) -> bool:
    """Whether its first parameter is used only as the result, or as the start of a sum that is the result."""
    if not closure.params or closure.params[0].type:
        return False
    name, harmless = closure.params[0].name, set(_result_starts(closure.body))
    named = (node for node in nodes.walk(closure) if isinstance(node, nodes.Name | nodes.Call))
    return all(node.name != name or (isinstance(node, nodes.Name) and node in harmless) for node in named)


def _result_starts(body: Sequence[nodes.Node]) -> Iterator[nodes.Node]:
    match body[-1] if body else None:
        case nodes.ExprStmt(expr=inner) | nodes.Return(value=nodes.Expr() as inner):
            yield from _result_starts([inner])
        case nodes.If(then=then, otherwise=otherwise):
            yield from (*_result_starts(then), *_result_starts(otherwise))
        case nodes.Ternary(then=first, otherwise=second):
            yield from (*_result_starts([first]), *_result_starts([second]))
        case nodes.Expr() as start:
            while isinstance(start, nodes.Binary) and start.op == "+":
                start = start.left
            yield start
