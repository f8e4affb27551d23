"""Which elements a range holds."""

from __future__ import annotations

from collections.abc import Callable

from teachflow.values.model.classes import EnumValue
from teachflow.values.model.containers import Range
from teachflow.values.model.errors import illegal
from teachflow.values.model.kinds import type_name
from teachflow.values.model.numbers import INT_MAX, is_number, to_whole
from teachflow.values.model.objects import Value
from teachflow.values.ops.arithmetic import add_numbers, subtract_numbers


def make_range(start: Value, end: Value, exclusive: bool = False) -> Range:
    if type(start) is type(end) is int and 0 <= end - start < INT_MAX:  # as in `text[i..i + 3]`
        return Range(start, end, exclusive, range(start, end + (not exclusive)), None)
    return Range(start, end, exclusive, *_layout(start, end, exclusive))


def _layout(start: Value, end: Value, exclusive: bool) -> tuple[range, Callable[[int], Value] | None]:
    """Whole steps, and what turns a step into an element (None if it is one already)."""
    if type(start) is int and type(end) is int:
        return _steps(start, end, exclusive), None
    if is_number(start) and is_number(end):
        distance = subtract_numbers(end, start)
        whole = to_whole(distance)
        return _steps(0, whole, exclusive and whole == distance), lambda step: add_numbers(start, step)
    if isinstance(start, str) and isinstance(end, str):
        if not start or not end or start[:-1] != end[:-1]:
            why = (
                "different length"
                if len(start) != len(end)
                else "String#next() will not reach the expected value"
            )
            raise illegal(
                f"Incompatible Strings for Range: {why}", f"'{start}' and '{end}' may differ only at the end."
            )
        return _steps(ord(start[-1]), ord(end[-1]), exclusive), lambda step: start[:-1] + chr(step)
    if {type(start), type(end)} == {int, str} and len(text := start if type(start) is str else end) == 1:
        # 1..'3' runs to 51, the code of '3'
        first, last = (ord(side) if side is text else side for side in (start, end))
        return _steps(first, last, exclusive), None
    if isinstance(start, EnumValue) and isinstance(end, EnumValue) and start.type is end.type:
        return _steps(start.ordinal, end.ordinal, exclusive), list(start.type.constants.values()).__getitem__
    if start is None or end is None:
        raise illegal(
            f"Must specify a non-null value for the '{'from' if start is None else 'to'}' index in a Range"
        )
    hint = "A parameter or a CSV field is a string: convert it with `toInteger()`."
    types = f"{type_name(start)}..{type_name(end)}"
    raise illegal(f"Unable to create range due to incompatible types: {types}", hint)


def _steps(start: int, end: int, exclusive: bool) -> range:
    count = abs(end - start) + (not exclusive)
    if count > INT_MAX:
        raise illegal(f"A range must have no more than {INT_MAX} elements")
    direction = 1 if end >= start else -1
    return range(start, start + direction * count, direction)
