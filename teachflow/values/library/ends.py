"""Methods that take elements from either end of a collection."""

from __future__ import annotations

from itertools import dropwhile, islice, takewhile

from teachflow.values.library.loops import similar
from teachflow.values.model.containers import Range
from teachflow.values.model.errors import failure
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Value
from teachflow.values.ops.iteration import as_list, iterate, unchanging

ITERABLE = Table("Iterable")


def _end(name: str, index: int, items: Value) -> Value:
    elements = items if isinstance(items, Range) else as_list(items)
    if not elements:
        raise failure("empty", "NoSuchElementException", f"Cannot access {name}() element from an empty List")
    return elements[index]


def _trimmed(name: str, part: slice, items: Value) -> Value:
    if not (elements := as_list(items)):
        raise failure("empty", "NoSuchElementException", f"Cannot access {name}() for an empty iterable")
    return similar(items, elements[part])


def _from_end(items: Value, count: int) -> int:
    return max(len(as_list(items)) - max(count, 0), 0)


add = ITERABLE.add
add("first|head() -> Object", "The first element.", lambda items: _end("first", 0, items))
add("last() -> Object", "The last element.", lambda items: _end("last", -1, items))
add("tail() -> List", "All but the first element.", lambda items: _trimmed("tail", slice(1, None), items))
add("init() -> List", "All but the last element.", lambda items: _trimmed("init", slice(-1), items))
add(
    "take(n: Integer) -> List",
    "The first n elements.",
    lambda s, n: similar(s, islice(iterate(s), max(n, 0))),
)
add("drop(n: Integer) -> List", "All but the first n.", lambda s, n: similar(s, as_list(s)[max(n, 0) :]))
add(
    "takeRight(n: Integer) -> List",
    "The last n elements.",
    lambda s, n: similar(s, as_list(s)[_from_end(s, n) :]),
)
add(
    "dropRight(n: Integer) -> List",
    "All but the last n.",
    lambda s, n: similar(s, as_list(s)[: _from_end(s, n)]),
)
add(
    "takeWhile(condition: Closure) -> List",
    "The elements before the first that fails the condition.",
    lambda items, condition: similar(items, takewhile(condition.invoke, unchanging(items))),
)
add(
    "dropWhile(condition: Closure) -> List",
    "The elements from the first that fails the condition.",
    lambda items, condition: similar(items, dropwhile(condition.invoke, unchanging(items))),
)
