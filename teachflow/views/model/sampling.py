"""Chooses which of a large run's entities a view gets before it asks for any."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from teachflow.diagnostics import Note
from teachflow.views.model.forms import ChannelForm
from teachflow.views.model.lanes import EntityId, LaneMembers, Lanes, items

ROWS_ON_SHOW = 8
_NOTED = 12
_FEW = 3


def in_order_of_interest(
    lanes: Lanes, notes: Sequence[Note], forms: Iterable[ChannelForm], rows: int
) -> Iterator[EntityId]:
    """What went wrong comes first, then a row from each lane in turn."""
    trace = lanes.trace
    if trace.failure and trace.failure.item is not None:
        yield EntityId("channel", trace.failure.item)
    failed = [EntityId("tasks", task.id) for task in reversed(trace.tasks) if task.status == "failed"]
    yield from with_sources(lanes, failed[:_NOTED])
    yield from items(item for note in notes for item in note.items[:_NOTED])
    filled: list[LaneMembers] = list(lanes.by_id.values())
    for place in range(rows):
        filled = [lane for lane in filled if place < len(lane.numbers)]
        row = [EntityId(lane.kind, lane.numbers[place]) for lane in filled]
        yield from with_sources(lanes, row) if place < ROWS_ON_SHOW else row
        if place < _FEW:
            yield from items(item for node in trace.nodes for item in islice(node.drops, place, place + 1))
        if place == 0:
            yield from items(item for form in forms for item in islice(form.odd_items(), _FEW))


def with_sources(lanes: Lanes, entities: Iterable[EntityId]) -> Iterator[EntityId]:
    """Each entity and where it came from, so that its wires have somewhere to start."""
    for entity in entities:
        found = [entity]
        for each in islice(found, 4 * _FEW):
            parents = lanes.parent_ids(each, _FEW + 1)
            found += parents if len(parents) <= _FEW else []
        yield from found
