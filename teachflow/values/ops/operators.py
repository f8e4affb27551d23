"""The binary and unary operators. Past numbers and strings, each is a method call, as in Groovy."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from functools import lru_cache, partial

from teachflow.values.model.containers import Range, ValueSet
from teachflow.values.model.errors import FAULTS, check_length, translated
from teachflow.values.model.numbers import NUMBER_TYPES, BigInt, Long
from teachflow.values.model.objects import Value
from teachflow.values.model.patterns import Matcher, Pattern, regex
from teachflow.values.ops import arithmetic
from teachflow.values.ops.arithmetic import Operation
from teachflow.values.ops.comparison import compare, contains, equals, is_case
from teachflow.values.ops.dispatch import call_method, find_method
from teachflow.values.ops.printing import show
from teachflow.values.ops.ranges import make_range

_METHODS = {
    "+": "plus",
    "-": "minus",
    "*": "multiply",
    "/": "div",
    "%": "mod",
    "**": "power",
    "<<": "leftShift",
    ">>": "rightShift",
    ">>>": "rightShiftUnsigned",
    "&": "and",
    "|": "or",
    "^": "xor",
}
_RELATIONS: dict[str, Operation] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "<=>": lambda left, right: (left > right) - (left < right),
}
_EXACT_NUMBERS = frozenset({int, Long, BigInt, Decimal})


def _find_operator(op: str, left: type, right: type) -> Operation:
    if op in _METHODS:
        if left in NUMBER_TYPES and right in NUMBER_TYPES:
            return arithmetic.find_operation(op, left, right)
        if op == "+" and left is str:
            return _concatenate if right is str else lambda text, value: _concatenate(text, show(value))
        return find_method(left, _METHODS[op], (right,))
    if op in _RELATIONS and (left is right is str or {left, right} <= _EXACT_NUMBERS):
        return _RELATIONS[op]  # Python agrees with Groovy on these
    if op == "==~" and left is right is str:
        return lambda text, pattern: regex(pattern).fullmatch(text) is not None
    if op in ("in", "!in") and issubclass(right, (list, Range, ValueSet)):
        return lambda value, items: contains(items, value) is (op == "in")
    if op in _RELATIONS and float in (left, right) and {left, right} <= {float, int, Long, Decimal}:
        return partial(_between_doubles, _RELATIONS[op])
    if op in ("==", "!=") and type(None) in (left, right):
        return operator.is_ if op == "==" else operator.is_not
    return _OTHERS.get(op) or partial(_relation, _RELATIONS[op])


# A function that does for operands of these types what `BINARY[op]` would, only faster.
find_operator: Callable[[str, type, type], Operation] = lru_cache(maxsize=4096)(_find_operator)


def _apply(op: str, left: Value, right: Value) -> Value:
    try:
        return find_operator(op, type(left), type(right))(left, right)
    except FAULTS as fault:
        raise translated(fault) from None


def _concatenate(left: str, right: str) -> str:
    check_length(len(left) + len(right))
    return left + right


def _between_doubles(holds: Operation, left: Value, right: Value) -> Value:
    first, second = float(left), float(right)
    return holds(first, second) if first == first and second == second else _relation(holds, left, right)


def _relation(holds: Operation, left: Value, right: Value) -> Value:
    return holds(compare(left, right), 0)


def _find(text: Value, pattern: Value) -> Matcher:
    return Matcher(pattern if isinstance(pattern, Pattern) else Pattern(show(pattern)), show(text))


def _matches(text: Value, pattern: Value) -> bool:
    return text is not None and pattern is not None and regex(show(pattern)).fullmatch(show(text)) is not None


_OTHERS: dict[str, Operation] = {
    "==": equals,
    "!=": lambda left, right: not equals(left, right),
    "<=>": compare,
    "in": lambda value, pattern: is_case(pattern, value),
    "!in": lambda value, pattern: not is_case(pattern, value),
    "..": make_range,
    "..<": partial(make_range, exclusive=True),
    "=~": _find,
    "==~": _matches,
}

BINARY: Mapping[str, Operation] = {op: partial(_apply, op) for op in (*_METHODS, *_RELATIONS, *_OTHERS)}
plus = BINARY["+"]

UNARY: Mapping[str, Callable[[Value], Value]] = {
    "-": lambda value: (
        arithmetic.negate(value) if type(value) in NUMBER_TYPES else call_method(value, "negative", ())
    ),
    "+": lambda value: value if type(value) in NUMBER_TYPES else call_method(value, "positive", ()),
    "!": operator.not_,
    "~": lambda value: Pattern(value) if type(value) is str else call_method(value, "bitwiseNegate", ()),
}
