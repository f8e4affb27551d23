"""Writes a DAG's outline in Graphviz's DOT."""

from __future__ import annotations

from collections import Counter

import graphviz

from teachflow.views.dag.outline import Outline, Vertex, depths_of

_FONT = "Helvetica"
_GREY = "#8a94a3"
# Graphviz needs minutes and gigabytes to place many long edges, so a larger graph is placed here, in rows.
_MOST_ROWS_CROSSED = 1_000
_MOST_EDGES = 1_500
_GRID_POINTS = 170, 70
_LOOKS = {
    "factory": {"color": "#4a8df0", "fillcolor": "#e6effd", "style": "filled,rounded", "height": "0.34"},
    "stored": {"color": "#4a8df0", "fillcolor": "#e6effd", "shape": "box3d"},
    "operator": {"color": _GREY, "fillcolor": "#f6f7f8", "style": "filled,rounded", "height": "0.34"},
    "process": {"color": "#0d9d84", "fillcolor": "#ddf1ee", "penwidth": "1.6"},
    "topic": {"color": "#a259f0", "fillcolor": "#f2e8fd", "shape": "octagon", "margin": "0.04,0.02"},
    "output": {"color": "#d98a0b", "fillcolor": "#faefdd", "shape": "folder"},
    "end": {"color": _GREY, "fillcolor": _GREY, "shape": "point", "width": "0.07", "height": "0.07"},
}


def to_dot(graph: Outline) -> str:
    dot = graphviz.Digraph(
        "flow",
        graph_attr={"rankdir": graph.direction, "nodesep": "0.3", "ranksep": "0.22", "fontname": _FONT},
        node_attr={
            "shape": "box",
            "style": "filled",
            "fontname": _FONT,
            "fontsize": "11",
            "margin": "0.14,0.07",
        },
        edge_attr={
            "color": _GREY,
            "fontcolor": "#59616c",
            "fontname": _FONT,
            "fontsize": "9",
            "arrowsize": "0.6",
        },
    )
    _add_group(dot, graph, ())
    if graph.rows_crossed > _MOST_ROWS_CROSSED or len(graph.edges) > _MOST_EDGES:
        _place_in_rows(dot, graph)
    for edge in graph.edges:
        lines = [f"  {line}  " for line in edge.lines]  # keeps the words off the line and its arrowhead
        dot.edge(edge.source, edge.target, _label(lines), style="dashed" if edge.is_value else None)
    return str(dot.source)


def _place_in_rows(dot: graphviz.Digraph, graph: Outline) -> None:
    dot.graph_attr.update(layout="nop", splines="line")
    depths, filled = depths_of(graph.edges), Counter[int]()
    for vertex in graph.vertices:
        row = depths.get(vertex.id, 1)
        filled[row] += 1
        dot.node(vertex.id, pos=f"{filled[row] * _GRID_POINTS[0]},{-row * _GRID_POINTS[1]}")


def _add_group(dot: graphviz.Digraph, graph: Outline, groups: tuple[str, ...]) -> None:
    vertices, inner = graph.inside(groups)
    for vertex in vertices:
        dot.node(vertex.id, _label(vertex.lines), id=vertex.id, **_looks(vertex))
    for place, group in enumerate(inner):
        cluster = graphviz.Digraph(f"{dot.name if groups else 'cluster'}_{place}")
        cluster.attr(label=_label(group[-1:]), labeljust="l", fontsize="9", style="rounded", color="#c9ced6")
        _add_group(cluster, graph, group)
        dot.subgraph(cluster)


def _looks(vertex: Vertex) -> dict[str, str]:
    looks = {
        **_LOOKS[vertex.kind],
        "class": vertex.kind + " stale" * vertex.stale + " failed" * vertex.failed,
    }
    if vertex.stale:
        looks |= {"style": looks.get("style", "filled") + ",dashed", "color": _GREY, "fillcolor": "#f1f2f4"}
    if vertex.failed:
        looks |= {"color": "#f0433a", "fillcolor": "#fde5e3", "penwidth": "2"}
    return looks


def _label(lines: list[str] | tuple[str, ...]) -> str:
    """Graphviz reads backslashes, entities and `<...>` in a label, so all three are disarmed."""
    escaped = (graphviz.escape(" ".join(line.splitlines()).replace("&", "&amp;")) for line in lines)
    label: str = graphviz.nohtml("\\n".join(escaped))
    return label
