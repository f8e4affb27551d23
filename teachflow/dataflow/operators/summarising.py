"""Operators that boil a whole channel down to one value."""

from __future__ import annotations

from collections.abc import Callable

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.operators.filtering import test_for
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import (
    BINARY,
    Closure,
    Long,
    Value,
    as_list,
    compare,
    is_list,
    is_number,
    show,
    type_name,
)
from teachflow.values.model.errors import illegal

_NO_SEED = object()


@operator(
    "count",
    "[condition: Any]",
    returns="value",
    order="none",
    example=Example(["channel.of(4, 7, 9)"], "count { n -> n > 5 }", "2"),
)
def count(call: Call, condition: Value = None) -> Channel:
    """Count the items, or those that meet a condition.

    Conditions are as for `filter`. The result is a channel, not a number: `if` cannot test it.
    """
    out = call.value()
    passes, why_not = test_for(condition)
    counted: list[Item] = []

    def on_item(value: Value, item: Item) -> None:
        if condition is None or passes(value):
            counted.append(item)
        else:
            call.drops[item] = why_not

    def on_close() -> None:
        # Nextflow counts a value channel as one item even when it ends up empty.
        out.emit(1 if call.source.is_value and condition is None else len(counted), tuple(counted))

    call.read(on_item, on_close)
    return out.channel


@operator(
    "sum",
    "[transform: Closure]",
    returns="value",
    order="none",
    example=Example(["channel.of(4, 7, 9)"], "sum()", "20"),
)
def sum_(call: Call, transform: Closure | None = None) -> Channel:
    """Add up the items, or what a closure makes of them.

    Lists add up position by position. An empty channel gives null.
    """
    return _totalling(call, transform, lambda total, _: total)


@operator(
    "mean",
    "[transform: Closure]",
    returns="value",
    order="none",
    example=Example(["channel.of(4, 7, 10, 9)"], "mean()", "7.5"),
)
def mean(call: Call, transform: Closure | None = None) -> Channel:
    """Average the items, or what a closure makes of them.

    Nextflow has this operator but does not document it.
    """

    def average(total: Value, items: int) -> Value:
        if is_list(total):
            return [BINARY["/"](part, Long(items)) for part in total]
        return BINARY["/"](total, Long(items)) if items else None

    return _totalling(call, transform, average)


def _totalling(call: Call, transform: Closure | None, finish: Callable[[Value, int], Value]) -> Channel:
    out = call.value()
    add = BINARY["+"]
    total: Value = None
    added: list[Item] = []

    def on_item(value: Value, item: Item) -> None:
        nonlocal total
        if value is None:
            call.drops[item] = "it is null"
            return
        value = transform.invoke(value) if transform else value
        added.append(item)
        if total is None:
            total = value
        elif is_number(total):
            total = add(total, value)
        elif is_list(total) and is_list(value):
            total = [*map(add, total, value), *as_list(total)[len(value) :]]
        else:
            hint = "Only numbers can be added up. Convert text first, with `toInteger()` or `toFloat()`."
            raise call.bad_item(
                f"Invalid `{call.name}` item: {show(value)} [{type_name(value)}]", value, hint
            )

    call.read(on_item, lambda: out.emit(finish(total, len(added)), tuple(added)))
    return out.channel


@operator(
    "min",
    "[by: Closure]",
    returns="value",
    order="none",
    example=Example(["channel.of(7, 4, 9)"], "min()", "4"),
)
def min_(call: Call, by: Closure | None = None) -> Channel:
    """Keep the smallest item.

    A closure with one parameter gives what to compare. One with two compares them itself.
    """
    return _extreme(call, by, -1, "it is not the smallest")


@operator(
    "max",
    "[by: Closure]",
    returns="value",
    order="none",
    example=Example(["channel.of('eel', 'salmon', 'carp')"], "max { name -> name.size() }", "salmon"),
)
def max_(call: Call, by: Closure | None = None) -> Channel:
    """Keep the largest item.

    A closure with one parameter gives what to compare. One with two compares them itself.
    """
    return _extreme(call, by, 1, "it is not the largest")


def _extreme(call: Call, by: Closure | None, sign: int, why_not: str) -> Channel:
    if by and by.arity not in (1, 2):
        raise illegal("Comparator closure can accept at most 2 arguments")
    out = call.value()

    def beats(value: Value, best: Value) -> bool:
        if by is None:
            return compare(value, best) == sign
        if by.arity == 2:
            order = -compare(by.invoke(best, value), 0)
        else:
            order = compare(by.invoke(value), by.invoke(best))
        if order == 0:
            call.order_matters()
        return order == sign or (order == 0 and by.arity == 2)

    def on_close(values: list[Value], items: list[Item]) -> None:
        best, parents = None, tuple[Item, ...]()
        for value, item in zip(values, items, strict=True):
            if value is not None and (best is None or beats(value, best)):
                best, parents = value, (item,)
        call.drop_all((item for item in items if item not in parents), why_not)
        out.emit(best, parents)

    call.gather(on_close)
    return out.channel


@operator(
    "reduce",
    "accumulate: Closure",
    "seed: Any, accumulate: Closure",
    returns="value",
    order="decides",
    example=Example(["channel.of(2, 3, 4)"], "reduce { product, n -> product * n }", "24"),
)
def reduce(call: Call, accumulate: Closure, seed: Value = _NO_SEED) -> Channel:
    """Fold the items into one value.

    The closure gets the result so far and the next item. It starts from the seed, or else from the first
    item. The source must be a queue.
    """
    call.require_queue()
    out = call.value()
    result = _NO_SEED if seed is None and not call.typed else seed
    folded: list[Item] = []

    def on_item(value: Value, item: Item) -> None:
        nonlocal result
        folded.append(item)
        step = value if result is _NO_SEED else accumulate.invoke(result, value)
        if step is not None or call.typed:
            result = step

    def on_close() -> None:
        if result is _NO_SEED and call.typed:
            raise illegal(
                "Operator `reduce` received an empty channel with no initial value -- "
                "make sure to provide an initial value if the channel might be empty"
            )
        out.emit(None if result is _NO_SEED else result, tuple(folded))

    call.order_matters()
    call.read(on_item, on_close)
    return out.channel
