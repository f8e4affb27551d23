"""The shape that a channel's items share, and the items that depart from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import islice

from teachflow.dataflow import Channel, Item
from teachflow.values import Bag, FilePath, Value, is_number
from teachflow.views.model.lanes import Lanes
from teachflow.views.model.schema import Form, FormPart, Path
from teachflow.views.model.shapes import container_kind, parts_of, plain, text_of

_WIDEST_CHIP = 58  # characters
_SAMPLED = 12
_GATHERERS = frozenset(
    {"buffer", "collate", "collect", "toList", "toSortedList"}
)  # their lists are no tuples
_SEARCHED = 3000  # for items of another shape
_MOST_PARTS = {"list": 16, "map": 100, "record": 100}


def is_wide(lanes: Lanes, channel: Channel) -> bool:
    return any(len(text_of(lanes.item_value(item))) > _WIDEST_CHIP for item in channel.items[:_SAMPLED])


def _signature(value: Value) -> Hashable:
    """Equal for items that fit one table. Empty for an item that has no columns of its own."""
    kind = container_kind(value := plain(value))
    if not kind or isinstance(value, Bag) or not 0 < len(value) <= _MOST_PARTS[kind]:
        return ()
    if kind != "list":
        return frozenset(name for name, _ in parts_of(value))
    return tuple(container_kind(part) or isinstance(part, FilePath) for _, part in parts_of(value))


class ChannelForm:
    """`rows` are some of the items that have the commonest shape."""

    def __init__(self, lanes: Lanes, channel: Channel) -> None:
        self._value, self._channel = lanes.item_value, channel
        signatures = {item: _signature(lanes.item_value(item)) for item in channel.items[: 2 * _SAMPLED]}
        [(common, count)] = Counter(signatures.values()).most_common(1)
        self._is_mixed = count * 3 < len(signatures) or channel.producer.name in _GATHERERS
        self._signature = () if self._is_mixed else common
        self.rows = [item for item in signatures if not self.is_odd(item)][:_SAMPLED]
        example = plain(lanes.item_value(self.rows[0]))
        kind = container_kind(example) if self._signature else None
        named = (
            [(FormPart(path=[at], name=_name(at, part))) for at, part in parts_of(example)] if kind else []
        )
        self.form: Form = {
            "kind": kind or "single",
            "parts": named or [{"path": [], "name": _name(0, example)}],
        }

    def is_odd(self, item: Item) -> bool:
        return not self._is_mixed and _signature(self._value(item)) != self._signature

    def odd_items(self) -> Iterator[Item]:
        return filter(self.is_odd, islice(self._channel.items, _SEARCHED))

    def name_at(self, path: Path) -> str:
        """`meta`, or `meta.id` for a field of it."""
        part = next((part for part in self.form["parts"] if part["path"] == path[: len(part["path"])]), None)
        return ".".join(map(str, [part["name"], *path[len(part["path"]) :]] if part else path)) or "item"


def _name(at: int | str, value: Value) -> str:
    """What to call a part for which the script has no name."""
    if isinstance(at, str):
        return at
    if isinstance(value, dict):
        return "meta" if "id" in value else "map"
    if container_kind(value):
        return "files" if isinstance(next(iter(value), None), FilePath) else "list"
    if isinstance(value, FilePath):
        return "file"
    return "text" if isinstance(value, str) else "number" if is_number(value) else "value"
