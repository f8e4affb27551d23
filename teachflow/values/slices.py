"""Groovy's rules for an index or a range of indices, shared by strings and lists."""

from __future__ import annotations

from teachflow.values.containers import Range
from teachflow.values.errors import illegal, out_of_bounds
from teachflow.values.numbers import is_number, to_int
from teachflow.values.objects import Value


def position(index: Value, size: int) -> int:
    """A negative index counts from the end."""
    if not is_number(index):
        raise illegal("An index must be a number or a range of numbers")
    index = to_int(index)
    if index < -size:
        message = f"Negative array index [{index}] too large for array size {size}"
        raise out_of_bounds(message, "ArrayIndexOutOfBoundsException")
    return int(index + size if index < 0 else index)


def borders(indices: Range, size: int) -> tuple[int, int, bool]:
    """Start, stop, and whether the result is reversed. The stop may lie past the end."""
    start, end = position(indices.start, size), position(indices.end, size)
    if start > end:
        return end + indices.exclusive, start + 1, True
    return start, end + (not indices.exclusive), False


def existing(index: int, size: int) -> int:
    if not 0 <= index < size:
        raise out_of_bounds(f"Index {index} out of bounds for length {size}")
    return index
