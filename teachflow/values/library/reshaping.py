"""Methods that make a new collection from one or two others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, permutations, product
from math import factorial, prod

from teachflow.values.library.loops import each, function_of, similar
from teachflow.values.model.containers import Array, Tuple, ValueSet, to_key
from teachflow.values.model.errors import check_size, failure, illegal
from teachflow.values.model.events import PathAddedToList
from teachflow.values.model.method_tables import Table, void
from teachflow.values.model.numbers import is_number, to_int
from teachflow.values.model.objects import Closure, Value
from teachflow.values.model.paths import FilePath, JavaFile
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops import mutation
from teachflow.values.ops.casts import cannot_cast
from teachflow.values.ops.iteration import as_list, bounded, is_collection, is_list, iterate, unchanging, walk
from teachflow.values.ops.ordering import comparator, hash_set, sorted_values

ITERABLE = Table("Iterable")


def loose_key(value: Value) -> Value:
    """A key for Groovy's `==`, under which 1 and 1.0 are the same."""
    if is_number(value):
        return value if isinstance(value, int) else float(value)
    if is_list(value):
        return list, *map(loose_key, as_list(value))
    if isinstance(value, dict):
        return dict, frozenset((key, loose_key(item)) for key, item in value.items())
    return to_key(value)


@ITERABLE.method("toUnique(by?: Closure) -> List")
def to_unique(items: Value, by: Closure | None = None) -> Value:
    """Without repeats. The closure gives a key, or compares two elements."""
    kept: dict[Value, Value] = {}
    order = comparator(by) if by and by.arity != 1 else None
    for item in unchanging(as_list(items)):
        if order is None:
            kept.setdefault(loose_key(by.invoke(item) if by else item), item)
        elif all(order(other, item) for other in walk(list(kept.values()))):
            kept[len(kept)] = item
    return similar(items, kept.values())


def _leaves(items: Value, transform: Closure | None) -> Iterator[Value]:
    for item in iterate(items):
        if is_collection(item):
            yield from _leaves(item, transform)
        elif transform and is_collection(item := transform.invoke(item)):
            yield from _leaves(item, None)
        else:
            yield item


@ITERABLE.method("flatten(transform?: Closure) -> List")
def _flatten(items: Value, transform: Closure | None = None) -> Value:
    """The elements of nested lists, at any depth, as one list."""
    return similar(items, bounded(_leaves(items, transform)))


def _collection(value: Value) -> Value:
    if value is not None and not is_collection(value):
        raise cannot_cast(value, "java.util.Collection", "The closure of `collectMany` must return a list.")
    return value or ()


@ITERABLE.method("collectMany(transform: Closure) -> List")
def collect_many(items: Value, transform: Closure) -> list[Value]:
    """The lists that the closure returns, joined into one."""
    return bounded(chain.from_iterable(_collection(transform.invoke(item)) for item in unchanging(items)))


@ITERABLE.method("findResults(transform?: Closure) -> List")
def find_results(items: Value, transform: Closure | None = None) -> list[Value]:
    """The closure's results that are not null."""
    return bounded(result for result in map(function_of(transform), unchanging(items)) if result is not None)


@ITERABLE.method("collectNested(transform: Closure) -> List")
def _collect_nested(items: Value, transform: Closure) -> list[Value]:
    """As `collect`, at every depth of nested lists."""
    return [
        _collect_nested(item, transform) if is_collection(item) else transform(item)
        for item in as_list(items)
    ]


@ITERABLE.method("collate(size: Integer, step: Integer, keepRemainder?: Boolean) -> List")
def _windows(items: Value, size: int, step: int, keep_remainder: bool = True) -> list[Value]:
    """Lists of `size` elements, starting every `step` elements."""
    elements = as_list(items)
    if size <= 0:
        return [elements[:]]
    if not step:
        raise illegal("step cannot be zero")
    stop = len(elements) if keep_remainder else len(elements) - size + 1
    starts = range(0, stop, step if step > 0 else len(elements) + 1)
    if size > step:
        check_size(len(starts) * min(size, len(elements)))
    return [elements[start : start + size] for start in starts]


@ITERABLE.method("combinations(transform?: Closure) -> List")
def _combinations(items: Value, transform: Closure | None = None) -> list[Value]:
    """Every way to take one element from each list. The first varies fastest."""
    pools = [as_list(item) if is_collection(item) else [item] for item in as_list(items)]
    check_size(prod(map(len, pools)))
    rows = (list(reversed(row)) for row in product(*reversed(pools))) if pools else ()
    return bounded(map(function_of(transform), rows))


@ITERABLE.method("permutations() -> Set")
def _permutations(items: Value) -> ValueSet:
    """Every order of the elements."""
    elements = as_list(items)
    check_size(factorial(min(len(elements), 20)) * len(elements))
    return hash_set(bounded(map(list, permutations(elements))))


