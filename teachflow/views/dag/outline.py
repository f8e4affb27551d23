"""What a DAG shows, whatever format it is written in."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from teachflow.dataflow import Channel, Node, Trace
from teachflow.support.wording import clip, plural
from teachflow.views.model.labels import channel_name, code_of, groups_of, kind_of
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
        depths = depths_of(self.edges)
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
                vertices.append(Vertex(f"end{channel.id}", "end", [], groups_of(node)))
                edges += _edges(channel, vertices[-1].id, hidden)
        if files[node] and node.kind == "process":
            vertices.append(Vertex(f"files{node.id}", "output", ["publishDir"], groups_of(node)))
            edges.append(Edge(f"step{node.id}", vertices[-1].id, [plural(files[node], "file")]))
    depth = max(depths_of(edges).values(), default=1)
    return Outline(vertices, edges, direction or ("LR" if depth <= _LONGEST_ROW else "TB"))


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
    return Vertex(
        f"step{node.id}", node.kind, [line for line in lines if line], groups_of(node), stale, failed
    )


def _edges(channel: Channel, target: str, hidden: set[Node]) -> list[Edge]:
    """One edge for each channel that leaves a shown node and feeds this one, through any folded operators."""
    reached = {channel: None}
    for each in (waiting := [channel]):
        if each.producer in hidden:
            waiting += [fed for fed in dict.fromkeys(each.producer.inputs) if fed not in reached]
            reached |= dict.fromkeys(each.producer.inputs)
    return [
        Edge(f"step{each.producer.id}", target, _edge_lines(each, channel), each.is_value)
        for each in reached
        if each.producer not in hidden
    ]


def _edge_lines(leaving: Channel, arriving: Channel) -> list[str]:
    """The kind and count of what leaves, and then of what arrives if the folded operators changed them."""
    sent, received = (f"{kind_of(each)}, {plural(len(each.items), 'item')}" for each in (leaving, arriving))
    before, after = channel_name(leaving), channel_name(arriving)
    lines = (
        [before or after, sent]
        if sent == received
        else [before, sent, f"→ {after}: {received}" if after else f"→ {received}"]
    )
    return [line for line in lines if line]


def depths_of(edges: list[Edge]) -> dict[str, int]:
    depths: dict[str, int] = {}
    for edge in edges:
        depths[edge.target] = max(depths.get(edge.target, 1), depths.get(edge.source, 1) + 1)
    return depths
