"""What a cell leaves when it has run: its trace, its variables, and what they were built from."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from teachflow.cells.place import Place
from teachflow.cells.state.files import Snapshot
from teachflow.cells.state.stored import channels, outlets, stored
from teachflow.cells.state.topics import Topics
from teachflow.dataflow import Channel, LiveRun, Observer, Trace
from teachflow.runtime.result import RunResult
from teachflow.values import Value


class Variable(NamedTuple):
    value: Value  # Stored, StoredBundle or plain
    made: Value  # the same thing in its cell's trace
    label: str


class CellRun(Observer):
    """One run of one cell. It holds no other cell's run, so a trace is freed when its cell reruns."""

    def __init__(self, place: Place, inputs: Mapping[str, CellRun]) -> None:
        self.place = place
        self.version = object()  # kept by a rerun that changes nothing
        self.input_versions = {name: each.version for name, each in inputs.items()}
        self.variables: dict[str, Variable] = {}
        self.trace: Trace | None = None
        self.files = Snapshot()
        self.topics: Topics = Topics([each.topics for each in inputs.values()])
        self.borrowed: dict[Channel, tuple[str, int]] = {}  # channels that stand for an outlet of an input
        self.is_shown = True  # false once it has replaced the run that its cell's output shows

    def on_flow(self, live: LiveRun) -> None:
        """Later cells can look into a background run before it ends."""
        self.trace = live.trace

    def keep(self, run: RunResult, given: Mapping[str, Variable]) -> None:
        """Takes the variables of a cell of statements."""
        if not self.place.binds:
            self.trace = None
            return
        made, label = _made_by(run), self.place.part.label
        changed = run.entry.imported  # in place, or only in a branch that was not taken
        self.variables = {name: given[name] for name in self.place.binds if name in given} | {
            name: Variable(stored(value, run.trace), value, label)
            for name, value in (changed | made).items()
            if name in made or name in self.place.binds
        }
        sources = {
            id(outlet): (name, number)
            for name, variable in given.items()
            for number, outlet in enumerate(outlets(variable.value))
        }
        for node in run.trace.nodes:
            if node.kind == "stored" and id(node.details.stored) in sources:
                self.borrowed[node.outputs[0]] = sources[id(node.details.stored)]
        self.topics.record(run.trace, [(each.value, each.made) for each in self.variables.values()])

    def find_borrowed(self, run: RunResult) -> None:
        """Finds the channels that a workflow made again from the statements of earlier cells."""
        made, cell = _made_by(run), self.place.part.cell.source
        rebound = {name for usage in self.place.usages for name in usage.binds}
        for name in self.place.inputs:
            found = channels(made.get(name))
            if name in rebound:
                found = [
                    each
                    for each in run.trace.channels
                    if name in each.variables
                    and not any(node.span and node.span.source is cell for node in each.producer.upstream())
                ][-1:]
            self.borrowed.update({channel: (name, number) for number, channel in enumerate(found)})

    def repeats(self, other: CellRun) -> bool:
        """Whether the same code made the same values from the same inputs."""
        mine, theirs = (
            (each.place.part.text, each.place.basis, each.input_versions, each.values())
            for each in (self, other)
        )
        try:
            return mine == theirs
        except RecursionError:  # a list that holds itself
            return False

    def values(self) -> list[Value]:
        return [*(each.value for each in self.variables.values()), *(each.items for each in self.topics.sent)]


def _made_by(run: RunResult) -> dict[str, Value]:
    return run.entry.variables | {f"{name}.out": bundle for name, bundle in run.entry.outputs.items()}