@ITERABLE.method("transpose() -> List")
def _transpose(items: Value) -> list[Value]:
    """Rows for columns, as far as the shortest list goes."""
    rows = as_list(items)
    if not all(map(is_list, rows)):
        raise failure(
            "bad-cast", "GroovyCastException", "`transpose` needs a list whose elements are all lists"
        )
    return bounded(map(list, zip(*rows, strict=False)))


@ITERABLE.method("plus(other) -> List")
def _plus(items: Value, other: Value) -> Value:
    """With one more element, or those of another list: the `+` operator."""
    if type(items) is Tuple:
        raise mutation.unchangeable(
            items, "`+` fails on what `tuple()` made. Write `[a, b]`, or call `toList()`."
        )
    elements, more = as_list(items), _operands(items, other)
    check_size(len(elements) + len(more))
    return items.similar(elements + more) if isinstance(items, ValueSet) else elements + more


def _operands(items: Value, other: Value) -> list[Value]:
    """What `+` adds and `-` removes. To Java a path is an Iterable of its names, and an array is not one."""
    if isinstance(other, FilePath) and type(other) is not JavaFile:
        ambient().record(PathAddedToList(other))
        return as_list(other)
    return (
        as_list(other)
        if is_collection(other) and (type(other) is not Array or type(items) is Array)
        else [other]
    )


def _keys(items: Iterable[Value]) -> set[Value]:
    return set(map(loose_key, as_list(items)))


@ITERABLE.method("minus(other) -> List")
def _minus(items: Value, other: Value) -> Value:
    """Without an element, or those of another list: the `-` operator."""
    unwanted = _keys(_operands(items, other))
    return similar(items, (item for item in as_list(items) if loose_key(item) not in unwanted))


@ITERABLE.method("intersect(other: Iterable) -> List")
def _intersect(items: Value, other: Value) -> Value:
    """The elements that both have."""
    wanted = _keys(other)
    return similar(items, (item for item in as_list(items) if loose_key(item) in wanted))


@ITERABLE.method("multiply(times: Number) -> List")
def _multiply(items: Value, times: Value) -> Value:
    """The elements, repeated: the `*` operator."""
    if (count := to_int(times)) < 0:
        raise illegal(f"Illegal Capacity: {count}")
    check_size(len(as_list(items)) * count)
    return similar(items, as_list(items) * count)


@ITERABLE.method("sort(by?: Closure) -> List")
def _sort(items: Value, by: Closure | None = None) -> Value:
    """Sort this list in place, and return it. `toSorted` leaves it alone."""
    result = sorted_values(items, by)
    return mutation.reorder(items, result) if is_list(items) else result


@ITERABLE.method("unique(by?: Closure) -> List")
def _unique(items: Value, by: Closure | None = None) -> Value:
    """Remove repeats in place, and return this. `toUnique` leaves it alone."""
    result = to_unique(items, by)
    return mutation.rewrite(items, result) if isinstance(items, (list, ValueSet)) else result


@ITERABLE.method("withIndex(offset?: Integer) -> List")
def _with_index(items: Value, offset: int = 0) -> list[Value]:
    """A list of [element, index] pairs."""
    return [[item, index] for index, item in enumerate(as_list(items), offset)]


add = ITERABLE.add
add("toList|asList() -> List", "The elements as a new list.", lambda items: as_list(items)[:])
add(
    "toSet() -> Set",
    "The different elements, in Java's hash order.",
    lambda s: hash_set(as_list(s), len(as_list(s))),
)
add(
    "toSorted(by?: Closure) -> List",
    "A sorted copy. The closure gives a key, or compares two.",
    sorted_values,
)
add(
    "sort(inPlace: Boolean, by?: Closure) -> List",
    "With false, a sorted copy.",
    lambda items, in_place, by=None: (_sort if in_place else sorted_values)(items, by),
)
add(
    "unique(inPlace: Boolean, by?: Closure) -> List",
    "With false, a copy without repeats.",
    lambda items, in_place, by=None: (_unique if in_place else to_unique)(items, by),
)
add(
    "collate(size: Integer, keepRemainder?: Boolean) -> List",
    "The elements in lists of this size.",
    lambda items, size, keep=True: _windows(items, size, size, keep),
)
add(
    "indexed(offset?: Integer) -> Map",
    "A map from index to element.",
    lambda s, n=0: dict(enumerate(as_list(s), int(n))),
)
add(
    "disjoint(other: Iterable) -> Boolean",
    "Whether they share nothing.",
    lambda a, b: _keys(a).isdisjoint(_keys(b)),
)
add(
    "forEach(action: Closure)",
    "Call the closure with each element.",
    void(each),
)
add(
    "eachCombination(action: Closure)",
    "Call the closure with each of the `combinations`.",
    void(lambda items, action: each(_combinations(items), action)),
)
