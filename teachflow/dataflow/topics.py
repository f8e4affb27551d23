"""Topics: channels that any process can write to and any step can read, by name."""

from __future__ import annotations

from teachflow.dataflow.graph import Graph, Outlet, after_all
from teachflow.dataflow.structure import Channel, Node
from teachflow.diagnostics import AbortError, Span


class Topics:
    """Readers and writers may come in any order, so the writers are connected last."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._outlets: dict[str, Outlet] = {}
        self._senders: dict[str, list[Channel]] = {}

    def channel(self, name: str, span: Span | None) -> Channel:
        if name not in self._outlets:
            node = self._graph.add_node("topic", name, span)
            node.scope = ()  # a topic is shared by every workflow
            self._outlets[name] = self._graph.add_outlet(node, is_value=False, ordered=False)
        channel = self._outlets[name].channel
        channel.producer.span = channel.producer.span or span
        return channel

    def send(self, name: str, channel: Channel) -> None:
        self._senders.setdefault(name, []).append(channel)

    def wire(self) -> None:
        for name in self._senders:
            self.channel(name, None)
        for name, out in self._outlets.items():
            senders = self._senders.get(name, [])
            closed = after_all(len(senders), out.close)
            for sender in senders:
                self._graph.read(out.channel.producer, sender, out.emit, closed, races=True)
            if not senders:
                self._graph.at_start(out.channel.producer, out.close)
        for out in self._outlets.values():
            if loop := _loop_through(out.channel.producer):
                raise _cycle_error(loop)


def _loop_through(topic: Node) -> list[Node]:
    """The shortest way from a topic back to itself, or nothing."""
    ways = [[topic]]
    seen = {topic}
    for way in ways:
        for reader in (reader for channel in way[-1].outputs for reader in channel.readers):
            if reader is topic:
                return way
            if reader not in seen:
                seen.add(reader)
                ways.append([*way, reader])
    return []


def _cycle_error(loop: list[Node]) -> AbortError:
    topic = loop[0]
    steps = " -> ".join(
        f"topic '{n.name}'" if n.kind == "topic" else n.qualified_name for n in [*loop, topic]
    )
    return AbortError(
        "topic-cycle",
        f"Topic '{topic.name}' is part of a cycle: {steps}",
        topic.span,
        "A topic closes when all of its writers have ended, and a process that reads it ends only when it "
        "closes. Nextflow would wait forever, with no message. "
        f"Remove `topic: '{topic.name}'` from `{loop[-1].name}`, or send that output to another topic.",
    )
