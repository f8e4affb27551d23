"""Which nodes a view shows as steps, and in what order."""

from __future__ import annotations

from teachflow.dataflow import Node, Trace


def in_flow_order(nodes: list[Node]) -> list[Node]:
    """As written, except that a node follows all that feed it: a topic is made before its writers are."""
    ordered: list[Node] = []
    seen: set[Node] = set()
    waiting = [(node, False) for node in reversed(nodes)]
    while waiting:
        node, fed = waiting.pop()
        if fed:
            ordered.append(node)
        elif node not in seen:
            seen.add(node)
            waiting.append((node, True))
            waiting += [(channel.producer, False) for channel in reversed(node.inputs)]
    return ordered


def has_failed(node: Node, trace: Trace) -> bool:
    return bool(node.facts.get("failed")) or (trace.failure is not None and trace.failure.node is node)


def steps_of(trace: Trace) -> list[Node]:
    return [node for node in in_flow_order(trace.nodes) if has_failed(node, trace) or not _adds_nothing(node)]


def _adds_nothing(node: Node) -> bool:
    """A last `view` would repeat the column before it."""
    if node.kind != "operator":
        return False
    used = any(channel.readers or channel.variables for channel in node.outputs)
    return not node.outputs or (node.name == "view" and not used)
