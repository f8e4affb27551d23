"""Items, tasks and published files as one family tree of "things", each listed in a "lane"."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from teachflow.dataflow import Channel, Node, Trace

Kind: TypeAlias = Literal["channel", "tasks", "files"]
KINDS: tuple[Kind, ...] = ("channel", "tasks", "files")


class Thing(NamedTuple):
    kind: Kind
    id: int  # its place among the trace's items, tasks or publications

    @property
    def key(self) -> str:
        return f"{self.kind[0]}{self.id}"

    @classmethod
    def parse(cls, key: str) -> Thing:
        return cls({kind[0]: kind for kind in KINDS}[key[0]], int(key[1:]))


class Lane(NamedTuple):
    id: str
    kind: Kind
    node: Node
    members: Sequence[int]  # ascending
    channel: Channel | None = None

    def thing(self, place: int) -> Thing:
        return Thing(self.kind, self.members[place])


Family: TypeAlias = dict[Kind, set[int]]


def lane_id(channel: Channel) -> str:
    return f"channel{channel.id}"


class Lineage:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self._makers = {item: task.id for task in trace.tasks for item in task.outputs}
        tasks: dict[Node, list[int]] = {node: [] for node in trace.nodes if node.kind == "process"}
        files: dict[Node, list[int]] = {node: [] for node in trace.nodes if node.kind == "output"}
        for task in trace.tasks:
            tasks[task.node].append(task.id)
        for place, file in enumerate(trace.published):
            files.setdefault(file.node, []).append(place)
        self.lanes: dict[str, Lane] = {}
        for node in trace.nodes:
            lanes = [Lane(f"tasks{node.id}", "tasks", node, tasks[node])] if node in tasks else []
            lanes += [Lane(lane_id(out), "channel", node, out.items, out) for out in node.outputs]
            lanes += [Lane(f"files{node.id}", "files", node, files[node])] if node in files else []
            self.lanes |= {lane.id: lane for lane in lanes}

    def locate(self, thing: Thing) -> tuple[Lane, int]:
        for lane in self.lanes.values():
            place = bisect_left(lane.members, thing.id)
            if lane.kind == thing.kind and place < len(lane.members) and lane.members[place] == thing.id:
                return lane, place
        raise KeyError(thing.key)

    def parents(self, thing: Thing) -> tuple[Sequence[int], int | None]:
        """The items that it came from, and the task. What a task emits comes from the task alone."""
        if thing.kind == "tasks":
            return self.trace.tasks[thing.id].parents, None
        if thing.kind == "files":
            file = self.trace.published[thing.id]
            return (() if file.item is None else (file.item,)), (file.task.id if file.task else None)
        maker = self._makers.get(thing.id)
        return (self.trace.parents_of(thing.id) if maker is None else ()), maker

    def ancestors(self, thing: Thing) -> Family:
        family: Family = {kind: set() for kind in KINDS}
        waiting = [thing]
        while waiting:
            items, task = self.parents(waiting.pop())
            fresh = set(items) - family["channel"]
            family["channel"] |= fresh
            waiting += [Thing("channel", item) for item in fresh]
            if task is not None and task not in family["tasks"]:
                family["tasks"].add(task)
                waiting.append(Thing("tasks", task))
        return family

    def descendants(self, thing: Thing) -> Family:
        """An item is always later than its parents, so one pass forward finds them all."""
        trace = self.trace
        family: Family = {kind: set() for kind in KINDS}
        family[thing.kind].add(thing.id)
        items, tasks = family["channel"], family["tasks"]
        if thing.kind == "tasks":
            items.update(trace.tasks[thing.id].outputs)
        for item in range(min(items, default=len(trace.parents)), len(trace.parents)):
            parents = trace.parents[item]
            if not items.isdisjoint(parents) if isinstance(parents, tuple) else parents in items:
                items.add(item)
        tasks.update(task.id for task in trace.tasks if not items.isdisjoint(task.parents))
        for place, file in enumerate(trace.published):
            if file.item in items or (file.task and file.task.id in tasks):
                family["files"].add(place)
        family[thing.kind].remove(thing.id)
        return family
