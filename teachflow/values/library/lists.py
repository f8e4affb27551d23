"""Methods of lists and sets that use positions or change the collection."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from teachflow.values.library.loops import each, similar
from teachflow.values.model.classes import ClassValue
from teachflow.values.model.containers import Array, Bag, Range, Tuple, ValueSet
from teachflow.values.model.errors import check_size, failure, illegal, out_of_bounds
from teachflow.values.model.method_tables import Table, void
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops import mutation
from teachflow.values.ops.casts import cast
from teachflow.values.ops.comparison import index_of
from teachflow.values.ops.iteration import as_list, bounded, is_collection, unchanging
from teachflow.values.ops.ranges import make_range
from teachflow.values.ops.slices import borders, existing, position

COLLECTION = Table("Collection")
LIST = Table("List")
CONSTRUCTORS = Table(
    *(f"static {name}" for name in ("ArrayList", "LinkedList", "HashSet", "LinkedHashSet", "TreeSet"))
)


@LIST.method("subList(start: Integer, stop: Integer) -> List")
def _sub_list(items: Value, start: int, stop: int) -> list[Value]:
    """The elements from `start` up to, but without, `stop`."""
    if start < 0 or stop > len(items):
        raise out_of_bounds(f"fromIndex = {start}" if start < 0 else f"toIndex = {stop}")
    if start > stop:
        raise illegal(f"fromIndex({start}) > toIndex({stop})")
    return (
        items[start:stop] if isinstance(items, list) else bounded(map(items.__getitem__, range(start, stop)))
    )


@COLLECTION.method("getAt(index: Number|Collection) -> Object")
def get_at(items: Value, index: Value) -> Value:
    """The element at an index, or a list of those in a range: the `[]` operator."""
    items = items if isinstance(items, Range) else as_list(items)
    if isinstance(index, Range):
        if not index:
            return []
        start, stop, backwards = borders(index, len(items))
        return _sub_list(items, start, stop)[:: -1 if backwards else 1]
    if isinstance(index, (list, ValueSet)):
        picked = ((get_at(items, one), isinstance(one, (list, Range))) for one in index)
        return bounded(item for found, several in picked for item in (found if several else [found]))
    place = position(index, len(items))
    if place >= len(items) and type(items) is Array:
        message = f"Index {place} out of bounds for length {len(items)}"
        raise out_of_bounds(message, "ArrayIndexOutOfBoundsException")
    return items[place] if place < len(items) else None


@LIST.method("putAt(index: Number|Range, value)")
def _put_at(items: Value, index: Value, value: Value) -> None:
    """`list[index] = value`. An index past the end fills the gap with nulls."""
    if isinstance(index, Range):
        start, stop, _ = borders(index, len(items))
        if start < 0:
            raise out_of_bounds(f"fromIndex = {start}")
        added = as_list(value)[:] if isinstance(value, (list, Range)) else [value]
    else:
        start = position(index, len(items))
        stop, added = start + 1, [value]
    check_size(stop)
    gap = [None] * (start - len(items))
    mutation.splice(items, min(start, len(items)), min(stop, len(items)), gap + added)


@LIST.method("set(index: Integer, value) -> Object")
def _set(items: Value, index: int, value: Value) -> Value:
    """Replace an element, and return the old one."""
    old = items[existing(index, len(items))]
    mutation.splice(items, index, index + 1, [value])
    return old


@LIST.method("addAll(index: Integer, values: Collection) -> Boolean")
def _insert_all(items: Value, index: int, values: Value) -> bool:
    """Insert several elements."""
    mutation.splice(items, existing(index, len(items) + 1), index, as_list(values)[:])
    return bool(values)


@LIST.method("remove|removeAt(index: Integer) -> Object")
def _remove_at(items: Value, index: int) -> Value:
    """Remove the element at an index, and return it."""
    old = items[existing(index, len(items))]
    mutation.splice(items, index, index + 1, [])
    return old


def _remove_end(name: str, last: bool, items: Value) -> Value:
    if not items:
        raise failure("empty", "NoSuchElementException", f"Cannot {name}() an empty List")
    return _remove_at(items, len(items) - 1 if last else 0)


@LIST.method("lastIndexOf(value) -> Integer")
def _last_index_of(items: Value, value: Value) -> int:
    """Where the value last occurs, or -1."""
    from_end = index_of(as_list(items)[::-1], value)
    return -1 if from_end < 0 else len(items) - 1 - from_end


@LIST.method("reverse(inPlace?: Boolean) -> List")
def _reverse(items: Value, in_place: bool = False) -> Value:
    """The elements, last first."""
    result = as_list(items)[::-1]
    return mutation.rewrite(items, result) if in_place else result


def _reverse_each(items: Value, action: Closure) -> Value:
    each(_reverse(items), action)
    return items


@LIST.method("shuffled(random?: Random) -> List")
def shuffled(items: Value, random: Value = None) -> list[Value]:
    """The elements in a random order."""
    from teachflow.values.library.randomness import Random

    result, random = as_list(items)[:], random or Random()
    for count in range(len(result), 1, -1):
        other = random.next_int(count)
        result[count - 1], result[other] = result[other], result[count - 1]
    return result


@LIST.method("plus(index: Integer, values) -> List")
def _plus_at(items: Value, index: int, values: Value) -> list[Value]:
    """A copy with several elements inserted."""
    elements, added = as_list(items), as_list(values) if is_collection(values) else [values]
    return bounded(elements[: existing(index, len(elements) + 1)] + added + elements[index:])


@COLLECTION.method("leftShift(value) -> Collection")
def _append(items: Value, value: Value) -> Value:
    """Add an element in place, and return this: the `<<` operator."""
    mutation.add(items, value)
    return items


@COLLECTION.method("addAll(values: Iterable) -> Boolean")
def _add_all(items: Value, values: Value) -> bool:
    """Add several elements in place."""
    if not isinstance(items, ValueSet):
        return _insert_all(items, len(items), values)
    return sum(mutation.add(items, value) for value in as_list(values)) > 0


@COLLECTION.method("remove|removeElement(value) -> Boolean")
def _remove(items: Value, value: Value) -> bool:
    """Remove the first element that equals the value."""
    size = len(items)
    if isinstance(items, ValueSet):
        mutation.remove_key(items, value)
    elif (index := index_of(items, value)) >= 0:
        _remove_at(items, index)
    return len(items) < size


def _keep(wanted: bool, items: Value, which: Value) -> bool:
    test: Callable[[Value], Value] = (
        which.invoke if isinstance(which, Closure) else ValueSet(as_list(which)).__contains__
    )
    size = len(items)
    mutation.rewrite(items, [item for item in unchanging(as_list(items)) if bool(test(item)) is wanted])
    return len(items) < size


@COLLECTION.method("clone() -> Collection")
def _clone(items: Value) -> Value:
    """A shallow copy."""
    return type(items)(items) if type(items) in (Array, Bag, Tuple) else similar(items, as_list(items))


@CONSTRUCTORS.method("new(elements?: Collection|Integer) -> Collection")
def _new(java: ClassValue, elements: Value = None) -> Value:
    """A new collection, empty or holding the elements of another."""
    return cast(Array([] if isinstance(elements, int) else as_list(elements)), java)


add = COLLECTION.add
add("add(value) -> Boolean", "Add an element in place.", mutation.add)
add(
    "addAll(values...) -> Boolean",
    "Add several elements in place.",
    lambda items, *each: _add_all(items, list(each)),
)
add(
    "removeAll|removeIf(which: Closure|Iterable) -> Boolean",
    "Remove these elements in place.",
    partial(_keep, False),
)
add(
    "retainAll(which: Closure|Iterable) -> Boolean",
    "Remove all other elements in place.",
    partial(_keep, True),
)
add("clear()", "Remove every element.", mutation.clear)
add("toArray() -> List", "The elements as an array.", lambda items: Array(as_list(items)))
add(
    "getIndices() -> Range",
    "The range of its indices.",
    lambda items: make_range(0, len(items), exclusive=True),
)

add = LIST.add
add(
    "leftShift(value) -> List",
    "Add an element in place, and return this: the `<<` operator.",
    mutation.append,
)
add("indexOf(value) -> Integer", "Where the value first occurs, or -1.", index_of)
add(
    "get(index: Integer) -> Object",
    "The element at an index.",
    lambda items, at: items[existing(at, len(items))],
)
add(
    "add(index: Integer, value)",
    "Insert an element.",
    void(lambda items, at, value: _insert_all(items, at, [value])),
)
add(
    "push(value) -> Boolean",
    "Insert an element at the front.",
    lambda items, value: _insert_all(items, 0, [value]),
)
add("pop() -> Object", "Remove the first element, and return it.", partial(_remove_end, "pop", False))
add(
    "removeLast() -> Object",
    "Remove the last element, and return it.",
    partial(_remove_end, "removeLast", True),
)
add("asReversed() -> List", "The elements, last first.", _reverse)
add(
    "reverseEach(action: Closure) -> List",
    "As `each`, last first.",
    _reverse_each,
)
add(
    "shuffle(random?: Random)",
    "Shuffle in place.",
    void(lambda s, r=None: mutation.rewrite(s, shuffled(s, r))),
)

LIST.statics.add("of(values...) -> List", "A fixed list of the values.", lambda *values: Tuple(values))
