"""Which nodes a view shows as steps, and in what order."""

from __future__ import annotations

import re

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
    return node.details.failed or (trace.failure is not None and trace.failure.node is node)


def steps_of(trace: Trace) -> list[Node]:
    return [node for node in nodes_of(trace) if has_failed(node, trace) or not _adds_nothing(node)]


def nodes_of(trace: Trace) -> list[Node]:
    """The nodes in flow order, without the unread outlets of an earlier cell's `branch` or process."""
    stored = [node for node in trace.nodes if node.kind == "stored"]
    used = {_bundle_of(node) for node in stored if _is_used(node)}
    idle = {node for node in stored if _bundle_of(node) in used and not _is_used(node)}
    return [node for node in in_flow_order(trace.nodes) if node not in idle]


def _bundle_of(stored: Node) -> str:
    return re.split(r"[.\[]", stored.name)[0]


def _is_used(node: Node) -> bool:
    return any(channel.readers or channel.variables for channel in node.outputs)


def _adds_nothing(node: Node) -> bool:
    """Whether it has no output, or is a last `view`, which would repeat the column before it."""
    if node.kind != "operator":
        return False
    return not node.outputs or (node.name == "view" and not _is_used(node))
