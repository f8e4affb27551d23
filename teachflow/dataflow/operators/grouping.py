"""Operators that gather the tuples which share a key."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cmp_to_key, partial
from operator import itemgetter

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.keys import key_at, keyed_by
from teachflow.dataflow.operators.gathering import HashBag
from teachflow.dataflow.sorting import sorted_by_rank
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import (
    Bag,
    Closure,
    GroupKey,
    Tuple,
    Value,
    as_list,
    cast,
    compare,
    from_key,
    is_list,
    show,
    to_key,
    type_name,
)
from teachflow.values.model.errors import illegal
from teachflow.values.ops.named_arguments import Option
from teachflow.values.ops.ordering import comparator

_ANY_SIZE = -1


@operator(
    "groupTuple",
    returns="queue",
    order="decides",
    options=(
        Option("by", "Integer | List", "The position of the key, or a list of positions. The default is 0."),
        Option("size", "Integer", "Emit a group as soon as it has this many items, and drop smaller groups."),
        Option("remainder", "Boolean", "With `size`, emit the smaller groups too, at the end."),
        Option(
            "sort",
            "Boolean | 'true' | 'natural' | 'hash' | 'deep' | Closure",
            "Sort each list on its own, which breaks any pairing between the lists.",
        ),
    ),
    example=Example(
        ["channel.of(['pond', 'frog'], ['wood', 'owl'], ['pond', 'newt'])"],
        "groupTuple()",
        "[pond, [frog, newt]]\n[wood, [owl]]",
    ),
)
def group_tuple(call: Call) -> Channel:
    """Gather the tuples that share a key into one tuple of lists.

    The key keeps its place, and every other position becomes a list, in order of arrival. It waits for the
    whole channel, unless `size` or a `groupKey(key, size)` says when a group is complete.
    """
    positions = keyed_by(call, [0])
    size, sort_key = call.options.get("size", 0), _sort_key(call.options.get("sort"))
    out = call.queue(ordered=call.source.ordered)
    values, by_first = call.graph.trace.values, positions == [0]
    groups: dict[Hashable, list[Item]] = {}

    def on_item(value: Value, item: Item) -> None:
        if by_first and isinstance(value, list) and value:
            key = value[0]
        elif is_list(value):
            key = key_at(positions, value)
        else:
            message = (
                f"Operator `groupTuple` expected a tuple but received: {show(value)} [{type_name(value)}]"
            )
            raise call.bad_item(message, value, "Give each item a key first: `map { x -> tuple(key, x) }`.")
        if type(key) is not str:
            key = to_key(key)
        # A groupKey equals a plain key, but not the reverse, so no plain key joins a group that it opened.
        slot = _OpenedBy(key) if type(key) is GroupKey and key not in groups else key
        group = groups.get(slot)
        if group is None:
            group = groups[slot] = []
        group.append(item)
        if len(group) == (size or (type(key) is GroupKey and key.size)):
            finish(key, groups.pop(slot))

    def finish(key: Value, items: list[Item]) -> None:
        columns = _columns([values[item] for item in items], positions)
        wanted = size or (key.size if type(key) is GroupKey else 0)
        # Nextflow measures the first list, even when that is the key.
        found = next((len(column) for column in columns if is_list(column)), len(items))
        if wanted > 0 and found != wanted and not call.options.get("remainder"):
            call.drop_all(
                items, f"the group {show(from_key(key))} has {found} of the {wanted} items it needs"
            )
            return
        if sort_key:
            columns = [_sorted(call, column, sort_key) if is_list(column) else column for column in columns]
        out.emit(columns, tuple(items))

    def on_close() -> None:
        for slot, items in groups.items():
            finish(slot.key if type(slot) is _OpenedBy else slot, items)
        groups.clear()
        out.close()

    if not sort_key:
        call.order_matters()
    call.read(on_item, on_close)
    return out.channel


class _OpenedBy(NamedTuple):
    key: GroupKey


def _columns(rows: list[Value], key_positions: list[int]) -> list[Value]:
    widths = set(map(len, rows))
    columns: list[Value] = []
    for position in range(max(widths)):
        reaching = rows if position < min(widths) else [row for row in rows if position < len(row)]
        cells = map(itemgetter(position), reaching)
        columns.append(next(cells) if position in key_positions else Bag(cells))
    return columns


def _sort_key(sort: Value) -> Callable[[Value], Value] | None:
    natural = cmp_to_key(compare)
    if sort is False:
        raise illegal("Not a valid sort argument: false", "To keep the order of arrival, leave `sort` out.")
    if isinstance(sort, Closure):
        if sort.arity not in (1, 2):
            raise illegal("Invalid groupTuple option - The closure should have 1 or 2 arguments")
        return cmp_to_key(comparator(sort)) if sort.arity == 2 else lambda value: natural(sort.invoke(value))
    if sort in ("hash", "deep"):
        from teachflow.dataflow.hash_order import hash_rank

        return partial(hash_rank, deep=sort == "deep")
    return natural if sort else None


def _sorted(call: Call, column: Value, key: Callable[[Value], Value]) -> list[Value]:
    elements = as_list(column)
    elements = sorted_by_rank(call, elements, list(map(key, elements)).__getitem__)
    return Bag(elements) if isinstance(column, Bag) else elements


@operator(
    "groupBy",
    returns="queue",
    order="lost",
    example=Example(
        ["channel.of(['pond', 2, 'frog'], ['wood', 1, 'owl'], ['pond', 2, 'newt'])"],
        "groupBy()",
        "[wood, [owl]]\n[pond, [frog, newt]]",
    ),
)
def group_by(call: Call) -> Channel:
    """Gather `[key, value]` or `[key, size, value]` tuples into `[key, values]`.

    With a size, a group is emitted as soon as it is complete, and too many or too few values are an error.
    """
    keyed_by(call, [0])
    out = call.queue(ordered=False)
    values = call.graph.trace.values
    groups: dict[Hashable, list[Item]] = {}
    sizes: dict[Hashable, int] = {}

    def on_item(value: Value, item: Item) -> None:
        if not is_list(value) or len(value) not in (2, 3):
            expected = "a 3-tuple of (key, size, value) or a 2-tuple of (key, value)"
            raise call.bad_item(f"Operator `groupBy` expected {expected} but received: {show(value)}", value)
        key, size = to_key(value[0]), cast(value[1], "Integer") if len(value) == 3 else _ANY_SIZE
        if key in sizes and key not in groups:
            problem = f"too many values for grouping key: {show(value[0])} (expected {show(size)})"
            raise call.bad_item(f"Operator `groupBy` received {problem}", value)
        if sizes.setdefault(key, size) != size:
            problem = (
                f"inconsistent group size for key {show(value[0])} -- {show(size)} != {show(sizes[key])}"
            )
            raise call.bad_item(f"Operator `groupBy` received {problem}", value)
        groups.setdefault(key, []).append(item)
        if len(groups[key]) == size:
            finish(groups.pop(key))

    def finish(items: list[Item]) -> None:
        out.emit(Tuple([values[items[0]][0], HashBag(values[item][-1] for item in items)]), tuple(items))

    def on_close() -> None:
        for key, items in groups.items():
            if sizes[key] != _ANY_SIZE:
                message = (
                    f"Operator `groupBy` received too few values for grouping keys: {show(from_key(key))}"
                )
                raise call.bad_item(message, values[items[0]])
            finish(items)
        out.close()

    call.order_matters()
    call.read(on_item, on_close)
    return out.channel
