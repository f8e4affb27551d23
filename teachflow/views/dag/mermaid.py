"""Writes a DAG's outline as a Mermaid flowchart."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from teachflow.views.dag.outline import Outline

_OUTLINES = {
    "factory": (">", "]"),
    "stored": ("[(", ")]"),
    "operator": ("(", ")"),
    "process": ("[[", "]]"),
    "topic": ("{{", "}}"),
    "output": ("[/", "/]"),
    "end": ("((", "))"),
}
_SYNTAX = re.compile(r"[^\w .,'-]")


def to_mermaid(graph: Outline) -> str:
    lines = list(_group(graph, (), "group"))
    for edge in graph.edges:
        lines.append(
            f"{edge.source} {'-.->' if edge.is_value else '-->'}|{_label(edge.lines)}| {edge.target}"
        )
    for vertex in graph.vertices:
        if vertex.failed or vertex.stale:
            lines.append(f"style {vertex.id} {'stroke:#f0433a' if vertex.failed else 'stroke-dasharray:4'}")
    return f"flowchart {graph.direction}\n" + "".join(f"    {line}\n" for line in lines)


def _group(graph: Outline, groups: tuple[str, ...], name: str) -> Iterator[str]:
    vertices, inner = graph.inside(groups)
    for vertex in vertices:
        opening, closing = _OUTLINES[vertex.kind]
        yield f"{vertex.id}{opening}{_label(vertex.lines)}{closing}"
    for place, group in enumerate(inner):
        yield f"subgraph {name}_{place}[{_label(group[-1:])}]"
        yield from (f"    {line}" for line in _group(graph, group, f"{name}_{place}"))
        yield "end"


def _label(lines: Iterable[str]) -> str:
    """Whatever could be markup becomes one of Mermaid's `#code;` entities."""
    text = "<br>".join(_SYNTAX.sub(lambda found: f"#{ord(found[0])};", line) for line in lines)
    return f'"{text or " "}"'
