"""Compares the programs that candidates give, and rejects those that compile only by accident."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from functools import cache

from teachflow.coach.analysis.code import inside
from teachflow.coach.fixes.edits import is_at, whole_lines
from teachflow.coach.fixes.repair.candidate import Candidate
from teachflow.coach.program import Compiled
from teachflow.dataflow.registry import OPERATOR_NAMES
from teachflow.diagnostics import Span
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Config, ConfigAssign, ConfigBlock
from teachflow.values import all_members, member_names

_SAMPLES: dict[type, object] = {n.Interpolation: "", n.ListExpr: [], n.MapExpr: {}}


def meaning(tree: n.Node) -> Hashable:
    """Equal for two texts that differ only in layout."""

    def fields(node: n.Node) -> Iterator[Hashable]:
        for value in vars(node).values():
            if type(value) is tuple:
                yield tuple(each if isinstance(each, str) else None for each in value)
            elif not isinstance(value, Span):
                yield type(value).__name__ if isinstance(value, n.Node) else repr(value)

    return tuple((type(node), *fields(node)) for node in n.walk(tree))


def is_absurd(candidate: Candidate, compiled: Compiled) -> bool:
    """Whether the edited lines compile, but hold something that nobody writes."""
    places = [whole_lines(edit.span) for edit in candidate.edits]
    spans = [each.span for each in compiled.warnings if each.code == "dropped-text" and each.span]
    if any(span.text.isspace() for span in spans):
        return True
    odd = filter(None, map(_absurd_part, n.walk(*compiled.trees)))
    return any(is_at(span, place, candidate.edits) for span in odd for place in places)


@cache
def _methods() -> set[str]:
    return {*OPERATOR_NAMES, "empty", "call", *(member.name for member in all_members())}


def _absurd_part(node: n.Node) -> Span | None:
    match node:
        case n.Call(receiver=n.Expr() as receiver) | n.Property(receiver=receiver):
            is_unknown = isinstance(node, n.Call) and node.name not in _methods() and _is_bare(node)
            calls_a_call = node.name == "call" and isinstance(receiver, n.Call)
            if is_unknown or calls_a_call or isinstance(receiver, n.ClosureExpr):
                return node.name_span
            sample = receiver.value if isinstance(receiver, n.Literal) else _SAMPLES.get(type(receiver))
            is_spread = isinstance(node, n.Property) and isinstance(sample, dict | int)
            if sample is not None and not is_spread and node.name not in member_names(sample):
                return node.name_span
        case Config(body=settings) | ConfigBlock(name="profiles", body=settings):
            return next((each.span for each in settings if _is_block_made_a_closure(each)), None)
        case ConfigAssign(path=("process",)):
            return node.span
        case n.Literal(value=str(text)) if re.match(r"[^(]*\)[^)]*\(", text):
            return node.span
        case n.ExprStmt(expr=n.Call(receiver=None, name=name)) if name in OPERATOR_NAMES:
            return node.span
        case n.Index(receiver=n.Literal() | n.ListExpr() | n.ClosureExpr()):
            return node.span._replace(start=node.receiver.span.end)
    body = getattr(node, "main", None) or getattr(node, "statements", None) or getattr(node, "body", [])[:-1]
    for statement in (each for each in body[:-1] if isinstance(each, n.ExprStmt)):
        is_pipe = isinstance(statement.expr, n.Binary) and statement.expr.op == "|"
        if not (is_pipe or inside(statement, n.Call)):
            return statement.span
    return None


def _is_bare(call: n.Call) -> bool:
    """With no arguments, or no brackets around them: any run of words can be read as such calls."""
    return not (call.args and call.span.text.endswith((")", "}")))


def _is_block_made_a_closure(setting: n.Node) -> bool:
    """As in `docker = { ... }`."""
    return (
        isinstance(setting, ConfigAssign)
        and not setting.path[1:]
        and isinstance(setting.value, n.ClosureExpr)
    )
