"""One use of an operator or factory, while it is being wired."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from teachflow.dataflow.graph import Graph, OnClose, OnItem, Outlet, after_all
from teachflow.dataflow.structure import Bundle, Channel, Node, NodeDetails
from teachflow.dataflow.topics import Topics
from teachflow.dataflow.trace import Item
from teachflow.diagnostics import ScriptError, Span
from teachflow.values import Value, ambient
from teachflow.values.model.error_details import BadValue


class Call:
    receiver: Channel | Bundle  # an operator's: what came before the dot
    source: Channel  # an operator's: the receiver's first channel
    topics: Topics  # a factory's

    def __init__(self, graph: Graph, name: str, span: Span | None, *, typed: bool = False) -> None:
        self.graph = graph
        self.name = name
        self.span = span
        self.typed = typed
        self.options: dict[str, Value] = {}
        self.details = NodeDetails()

    @cached_property
    def node(self) -> Node:
        """Made on first use, since `set` and `channel.topic` add no step of their own."""
        node = self.graph.add_node("operator" if hasattr(self, "source") else "factory", self.name, self.span)
        node.details = self.details
        return node

    @property
    def drops(self) -> dict[Item, str]:
        return self.node.drops

    def queue(self, *, ordered: bool) -> Outlet:
        return self.graph.add_outlet(self.node, is_value=False, ordered=ordered)

    def value(self) -> Outlet:
        return self.graph.add_outlet(self.node, is_value=True, ordered=True)

    def like_source(self, label: str = "") -> Outlet:
        source = self.source
        return self.graph.add_outlet(self.node, is_value=source.is_value, ordered=source.ordered, label=label)

    def expand(self, parts_of: Callable[[Value], Iterable[Value]], why_none: str) -> Channel:
        """Emit the parts of each item. Their order is only as sure as the order inside the items."""
        out = self.queue(ordered=self.source.ordered and not self.source.varies())
        emit, emitted = out.emit, out.channel.items

        def on_item(value: Value, item: Item) -> None:
            before = len(emitted)
            for part in parts_of(value):
                emit(part, item)
            if len(emitted) == before:
                self.drops[item] = why_none

        self.read(on_item, out.close)
        return out.channel

    def gather(self, on_close: Callable[[list[Value], list[Item]], object]) -> None:
        """Wait for the whole source, which the trace keeps anyway."""
        values, items = self.graph.trace.values, list[Item]()
        self.read(
            lambda _, item: items.append(item), lambda: on_close([values[item] for item in items], items)
        )

    def read(self, on_item: OnItem, on_close: OnClose) -> None:
        self.graph.read(self.node, self.source, on_item, on_close)

    def read_both(self, other: Channel, on_left: OnItem, on_right: OnItem, on_close: OnClose) -> None:
        """Read two channels that race. `on_close` runs once both have closed."""
        closed = after_all(2, on_close)
        self.graph.read(self.node, self.source, on_left, closed, label="left", races=True)
        self.graph.read(self.node, other, on_right, closed, label="right", races=True)

    def drop_all(self, items: Iterable[Item], reason: str) -> None:
        self.drops.update(dict.fromkeys(items, reason))

    def order_matters(self) -> None:
        """Say that what this step emits depends on the order in which its input arrives."""
        if not self.source.ordered:
            self.details.order_sensitive = True

    def require_queue(self) -> None:
        if self.source.is_value:
            raise ScriptError(
                "needs-queue",
                f"Operator `{self.name}` cannot be applied to a value channel",
                self.span,
                "A value channel holds one item. If that item is a list, put `flatten()` first.",
                name=self.name,
            )

    def close_value(self, out: Outlet) -> None:
        """For a step whose value channel Nextflow never closes unless it gets an item."""
        if out.channel.is_value and out.channel.readers and not out.channel.items:
            ambient().warn(
                f"`{self.name}` at {self.span} gave no item -- Nextflow would wait for it forever."
                " teachflow goes on with an empty channel."
            )
        out.close()

    def bad_item(self, message: str, value: Value, hint: str | None = None) -> ScriptError:
        return ScriptError("bad-item", message, self.span, hint, name=self.name, details=BadValue(value))
