"""Joins the traces of several cells into one, so that every view of a run also serves the notebook."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import TypeAlias

from teachflow.cells.cell_traces import CellTrace
from teachflow.dataflow import Channel, Item, Moment, Node, Parents, Task, Trace
from teachflow.values import Value
from teachflow.views.model.fingerprints import fingerprints, pair_up
from teachflow.views.model.steps import has_failed

_Ids: TypeAlias = list[Item | None]  # the new id of each of a part's items, or None if it is not shown


class JoinedTrace(Trace):
    """Several cells' traces as one, in which a cell reads an earlier cell's own channel.

    With `leading_to`, only the steps that feed those channels are kept.
    """

    def __init__(self, parts: Sequence[CellTrace], leading_to: Iterable[Channel] | None = None) -> None:
        super().__init__()
        self._traces = [part.trace for part in parts]
        self._firsts: list[Item] = []
        self._copies: dict[Channel, Channel] = {}
        self._kept = None if leading_to is None else _feeders(parts, leading_to)
        self._clock = self.started = 0.0
        for part in parts:
            self._append(part)

    def step_that_made(self, channel: Channel) -> Node | None:
        return self._copies[channel].producer if channel in self._copies else None

    def value(self, item: Item) -> Value:
        part = bisect_right(self._firsts, item) - 1
        return self._traces[part].value(item - self._firsts[part])

    def _append(self, part: CellTrace) -> None:
        trace, first = part.trace, len(self.values)
        self.info = trace.info
        self._firsts.append(first)
        ids: _Ids = list(range(first, first + len(trace.values)))
        nodes = {}
        for node in trace.nodes:
            if node in part.links and part.links[node] in self._copies:
                self._replay(node, self._copies[part.links[node]], ids)
            elif node in part.hidden:
                for channel in node.outputs:
                    self._join(channel, part.joins.get(channel), trace, ids)
            elif self._kept is None or node in self._kept:
                nodes[node] = self._copy_node(node, part, first)
        for node, twin in nodes.items():
            self._connect(twin, node, ids)
        self.values += trace.values
        self.parents += [_renumbered(parents, ids) for parents in trace.parents]
        self._copy_tasks(trace, nodes, ids, first)

    def _replay(self, stored: Node, origin: Channel, ids: _Ids) -> None:
        self._copies[stored.outputs[0]] = origin
        places = stored.details.positions or range(len(origin.items))
        for item, place in zip(stored.outputs[0].items, places, strict=False):
            ids[item] = origin.items[place]

    def _join(self, channel: Channel, earlier: Channel | None, trace: Trace, ids: _Ids) -> None:
        for item in channel.items:
            ids[item] = None
        origin = None if earlier is None else self._copies.get(earlier)
        if origin is None:
            return
        self._copies[channel] = origin
        for place, original in pair_up(fingerprints(trace, channel), fingerprints(self, origin)):
            ids[channel.items[place]] = origin.items[original]

    def _copy_node(self, node: Node, part: CellTrace, first: Item) -> Node:
        twin = copy(node)
        twin.id, twin.outputs = len(self.nodes), []
        twin.details = copy(node.details)
        twin.details.cell, twin.details.stale = part.label, part.stale
        twin.details.failed = has_failed(node, part.trace)
        self.nodes.append(twin)
        for channel in node.outputs:
            outlet = self._copies[channel] = copy(channel)
            outlet.id, outlet.producer, outlet.readers = len(self.channels), twin, []
            outlet.items = array("q", [item + first for item in channel.items])
            self.channels.append(outlet)
            twin.outputs.append(outlet)
        return twin

    def _connect(self, twin: Node, node: Node, ids: _Ids) -> None:
        shown = [place for place, channel in enumerate(node.inputs) if channel in self._copies]
        twin.inputs = [self._copies[node.inputs[place]] for place in shown]
        twin.input_labels = [node.input_labels[place] for place in shown]
        twin.drops = {new: why for item, why in node.drops.items() if (new := ids[item]) is not None}
        for channel in twin.inputs:
            channel.readers.append(twin)

    def _copy_tasks(self, trace: Trace, nodes: Mapping[Node, Node], ids: _Ids, first: Item) -> None:
        """Runs are laid end to end, without the time that the learner spent between them."""
        shift = self._clock - trace.started

        def moved(moment: Moment) -> Moment:
            return Moment(moment.items + first, moment.time + shift)

        twins: dict[Task | None, Task] = {}
        for task in (task for task in trace.tasks if task.node in nodes):
            twin = twins[task] = copy(task)
            twin.id, twin.node = len(self.tasks), nodes[task.node]
            twin.parents, twin.outputs = _shown(task.parents, ids), list(_shown(task.outputs, ids))
            twin.created = moved(task.created)
            twin.started, twin.ended = task.started and moved(task.started), task.ended and moved(task.ended)
            self.tasks.append(twin)
            self._clock = max(self._clock, (twin.ended or twin.created).time)
        for file in (file for file in trace.published if file.node in nodes):
            item = None if file.item is None else ids[file.item]
            self.published.append(file._replace(node=nodes[file.node], task=twins.get(file.task), item=item))


def _shown(items: Iterable[Item], ids: _Ids) -> tuple[Item, ...]:
    return tuple(new for item in items if (new := ids[item]) is not None)


def _renumbered(parents: Parents, ids: _Ids) -> Parents:
    if isinstance(parents, tuple):
        return _shown(parents, ids)
    new = ids[parents]
    return () if new is None else new


def _feeders(parts: Sequence[CellTrace], channels: Iterable[Channel]) -> set[Node]:
    links = {node: channel for part in parts for node, channel in part.links.items()}
    found: set[Node] = set()
    waiting = list(channels)
    while waiting:
        fresh = set(waiting.pop().producer.upstream()) - found
        found |= fresh
        waiting += [links[node] for node in fresh if node in links]
    return found
