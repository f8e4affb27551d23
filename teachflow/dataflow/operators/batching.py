"""Operators that cut a stream of items into lists."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.operators.filtering import test_for
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Value
from teachflow.values.model.errors import illegal
from teachflow.values.ops.named_arguments import Option

_INCOMPLETE = "its batch was not complete when the channel closed"


@operator(
    "buffer",
    "",
    "closing: Any",
    "opening: Any, closing: Any",
    returns="queue",
    order="decides",
    options=(
        Option("size", "Integer", "How many items each batch holds."),
        Option("skip", "Integer", "With `size`, how many items to drop before each batch."),
        Option("remainder", "Boolean", "Emit the last batch even if it is incomplete."),
    ),
    example=Example(["channel.of(1..5)"], "buffer(size: 2, remainder: true)", "[1, 2]\n[3, 4]\n[5]"),
)
def buffer(call: Call, closing: Value = None, opening: Value = None) -> Channel:
    """Cut the items into batches, by size or by condition.

    A batch ends with the item that meets `closing`, and starts with the one that meets `opening`, if that is
    given. Conditions are as for `filter`. An incomplete last batch is dropped unless you ask for it.
    """
    size, skip = call.options.get("size", 0), call.options.get("skip", 0)
    remainder = call.options.get("remainder", False)
    if bool(size or skip) == bool(closing):
        raise illegal(
            "Operator `buffer` needs either a `size` or a closing condition",
            "Write `buffer(size: 3)`, or `buffer { x -> x == 0 }` to end each batch at a 0.",
        )
    if closing:
        return _batching(call, test_for(opening)[0] if opening else None, test_for(closing)[0], remainder)
    return _batching(call, _every(skip + 1), _every(skip + size), remainder)


def _every(nth: int) -> Callable[[Value], bool]:
    turns = count(1)
    return lambda _: nth > 0 and next(turns) % nth == 0


def _batching(
    call: Call, opens: Callable[[Value], Value] | None, closes: Callable[[Value], Value], remainder: bool
) -> Channel:
    out = call.queue(ordered=call.source.ordered)
    values = call.graph.trace.values
    batch: list[Item] = []

    def on_item(value: Value, item: Item) -> None:
        if batch or opens is None or opens(value):
            batch.append(item)
        if closes(value):
            out.emit([values[member] for member in batch], tuple(batch) or item)
            batch.clear()
        elif not batch:
            call.drops[item] = "it came between two batches"

    def on_close() -> None:
        if batch and remainder:
            out.emit([values[member] for member in batch], tuple(batch))
        else:
            call.drop_all(batch, _INCOMPLETE)
        out.close()

    call.order_matters()
    call.read(on_item, on_close)
    return out.channel


@operator(
    "collate",
    "size: Integer, [remainder: Boolean]",
    "size: Integer, step: Integer, [remainder: Boolean]",
    returns="queue",
    order="decides",
    example=Example(["channel.of(1..5)"], "collate(2)", "[1, 2]\n[3, 4]\n[5]"),
)
def collate(call: Call, size: int, step: int | None = None, remainder: bool = True) -> Channel:
    """Cut the items into lists of one size.

    With `step`, a new list starts every `step` items, so the lists overlap. Incomplete lists are emitted at
    the end, unless `remainder` is `false`.
    """
    for name, number in (("size", size), ("step", step)):
        if number is not None and number <= 0:
            raise illegal(
                f"Illegal argument '{name}' for operator 'collate' -- it must be greater than zero: {number}"
            )
    if step is None:
        return _batching(call, None, _every(size), remainder)
    return _sliding(call, size, step, remainder)


def _sliding(call: Call, size: int, step: int, remainder: bool) -> Channel:
    out = call.queue(ordered=call.source.ordered)
    values = call.graph.trace.values
    seen: list[Item] = []
    start = 0  # of the oldest window that is still open

    def emit_window(first: int) -> None:
        window = seen[first : first + size]
        out.emit([values[member] for member in window], tuple(window))

    def on_item(value: Value, item: Item) -> None:
        nonlocal start
        if len(seen) < start:
            hint = "In Nextflow `collate` fails when `step` is larger than `size`. Use `buffer` with `skip`."
            raise call.bad_item("Cannot access first() element from an empty List", value, hint)
        seen.append(item)
        if len(seen) == start + size:
            emit_window(start)
            start += step

    def on_close() -> None:
        if remainder:
            for first in range(start, len(seen), step):
                emit_window(first)
        else:
            call.drop_all(seen[start and start - step + size :], _INCOMPLETE)
        out.close()

    call.order_matters()
    call.read(on_item, on_close)
    return out.channel
