"""The `randomSample` operator, which draws what Nextflow draws from the same seed."""

from __future__ import annotations

import os

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.structure import Channel
from teachflow.dataflow.trace import Item
from teachflow.values import Value
from teachflow.values.java.random import JavaRandom


@operator(
    "randomSample",
    "count: Integer, [seed: Integer | Long]",
    returns="queue",
    order="decides",
    example=Example(["channel.of(1..20)"], "randomSample(3, 42)", "6\n2\n15"),
)
def random_sample(call: Call, count: int, seed: int | None = None) -> Channel:
    """Keep a random choice of the items.

    With a seed, the same items in the same order always give the same choice. The source must be a queue.
    """
    call.require_queue()
    out = call.queue(ordered=call.source.ordered and seed is not None)
    call.order_matters()
    if seed is None:
        call.details.order_sensitive = True
        seed = call.graph.trace.info.seed
    random = JavaRandom(int.from_bytes(os.urandom(6)) if seed is None else seed)

    def on_close(_: list[Value], items: list[Item]) -> None:
        values = call.graph.trace.values
        chosen = [item for item in _drawn(items, max(count, 0), random) if values[item] is not None]
        call.drop_all(sorted(set(items).difference(chosen)), "it was not drawn")
        for item in chosen:
            out.emit(values[item], item)
        out.close()

    call.gather(on_close)
    return out.channel


def _drawn(items: list[Item], count: int, random: JavaRandom) -> list[Item]:
    chosen = items[:count]
    for seen, item in enumerate(items[count:], count + 1):
        if (place := random.below(seen)) < count:
            chosen[place] = item
    for size in range(len(chosen), 1, -1) if len(items) <= count else ():
        place = random.below(size)
        chosen[size - 1], chosen[place] = chosen[place], chosen[size - 1]
    return chosen
