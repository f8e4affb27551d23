"""Operators that pair each item with many others."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.graph import Outlet, after_all
from teachflow.dataflow.keys import JavaKeys, keyed_by, no_partner, split_key
from teachflow.dataflow.operators.merging import spliced
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import (
    Closure,
    MapEntry,
    Record,
    Tuple,
    Value,
    as_list,
    is_collection,
    show,
    to_key,
    type_name,
)
from teachflow.values.model.errors import illegal
from teachflow.values.ops.named_arguments import Option


@operator(
    "combine",
    "right: Channel | Collection",
    "fields: Map",
    returns="queue",
    order="lost",
    options=(
        Option(
            "by", "Integer | List", "Pair only the items that agree at this position, or these positions."
        ),
        Option("flat", "Boolean", "Accepted, but it has no effect."),
    ),
    example=Example(
        ["channel.of('oak', 'elm')", "channel.of(2024, 2025)"],
        "combine(other)",
        "[oak, 2024]\n[oak, 2025]\n[elm, 2024]\n[elm, 2025]",
    ),
)
def combine(call: Call, right: Value = None, fields: dict[Value, Value] | None = None) -> Channel:
    """Pair every item with every item of another channel, or of a list.

    Items that are lists are opened into the pair, so the result of `collect` is spread out: wrap it first
    with `map { all -> [all] }`. With static types only tuples are opened, and `combine(name: value)` adds
    fields to each record.
    """
    if fields is not None:
        return _adding_fields(call, fields)
    if not isinstance(right, Channel):
        listed = call.graph.add_node("factory", "fromList", call.span)
        listed.details.implicit = True
        right = call.graph.feed(
            call.graph.add_outlet(listed, is_value=False, ordered=True), as_list(right)[:]
        )
    left = call.source
    ordered = (left.is_value and right.ordered) or (right.is_value and left.ordered)
    if call.typed and not call.options:
        out = call.value() if left.is_value and right.is_value else call.queue(ordered=ordered)
        return pair_all(call, right, out, _as_tuple_part, lambda first, second: Tuple(first + second))
    positions = keyed_by(call, [])

    def keyed(value: Value) -> tuple[Hashable, Value]:
        lookup, key, rest = split_key(positions, value) if positions else ((), [], spliced(value))
        return lookup, (key, rest)

    def paired(first: Value, second: Value) -> Value:
        joined = first[0] + first[1] + second[1]
        return joined[0] if len(joined) == 1 else joined

    return pair_all(call, right, call.queue(ordered=ordered), keyed, paired)


def _as_tuple_part(value: Value) -> tuple[Hashable, Value]:
    return (), list(value) if isinstance(value, Tuple) else [value]


def pair_all(
    call: Call,
    right: Channel,
    out: Outlet,
    keyed: Callable[[Value], tuple[Hashable, Value]],
    paired: Callable[[Value, Value], Value],
    *,
    keeps_unmatched: bool = False,
) -> Channel:
    """Emit a pair for all items with equal keys. `keyed` gives an item's key, and its half of a pair."""
    sides: list[dict[Hashable, list[tuple[Value, Item]]]] = [{}, {}]
    emit, values, keys = out.emit, call.graph.trace.values, JavaKeys()

    def on_item(side: int, value: Value, item: Item) -> None:
        key, half = keyed(value)
        key = keys(key)
        for other, partner in sides[1 - side].get(key, ()):
            if side:
                emit(paired(other, half), (partner, item))
            else:
                emit(paired(half, other), (item, partner))
        sides[side].setdefault(key, []).append((half, item))

    def on_close() -> None:
        key_of = call.details.key_of
        for side, groups in enumerate(sides):
            for item in (item for key in groups if key not in sides[1 - side] for _, item in groups[key]):
                if keeps_unmatched:
                    emit(values[item], item)
                elif key_of:
                    call.drops[item] = no_partner(side, key_of(values[item]), keys)
                else:
                    call.drops[item] = f"the channel on the {'left' if side else 'right'} is empty"
        sides.clear()
        out.close()

    call.read_both(right, partial(on_item, 0), partial(on_item, 1), on_close)
    return out.channel


