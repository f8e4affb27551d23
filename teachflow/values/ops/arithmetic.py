"""Arithmetic on two numbers, with Groovy's choice of result type and Java's overflow."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, Inexact, InvalidOperation, Rounded

from teachflow.diagnostics import ScriptError
from teachflow.diagnostics.limits import DIGITS
from teachflow.values.model.errors import failure
from teachflow.values.model.kinds import java_name
from teachflow.values.model.numbers import (
    INT_MAX,
    INT_MIN,
    BigInt,
    Float32,
    Long,
    check_digits,
    narrowest,
    number_text,
    to_double,
    to_int,
    wrap_int,
    wrap_long,
)
from teachflow.values.model.objects import Value

Operation = Callable[[Value, Value], Value]

_INTEGER, _LONG, _BIG, _DECIMAL, _DOUBLE = range(5)
_RANKS = {int: _INTEGER, Long: _LONG, BigInt: _BIG, Decimal: _DECIMAL, float: _DOUBLE, Float32: _DOUBLE}
_DIGITS_PER_BIT = math.log10(2)
_DIVISION_DIGITS = 10


def _context(digits: int, *traps: type[Inexact | Rounded]) -> Context:
    return Context(digits, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX, traps=[InvalidOperation, *traps])


_EVERYDAY = _context(100, Rounded)


def _rank(left: Value, right: Value) -> int:
    rank = max(_RANKS[type(left)], _RANKS[type(right)])
    # Other layers hand over sizes and times as plain ints, whatever their width.
    return rank or (_INTEGER if INT_MIN <= left <= INT_MAX and INT_MIN <= right <= INT_MAX else _LONG)


def _whole(number: int, rank: int) -> int:
    if rank == _BIG:
        check_digits(number.bit_length() * _DIGITS_PER_BIT)
        return BigInt(number)
    return wrap_long(number) if rank == _LONG else wrap_int(number)


def _exactly(operation: Callable[[Context, Value, Value], Decimal], left: Value, right: Value) -> Decimal:
    try:
        result = operation(_EVERYDAY, left, right)
    except ArithmeticError:
        try:
            result = operation(_context(DIGITS.value, Rounded), left, right)
        except ArithmeticError:
            raise DIGITS.exceeded() from None
    return result or result.copy_abs()  # Java has no negative zero here


def _operation(
    whole: Operation, decimal: Callable[[Context, Value, Value], Decimal], double: Operation
) -> Operation:
    def apply(left: Value, right: Value) -> Value:
        rank = _rank(left, right)
        if rank == _DOUBLE:
            return double(to_double(left), to_double(right))
        return _exactly(decimal, left, right) if rank == _DECIMAL else _whole(whole(left, right), rank)

    return apply


def _by_zero(message: str) -> ScriptError:
    return failure("division-by-zero", "ArithmeticException", message)


def _truncated(left: int, right: int) -> int:
    if not right:
        raise _by_zero("/ by zero")
    return left // right if (left < 0) == (right < 0) else -(-left // right)


def _decimal_remainder(context: Context, left: Value, right: Value) -> Decimal:
    if not right:
        raise _by_zero("Division by zero")
    return context.remainder(left, right)


add_numbers = _operation(operator.add, Context.add, operator.add)
subtract_numbers = _operation(operator.sub, Context.subtract, operator.sub)
multiply_numbers = _operation(operator.mul, Context.multiply, operator.mul)
remainder = _operation(
    lambda left, right: left - right * _truncated(left, right),
    _decimal_remainder,
    lambda left, right: math.fmod(left, right) if right and math.isfinite(left) else math.nan,
)


def divide_numbers(left: Value, right: Value) -> Value:
    if _rank(left, right) == _DOUBLE:
        left, right = to_double(left), to_double(right)
        return left / right if right else left * math.copysign(math.inf, right)
    if not right:
        raise _by_zero("Division by zero" if left else "Division undefined")
    result = _decimal_quotient(Decimal(left), Decimal(right))
    return result or result.copy_abs()


def _decimal_quotient(left: Decimal, right: Decimal) -> Decimal:
    left_digits, right_digits = len(left.as_tuple().digits), len(right.as_tuple().digits)
    try:
        return _context(left_digits + 4 * right_digits, Inexact).divide(left, right)
    except Inexact:
        result = _context(max(left_digits, right_digits) + _DIVISION_DIGITS).divide(left, right)
        most = max(scale_of(left), scale_of(right), _DIVISION_DIGITS)
        return with_scale(result, most) if scale_of(result) > most else result


def scale_of(number: Decimal) -> int:
    return -int(number.as_tuple().exponent)


def with_scale(number: Decimal, scale: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    digits = max(number.adjusted() + scale + 2, 1)
    check_digits(max(digits, abs(scale)))
    result = number.quantize(Decimal((0, (1,), -scale)), rounding, _context(digits))
    return result or result.copy_abs()


def double_power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return -math.inf if base < 0 and exponent % 2 else math.inf
    except ValueError:
        return math.nan if base else math.inf


def power(base: Value, exponent: Value) -> Value:
    if type(exponent) in (int, BigInt) and exponent >= 0 and not isinstance(base, float):
        if isinstance(base, Decimal) and type(exponent) is int:
            return _exactly(Context.power, base, exponent) if exponent else Decimal(1)
        if isinstance(base, int) and (type(exponent) is int or type(base) is BigInt):
            check_digits(to_double(exponent) * math.log10(abs(base) or 1))
            result = base**exponent
            return narrow if (narrow := _whole(result, _rank(base, 0))) == result else BigInt(result)
    answer = double_power(to_double(base), to_double(exponent))
    return narrowest(int(answer)) if answer.is_integer() and abs(answer) < 2**63 else answer


def negate(number: Value) -> Value:
    if isinstance(number, Decimal):
        return number.copy_negate() if number else number
    return type(number)(-number) if isinstance(number, float) else _whole(-number, _rank(number, 0))


def _whole_rank(name: str, left: Value, right: Value) -> int:
    for number in (left, right):
        if not isinstance(number, int):
            what = f"{java_name(number)} with value: {number_text(number)}"
            message = f"Cannot use {name}() on this number type: {what}"
            raise failure("not-whole", "UnsupportedOperationException", message)
    return _rank(left, right)


def _on_wholes(name: str, operation: Operation) -> Operation:
    def apply(left: Value, right: Value) -> int:
        rank = _whole_rank(name, left, right)
        return _whole(operation(left, right), rank)

    return apply


intdiv = _on_wholes("intdiv", _truncated)
bit_and = _on_wholes("and", operator.and_)
bit_or = _on_wholes("or", operator.or_)
bit_xor = _on_wholes("xor", operator.xor)


def shift(name: str, number: Value, distance: Value) -> int:
    """`name` is leftShift, rightShift or rightShiftUnsigned."""
    _whole_rank(name, number, distance)
    rank, distance = _rank(number, 0), to_int(distance)
    if rank != _BIG:
        width = 64 if rank == _LONG else 32
        distance %= width
        if name == "rightShiftUnsigned":
            number %= 1 << width
    leftwards = distance if name == "leftShift" else -distance
    check_digits(leftwards * _DIGITS_PER_BIT)
    return _whole(number << leftwards if leftwards > 0 else number >> -leftwards, rank)
