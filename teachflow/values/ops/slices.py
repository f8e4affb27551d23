"""Groovy's rules for an index or a range of indices, shared by strings and lists."""

from __future__ import annotations

from teachflow.values.model.containers import Range
from teachflow.values.model.errors import illegal, out_of_bounds
from teachflow.values.model.numbers import is_number, to_int
from teachflow.values.model.objects import Value


def _from_start(index: Value, size: int) -> int:
    if type(index) is not int and not is_number(index):
        raise illegal("An index must be a number or a range of numbers")
    whole = to_int(index)
    return whole + size if whole < 0 else whole


def position(index: Value, size: int) -> int:
    """A negative index counts from the end."""
    if (place := _from_start(index, size)) < 0:
        message = f"Negative array index [{place - size}] too large for array size {size}"
        raise out_of_bounds(message, "ArrayIndexOutOfBoundsException")
    return place


def borders(indices: Range, size: int) -> tuple[int, int, bool]:
    """Start, stop, and whether the result is reversed. Either may lie outside."""
    start, end = _from_start(indices.start, size), _from_start(indices.end, size)
    if start > end:
        return end + indices.exclusive, start + 1, True
    return start, end + (not indices.exclusive), False


def existing(index: int, size: int) -> int:
    if not 0 <= index < size:
        raise out_of_bounds(f"Index {index} out of bounds for length {size}")
    return index
