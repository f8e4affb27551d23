"""What counts as a list, and what Groovy finds when it iterates over a value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from teachflow.diagnostics.memory import MEMORY_WATCH
from teachflow.values.model.classes import EnumType
from teachflow.values.model.containers import Range, Tuple, ValueSet, entries
from teachflow.values.model.errors import check_size, wordless
from teachflow.values.model.events import PathUsedAsList
from teachflow.values.model.objects import Builtin, Value
from teachflow.values.model.paths import FilePath, JavaFile
from teachflow.values.model.runtime_context import ambient

_STRIDE = 1024  # elements between two looks at the cancel token
_FEW = 8


def is_list(value: Value) -> bool:
    return isinstance(value, (list, Range))


def is_collection(value: Value) -> bool:
    return isinstance(value, (list, Range, ValueSet))


def as_list(value: Value) -> list[Value]:
    """The list itself if it is one, and otherwise a new list of what `iterate` finds."""
    if isinstance(value, list):
        return value
    if isinstance(value, (Range, str)):
        check_size(len(value))
    return list(iterate(value))


def make_tuple(*values: Value) -> Tuple:
    """`tuple(...)`, which opens a lone list."""
    if len(values) == 1 and (is_collection(values[0]) or not values[0]):
        return Tuple(as_list(values[0] or []))
    return Tuple(values)


def iterate(value: Value) -> Iterable[Value]:
    """A map gives its entries, a string its characters, null nothing, and most else just itself."""
    if isinstance(value, (list, str, Range, ValueSet)):
        return value
    if isinstance(value, dict):
        return entries(value)
    if value is None:
        return ()
    if isinstance(value, FilePath) and type(value) is not JavaFile:
        ambient().record(PathUsedAsList(value, "iteration"))
        return [FilePath(part) for part in value.parts]
    if isinstance(value, EnumType):
        return value.constants.values()
    return value if isinstance(value, Builtin) and isinstance(value, Iterable) else (value,)


def walk(value: Value) -> Iterable[Value]:
    """`iterate` for loops that run closures: it can be cancelled, and ends even if `value` grows."""
    if isinstance(value, (list, Range, str)) and (size := len(value)) <= _STRIDE:
        if size > _FEW:
            ambient().checkpoint()
        return value[:] if isinstance(value, list) else value
    return cancellable(islice(value, len(value)) if isinstance(value, list) else iterate(value))


def unchanging(items: Value) -> Iterable[Value]:
    """`walk`, which fails as Java's iterators do if the loop adds or removes an element."""
    return _watched(items) if isinstance(items, (list, dict, ValueSet)) else walk(items)


def _watched(items: Value) -> Iterator[Value]:
    size, count = len(items), 0
    for item in items[:] if size <= _FEW and type(items) is list else walk(items):
        yield item
        count += 1  # noqa: SIM113 (`enumerate` takes twice as long)
        if len(items) != size:
            if count == (len(items) if isinstance(items, list) else size):
                return  # Java finds no next element, and so does not look for changes
            message = "The collection was changed while a loop went through it"
            hint = "Make a new one with `findAll` or `collect`."
            raise wordless("changed-in-loop", "ConcurrentModificationException", message, hint)


def cancellable(items: Iterable[Value]) -> Iterator[Value]:
    return chain.from_iterable(_strides(iter(items)))


def _strides(items: Iterator[Value]) -> Iterator[Iterable[Value]]:
    for first in items:
        yield (first,)
        yield islice(items, _STRIDE)
        ambient().checkpoint()
        MEMORY_WATCH.check()


def bounded(items: Iterable[Value]) -> list[Value]:
    """`list(items)`, stopping soon after the result passes the limit."""
    source = iter(items)
    result = list(islice(source, _STRIDE))
    check_size(len(result))
    while len(result) >= _STRIDE and (more := list(islice(source, _STRIDE))):
        result += more
        check_size(len(result))
        ambient().checkpoint()
    return result
