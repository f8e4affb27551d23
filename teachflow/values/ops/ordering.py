"""How Groovy sorts, and Java's hash codes, which order a HashSet and values that cannot be compared."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cmp_to_key, partial
from math import isnan
from typing import Any

from teachflow.values.model.containers import Bag, GroupKey, MapEntry, ValueSet, entries
from teachflow.values.model.errors import failure, translated
from teachflow.values.model.numbers import Long, is_number, wrap_int
from teachflow.values.model.objects import Closure, Value
from teachflow.values.model.paths import FilePath
from teachflow.values.ops.comparison import equals, try_compare
from teachflow.values.ops.iteration import as_list, is_list, walk
from teachflow.values.ops.printing import show

_EXACT = frozenset({int, Long, Decimal})


def hash_code(value: Value) -> int:
    try:
        return wrap_int(_hash(value))
    except RecursionError as fault:
        raise translated(fault) from None


def _fold(codes: Iterable[int], start: int = 0) -> int:
    for code in codes:
        start = (31 * start + code) & 0xFFFFFFFF
    return start


def _hash(value: Value) -> int:
    if value is None or type(value) is bool:
        return {None: 0, True: 1231, False: 1237}[value]
    if type(value) is Long:
        return value ^ (value >> 32)
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        import struct

        high, low = struct.unpack(">II", struct.pack(">d", value))
        return int(high ^ low)
    if isinstance(value, Decimal):
        sign, digits, exponent = value.as_tuple()
        return 31 * int(Decimal((sign, digits, 0))) - int(exponent)
    if isinstance(value, (Bag, ValueSet, dict)):
        return sum(map(_hash, entries(value) if isinstance(value, dict) else value))
    if is_list(value):
        return _fold(map(_hash, as_list(value)), 1)
    if isinstance(value, MapEntry):
        return _hash(value.key) ^ _hash(value.value)
    if isinstance(value, GroupKey):
        return _hash(value.target)
    return _fold(memoryview(show(value).encode("utf-16", "surrogatepass")).cast("H")[1:])


def hash_set(items: Iterable[Value], capacity: int = 16) -> ValueSet:
    """A set that iterates as a Java HashSet of this initial capacity does."""
    return ValueSet(items, partial(in_hash_order, capacity=capacity))


def in_hash_order(items: list[Value], capacity: int) -> list[Value]:
    buckets = 1 << max(capacity - 1, 0).bit_length()
    while len(items) > buckets * 0.75:
        buckets *= 2

    def bucket(item: Value) -> int:
        code = hash_code(item) & 0xFFFFFFFF
        return (code ^ (code >> 16)) & (buckets - 1)

    return sorted(items, key=bucket)


def sort_order(left: Value, right: Value) -> int:
    """Groovy's sorting never fails: what cannot be compared, such as lists, goes by hash code."""
    order = try_compare(left, right)
    if order is not None:
        return order
    first, second = hash_code(left), hash_code(right)
    return 1 if first > second else 0 if first == second and equals(left, right) else -1


def comparator(closure: Closure) -> Callable[[Value, Value], int]:
    """A closure of two parameters, as a function whose result has the sign."""
    invoke = closure.invoke

    def order(left: Value, right: Value) -> int:
        result = invoke(left, right)
        if type(result) is int:
            return result
        if not is_number(result):
            message = f"A comparator must return a number, but this one returned {show(result)}"
            raise failure("bad-comparator", "ClassCastException", message, "Compare with `a <=> b`.")
        return int(result >= 1) - int(result <= -1)

    return order


def ranked(items: Value, by: Closure | None = None) -> tuple[list[Value], Callable[[int], Any]]:
    """The elements, and a Python sort key for each position. `by` gives a key, or compares two elements."""
    elements = as_list(items)[:]
    if by is not None and by.arity != 1:
        return elements, list(map(cmp_to_key(comparator(by)), elements)).__getitem__
    keys = elements if by is None else list(map(by.invoke, walk(elements)))
    return elements, _ranks(keys).__getitem__


def _ranks(values: list[Value]) -> list[Any]:
    """What Python orders as `sort_order` orders the values, if possible with no call for each comparison."""
    if len(values) < 2 or python_orders(values):
        return values
    if all(isinstance(value, FilePath) for value in values):
        return [value.text for value in values]
    if all(isinstance(value, (list, dict)) for value in values):
        codes, first = list(map(hash_code, values)), dict[int, Value]()
        if all(map(equals, map(first.setdefault, codes, values), values)):  # no two collide
            return codes
    return list(map(cmp_to_key(sort_order), values))


def python_orders(values: list[Value]) -> bool:
    """Whether Python compares these with each other as Groovy does."""
    kinds = {*map(type, values)}
    return kinds <= _EXACT or kinds == {str} or (kinds == {float} and not any(map(isnan, values)))


def sorted_values(items: Value, by: Closure | None = None) -> list[Value]:
    elements, key = ranked(items, by)
    return list(map(elements.__getitem__, sorted(range(len(elements)), key=key)))