def _adding_fields(call: Call, fields: dict[Value, Value]) -> Channel:
    if not call.typed:
        raise illegal(
            f"Not a valid argument for 'combine' operator [LinkedHashMap]: {show(fields)} -- "
            "Use a List or a channel instead."
        )
    awaited = {name: value for name, value in fields.items() if isinstance(value, Channel)}
    for name, channel in awaited.items():
        if not channel.is_value:
            raise illegal(f"Operator `combine` named argument '{show(name)}' cannot be a channel")
    out = call.like_source()
    known = dict(fields)
    given: list[Item] = []
    early: list[tuple[Value, Item]] = []

    def on_record(value: Value, item: Item) -> None:
        if not isinstance(value, Record):
            expected = "Operator `combine` with named arguments expected a channel of records"
            raise call.bad_item(f"{expected} but received: {show(value)} [{type_name(value)}]", value)
        early.append((value, item))
        release()

    def on_field(name: Value, value: Value, item: Item) -> None:
        known[name] = value
        given.append(item)
        release()

    def release() -> None:
        if len(given) == len(awaited):
            for record, item in early:
                out.emit(Record(record | known), (item, *given))
            early.clear()

    def on_close() -> None:
        if not out.channel.items:
            call.drop_all([*given, *(item for _, item in early)], "another input is empty")
        out.close()

    closed = after_all(1 + len(awaited), on_close)
    call.read(on_record, closed)
    for name, channel in awaited.items():
        call.graph.read(call.node, channel, partial(on_field, name), closed, label=show(name))
    return out.channel


@operator(
    "cross",
    "right: Channel, [key: Closure]",
    returns="queue",
    order="lost",
    example=Example(
        ["channel.of(['pond', 'wet'])", "channel.of(['pond', 'frog'], ['pond', 'newt'])"],
        "cross(other)",
        "[[pond, wet], [pond, frog]]\n[[pond, wet], [pond, newt]]",
    ),
)
def cross(call: Call, right: Channel, key: Closure | None = None) -> Channel:
    """Pair each item on the right with the item on the left that has its key.

    Both items stay whole. The key is an item's first element, or what the closure gives. Keys on the left
    should not repeat: a later item replaces the earlier one.
    """
    out = call.queue(ordered=False)
    values = call.graph.trace.values
    key_of = _remembering(call, key) if key else _first_element
    if not key:
        call.details.by, call.details.key_of = [0], key_of
    latest: dict[Hashable, Item] = {}
    waiting: dict[Hashable, list[Item]] = {}
    unused: dict[Item, Hashable] = {}
    keys = JavaKeys()

    def emit(left: Item, other: Item) -> None:
        unused.pop(left, None)
        out.emit([values[left], values[other]], (left, other))

    def on_left(value: Value, item: Item) -> None:
        lookup = unused[item] = keys(to_key(key_of(value)))
        if latest.setdefault(lookup, item) != item:
            call.details.order_sensitive = True
        latest[lookup] = item
        for other in waiting.pop(lookup, ()):
            emit(item, other)

    def on_right(value: Value, item: Item) -> None:
        lookup = keys(to_key(key_of(value)))
        if lookup in latest:
            emit(latest[lookup], item)
        else:
            waiting.setdefault(lookup, []).append(item)

    def lonely(side: int, item: Item) -> str:
        assert call.details.key_of
        return no_partner(side, call.details.key_of(values[item]), keys)

    def on_close() -> None:
        for item, lookup in unused.items():
            replaced = "a later item with the same key replaced it"
            call.drops[item] = lonely(0, item) if latest[lookup] == item else replaced
        for items in waiting.values():
            call.drop_all(items, lonely(1, items[0]))
        out.close()

    call.read_both(right, on_left, on_right, on_close)
    return out.channel


def _first_element(value: Value) -> Value:
    if isinstance(value, dict) or is_collection(value):
        return next(iter(value.values() if isinstance(value, dict) else value), None)
    return value.key if isinstance(value, MapEntry) else value


def _remembering(call: Call, key: Closure) -> Callable[[Value], Value]:
    """Views ask for keys after the run, when the script's closure must not run again."""
    keys: dict[int, Value] = {}
    call.details.key_of = lambda value: keys.get(id(value))

    def key_of(value: Value) -> Value:
        keys[id(value)] = key.invoke(value)
        return keys[id(value)]

    return key_of
