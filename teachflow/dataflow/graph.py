"""Wires nodes together and moves items between them, recording each in the trace."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeAlias

from teachflow.dataflow.order import SeededOrder
from teachflow.dataflow.scheduler import Scheduler
from teachflow.dataflow.structure import Channel, Node, NodeKind
from teachflow.dataflow.trace import Failure, Item, Parents, Trace
from teachflow.diagnostics import AbortError, ScriptError, Span, limits
from teachflow.diagnostics.memory import MEMORY_WATCH
from teachflow.values import Value

OnItem: TypeAlias = Callable[[Value, Item], object]
OnClose: TypeAlias = Callable[[], object]

_CHECK_EVERY = 256  # items between looks at the limits and the cancel token


class Outlet:
    """The writing end of a channel. `emit` pushes an item through every reader before it returns."""

    def __init__(self, graph: Graph, channel: Channel) -> None:
        self.channel = channel
        self._graph = graph
        self._receivers: list[OnItem] = []
        self._closers: list[OnClose] = []
        self.emit = self._emitter()

    def _emitter(self) -> Callable[[Value, Parents], Item]:
        # The hottest code in teachflow, so everything it touches is a local.
        graph, channel, receivers = self._graph, self.channel, self._receivers
        values, items = graph.trace.values, channel.items
        keep_value, keep_parents, keep_item = values.append, graph.trace.parents.append, items.append
        room = min(limits.ITEMS.value, _CHECK_EVERY)

        def emit(value: Value, parents: Parents) -> Item:
            nonlocal room
            if not room:
                room = graph.room_in(channel)
            room -= 1
            item = len(values)
            keep_value(value)
            keep_parents(parents)
            keep_item(item)
            for receive in receivers:
                try:
                    receive(value, item)
                except ScriptError as error:
                    graph.blame(error, channel.readers[receivers.index(receive)], item)
                    raise
            return item

        def bind(value: Value, parents: Parents) -> Item:
            item = emit(value, parents)
            self.close()
            return item

        return bind if channel.is_value else emit

    def close(self) -> None:
        """Safe to repeat. A value channel closes itself when it gets its item."""
        if self.channel.closed:
            return
        self.channel.closed = True
        for reader, on_close in list(zip(self.channel.readers, self._closers, strict=True)):
            with self._graph.blaming(reader):
                on_close()

    def subscribe(self, reader: Node, on_item: OnItem, on_close: OnClose) -> None:
        self.channel.readers.append(reader)
        self._receivers.append(on_item)
        self._closers.append(on_close)


class Graph:
    """A workflow body only builds the graph. Nothing flows until `run`."""

    def __init__(self, trace: Trace, scheduler: Scheduler) -> None:
        self.trace = trace
        self.scheduler = scheduler
        self.scope: tuple[str, ...] = ()  # the named workflows now being wired
        self.strict = False  # `nextflow.enable.strict`, under which `join` refuses to drop items
        self.running = False
        self._outlets: list[Outlet] = []
        self._starters: list[tuple[Node, Callable[[], object]]] = []

    def add_node(self, kind: NodeKind, name: str, span: Span | None) -> Node:
        node = Node(len(self.trace.nodes), kind, name, span, self.scope)
        self.trace.nodes.append(node)
        return node

    def add_outlet(self, node: Node, *, is_value: bool, ordered: bool, label: str = "") -> Outlet:
        channel = Channel(len(self.trace.channels), node, label, is_value, ordered or is_value)
        self.trace.channels.append(channel)
        node.outputs.append(channel)
        self._outlets.append(Outlet(self, channel))
        return self._outlets[-1]

    def read(
        self,
        node: Node,
        channel: Channel,
        on_item: OnItem,
        on_close: OnClose,
        *,
        label: str = "",
        races: bool = False,
    ) -> None:
        """Make `node` a reader. `races` says that the interleaving with its other inputs matters."""
        if races and isinstance(self.scheduler.order, SeededOrder):
            on_item, on_close = self._held_back(node, on_item, on_close)
        node.inputs.append(channel)
        node.input_labels.append(label)
        self._outlets[channel.id].subscribe(node, on_item, on_close)
        if channel.closed:  # wired from inside a closure: a queue has passed by, a value stays
            for item in channel.items if channel.is_value else ():
                self.at_start(node, partial(on_item, self.trace.values[item], item))
            self.at_start(node, on_close)

    def at_start(self, node: Node, start: Callable[[], object]) -> None:
        if self.running:
            self.scheduler.post(partial(self.perform, node, start))
        else:
            self._starters.append((node, start))

    def constant(self, value: Value, span: Span | None) -> Channel:
        """A plain argument of a process, which Nextflow wraps in a value channel."""
        node = self.add_node("factory", "value", span)
        node.details.implicit = True
        return self.feed(self.add_outlet(node, is_value=True, ordered=True), [value])

    def feed(self, out: Outlet, values: Iterable[Value]) -> Channel:
        """Emit the values and close. They are not read until the run starts."""

        def start() -> None:
            emit = out.emit
            for value in values:
                emit(value, ())
            out.close()

        self.at_start(out.channel.producer, start)
        return out.channel

    def run(self) -> None:
        self.running = True
        for node, start in self._starters:
            self.at_start(node, start)
        self._starters.clear()
        self.scheduler.run()
        for node in (node for node in self.trace.nodes if node.kind == "process"):
            if any(not channel.closed and channel.is_value for channel in node.inputs):
                raise AbortError(
                    "never-ends",
                    f"Process `{node.qualified_name}` waits for a value channel that never gets an item."
                    " Nextflow would hang here.",
                    node.span,
                    "`channel.value()` with no item, or with null, never emits.",
                )

    def perform(self, node: Node, action: Callable[[], object], item: Item | None = None) -> None:
        with self.blaming(node, item):
            action()

    @contextmanager
    def blaming(self, node: Node, item: Item | None = None) -> Iterator[None]:
        try:
            yield
        except ScriptError as error:
            self.blame(error, node, item)
            raise

    def blame(self, error: ScriptError, node: Node, item: Item | None) -> None:
        """The error passes back through every upstream node. The first to see it is the one at fault."""
        if self.trace.failure is None or self.trace.failure.error is not error:
            self.trace.failure = Failure(error.at(node.span), node, item)

    def room_in(self, channel: Channel) -> int:
        self.scheduler.cancel.check()
        MEMORY_WATCH.check()
        room = limits.ITEMS.value - len(channel.items)
        if room <= 0:
            raise limits.ITEMS.exceeded(channel.producer.span)
        return min(room, _CHECK_EVERY)

    def _held_back(self, node: Node, on_item: OnItem, on_close: OnClose) -> tuple[OnItem, OnClose]:
        deliver = partial(self.scheduler.order.deliver, (node.id, len(node.inputs)))
        return (
            lambda value, item: deliver(partial(self.perform, node, partial(on_item, value, item), item)),
            lambda: deliver(partial(self.perform, node, on_close)),
        )


def after_all(count: int, action: OnClose) -> OnClose:
    """A callback that runs `action` on its `count`-th call."""

    def countdown() -> None:
        nonlocal count
        count -= 1
        if not count:
            action()

    return countdown
