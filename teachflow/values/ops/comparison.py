"""Groovy's truth, `==`, `<=>` and case matching."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal

from teachflow.diagnostics import ScriptError
from teachflow.values.model.classes import ClassValue, EnumType, EnumValue, RecordType
from teachflow.values.model.containers import GroupKey, MapEntry, Range, ValueSet, to_key
from teachflow.values.model.error_details import NotComparable
from teachflow.values.model.errors import failure, translated
from teachflow.values.model.kinds import is_instance, java_name
from teachflow.values.model.numbers import NUMBER_TYPES, Long, to_double
from teachflow.values.model.objects import Builtin, Closure, Value
from teachflow.values.model.paths import FilePath, StagedPath
from teachflow.values.model.patterns import Pattern
from teachflow.values.model.quantities import Quantity, VersionNumber
from teachflow.values.ops.iteration import cancellable, is_list, walk
from teachflow.values.ops.printing import show

# Groovy's truth is Python's for every value that this package makes.
truthy: Callable[[Value], bool] = bool

_PLAIN = frozenset({str, int, bool, Decimal})
_SIMPLE = _PLAIN | {Long, FilePath, type(None)}


class Ordered(Builtin):
    """A value that compares with others of its kind by `rank`."""

    __slots__ = ()

    @property
    def rank(self) -> Value:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and bool(self.rank == other.rank)

    def __hash__(self) -> int:
        return hash(self.rank)


def equals(left: Value, right: Value) -> bool:
    if type(left) is type(right) and type(left) in _PLAIN:
        return bool(left == right)
    if left is right:
        return True
    if left is None or right is None:
        return False
    try:
        return _equal_objects(left, right)
    except RecursionError as fault:
        raise translated(fault) from None


def _equal_objects(left: Value, right: Value) -> bool:
    if type(left) is type(right) is Range and len(left) == len(right) > 2:
        return all(equals(left[index], right[index]) for index in (0, -1))
    if is_list(left):
        return is_list(right) and len(left) == len(right) and all(map(equals, left, right))
    if isinstance(left, dict):
        same_keys = isinstance(right, dict) and left.keys() == right.keys()
        return same_keys and all(equals(item, right[key]) for key, item in left.items())
    if isinstance(left, ValueSet):
        same_size = isinstance(right, ValueSet) and len(left) == len(right)
        return same_size and all(
            item in right or any(equals(item, other) for other in right) for item in left
        )
    if isinstance(left, MapEntry):
        return to_key(left) == to_key(right) if isinstance(right, MapEntry) else False
    if isinstance(left, FilePath) and isinstance(right, FilePath):
        return _same_path(left, right)
    if isinstance(left, GroupKey) or isinstance(right, GroupKey):
        return isinstance(left, GroupKey) and left == right
    if (order := _order(left, right)) is not None:
        return order == 0
    return type(left) is type(right) and bool(left == right)


def _same_path(left: FilePath, right: FilePath) -> bool:
    if isinstance(left, StagedPath) and not isinstance(right, StagedPath):
        return left.text == right.name and left.source == right
    return (
        _same_path(right, left) if isinstance(right, StagedPath) and type(left) is FilePath else left == right
    )


def compare(left: Value, right: Value) -> int:
    """-1, 0 or 1. Null comes before everything."""
    order = try_compare(left, right)
    if order is None:
        raise _not_comparable(left, right)
    return order


def try_compare(left: Value, right: Value) -> int | None:
    if type(left) is type(right) and type(left) in _PLAIN:
        return _sign(left, right)
    if left is None or right is None or left is right:
        return (left is not None) - (right is not None)
    return _order(left, right)


def _not_comparable(left: Value, right: Value) -> ScriptError:
    sides = " and ".join(f"{java_name(side)} with value '{show(side)}'" for side in (left, right))
    return failure(
        "not-comparable",
        "IllegalArgumentException",
        f"Cannot compare {sides}",
        details=NotComparable(left, right),
    )


def _sign(left: Value, right: Value) -> int:
    return int(left > right) - int(left < right)


def _order(left: Value, right: Value) -> int | None:
    if isinstance(left, Quantity) or isinstance(right, Quantity):
        return _order_quantities(left, right)
    if type(left) in NUMBER_TYPES or type(right) in NUMBER_TYPES:
        left_number, right_number = _as_number(left), _as_number(right)
        if left_number is not None and right_number is not None:
            return _order_numbers(left_number, right_number)
    if isinstance(left, VersionNumber) and (
        type(right) in NUMBER_TYPES or isinstance(right, (str, VersionNumber))
    ):
        return left.compare(VersionNumber(show(right)))
    if isinstance(left, str) and isinstance(right, str):
        return _sign(left, right)
    if isinstance(left, FilePath) and isinstance(right, FilePath):
        return _sign(left.text, right.text)
    if isinstance(left, EnumValue) and isinstance(right, EnumValue) and left.type_name == right.type_name:
        return _sign(left.ordinal, right.ordinal)
    if isinstance(left, Ordered) and type(left) is type(right):
        return _sign(left.rank, right.rank)
    return None


def _as_number(value: Value) -> Value:
    """Beside a number, a string of one character counts as its code."""
    if type(value) in NUMBER_TYPES:
        return value
    return ord(value) if isinstance(value, str) and len(value) == 1 else None


def _order_numbers(left: Value, right: Value) -> int:
    if isinstance(left, float) or isinstance(right, float):
        left, right = to_double(left), to_double(right)
        if left != left or right != right:
            return _sign(left != left, right != right)  # NaN is the greatest
    return _sign(left, right)


def _order_quantities(left: Value, right: Value) -> int | None:
    if not isinstance(left, Quantity):
        order = _order_quantities(right, left)
        return order and -order
    if type(right) in NUMBER_TYPES:
        return _order_numbers(left.amount, right)
    return _sign(left.amount, left.of(right).amount) if isinstance(right, (str, type(left))) else None


def index_of(items: Value, wanted: Value) -> int:
    """Java's `indexOf`. For simple values Python's own search, which is less strict, finds the candidates."""
    key, parts = to_key(wanted), wanted.values() if type(wanted) is dict else (wanted,)
    if not isinstance(items, list) or not _SIMPLE.issuperset(map(type, parts)):
        return next((place for place, item in enumerate(walk(items)) if to_key(item) == key), -1)
    place = -1
    with suppress(ValueError):
        while to_key(items[place := items.index(wanted, place + 1)]) != key:
            pass
        return place
    return -1


def contains(items: Value, wanted: Value) -> bool:
    """Java's `contains`, for which 1 and 1.0 differ."""
    if isinstance(items, list):
        if type(wanted) in _SIMPLE and wanted not in items:
            return False
        return type(wanted) is str or index_of(items, wanted) >= 0
    if isinstance(items, ValueSet):
        return wanted in items
    if isinstance(items, Range) and items.element is None:
        return isinstance(wanted, int) and type(wanted) is not bool and int(wanted) in items.steps
    return to_key(wanted) in map(to_key, cancellable(items) if isinstance(items, Range) else items)


def is_case(pattern: Value, value: Value) -> bool:
    """Whether `value` fits `pattern`, as `in`, `grep` and `filter` decide it."""
    if type(pattern) is str:
        return value is not None and pattern == show(value)
    if isinstance(pattern, Closure):
        return bool(pattern.invoke(value))
    if isinstance(pattern, Pattern):
        return value is not None and pattern.regex.fullmatch(show(value)) is not None
    if isinstance(pattern, (ClassValue, EnumType, RecordType)):
        return is_instance(value, pattern)
    if isinstance(pattern, (list, Range, ValueSet)):
        return contains(pattern, value)
    if isinstance(pattern, dict):
        return bool(pattern.get(to_key(value)))
    if type(pattern) in NUMBER_TYPES:
        return type(value) in NUMBER_TYPES and equals(pattern, value)
    return bool(to_key(pattern) == to_key(value))
