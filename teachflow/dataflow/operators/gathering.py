"""Operators that wait for every item and emit them as one list."""

from __future__ import annotations

from collections.abc import Callable

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.sorting import groovy_sorted
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Bag, Closure, Value, as_list, is_list
from teachflow.values.model.errors import check_size
from teachflow.values.ops.named_arguments import Option


class HashBag(Bag):
    """The bag of `groupBy` and of the typed `collect`, which prints its strings without quotes."""

    __slots__ = ()


@operator(
    "collect",
    "[transform: Closure]",
    returns="value",
    order="decides",
    options=(
        Option("flat", "Boolean", "Open the items that are lists, by one level. The default is `true`."),
        Option(
            "sort", "Boolean | Closure", "Sort the list: naturally, or by a closure as `toSortedList` does."
        ),
    ),
    example=Example(["channel.of(4, 7, 9)"], "collect()", "[4, 7, 9]"),
)
def collect(call: Call, transform: Closure | None = None) -> Channel:
    """Wait for every item, then emit them all as one list.

    It lets one task see the results of many. Tuples come apart unless you give `flat: false`, and an empty
    channel gives nothing at all. With static types, tuples stay whole and an empty channel gives `[]`.
    """
    if call.typed and not (transform or call.options or call.source.is_value):
        call.order_matters()
        return _as_one_list(call, HashBag)
    out = call.value()
    flat, sort = call.options.get("flat", True), call.options.get("sort")
    gathered: list[Value] = []
    parents: list[Item] = []

    def on_item(value: Value, item: Item) -> None:
        value = transform.invoke(value) if transform else value
        if not (flat and is_list(value)):
            gathered.append(value)
        elif value:
            gathered.extend(as_list(value))
            check_size(len(gathered))
        else:
            call.drops[item] = "it is an empty list"
            return
        parents.append(item)

    def on_close() -> None:
        if gathered:
            out.emit(Bag(groovy_sorted(call, gathered, sort) if sort else gathered), tuple(parents))
        out.close()

    if not sort:
        call.order_matters()
    call.read(on_item, on_close)
    return out.channel


@operator(
    "toList",
    returns="value",
    order="decides",
    example=Example(["channel.of(['ant', 6], ['mite', 8])"], "toList()", "[[ant, 6], [mite, 8]]"),
)
def to_list(call: Call) -> Channel:
    """Wait for every item, then emit them as one list, each as it is.

    Unlike `collect`, it keeps tuples whole, and an empty channel gives `[]`.
    """
    call.order_matters()
    return _as_one_list(call, list)


@operator(
    "toSortedList",
    "[by: Closure]",
    returns="value",
    order="none",
    example=Example(["channel.of('pike', 'carp', 'eel')"], "toSortedList()", "[carp, eel, pike]"),
)
def to_sorted_list(call: Call, by: Closure | None = None) -> Channel:
    """Wait for every item, then emit them as one sorted list.

    A closure with one parameter gives the key to sort by. One with two compares, as `{ a, b -> b <=> a }`
    does. Follow it with `flatMap()` to get the items back in a guaranteed order.
    """
    return _as_one_list(call, lambda values: groovy_sorted(call, values, by))


def _as_one_list(call: Call, make: Callable[[list[Value]], Value]) -> Channel:
    out = call.value()
    call.gather(lambda values, items: out.emit(make(values), tuple(items)))
    return out.channel
