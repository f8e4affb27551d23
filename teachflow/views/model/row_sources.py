"""An item beside the items that it came from, with the columns in which each of their values stood."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple, TypeAlias

from teachflow.dataflow import Channel, Item, Node
from teachflow.values import Value
from teachflow.views.model.fingerprints import Fingerprinter
from teachflow.views.model.forms import ChannelForm
from teachflow.views.model.lanes import EntityId, Lanes
from teachflow.views.model.shapes import parts_of, plain

ColumnPath: TypeAlias = tuple[int | str, ...]

MOST_PARTS = 100
_MOST_PARENTS = 24


class Source(NamedTuple):
    """A column of an input. An `element` is one of those in the list there."""

    input: int
    path: ColumnPath
    element: bool = False


class Row(NamedTuple):
    value: Value
    parents: list[tuple[int, Value]]  # each with the input that it came by
    sources: dict[int, set[Source]]  # by fingerprint


def first_parts(value: Value) -> dict[int | str, Value]:
    return dict(islice(parts_of(value), MOST_PARTS))


def row_of(
    item: Item, node: Node, lanes: Lanes, forms: Mapping[Channel, ChannelForm], fingerprint: Fingerprinter
) -> Row:
    """The parents of what a task emitted are the items that the task was given."""
    parents = lanes.parent_ids(EntityId("channel", item), _MOST_PARENTS)
    if parents and parents[0].kind == "tasks":
        parents = lanes.parent_ids(parents[0], _MOST_PARENTS)
    row = Row(plain(lanes.item_value(item)), [], defaultdict(set))
    for nth, parent in enumerate(parents):
        places = [at for at, each in enumerate(node.inputs) if each is lanes.lane_of(parent).channel]
        for place in [nth] if nth in places else places[:1]:  # a channel may be joined with itself
            row.parents.append((place, value := plain(lanes.value(parent))))
            has_columns = forms[node.inputs[place]].form["kind"] != "single"
            for source, part in _sources_in(value, place, has_columns):
                row.sources[fingerprint(part)].add(source)
    return row


def _sources_in(value: Value, place: int, has_columns: bool) -> Iterator[tuple[Source, Value]]:
    yield Source(place, ()), value
    for at, part in first_parts(value).items():
        if isinstance(at, int) and not has_columns:
            yield Source(place, (), element=True), part
            continue
        yield Source(place, (at,)), part
        for inner, each in first_parts(part).items():
            yield (
                Source(place, (at,), element=True) if isinstance(inner, int) else Source(place, (at, inner)),
                each,
            )
