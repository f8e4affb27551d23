"""Operators that put several channels together without looking at their items."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from functools import partial

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.graph import after_all
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Closure, Value, as_list, is_list, show
from teachflow.values.model.errors import illegal


@operator(
    "mix",
    "others: Channel...",
    returns="queue",
    order="lost",
    example=Example(["channel.of('oak', 'elm')", "channel.of('fern')"], "mix(other)", "fern\noak\nelm"),
)
def mix(call: Call, others: Sequence[Channel]) -> Channel:
    """Emit the items of several channels as they arrive."""
    out = call.queue(ordered=False)
    closed = after_all(1 + len(others), out.close)
    for channel in (call.source, *others):
        call.graph.read(call.node, channel, out.emit, closed, races=True)
    return out.channel


@operator(
    "concat",
    "others: Channel...",
    returns="queue",
    order="kept",
    example=Example(["channel.of('oak', 'elm')", "channel.of('fern')"], "concat(other)", "oak\nelm\nfern"),
)
def concat(call: Call, others: Sequence[Channel]) -> Channel:
    """Emit all the items of one channel, then all those of the next.

    Later channels must wait, so prefer `mix` where order does not matter.
    """
    channels = [call.source, *others]
    out = call.queue(ordered=all(channel.ordered for channel in channels))
    waiting: list[list[tuple[Value, Item]]] = [[] for _ in channels]
    ended: set[int] = set()
    turn = 0

    def on_item(index: int, value: Value, item: Item) -> None:
        if index == turn:
            out.emit(value, item)
        else:
            waiting[index].append((value, item))

    def on_close(index: int) -> None:
        nonlocal turn
        ended.add(index)
        while turn in ended:
            turn += 1
            if turn == len(channels):
                out.close()
                return
            for value, item in waiting[turn]:
                out.emit(value, item)
            waiting[turn].clear()

    for index, channel in enumerate(channels):
        call.graph.read(call.node, channel, partial(on_item, index), partial(on_close, index))
    return out.channel


@operator(
    "merge",
    "others: Channel..., [combine: Closure]",
    "others: List, [combine: Closure]",
    returns="same",
    order="decides",
    example=Example(
        ["channel.of('oak', 'elm')", "channel.of(30, 12)"], "merge(other)", "[oak, 30]\n[elm, 12]"
    ),
)
def merge(call: Call, others: Sequence[Channel], combine: Closure | None = None) -> Channel:
    """Pair the items of several channels by order of arrival.

    It stops with the shortest queue, and reuses a value channel for every pair. After a process the order is
    not guaranteed, so the pairs may be wrong: use `join` with a key.
    """
    if not all(isinstance(other, Channel) for other in others):
        raise illegal(f"Operator `merge` takes channels, but it was given {show(others)}")
    channels = [call.source, *others]
    ordered = all(channel.ordered for channel in channels)
    out = call.graph.add_outlet(call.node, is_value=call.source.is_value, ordered=ordered)
    if not ordered and (call.source.is_value or sum(not channel.is_value for channel in channels) > 1):
        call.details.order_sensitive = True
    values = call.graph.trace.values
    waiting: list[deque[Item]] = [deque() for _ in channels]
    ended: list[deque[Item]] = []
    why = "another channel had no item left to pair it with"

    def on_item(line: deque[Item], _: Value, item: Item) -> None:
        if out.channel.closed:
            call.drops[item] = why
            return
        line.append(item)
        while all(waiting) and not out.channel.closed:
            items = [q[0] if c.is_value else q.popleft() for c, q in zip(channels, waiting, strict=True)]
            parts = [values[parent] for parent in items]
            out.emit(combine.invoke(*parts) if combine else spliced(*parts), tuple(items))
        settle()

    def on_close(line: deque[Item]) -> None:
        ended.append(line)
        settle()

    def settle() -> None:
        if out.channel.closed or not all(ended):
            for channel, line in zip(channels, waiting, strict=True):
                if not (channel.is_value and out.channel.items):
                    call.drop_all(line, why)
                line.clear()
            out.close()

    for channel, line in zip(channels, waiting, strict=True):
        call.graph.read(call.node, channel, partial(on_item, line), partial(on_close, line))
    return out.channel


def spliced(*parts: Value) -> list[Value]:
    """One list of the parts, with those that are lists opened by one level."""
    result: list[Value] = []
    for part in parts:
        result += as_list(part) if is_list(part) else [part]
    return result


@operator(
    "ifEmpty",
    "default: Any",
    returns="same",
    order="kept",
    example=Example(["channel.empty()"], "ifEmpty('no samples')", "no samples"),
)
def if_empty(call: Call, default: Value) -> Channel:
    """Pass the items on, or emit a default if there are none.

    A closure runs only when it is needed, so `ifEmpty { error('No input') }` stops a run with no input.
    """
    out = call.like_source()

    def on_close() -> None:
        if not out.channel.items:
            out.emit(default.invoke() if isinstance(default, Closure) else default, ())
        out.close()

    call.read(out.emit, on_close)
    return out.channel
