"""Methods that run a closure over elements. Groovy gives them to every object."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce

from teachflow.values.model.containers import ValueSet
from teachflow.values.model.errors import failure
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops import mutation
from teachflow.values.ops.comparison import is_case
from teachflow.values.ops.iteration import as_list, bounded, is_list, unchanging
from teachflow.values.ops.running_total import RunningTotal

OBJECT = Table("Object")

_SHORT_FOLD = 100  # below this many elements, copying costs less than looking at the closure


def similar(source: Value, items: Iterable[Value]) -> Value:
    """A set if `source` is one, and otherwise a list."""
    return source.similar(items) if isinstance(source, ValueSet) else bounded(items)


def function_of(closure: Closure | None) -> Callable[..., Value]:
    return closure.invoke if closure else lambda item: item


@OBJECT.method("each(action: Closure) -> Object")
def each(items: Value, action: Closure) -> Value:
    """Call the closure with each element."""
    invoke = action.invoke
    for item in unchanging(items):
        invoke(item)
    return items


@OBJECT.method("eachWithIndex(action: Closure) -> Object")
def _each_with_index(items: Value, action: Closure) -> Value:
    """Call the closure with each element and its index."""
    invoke = action.invoke
    for index, item in enumerate(unchanging(items)):
        invoke(item, index)
    return items


@OBJECT.method("collect(transform?: Closure) -> List")
def _collect(items: Value, transform: Closure | None = None) -> list[Value]:
    """A list of what the closure returns for each element."""
    return list(map(function_of(transform), unchanging(as_list(items))))


@OBJECT.method("collect(into: Collection, transform: Closure) -> Collection")
def _collect_into(items: Value, into: Value, transform: Closure) -> Value:
    """The same, added in place to a list or set."""
    for result in _collect(items, transform):
        mutation.add(into, result)
    return into


@OBJECT.method("findAll(condition?: Closure) -> List")
def _find_all(items: Value, condition: Closure | None = None) -> Value:
    """The elements that meet the condition."""
    return similar(items, filter(function_of(condition), unchanging(items)))


@OBJECT.method("grep(pattern) -> List")
def _grep(items: Value, pattern: Value) -> Value:
    """The elements that fit a regular expression, a class, a range, a value or a closure."""
    pattern = ValueSet(pattern) if isinstance(pattern, list) else pattern
    return similar(items, (item for item in unchanging(items) if is_case(pattern, item)))


@OBJECT.method("findIndexValues(condition: Closure) -> List")
def _indices(items: Value, condition: Closure) -> list[int]:
    """The indices of the elements that meet the condition."""
    return bounded(index for index, item in enumerate(unchanging(items)) if condition.invoke(item))


@OBJECT.method("findResult(transform: Closure) -> Object")
def _find_result(items: Value, transform: Closure, default: Value = None) -> Value:
    """The closure's first result that is not null."""
    return next(
        (result for result in map(transform.invoke, unchanging(items)) if result is not None), default
    )


@OBJECT.method("inject(accumulator: Closure) -> Object")
def _inject(items: Value, accumulator: Closure) -> Value:
    """Fold the elements into one value, starting from the first."""
    rest = iter(unchanging(items))
    for first in rest:
        return _fold(accumulator, items, rest, first)
    message = "Cannot call inject() on an empty collection without passing an initial value."
    raise failure("empty", "NoSuchElementException", message)


def _fold(accumulator: Closure, source: Value, items: Iterable[Value], first: Value) -> Value:
    is_short = is_list(source) and len(source) < _SHORT_FOLD
    if is_short or type(first) not in (list, dict, ValueSet) or not accumulator.only_adds_to_first():
        return reduce(accumulator.invoke, items, first)
    total = RunningTotal(first)
    for item in items:
        if (result := accumulator.invoke(total, item)) is not total:
            total = RunningTotal(result)
    return total.value


@OBJECT.method("split(condition: Closure) -> List")
def _partition(items: Value, condition: Closure) -> list[Value]:
    """Two lists: the elements that meet the condition, and the rest."""
    sides: tuple[list[Value], list[Value]] = [], []
    for item in unchanging(as_list(items)):
        sides[not condition.invoke(item)].append(item)
    return [similar(items, side) for side in sides]


add = OBJECT.add
add("grep() -> List", "The elements that count as true.", _find_all)
add(
    "inject(initial, accumulator: Closure) -> Object",
    "Fold the elements into one value.",
    lambda items, initial, accumulator: _fold(accumulator, items, unchanging(items), initial),
)
add(
    "find(condition?: Closure) -> Object",
    "The first element that meets the condition, or null.",
    lambda items, condition=None: next(filter(function_of(condition), unchanging(items)), None),
)
add(
    "any(condition?: Closure) -> Boolean",
    "Whether some element meets the condition.",
    lambda items, condition=None: any(map(function_of(condition), unchanging(items))),
)
add(
    "every(condition?: Closure) -> Boolean",
    "Whether all elements meet the condition.",
    lambda items, condition=None: all(map(function_of(condition), unchanging(items))),
)
add(
    "findIndexOf(condition: Closure) -> Integer",
    "The index of the first element that meets the condition, or -1.",
    lambda items, condition: next(
        (index for index, item in enumerate(unchanging(items)) if condition.invoke(item)), -1
    ),
)
add(
    "findLastIndexOf(condition: Closure) -> Integer",
    "The index of the last element that meets the condition, or -1.",
    lambda items, condition: max(_indices(items, condition), default=-1),
)
add(
    "findResult(default, transform: Closure) -> Object",
    "The closure's first result that is not null, or the default.",
    lambda items, default, transform: _find_result(items, transform, default),
)
