"""Gives names in a piece of code another spelling: in its tree for a run, and in its text for export."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias, TypeVar

from teachflow.diagnostics import Span
from teachflow.syntax import nodes as n

Spelling: TypeAlias = Mapping[str, str]  # names that a script must write differently from their cell

_Node = TypeVar("_Node", bound=n.Node)


def renamed(root: _Node, spelling: Spelling) -> _Node:
    """A copy with the same spans, so that errors still show what the learner wrote."""
    if not spelling:
        return root
    copies: dict[n.Node, Any] = {}

    def copy_of(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(copy_of, value))
        return copies[value] if isinstance(value, n.Node) else value

    for node in reversed(list(n.walk(root))):
        fields = {name: copy_of(value) for name, value in vars(node).items()}
        if _name_in(node) in spelling:
            fields["name"] = spelling[fields["name"]]
        copies[node] = type(node)(**fields)
    result: _Node = copies[root]
    return result


def respellings(root: n.Node, spelling: Spelling) -> Iterator[tuple[Span, str]]:
    """Each place in the text that must change, and what goes there."""
    for node in n.walk(root):
        if (name := _name_in(node)) in spelling:
            span = node.span
            match = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)").search(
                span.source.text, span.start, span.end
            )
            if match:
                yield Span(span.source, *match.span()), spelling[name]


def _name_in(node: n.Node) -> str:
    match node:
        case n.Name(name=name) | n.Param(name=name) | n.Catch(name=name) | n.Call(receiver=None, name=name):
            return name
    return ""
