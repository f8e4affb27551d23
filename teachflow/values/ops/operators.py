"""The binary and unary operators. Past numbers and strings, each is a method call, as in Groovy."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from functools import partial

from teachflow.values.model.errors import check_length
from teachflow.values.model.numbers import INT_MAX, INT_MIN, NUMBER_TYPES
from teachflow.values.model.objects import Value
from teachflow.values.model.patterns import Matcher, Pattern, regex
from teachflow.values.ops import arithmetic
from teachflow.values.ops.arithmetic import Operation
from teachflow.values.ops.comparison import compare, equals, is_case
from teachflow.values.ops.dispatch import call_method
from teachflow.values.ops.printing import show
from teachflow.values.ops.ranges import make_range


def _operator(method: str, on_numbers: Operation) -> Operation:
    def apply(left: Value, right: Value) -> Value:
        if type(left) in NUMBER_TYPES and type(right) in NUMBER_TYPES:
            return on_numbers(left, right)
        return call_method(left, method, (right,))

    return apply


_plus = _operator("plus", arithmetic.add_numbers)
_minus = _operator("minus", arithmetic.subtract_numbers)
_multiply = _operator("multiply", arithmetic.multiply_numbers)
_mod = _operator("mod", arithmetic.remainder)


def plus(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int:
        if INT_MIN <= (result := left + right) <= INT_MAX:
            return result
    elif type(left) is str:
        text = right if type(right) is str else show(right)
        check_length(len(left) + len(text))
        return left + text
    return _plus(left, right)


def _subtract(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int and INT_MIN <= (result := left - right) <= INT_MAX:
        return result
    return _minus(left, right)


def _times(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int and INT_MIN <= (result := left * right) <= INT_MAX:
        return result
    return _multiply(left, right)


def _remainder(left: Value, right: Value) -> Value:
    return (
        left % right if type(left) is int and type(right) is int and left >= 0 < right else _mod(left, right)
    )


def _relation(holds: Callable[[Value, Value], bool]) -> Operation:
    def apply(left: Value, right: Value) -> bool:
        if type(left) is int and type(right) is int:
            return holds(left, right)
        return holds(compare(left, right), 0)

    return apply


def _find(text: Value, pattern: Value) -> Matcher:
    return Matcher(pattern if isinstance(pattern, Pattern) else Pattern(show(pattern)), show(text))


def _matches(text: Value, pattern: Value) -> bool:
    return text is not None and pattern is not None and regex(show(pattern)).fullmatch(show(text)) is not None


BINARY: Mapping[str, Operation] = {
    "+": plus,
    "-": _subtract,
    "*": _times,
    "/": _operator("div", arithmetic.divide_numbers),
    "%": _remainder,
    "**": _operator("power", arithmetic.power),
    "<<": _operator("leftShift", partial(arithmetic.shift, "leftShift")),
    ">>": _operator("rightShift", partial(arithmetic.shift, "rightShift")),
    ">>>": _operator("rightShiftUnsigned", partial(arithmetic.shift, "rightShiftUnsigned")),
    "&": _operator("and", arithmetic.bit_and),
    "|": _operator("or", arithmetic.bit_or),
    "^": _operator("xor", arithmetic.bit_xor),
    "==": equals,
    "!=": lambda left, right: not equals(left, right),
    "<": _relation(operator.lt),
    "<=": _relation(operator.le),
    ">": _relation(operator.gt),
    ">=": _relation(operator.ge),
    "<=>": compare,
    "in": lambda value, pattern: is_case(pattern, value),
    "!in": lambda value, pattern: not is_case(pattern, value),
    "..": make_range,
    "..<": partial(make_range, exclusive=True),
    "=~": _find,
    "==~": _matches,
}

UNARY: Mapping[str, Callable[[Value], Value]] = {
    "-": lambda value: (
        arithmetic.negate(value) if type(value) in NUMBER_TYPES else call_method(value, "negative", ())
    ),
    "+": lambda value: value if type(value) in NUMBER_TYPES else call_method(value, "positive", ()),
    "!": operator.not_,
    "~": lambda value: Pattern(value) if type(value) is str else call_method(value, "bitwiseNegate", ()),
}
