"""What a DAG shows, whatever format it is written in."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from teachflow.dataflow import Channel, Node, Trace
from teachflow.support.wording import clip, plural
from teachflow.views.model.labels import channel_name, code_of, kind_of
from teachflow.views.model.steps import has_failed, nodes_of

_LONGEST_ROW = 5  # a longer chain is drawn downwards, since it would not fit across a notebook


class Vertex(NamedTuple):
    id: str
    kind: str  # a node's kind, or "end" for where an unread channel stops
    lines: list[str]
    groups: tuple[str, ...] = ()  # its cell and the workflows around it, outermost first
    stale: bool = False
    failed: bool = False


class Edge(NamedTuple):
    source: str
    target: str
    lines: list[str]
    is_value: bool = False


class Outline(NamedTuple):
    vertices: list[Vertex]
    edges: list[Edge]
    direction: str

    @property
    def rows_crossed(self) -> int:
        """About how many rows of vertices its edges pass by, in all."""
        depths = _depths(self.edges)
        return sum(max(depths[edge.target] - depths.get(edge.source, 1) - 1, 0) for edge in self.edges)

    def inside(self, groups: tuple[str, ...]) -> tuple[list[Vertex], list[tuple[str, ...]]]:
        """The vertices directly in a group, and the groups directly in it."""
        depth = len(groups)
        within = [vertex for vertex in self.vertices if vertex.groups[:depth] == groups]
        deeper = dict.fromkeys(vertex.groups[: depth + 1] for vertex in within if vertex.groups != groups)
        return [vertex for vertex in within if vertex.groups == groups], list(deeper)


def outline(trace: Trace, *, folded: bool = False, direction: str | None = None) -> Outline:
    nodes = nodes_of(trace)
    hidden = {node for node in nodes if folded and node.kind == "operator" and not has_failed(node, trace)}
    tasks = Counter(task.node for task in trace.tasks)
    files = Counter(file.node for file in trace.published)
    vertices, edges = [], []
    for node in nodes:
        if node not in hidden:
            vertices.append(_vertex(node, trace, tasks[node], files[node]))
            edges += [edge for channel in node.inputs for edge in _edges(channel, vertices[-1].id, hidden)]
        for channel in node.outputs:
            if not channel.readers and (channel.variables or node.name != "view"):
                vertices.append(Vertex(f"end{channel.id}", "end", [], _groups(node)))
                edges += _edges(channel, vertices[-1].id, hidden)
        if files[node] and node.kind == "process":
            vertices.append(Vertex(f"files{node.id}", "output", ["publishDir"], _groups(node)))
            edges.append(Edge(f"step{node.id}", vertices[-1].id, [plural(files[node], "file")]))
    depth = max(_depths(edges).values(), default=1)
    return Outline(vertices, edges, direction or ("LR" if depth <= _LONGEST_ROW else "TB"))


def _groups(node: Node) -> tuple[str, ...]:
    cell = node.details.cell
    return (clip(cell, 40), *node.scope) if cell else node.scope


def _vertex(node: Node, trace: Trace, tasks: int, files: int) -> Vertex:
    stale, failed = node.details.stale, has_failed(node, trace)
    by_code = node.kind == "stored" or node.details.implicit
    name = " ".join(code_of(node).split()) if by_code else node.name
    about = {
        "process": plural(tasks, "task"),
        "output": f"output, {plural(files, 'file')}",
        "topic": "topic",
        "stored": "made earlier",
    }.get(node.kind)
    title = f"channel.{name}" if node.kind == "factory" and not node.details.implicit else name
    lines = [clip(title, 32), about, "stale" * stale, "failed" * failed]
    return Vertex(f"step{node.id}", node.kind, [line for line in lines if line], _groups(node), stale, failed)


def _edges(channel: Channel, target: str, hidden: set[Node]) -> list[Edge]:
    """One edge from each shown node that feeds the channel, through any operators that are folded away."""
    lines = [channel_name(channel), f"{kind_of(channel)}, {plural(len(channel.items), 'item')}"]
    reached = [channel.producer]
    for node in reached:
        if node in hidden:
            reached += [
                each for each in dict.fromkeys(fed.producer for fed in node.inputs) if each not in reached
            ]
    return [
        Edge(f"step{node.id}", target, [line for line in lines if line], channel.is_value)
        for node in reached
        if node not in hidden
    ]


def _depths(edges: list[Edge]) -> dict[str, int]:
    depths: dict[str, int] = {}
    for edge in edges:
        depths[edge.target] = max(depths.get(edge.target, 1), depths.get(edge.source, 1) + 1)
    return depths
