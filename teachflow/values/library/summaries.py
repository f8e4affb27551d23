"""Methods that reduce a collection to one value, or to a map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from teachflow.values.library.loops import function_of
from teachflow.values.model.containers import MapEntry, Range, ValueSet, from_key, to_key
from teachflow.values.model.errors import check_length, check_size, failure
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import INT_MAX, INT_MIN
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops import mutation
from teachflow.values.ops.arithmetic import sum_of_alike
from teachflow.values.ops.casts import cannot_cast
from teachflow.values.ops.comparison import contains, equals
from teachflow.values.ops.iteration import as_list, is_list, unchanging, walk
from teachflow.values.ops.operators import BINARY, find_operator, plus
from teachflow.values.ops.ordering import python_orders, ranked
from teachflow.values.ops.printing import PRINTED_AS_IN_PYTHON, joined, show
from teachflow.values.ops.running_total import RunningTotal

ITERABLE = Table("Iterable")

_FEW_TERMS = 8  # so few are added up sooner one by one


@ITERABLE.method("join(separator?: String|NullObject) -> String")
def _join(items: Value, separator: str | None = None) -> str:
    """The elements as one string."""
    elements, separator = as_list(items), separator or ""
    if not (kinds := {*map(type, elements)}) <= PRINTED_AS_IN_PYTHON:
        return joined(separator, map(show, elements))
    texts = elements if kinds == {str} else list(map(str, elements))
    check_length(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


def _total(first: Value, terms: Iterable[Value]) -> Value:
    total, rest, add = first, iter(terms), plus
    left = right = None  # the types that `add` is for
    for term in rest:
        if type(total) is type(term) is int and INT_MIN <= (whole := total + term) <= INT_MAX:
            total = whole
        elif type(total) is left and type(term) is right:
            total = add(total, term)
        elif type(total) is str:
            return joined("", map(show, chain((total, term), rest)))
        elif isinstance(total, (list, dict, ValueSet)):
            running = RunningTotal(total)
            for each in chain((term,), rest):
                running.add(each)
            return running.value
        else:
            add = find_operator("+", left := type(total), right := type(term))
            total = add(total, term)
    return total


@ITERABLE.method("sum(transform?: Closure) -> Object")
def _sum(items: Value, transform: Closure | None = None) -> Value:
    """The elements, or the closure's results, added up. Null if there are none."""
    if (
        transform is None
        and isinstance(items, list)
        and len(items) > _FEW_TERMS
        and (total := sum_of_alike(items)) is not None
    ):
        return total
    terms = iter(walk(items)) if transform is None else map(transform.invoke, unchanging(items))
    return _total(next(terms, None), terms)


@ITERABLE.method("sum(initial, transform?: Closure) -> Object")
def _sum_from(items: Value, initial: Value, transform: Closure | None = None) -> Value:
    """The same, added to an initial value."""
    return _total(initial, map(function_of(transform), unchanging(items)))


@ITERABLE.method("average(transform?: Closure) -> Number")
def _average(items: Value, transform: Closure | None = None) -> Value:
    """The mean of the elements, or of the closure's results."""
    if not (elements := as_list(items)):
        raise failure("empty", "NoSuchElementException", "Cannot call average() on an empty collection")
    return BINARY["/"](_sum(elements, transform), len(elements))


def extreme(pick: Callable[..., Value], items: Value, by: Closure | None = None) -> Value:
    if by is None and type(items) is list and items and python_orders(items):
        return pick(items)
    elements, key = ranked(items if by else [item for item in as_list(items) if item is not None], by)
    return elements[pick(range(len(elements)), key=key)] if elements else None


@ITERABLE.method("count(wanted) -> Integer")
def _count(items: Value, wanted: Value) -> int:
    """How many elements equal a value, or meet a closure's condition."""
    test = wanted.invoke if isinstance(wanted, Closure) else partial(equals, wanted)
    return sum(map(bool, map(test, unchanging(items))))


@ITERABLE.method("countBy(key: Closure) -> Map")
def count_by(items: Value, key: Closure) -> dict[Value, int]:
    """How many elements give each key."""
    return dict(Counter(map(to_key, map(key.invoke, unchanging(as_list(items))))))


@ITERABLE.method("groupBy(key: Closure, inner...: Closure) -> Map")
def group_by(items: Value, key: Closure, *inner: Closure) -> dict[Value, Value]:
    """A map from each key to the elements that give it."""
    groups: dict[Value, Value] = {}
    for item in unchanging(as_list(items)):
        groups.setdefault(to_key(key.invoke(item)), []).append(item)
    return {name: group_by(group, *inner) for name, group in groups.items()} if inner else groups


@ITERABLE.method("collectEntries(transform?: Closure) -> Map")
def collect_entries(items: Value, transform: Closure | None = None) -> dict[Value, Value]:
    """A map of the [key, value] pairs, or small maps, that the closure returns."""
    result: dict[Value, Value] = {}
    for entry in map(function_of(transform), unchanging(as_list(items))):
        if isinstance(entry, dict):
            result.update(entry)
        elif isinstance(entry, MapEntry):
            result[to_key(entry.key)] = entry.value
        elif is_list(entry):
            key, value, *_ = *as_list(entry), None, None
            result[to_key(key)] = value
        elif entry is not None:
            raise cannot_cast(entry, "java.util.Map$Entry", "Return `[key, value]` or `[(key): value]`.")
    check_size(len(result))
    return result


@ITERABLE.method("collectEntries(into: Map, transform: Closure) -> Map")
def _collect_entries_into(items: Value, into: dict[Value, Value], transform: Closure) -> dict[Value, Value]:
    """The same, added in place to a map."""
    for key, value in collect_entries(items, transform).items():
        mutation.put(into, from_key(key), value)
    return into


@ITERABLE.method("containsAll(others: Iterable) -> Boolean")
def _contains_all(items: Value, others: Value) -> bool:
    """Whether it holds each of the others."""
    held = items if isinstance(items, Range) else ValueSet(as_list(items))
    return all(contains(held, other) for other in walk(others))


add = ITERABLE.add
add("size() -> Integer", "How many elements it has.", len)
add("isEmpty() -> Boolean", "Whether it has no elements.", lambda items: not items)
add("contains(value) -> Boolean", "Whether it holds the value.", contains)
add(
    "containsAll(others...) -> Boolean",
    "Whether it holds each.",
    lambda items, *each: _contains_all(items, list(each)),
)
add(
    "min(by?: Closure) -> Object",
    "The least element. The closure gives a key, or compares two.",
    partial(extreme, min),
)
add(
    "max(by?: Closure) -> Object",
    "The greatest element. The closure works as for `min`.",
    partial(extreme, max),
)
