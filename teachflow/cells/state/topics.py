"""Topics across cells: what a cell sent and heard, and cycles that span several cells."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from teachflow.cells.state.stored import channels, outlets, stored
from teachflow.dataflow import Channel, LiveRun, Node, Observer, Stored, Trace
from teachflow.diagnostics import AbortError
from teachflow.values import Value


class Send(NamedTuple):
    """One process output that went to a topic."""

    topic: str
    items: Stored
    channel: Channel


class Topics(Observer):
    """One cell's dealings with topics. As an observer, it refuses a cycle through the cells that it reads."""

    def __init__(self, inputs: Sequence[Topics]) -> None:
        self.sent: list[Send] = []
        self.audible: list[Send] = []  # what the cells above sent
        self.heard: dict[Node, Channel] = {}  # the nodes that replay those
        # By the id of a Stored, the topics upstream of it.
        self._fed_by: dict[int, set[str]] = {
            key: topics for each in inputs for key, topics in each._fed_by.items()
        }

    def by_topic(self) -> dict[str, list[Stored]]:
        found: dict[str, list[Stored]] = {}
        for send in self.audible:
            found.setdefault(send.topic, []).append(send.items)
        return found

    def on_flow(self, live: LiveRun) -> None:
        for topic, sender in _senders(live.trace):
            if topic in self._behind([sender]):
                name = sender.producer.name
                hint = (
                    f"`{name}` writes to the topic, and reads what an earlier cell took from it. In one"
                    " script Nextflow would wait forever, with no message."
                    f" Remove `topic: '{topic}'` from `{name}`, or send that output to another topic."
                )
                message = (
                    f"Topic '{topic}' is part of a cycle: topic '{topic}' -> ... -> {name} -> topic '{topic}'"
                )
                raise AbortError("topic-cycle", message, sender.producer.span, hint)

    def record(self, trace: Trace, variables: Iterable[tuple[Value, Value]]) -> None:
        """`variables` gives each one as it is stored, and as it is in the trace."""
        replays = {id(node.details.stored): node for node in trace.nodes if node.kind == "stored"}
        self.heard = {
            replays[id(each.items)]: each.channel for each in self.audible if id(each.items) in replays
        }
        self.sent = [
            Send(topic, stored(sender, trace)._replace(sender=sender.producer.qualified_name), sender)
            for topic, sender in _senders(trace)
        ]
        if self._fed_by or any(node.kind == "topic" for node in trace.nodes):
            pairs = [*variables, *((each.items, each.channel) for each in self.sent)]
            made = (
                pair for value, each in pairs for pair in zip(outlets(value), channels(each), strict=False)
            )
            self._fed_by = {id(items): self._behind([channel]) for items, channel in made}

    def _behind(self, ends: Iterable[Channel]) -> set[str]:
        found: set[str] = set()
        for node in (node for channel in ends for node in channel.producer.upstream()):
            found.update(
                [node.name] if node.kind == "topic" else self._fed_by.get(id(node.details.stored), ())
            )
        return found


def _senders(trace: Trace) -> Iterator[tuple[str, Channel]]:
    for topic in (node for node in trace.nodes if node.kind == "topic"):
        yield from ((topic.name, channel) for channel in topic.inputs if channel.producer.kind != "stored")
