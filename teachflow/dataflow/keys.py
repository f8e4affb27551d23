"""The key of an item, for the operators that match or group by position."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial

from teachflow.dataflow.call import Call
from teachflow.values import Value, as_list, inspect, is_list, show, to_key
from teachflow.values.model.containers import GroupKey
from teachflow.values.model.errors import illegal


def positions_in(call: Call, default: list[int]) -> list[int]:
    """The `by` option, as a list."""
    by = call.options.get("by", default)
    positions = as_list(by)
    if not all(type(position) is int for position in positions):
        raise illegal(
            f"Not a valid `by` index for `{call.name}` operator: '{show(by)}' -- "
            "It must be an integer value or a list of integers"
        )
    return positions


def keyed_by(call: Call, default: list[int]) -> list[int]:
    """The same, and tell views and notes how to find an item's key."""
    positions = call.details.by = positions_in(call, default)
    if positions:
        call.details.key_of = partial(key_at, positions)
    return positions


def key_at(positions: list[int], value: Value) -> Value:
    """One element, or a list of several. An item that is not a list is its own key."""
    if not is_list(value):
        return value
    key = [value[p] if -len(value) <= p < len(value) else None for p in positions]
    return key[0] if len(key) == 1 else key


def split_key(positions: list[int], value: Value) -> tuple[Hashable, list[Value], list[Value]]:
    """For `join` and `combine`: what to look the item up by, its key elements, and its other elements."""
    if positions == [0]:
        elements = as_list(value) if is_list(value) else [value]
        return to_key(elements[0]) if elements else (), elements[:1], elements[1:]
    if not is_list(value):
        hint = f"The item {show(value)} is not a tuple, so it has no positions."
        raise illegal(f"Not a valid `by` index: {show(positions)}", hint)
    key = [element for position, element in enumerate(value) if position in positions]
    rest = [element for position, element in enumerate(value) if position not in positions]
    return tuple(map(to_key, key)), key, rest


class JavaKeys:
    """Looks keys up as Java does: a `groupKey` equals its plain value, but that value does not equal it."""

    def __init__(self) -> None:
        self._first_was_grouped: dict[Hashable, bool] = {}
        self.missed: set[Hashable] = set()  # the plain keys that came after an equal `groupKey`

    def __call__(self, key: Hashable) -> Hashable:
        grouped = type(key) is GroupKey or (type(key) is tuple and GroupKey in map(type, key))
        if self._first_was_grouped.setdefault(key, grouped) and not grouped:
            self.missed.add(key)
            return (JavaKeys, key)
        return key


def no_partner(side: int, key: Value, keys: JavaKeys) -> str:
    """Why an item of the left (0) or right (1) channel was dropped."""
    if keys.missed and {to_key(key), tuple(map(to_key, as_list(key) if is_list(key) else ()))} & keys.missed:
        return (
            f"{inspect(key)} came first as a `groupKey`, which a later plain key does not match:"
            " unwrap it with `getGroupTarget()`"
        )
    return f"no item on the {'left' if side else 'right'} has the key {inspect(key)}"
