"""Methods that only a range has."""

from __future__ import annotations

from functools import partial

from teachflow.values.library.loops import each
from teachflow.values.model.containers import Range
from teachflow.values.model.errors import check_size, failure
from teachflow.values.model.method_tables import Table, void
from teachflow.values.model.objects import Value

RANGE = Table("Range")


@RANGE.method("step(size: Integer) -> List")
def _step(items: Range, size: int) -> list[Value]:
    """Every nth element."""
    if not size:
        raise failure(
            "illegal-argument", "GroovyRuntimeException", "Infinite loop detected due to step size of 0"
        )
    indices = range(len(items))[::size]
    check_size(len(indices))
    return [items[index] for index in indices]


def _bound(highest: bool, items: Range) -> Value:
    return items[-(highest == (items.steps.step > 0))] if items else items.start


add = RANGE.add
add("getFrom() -> Object", "Its lowest element.", partial(_bound, False))
add("getTo() -> Object", "Its highest element.", partial(_bound, True))
add("isReverse() -> Boolean", "Whether it counts down.", lambda items: items.steps.step < 0)
add(
    "step(size: Integer, action: Closure)",
    "Call the closure with every nth element.",
    void(lambda items, size, action: each(_step(items, size), action)),
)
