"""Brings what earlier cells made into a run, as copies, so that the run cannot change them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from teachflow.dataflow import Bundle, Channel, Graph, Stored, StoredBundle
from teachflow.dataflow.registry import replay
from teachflow.dataflow.topics import Topics
from teachflow.syntax import free_names
from teachflow.syntax.declarations import WorkflowDef
from teachflow.values import Value, deep_copy


class ImportedValues:
    def __init__(
        self, values: Mapping[str, Value], sent: Mapping[str, Sequence[Stored]], graph: Graph, topics: Topics
    ) -> None:
        self._values = values
        self._unsent = dict(sent)
        self._graph, self._topics = graph, topics
        self._entered: dict[str, Value] = {}
        self._copies: dict[int, Value] = {}  # one memo, so that what was shared stays shared

    def used_by(self, workflow: WorkflowDef) -> dict[str, Value]:
        wanted = free_names(workflow) if self._values else set()
        return {name: self._enter(name) for name in self._values if name in wanted}

    def outputs_of(self, component: str) -> Bundle | None:
        name = f"{component}.out"
        if name not in self._values:
            return None
        entered = self._enter(name)
        return entered if isinstance(entered, Bundle) else Bundle([entered])

    def send_topic(self, name: str) -> None:
        for stored in self._unsent.pop(name, ()):
            self._topics.send(name, self._replay(name, stored))

    def _enter(self, name: str) -> Value:
        if name not in self._entered:
            self._entered[name] = self._convert(name, self._values[name])
        return self._entered[name]

    def _convert(self, name: str, given: Value) -> Value:
        if isinstance(given, Stored):
            return self._replay(name, given)
        if not isinstance(given, StoredBundle):
            return deep_copy(given, self._copies)
        channels, named = [], {}
        for place, (label, stored) in enumerate(given.outlets):
            suffix = "" if len(given.outlets) == 1 else f".{label}" if label else f"[{place}]"
            channels.append(self._replay(name + suffix, stored))
            if label:
                named[label] = channels[-1]
        return Bundle(channels, named)

    def _replay(self, name: str, stored: Stored) -> Channel:
        values = [deep_copy(value, self._copies) for value in stored.values]
        channel = replay(self._graph, name, values, is_value=stored.is_value, ordered=stored.ordered)
        channel.producer.details.stored = stored
        channel.producer.details.order_sensitive = stored.varies
        return channel
