"""Methods that make a new collection from one or two others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice, permutations, product, takewhile
from math import factorial, prod

from teachflow.values import mutation
from teachflow.values.containers import Range, ValueSet, to_key
from teachflow.values.errors import check_size, failure, illegal
from teachflow.values.iteration import as_list, bounded, is_collection, is_list, iterate, walk
from teachflow.values.kinds import java_name
from teachflow.values.library.loops import each, function_of, similar
from teachflow.values.numbers import is_number, to_int
from teachflow.values.objects import Closure, Value
from teachflow.values.ordering import comparator, sorted_values
from teachflow.values.paths import FilePath, JavaFile
from teachflow.values.printing import show
from teachflow.values.surroundings import ambient
from teachflow.values.tables import Table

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
    order = comparator(by) if by and by.arity == 2 else None
    for item in walk(as_list(items)):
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
    if not is_collection(value):
        message = f"Cannot cast object '{show(value)}' with class '{java_name(value)}' to class 'java.util.Collection'"
        raise failure(
            "bad-cast", "GroovyCastException", message, "The closure of `collectMany` must return a list."
        )
    return value


@ITERABLE.method("collectMany(transform: Closure) -> List")
def collect_many(items: Value, transform: Closure) -> list[Value]:
    """The lists that the closure returns, joined into one."""
    return bounded(chain.from_iterable(_collection(transform.invoke(item)) for item in walk(items)))


@ITERABLE.method("findResults(transform?: Closure) -> List")
def find_results(items: Value, transform: Closure | None = None) -> list[Value]:
    """The closure's results that are not null."""
    return bounded(result for result in map(function_of(transform), walk(items)) if result is not None)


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
    return ValueSet(bounded(map(list, permutations(elements))), "hash")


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
    elements, more = (
        as_list(items),
        as_list(other) if is_collection(other) or is_iterable_path(other) else [other],
    )
    check_size(len(elements) + len(more))
    return items.similar(elements + more) if isinstance(items, ValueSet) else elements + more


def is_iterable_path(value: Value) -> bool:
    """Java's Path is an Iterable of its names, so `list + path` adds those and not the file."""
    if not isinstance(value, FilePath) or type(value) is JavaFile:
        return False
    ambient().notice("path-spread", path=value)
    return True


def _keys(items: Iterable[Value]) -> set[Value]:
    return set(map(loose_key, as_list(items)))


@ITERABLE.method("minus(other) -> List")
def _minus(items: Value, other: Value) -> Value:
    """Without an element, or those of another list: the `-` operator."""
    unwanted = _keys(other if is_collection(other) or is_iterable_path(other) else [other])
    return similar(items, (item for item in as_list(items) if loose_key(item) not in unwanted))


@ITERABLE.method("intersect(other: Iterable) -> List")
def _intersect(items: Value, other: Value) -> Value:
    """The elements that both have."""
    wanted = _keys(items)
    return similar(items, (item for item in as_list(other) if loose_key(item) in wanted))


@ITERABLE.method("multiply(times: Number) -> List")
def _multiply(items: Value, times: Value) -> Value:
    """The elements, repeated: the `*` operator."""
    if (count := to_int(times)) < 0:
        raise illegal(f"Illegal Capacity: {count}")
    check_size(len(as_list(items)) * count)
    return similar(items, as_list(items) * count)


def _end(name: str, index: int, items: Value) -> Value:
    elements = items if isinstance(items, Range) else as_list(items)
    if not elements:
        raise failure("empty", "NoSuchElementException", f"Cannot access {name}() element from an empty List")
    return elements[index]


def _trimmed(name: str, part: slice, items: Value) -> Value:
    if not (elements := as_list(items)):
        raise failure("empty", "NoSuchElementException", f"Cannot access {name}() for an empty List")
    return similar(items, elements[part])


def _from_end(items: Value, count: int) -> int:
    return max(len(as_list(items)) - max(count, 0), 0)


@ITERABLE.method("sort(by?: Closure) -> List")
def _sort(items: Value, by: Closure | None = None) -> Value:
    """Sort this list in place, and return it. `toSorted` leaves it alone."""
    result = sorted_values(items, by)
    return mutation.rewrite(items, result) if isinstance(items, list) else result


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
    lambda s: ValueSet(as_list(s), "hash", len(as_list(s))),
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
    lambda items, condition: similar(items, takewhile(condition.invoke, walk(items))),
)
add(
    "dropWhile(condition: Closure) -> List",
    "The elements from the first that fails the condition.",
    lambda items, condition: similar(items, dropwhile(condition.invoke, walk(items))),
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
    lambda items, action: each(items, action) and None,
)
add(
    "eachCombination(action: Closure)",
    "Call the closure with each of the `combinations`.",
    lambda items, action: each(_combinations(items), action) and None,
)
