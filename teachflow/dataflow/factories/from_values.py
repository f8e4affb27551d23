"""Factories that emit values which the script already holds."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.structure import Channel
from teachflow.diagnostics import limits
from teachflow.values import Array, Range, Value, ambient, is_collection


@operator(
    "of",
    "[items: Any...]",
    returns="queue",
    order="kept",
    example=Example([], "of('oak', 1..2, ['elm', 12])", "oak\n1\n2\n[elm, 12]"),
)
def of(call: Call, items: Sequence[Value] = ()) -> Channel:
    """Emit each argument as an item.

    A range gives its numbers one by one, but a list is one item. Even with one item the result is a queue,
    which a process reads only once.
    """
    if len(items) == 1 and isinstance(items[0], Array):  # Groovy spreads an array over the arguments
        items = items[0]
    parts = [item if isinstance(item, Range) else (item,) for item in items]
    _refuse_too_many(sum(map(len, parts)))
    return call.graph.feed(call.queue(ordered=True), chain.from_iterable(parts))


def _refuse_too_many(count: int) -> None:
    """Before the first item, so that a range with a few zeros too many costs no wait."""
    if count > limits.ITEMS.value:
        raise limits.ITEMS.exceeded()


@operator(
    "value", "[item: Any]", returns="value", order="none", example=Example([], "value('GRCh38')", "GRCh38")
)
def value(call: Call, item: Value = None) -> Channel:
    """Hold one item, which a process can read for every task.

    Given null or nothing, it never gets an item, and in Nextflow whatever reads it waits forever.
    """
    if item is None and not call.typed:
        return _unbound(call)
    return call.graph.feed(call.value(), [item])


def _unbound(call: Call) -> Channel:
    channel = call.value().channel

    def warn_if_read() -> None:
        if channel.readers:
            ambient().warn(
                f"`channel.value` was given no value at {call.span} -- Nextflow would wait for it forever. "
                "teachflow goes on without the steps that read it."
            )

    call.graph.at_start(call.node, warn_if_read)
    return channel


@operator(
    "fromList",
    "items: Collection",
    returns="queue",
    order="kept",
    example=Example([], "fromList(['oak', 'elm'])", "oak\nelm"),
)
def from_list(call: Call, items: Value) -> Channel:
    """Emit each element of a list as an item."""
    if isinstance(items, Range):
        _refuse_too_many(len(items))
    return call.graph.feed(call.queue(ordered=True), items)


@operator(
    "from",
    "[items: Any...]",
    returns="queue",
    order="kept",
    example=Example([], "from(['oak', 'elm'])", "oak\nelm"),
)
def from_(call: Call, items: Sequence[Value] = ()) -> Channel:
    """Emit each argument, or the elements of a lone list.

    Nextflow has deprecated it, because one list and two behave differently. Use `of` or `fromList`.
    """
    if len(items) == 1 and (items[0] is None or is_collection(items[0])):
        items = items[0] or ()
    return call.graph.feed(call.queue(ordered=True), items)


@operator(
    "empty",
    returns="queue",
    order="none",
    example=Example([], "empty()", "0", then=".count().view()"),
)
def empty(call: Call) -> Channel:
    """Emit nothing.

    A process that reads it runs no task.
    """
    return call.graph.feed(call.queue(ordered=True), ())


@operator(
    "topic",
    "name: String",
    returns="queue",
    order="lost",
    example=Example([], "topic('versions')", "nothing was sent", then=".ifEmpty('nothing was sent').view()"),
)
def topic(call: Call, name: str) -> Channel:
    """Emit what any process sends to the topic of that name.

    An output sends with `topic: 'versions'`. The channel closes when all of those processes have ended, so
    none of them may depend on it. A topic that nothing sends to is empty.
    """
    return call.topics.channel(name, call.span)
