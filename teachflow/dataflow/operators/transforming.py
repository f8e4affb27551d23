"""Operators that turn each item into one or several others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.keys import positions_in
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Closure, MapEntry, Tuple, Value, is_collection, is_list, show
from teachflow.values.model.errors import translated
from teachflow.values.ops.iteration import walk
from teachflow.values.ops.named_arguments import Option


@operator(
    "map",
    "transform: Closure",
    returns="same",
    order="kept",
    example=Example(["channel.of(1, 2, 3)"], "map { n -> n * 10 }", "10\n20\n30"),
)
def map_(call: Call, transform: Closure) -> Channel:
    """Replace each item with what the closure returns.

    A closure with several parameters unpacks a tuple of that length. A null result is dropped, except with
    static types.
    """
    out = call.like_source()
    emit, invoke, drops, keeps_null = out.emit, transform.invoke, call.drops, call.typed

    def on_item(value: Value, item: Item) -> None:
        result = invoke(value)
        if result is not None or keeps_null:
            emit(result, item)
        else:
            drops[item] = "the closure returned null"

    call.read(on_item, lambda: call.close_value(out) if drops else out.close())
    return out.channel


@operator(
    "flatMap",
    "[transform: Closure]",
    returns="queue",
    order="kept",
    example=Example(["channel.of('a-b', 'c')"], "flatMap { text -> text.tokenize('-') }", "a\nb\nc"),
)
def flat_map(call: Call, transform: Closure | None = None) -> Channel:
    """Turn each item into a list, and emit that list's elements one by one.

    It opens one level only, so a list of tuples becomes tuples. A map gives its entries.
    """
    opened = partial(_typed_elements, call) if call.typed else _elements
    if transform:
        return call.expand(lambda value: opened(transform.invoke(value)), "the closure gave no elements")
    return call.expand(opened, "it has no elements")


def _elements(value: Value) -> Iterable[Value]:
    if is_collection(value) or isinstance(value, dict) or value is None:
        return walk(value)
    return (value.key, value.value) if isinstance(value, MapEntry) else (value,)


def _typed_elements(call: Call, value: Value) -> Iterable[Value]:
    if isinstance(value, Tuple):
        message = f"Operator `flatMap` expected an Iterable but received a tuple: {show(value)}"
        raise call.bad_item(message, value)
    return walk(value)


@operator(
    "flatten",
    returns="queue",
    order="kept",
    example=Example(["channel.of([1, [2, 3]], 4)"], "flatten()", "1\n2\n3\n4"),
)
def flatten(call: Call) -> Channel:
    """Emit the elements of each list one by one, however deeply they are nested.

    Tuples are lists, so they come apart too. Maps and files stay whole.
    """
    return call.expand(lambda value: () if value is None else _leaves(value), "it has no elements")


def _leaves(value: Value) -> Iterator[Value]:
    try:
        for element in walk(value) if is_collection(value) else (value,):
            if is_collection(element):
                yield from _leaves(element)
            else:
                yield element
    except RecursionError as fault:
        raise translated(fault) from None


@operator(
    "transpose",
    returns="queue",
    order="kept",
    options=(
        Option("by", "Integer | List", "The positions of the lists to open. The default is all of them."),
        Option("remainder", "Boolean", "Fill the shorter lists with null, instead of stopping at their end."),
    ),
    example=Example(
        ["channel.of(['pond', ['frog', 'newt']], ['wood', ['owl']])"],
        "transpose()",
        "[pond, frog]\n[pond, newt]\n[wood, owl]",
    ),
)
def transpose(call: Call) -> Channel:
    """Open the lists inside each tuple, and emit one tuple for each element.

    It undoes `groupTuple`. Several lists are read side by side.
    """
    chosen = positions_in(call, [])
    length_of = max if call.options.get("remainder") else min

    def rows(value: Value) -> Iterator[Value]:
        opened = _list_positions(call, value, chosen) if is_list(value) else []
        if not opened:
            yield value
            return
        for row in range(length_of(len(value[position]) for position in opened)):
            yield [
                (cell[row] if row < len(cell) else None) if position in opened else cell
                for position, cell in enumerate(value)
            ]

    return call.expand(rows, "one of its lists is empty")


def _list_positions(call: Call, value: Value, chosen: list[int]) -> list[int]:
    for position in chosen:
        if not (-len(value) <= position < len(value) and is_list(value[position])):
            shown = ", ".join(map(show, value))
            message = f"Not a valid transpose element at index: {position} -- Offending tuple: ({shown})"
            raise call.bad_item(message, value)
    return chosen or [position for position, element in enumerate(value) if is_list(element)]
