"""The one record of a run. Widgets, notes, reports and grading only read it."""

import time
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from teachflow.dataflow.origins import Origins
from teachflow.dataflow.structure import Bundle, Channel, Node
from teachflow.dataflow.task_record import Moment, Publication, Task
from teachflow.diagnostics import Event, ScriptError, Span
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Journal, Value

Item: TypeAlias = int  # an item's id, which is also its place in the run's sequence
Parents: TypeAlias = Item | tuple[Item, ...]  # a lone parent needs no tuple

_E = TypeVar("_E", bound=Event)
_EVENTS_KEPT = 20


class RunInfo(NamedTuple):
    name: str = ""
    script: str = ""
    script_id: str = ""
    session: str = ""
    profile: str = "standard"
    launch_dir: Path = Path()
    work_dir: Path = Path("work")
    output_dir: Path = Path("results")
    resumed: bool = False
    seed: int | None = None
    config: Mapping[str, Value] = {}
    origins: Origins = Origins()  # of the configuration and the params
    reports: Mapping[str, Path] = {}  # the files to write afterwards: dag, trace_file, timeline and report

    @property
    def revision(self) -> str:
        return self.script_id[:10]


class Failure(NamedTuple):
    error: ScriptError
    node: Node | None = None
    item: Item | None = None


class Trace:
    """Items are columns, not objects, so that a million rows stay cheap."""

    def __init__(self) -> None:
        self.info = RunInfo()
        self.nodes: list[Node] = []
        self.channels: list[Channel] = []
        self.named: dict[str, Channel | Bundle] = {}  # variables of workflows, as `name` or `A:B:name`
        self.values: list[Value] = []  # live: a closure may since have changed one, see `value`
        self.parents: list[Parents] = []
        self.tasks: list[Task] = []
        self.published: list[Publication] = []
        self._events: dict[type[Event], list[tuple[Any, Span | None]]] = {}
        self._repeats: dict[tuple[type[Event], Span | None], int] = {}
        self.journal = Journal(self.values.__len__)
        self.failure: Failure | None = None
        self.interrupted = False
        self.started = time.time()
        self.ended: float | None = None

    def now(self) -> Moment:
        return Moment(len(self.values), time.time())

    def value(self, item: Item) -> Value:
        """The item as it was when it was emitted."""
        return self.journal.as_of(self.values[item], item + 1)

    def values_in(self, channel: Channel) -> Iterator[Value]:
        return map(self.value, channel.items)

    def parents_of(self, item: Item) -> tuple[Item, ...]:
        parents = self.parents[item]
        return parents if isinstance(parents, tuple) else (parents,)

    def channel_of(self, item: Item) -> Channel:
        for channel in self.channels:
            place = bisect_left(channel.items, item)
            if place < len(channel.items) and channel.items[place] == item:
                return channel
        raise KeyError(item)

    def record(self, event: Event, span: Span | None = None) -> None:
        """Keep the first few events of each kind at each place, and count the rest."""
        kind = type(event)
        seen = self._repeats[kind, span] = self._repeats.get((kind, span), 0) + 1
        if seen <= _EVENTS_KEPT:
            self._events.setdefault(kind, []).append((event, span))

    def events(self, kind: type[_E]) -> list[_E]:
        return [event for event, _ in self._events.get(kind, ())]

    def placed_events(self, kind: type[_E]) -> list[tuple[_E, Span]]:
        """The events that have a place in the code, each with that place."""
        return [(event, span) for event, span in self._events.get(kind, ()) if span]

    def repeats(self, kind: type[Event], span: Span | None) -> int:
        """How often it happened at this place, counting the events that were not kept."""
        return self._repeats.get((kind, span), 0)
