"""What a cell leaves when it has run: its trace, and the variables that it bound."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Mapping, Sequence
from weakref import WeakSet

from teachflow.cells.reading.usage import Usage
from teachflow.dataflow import Bundle, Channel, Node, Stored, StoredBundle, Trace
from teachflow.diagnostics import Source, Span
from teachflow.values import Value


class CellRun:
    """One run of one cell. That of a value from Python has no source."""

    def __init__(self, serial: int, source: Source | None, usages: Sequence[Usage] = ()) -> None:
        self.serial = serial
        self.source = source
        self.usages = usages
        self.inputs: dict[str, Variable] = {}  # as they were when it ran
        self.variables: dict[str, Variable] = {}
        self.trace: Trace | None = None
        self.released = False
        self.borrowed: dict[Channel, tuple[str, int]] = {}  # channels that stand for an outlet of an input
        self.heard: dict[Node, Channel] = {}  # nodes that replay what an earlier cell sent to a topic
        self.stale = ""  # the name, param or topic whose change made it so
        self._lineage = 1 << serial  # a bit for each one behind it, so that no cell walks the notebook

    @property
    def label(self) -> str:
        return self.source.name if self.source else "Python"

    def take(self, inputs: Mapping[str, Variable]) -> None:
        self.inputs.update(inputs)
        for variable in inputs.values():
            self._lineage |= variable.cell_run._lineage
            self.stale = self.stale or variable.cell_run.stale

    def release(self) -> None:
        self.released, self.trace, self.borrowed, self.heard = True, None, {}, {}
        for variable in self.variables.values():
            variable.value = variable.made = None

    def descends_from(self, other: CellRun) -> bool:
        return bool(self._lineage >> other.serial & 1)

    def repeats(self, other: CellRun) -> bool:
        return bool(self.source and other.source and self.source.text == other.source.text)


class Variable:
    """A name's value: Stored, StoredBundle or plain. `made` is the same thing in its cell run's trace."""

    def __init__(self, name: str, cell_run: CellRun, span: Span | None, made: Value = None) -> None:
        self.name = name
        self.cell_run = cell_run
        self.span = span
        self.made = made
        self.value = stored(made, cell_run.trace) if cell_run.trace else made
        self.readers: WeakSet[CellRun] = WeakSet()
        self.spared: WeakSet[CellRun] = WeakSet()  # they read an earlier value, on the way to this one
        self.topics: frozenset[str] = frozenset()  # the topics upstream of it

    @property
    def is_outputs(self) -> bool:
        """`P.out` lives only as long as its cell has a name of the learner's."""
        return self.name.endswith(".out")


def stored(value: Value, trace: Trace) -> Value:
    if isinstance(value, Channel):
        return Stored(
            [trace.values[item] for item in value.items], value.is_value, value.ordered, value.varies()
        )
    if isinstance(value, Bundle):
        labels = {channel: label for label, channel in value.named.items()}
        return StoredBundle([(labels.get(channel), stored(channel, trace)) for channel in value.channels])
    return value


def outlets(value: Value) -> list[Stored]:
    if isinstance(value, StoredBundle):
        return [outlet for _, outlet in value.outlets]
    return [value] if isinstance(value, Stored) else []


def channels(value: Value) -> list[Channel]:
    if isinstance(value, Bundle):
        return value.channels
    return [value] if isinstance(value, Channel) else []


def in_order(needs: Mapping[CellRun, Iterable[CellRun]]) -> list[CellRun]:
    """Each after those it needs, and otherwise as they ran. Those in or after a circle are left out."""
    waiting = {cell_run: set(earlier) - {cell_run} for cell_run, earlier in needs.items()}
    followers: dict[CellRun, list[CellRun]] = {cell_run: [] for cell_run in needs}
    for cell_run, earlier in waiting.items():
        for each in earlier:
            followers[each].append(cell_run)
    ready = sorted((cell_run.serial, cell_run) for cell_run, earlier in waiting.items() if not earlier)
    ordered = []
    while ready:
        _, cell_run = heapq.heappop(ready)
        ordered.append(cell_run)
        for follower in followers[cell_run]:
            waiting[follower].remove(cell_run)
            if not waiting[follower]:
                heapq.heappush(ready, (follower.serial, follower))
    return ordered
