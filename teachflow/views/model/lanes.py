"""Items, tasks and published files as one family tree of entities, each listed in a lane."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from teachflow.dataflow import Channel, Node, Trace
from teachflow.values import FilePath, Value

Kind: TypeAlias = Literal["channel", "tasks", "files"]
_VALUES_KEPT = 4096
_KINDS: dict[str, Kind] = {"c": "channel", "t": "tasks", "f": "files"}


class EntityId(NamedTuple):
    kind: Kind
    number: int  # its place among the trace's items, tasks or publications

    @property
    def key(self) -> str:
        return f"{self.kind[0]}{self.number}"

    @classmethod
    def parse(cls, key: str) -> EntityId:
        return cls(_KINDS[key[0]], int(key[1:]))


class LaneMembers(NamedTuple):
    id: str
    kind: Kind
    node: Node
    numbers: Sequence[int]  # ascending
    channel: Channel | None = None

    def entities(self, start: int = 0, end: int | None = None) -> Iterator[EntityId]:
        return (EntityId(self.kind, number) for number in self.numbers[start:end])


def lane_id(channel: Channel) -> str:
    return f"channel{channel.id}"


def items(numbers: Iterable[int]) -> list[EntityId]:
    return [EntityId("channel", number) for number in numbers]


class Lanes:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.item_value = lru_cache(_VALUES_KEPT)(trace.value)  # which searches the item for later changes
        self._makers = {item: task.id for task in trace.tasks for item in task.outputs}
        tasks: dict[Node, list[int]] = {node: [] for node in trace.nodes if node.kind == "process"}
        files: dict[Node, list[int]] = {node: [] for node in trace.nodes if node.kind == "output"}
        for task in trace.tasks:
            tasks[task.node].append(task.id)
        for place, file in enumerate(trace.published):
            files.setdefault(file.node, []).append(place)
        self.of_node: dict[Node, list[LaneMembers]] = {}
        for node in trace.nodes:
            own = [LaneMembers(f"tasks{node.id}", "tasks", node, tasks[node])] if node in tasks else []
            own += [LaneMembers(lane_id(out), "channel", node, out.items, out) for out in node.outputs]
            own += [LaneMembers(f"files{node.id}", "files", node, files[node])] if node in files else []
            self.of_node[node] = own
        self.by_id = {lane.id: lane for own in self.of_node.values() for lane in own}

    def lane_of(self, entity: EntityId) -> LaneMembers:
        if entity.kind == "channel":
            return self.by_id[f"channel{self._channels[entity.number]}"]
        record = (self.trace.tasks if entity.kind == "tasks" else self.trace.published)[entity.number]
        return self.by_id[f"{entity.kind}{record.node.id}"]

    def place_of(self, entity: EntityId) -> int:
        return bisect_left(self.lane_of(entity).numbers, entity.number)

    def parents(self, entity: tuple[Kind, int]) -> tuple[Kind, Sequence[int]]:
        """What it came from: a task's output from that task, and a published file from its item."""
        kind, number = entity
        if kind == "tasks":
            return "channel", self.trace.tasks[number].parents
        if kind == "files":
            file = self.trace.published[number]
            if file.item is None:
                return "tasks", [file.task.id] if file.task else []
            return "channel", [file.item]
        maker = self._makers.get(number)
        return ("channel", self.trace.parents_of(number)) if maker is None else ("tasks", [maker])

    def parent_ids(self, entity: EntityId, most: int | None = None) -> list[EntityId]:
        kind, numbers = self.parents(entity)
        return [EntityId(kind, number) for number in numbers[:most]]

    def fed_by(self, lane: LaneMembers) -> list[LaneMembers]:
        """The lanes whose entities may have parents in this one."""
        if lane.kind == "tasks":
            return self.of_node[lane.node][1:]
        readers = dict.fromkeys(lane.channel.readers if lane.channel else ())
        return [fed for reader in readers for fed in self.of_node[reader]]

    def value(self, entity: EntityId) -> Value:
        """A task's value is the list of the items that it was given."""
        if entity.kind == "tasks":
            return [self.item_value(item) for item in self.trace.tasks[entity.number].parents]
        if entity.kind == "files":
            return FilePath(self.trace.published[entity.number].source)
        return self.item_value(entity.number)

    @cached_property
    def _channels(self) -> Sequence[int]:
        found = array("i", [-1]) * len(self.trace.values)
        for channel in self.trace.channels:
            for item in channel.items:
                found[item] = channel.id
        return found
