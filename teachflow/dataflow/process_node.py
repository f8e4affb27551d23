"""A process as the graph sees it: pairs up its inputs, asks for tasks, and lets their outputs go in order."""

import itertools
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from teachflow.dataflow.graph import Graph, Outlet
from teachflow.dataflow.structure import Channel, Node
from teachflow.dataflow.trace import Item
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.wording import plural
from teachflow.values import Value

Request: TypeAlias = Callable[[int, Sequence[Value], tuple[Item, ...]], None]  # index, values, parents
_Arrival: TypeAlias = tuple[Value, Item]


class Port(NamedTuple):
    channel: Channel
    label: str
    repeat_over: Callable[[Value], Sequence[Value]] | None = None  # for `each`: a value's elements


class ProcessNode:
    """Queues are zipped by arrival, values are reused, and `each` repeats.

    Every request gets one `settle`.
    """

    def __init__(self, graph: Graph, node: Node, ports: Sequence[Port], request: Request, fair: bool) -> None:
        self._graph, self._node, self._ports, self._request, self._fair = graph, node, ports, request, fair
        self._arrived: list[deque[_Arrival]] = [deque() for _ in ports]
        self._closed = [False] * len(ports)
        self._zipped = [n for n, port in enumerate(ports) if not (port.channel.is_value or port.repeat_over)]
        self.runs_once = not self._zipped and not any(port.repeat_over for port in ports)
        self._outlets: list[Outlet] = []
        self._requested = self._delivered = 0
        self._early: dict[int, Callable[[], None]] = {}  # under `fair`, tasks that overtook others
        self._next_fair = 1
        self.stalled = False  # under `fair`, Nextflow waits for ever for a task that gave nothing
        self._exhausted = False
        self._ran_out: Port | None = None  # the input that ended first
        for place, port in enumerate(ports):
            on_item, on_close = partial(self._arrive, place), partial(self._input_closed, place)
            graph.read(node, port.channel, on_item, on_close, label=port.label)
        if not ports:
            graph.at_start(node, self._advance)

    def add_outlet(self, label: str, *, for_topic: bool = False) -> Outlet:
        ordered = self.runs_once or (self._fair and all(port.channel.ordered for port in self._ports))
        is_value = self.runs_once and not for_topic
        self._outlets.append(
            self._graph.add_outlet(self._node, is_value=is_value, ordered=ordered, label=label)
        )
        return self._outlets[-1]

    def settle(self, index: int, emit: Callable[[], None] | None = None) -> None:
        """The task with this index is over. `emit` sends any outputs, when the order allows."""
        deliver = self._graph.scheduler.order.deliver
        action = partial(self._graph.perform, self._node, partial(self._deliver, emit))
        if not self._fair:
            deliver((self._node.id, index), action)
            return
        self._early[index] = action
        while self._next_fair in self._early:
            self._next_fair += 1
            deliver((self._node.id, 0), self._early.pop(self._next_fair - 1))

    def _deliver(self, emit: Callable[[], None] | None) -> None:
        if emit:
            emit()
        elif self._fair:
            self.stalled = True
        self._delivered += 1
        self._close_if_done()

    def _arrive(self, place: int, value: Value, item: Item) -> None:
        self._arrived[place].append((value, item))
        self._advance()

    def _input_closed(self, place: int) -> None:
        self._closed[place] = True
        self._advance()

    def _advance(self) -> None:
        while not self._exhausted and all(map(self._is_ready, range(len(self._ports)))):
            self._request_round()
            self._exhausted = not self._zipped
        for place, arrived in enumerate(self._arrived):
            if self._closed[place] and not arrived:
                self._ran_out = self._ran_out or self._ports[place]
                self._exhausted = True
        if self._ran_out:
            self._drop_leftovers(self._ran_out)
        self._close_if_done()

    def _is_ready(self, place: int) -> bool:
        port = self._ports[place]
        drains_first = port.repeat_over is not None and not port.channel.is_value
        return bool(self._arrived[place]) and (self._closed[place] or not drains_first)

    def _request_round(self) -> None:
        choices = [self._choices(place) for place in range(len(self._ports))]
        if not all(choices):
            empty = self._ports[[bool(found) for found in choices].index(False)]
            for _, item in (arrival for found in choices for arrival in found):
                self._node.drops[item] = f"the `each` input `{empty.label}` had nothing to repeat over"
        for backwards in itertools.product(*reversed(choices)):  # the first `each` varies fastest
            chosen = backwards[::-1]
            self._requested += 1
            parents = tuple(dict.fromkeys(item for _, item in chosen))
            self._request(self._requested, [value for value, _ in chosen], parents)

    def _choices(self, place: int) -> Sequence[_Arrival]:
        port, arrived = self._ports[place], self._arrived[place]
        if not port.channel.is_value:
            return list(arrived) if port.repeat_over else [arrived.popleft()]
        value, item = arrived[0]
        return [(element, item) for element in port.repeat_over(value)] if port.repeat_over else [arrived[0]]

    def _drop_leftovers(self, short: Port) -> None:
        count = len(short.channel.items)
        ending = f"ran out after {plural(count, 'item')}" if count else "was empty"
        for place in self._zipped:
            while self._arrived[place]:
                _, item = self._arrived[place].popleft()
                self._node.drops[item] = (
                    f"the input `{short.label}` {ending}, so nothing was left to pair with"
                )
                self._node.details.leftover.setdefault(place, []).append(item)

    def _close_if_done(self) -> None:
        if self._exhausted and self._delivered == self._requested:
            for outlet in self._outlets:
                outlet.close()
