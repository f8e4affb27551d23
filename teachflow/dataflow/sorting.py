"""Sorting that notices when a tie leaves the result to the order of arrival."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from teachflow.dataflow.call import Call
from teachflow.values import Closure, Value, equals
from teachflow.values.ops.ordering import ranked


def groovy_sorted(call: Call, values: list[Value], by: Value) -> list[Value]:
    """As Groovy's `sort` does, with `by` if that is a closure."""
    return sorted_by_rank(call, *ranked(values, by if isinstance(by, Closure) else None))


def sorted_by_rank(call: Call, values: list[Value], rank: Callable[[int], Any]) -> list[Value]:
    """`rank` gives the sort key of each position."""
    order = sorted(range(len(values)), key=rank)
    if not call.source.ordered and any(
        not rank(first) < rank(second) and not equals(values[first], values[second])
        for first, second in pairwise(order)
    ):
        call.order_matters()
    return [values[position] for position in order]
