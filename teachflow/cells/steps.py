"""What a cell leaves when it has run: a step, and the variables that it bound."""

from __future__ import annotations

import heapq
from collections.abc import Iterable, Mapping, Sequence
from weakref import WeakSet

from teachflow.cells.usage import Usage
from teachflow.dataflow import Bundle, Channel, Node, Stored, StoredBundle, Trace
from teachflow.diagnostics import Source, Span
from teachflow.values import Value


class Step:
    """One run of one cell. A value from Python has a step with no source."""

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
        self._lineage = 1 << serial  # a bit for each step behind it, so that no cell walks the whole notebook

    @property
    def label(self) -> str:
        return self.source.name if self.source else "Python"

    def take(self, inputs: Mapping[str, Variable]) -> None:
        self.inputs.update(inputs)
        for variable in inputs.values():
            self._lineage |= variable.step._lineage
            self.stale = self.stale or variable.step.stale

    def release(self) -> None:
        self.released, self.trace, self.borrowed, self.heard = True, None, {}, {}
        for variable in self.variables.values():
            variable.value = variable.made = None

    def descends_from(self, other: Step) -> bool:
        return bool(self._lineage >> other.serial & 1)

    def repeats(self, other: Step) -> bool:
        return bool(self.source and other.source and self.source.text == other.source.text)


class Variable:
    """A name's value: Stored, StoredBundle or plain. `made` is the same thing in its step's trace."""

    def __init__(self, name: str, step: Step, span: Span | None, made: Value = None) -> None:
        self.name = name
        self.step = step
        self.span = span
        self.made = made
        self.value = stored(made, step.trace) if step.trace else made
        self.readers: WeakSet[Step] = WeakSet()
        self.spared: WeakSet[Step] = WeakSet()  # they read an earlier value, on the way to this one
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


def in_order(needs: Mapping[Step, Iterable[Step]]) -> list[Step]:
    """Each step after those it needs, and otherwise as they ran. Steps in or after a circle are left out."""
    waiting = {step: set(earlier) - {step} for step, earlier in needs.items()}
    followers: dict[Step, list[Step]] = {step: [] for step in needs}
    for step, earlier in waiting.items():
        for each in earlier:
            followers[each].append(step)
    ready = sorted((step.serial, step) for step, earlier in waiting.items() if not earlier)
    ordered = []
    while ready:
        _, step = heapq.heappop(ready)
        ordered.append(step)
        for follower in followers[step]:
            waiting[follower].remove(step)
            if not waiting[follower]:
                heapq.heappush(ready, (follower.serial, follower))
    return ordered
