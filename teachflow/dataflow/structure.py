"""The shape of a run: its nodes, and the channels between them."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, TypeAlias

from teachflow.dataflow.origins import Origin
from teachflow.dataflow.stored import Stored
from teachflow.diagnostics import Span
from teachflow.syntax.declarations import OutputDef, ProcessDef
from teachflow.values import Closure, FilePath, HostObject, Value
from teachflow.values.ops.headlines import missing_process, no_property_of_elements

# A `stored` node replays a channel from an earlier cell. An `output` node publishes.
NodeKind: TypeAlias = Literal["factory", "operator", "process", "topic", "output", "stored"]


class NodeDetails:
    """What views and notes need to know about a node, beyond its place in the graph."""

    def __init__(self) -> None:
        # Operators and factories
        self.options: Mapping[str, Value] = {}
        self.closure: Closure | None = None
        self.by: Sequence[int | str] = ()  # the positions or the field that make an item's key
        self.key_of: Callable[[Value], Value] | None = None
        self.order_sensitive = False  # what it emits depends on an order that is not guaranteed
        self.implicit = False  # it wraps a plain value or list, and the script has no call for it
        # fromPath and fromFilePairs
        self.unmatched: list[str] = []  # the patterns that found no file
        self.group_size = 0
        self.incomplete: list[tuple[Value, list[FilePath]]] = []  # each key with too few or too many files
        # Processes, and `definition` for outputs too
        self.definition: ProcessDef | OutputDef | None = None
        self.argument_spans: Sequence[Span | None] = ()
        self.each: Sequence[int] = ()  # the places of its `each` inputs
        self.fair = False
        self.has_tag = False
        self.origins: Mapping[str, Sequence[Origin]] = {}  # by directive or param; the last one counts
        self.leftover: dict[int, list[int]] = {}  # by input, the items left when another input ran out
        # Channels from earlier cells
        self.stored: Stored | None = None
        self.positions: Sequence[int] = ()  # where each item stood before, if they were shuffled
        # Only in a trace that joins several cells
        self.cell = ""
        self.stale = False
        self.failed = False


class Node:
    def __init__(self, id: int, kind: NodeKind, name: str, span: Span | None, scope: tuple[str, ...]) -> None:
        self.id = id
        self.kind = kind
        self.name = name  # `map`, `fromPath`, or a process's, topic's or output's own name
        self.span = span  # just this step: `map { ... }`, without what comes before the dot
        self.scope = scope  # the named workflows around it, outermost first
        self.inputs: list[Channel] = []
        self.input_labels: list[str] = []
        self.outputs: list[Channel] = []
        self.drops: dict[int, str] = {}  # item id to the reason, in plain words
        self.details = NodeDetails()

    @property
    def qualified_name(self) -> str:
        return ":".join((*self.scope, self.name))

    def upstream(self) -> list[Node]:
        """This node and every node that feeds it, nearest first."""
        found = [self]
        seen = {self}
        for node in found:
            for channel in node.inputs:
                if channel.producer not in seen:
                    seen.add(channel.producer)
                    found.append(channel.producer)
        return found

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


class Channel(HostObject):
    """A channel, as a script holds it and as the trace remembers it."""

    type_name = "Channel"

    def __init__(self, id: int, producer: Node, label: str, is_value: bool, ordered: bool) -> None:
        self.id = id
        self.producer = producer
        self.label = label  # which outlet of the producer: a branch label or an `emit:` name
        self.variables: list[str] = []  # the variables that held it
        self.is_value = is_value
        self.ordered = ordered  # whether Nextflow guarantees the order of its items
        self.items = array("q")
        self.readers: list[Node] = []
        self.closed = False

    @property
    def java_class(self) -> str:
        return f"groovyx.gpars.dataflow.{'DataflowVariable' if self.is_value else 'DataflowBroadcast'}"

    def index(self, key: Value) -> Value:
        raise self.unknown("property", str(key)).reported_as(missing_process("getAt", [key]), prefixed=False)

    def varies(self) -> bool:
        """Whether the items themselves, and not only their order, may differ between two right runs."""
        return any(node.details.order_sensitive for node in self.producer.upstream())

    def __str__(self) -> str:
        return (
            "DataflowVariable(value=null)" if self.is_value else "DataflowBroadcast around DataflowStream[?]"
        )


class Bundle(HostObject):
    """Several channels at once: what a process, a workflow, `branch` or `multiMap` returns."""

    type_name = "ChannelOut"

    def __init__(self, channels: Sequence[Channel], named: dict[str, Channel] | None = None) -> None:
        self.channels = list(channels)
        self.named = named or {}

    def get(self, name: str) -> Value:
        if name not in self.named:
            raise self.unknown("property", name)
        return self.named[name]

    def no_variable(self, name: str) -> str:
        queue = next((channel for channel in self.channels if not channel.is_value), None)
        if queue is None:
            return super().no_variable(name)
        return no_property_of_elements(name, "nextflow.script.ChannelOut", queue.java_class)

    def index(self, key: Value) -> Value:
        if isinstance(key, int):
            return self.channels[key] if -len(self.channels) <= key < len(self.channels) else None
        return self.get(str(key))

    def names(self) -> Iterable[str]:
        return self.named

    def __str__(self) -> str:
        return f"[{', '.join(map(str, self.channels))}]"


class NameList(Closure):
    """A closure that holds only variable names, as `set` and `tap` take."""

    __slots__ = ("assign", "variables")

    variables: tuple[str, ...]
    assign: Callable[[str, Value], None]
