"""Arithmetic on two numbers, with Groovy's choice of result type and Java's overflow."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from decimal import (
    MAX_EMAX,
    MAX_PREC,
    MIN_EMIN,
    ROUND_HALF_UP,
    Context,
    Decimal,
    InvalidOperation,
    Rounded,
    localcontext,
)
from functools import lru_cache, partial, reduce

from teachflow.diagnostics import ScriptError
from teachflow.diagnostics.limits import DIGITS
from teachflow.values.model.errors import failure
from teachflow.values.model.kinds import java_name
from teachflow.values.model.numbers import (
    INT_MAX,
    INT_MIN,
    LONG_MAX,
    LONG_MIN,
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
_ZERO = Decimal(0)
_ENDS_WITHIN = 10**64  # a quotient of Longs that ends at all does so within this many places


@lru_cache(maxsize=256)
def _context(digits: int, *traps: type[Rounded]) -> Context:
    return Context(digits, ROUND_HALF_UP, MIN_EMIN, MAX_EMAX, traps=[InvalidOperation, *traps])


@lru_cache(maxsize=256)
def _unit(scale: int) -> Decimal:
    return Decimal((0, (1,), -scale))


EVERYDAY = _context(100, Rounded)  # it raises where it would have to round
_ROUNDING = _context(100)
_BOUNDLESS = _context(MAX_PREC)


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
        result = operation(EVERYDAY, left, right)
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


def _whole_remainder(left: int, right: int) -> int:
    return left % right if left >= 0 < right else left - right * _truncated(left, right)


def _double_remainder(left: float, right: float) -> float:
    return math.fmod(left, right) if right and math.isfinite(left) else math.nan


# What each operator does to whole numbers, to decimals and to doubles.
_FORMS: dict[str, tuple[Operation, Callable[[Context, Value, Value], Decimal], Operation]] = {
    "+": (operator.add, Context.add, operator.add),
    "-": (operator.sub, Context.subtract, operator.sub),
    "*": (operator.mul, Context.multiply, operator.mul),
    "%": (_whole_remainder, _decimal_remainder, _double_remainder),
}
add_numbers = _operation(*_FORMS["+"])
subtract_numbers = _operation(*_FORMS["-"])
multiply_numbers = _operation(*_FORMS["*"])


def sum_of_alike(numbers: list[Value]) -> Value:
    """What adding them up in turn gives, or None unless Python can add them all in one call."""
    kinds = {*map(type, numbers)}
    if kinds == {int} and min(numbers) >= INT_MIN and max(numbers) <= INT_MAX:
        return wrap_int(sum(numbers))
    if kinds == {float}:
        return reduce(operator.add, numbers)  # `sum` would correct the rounding errors that Java keeps
    if kinds == {Decimal}:
        with suppress(ArithmeticError), localcontext(EVERYDAY):
            return reduce(operator.add, numbers)
    return None


def divide_numbers(left: Value, right: Value) -> Value:
    if isinstance(left, float) or isinstance(right, float):
        return _double_quotient(to_double(left), to_double(right))
    if not right:
        raise _by_zero("Division by zero" if left else "Division undefined")
    result = _decimal_quotient(Decimal(left), Decimal(right))
    return result or result.copy_abs()


def _double_quotient(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _decimal_quotient(left: Decimal, right: Decimal) -> Decimal:
    top_scale, bottom_scale = scale_of(left), scale_of(right)
    top, bottom = left.adjusted() + top_scale + 1, right.adjusted() + bottom_scale + 1  # their digits
    quotient = _context(top + 4 * bottom).divide(left, right)
    if _BOUNDLESS.multiply(quotient, right) == left:
        return quotient
    return _endless_quotient(left, right, max(top, bottom), max(top_scale, bottom_scale, _DIVISION_DIGITS))


def _whole_quotient(left: int, right: int) -> Value:
    """`divide_numbers`, for Integers and Longs."""
    if not left or not right:
        return divide_numbers(left, right)
    if left * _ENDS_WITHIN % right == 0:
        return EVERYDAY.divide(left, right)
    return _endless_quotient(left, right, len(str(max(abs(left), abs(right)))), _DIVISION_DIGITS)


def _endless_quotient(left: Value, right: Value, digits: int, places: int) -> Decimal:
    digits += _DIVISION_DIGITS
    result = _context(digits).divide(left, right)
    return with_scale(result, places) if digits - 1 - result.adjusted() > places else result


def scale_of(number: Decimal) -> int:
    return -_BOUNDLESS.multiply(number, _ZERO).adjusted()  # several times as fast as `as_tuple`


def with_scale(number: Decimal, scale: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    digits = number.adjusted() + scale + 2
    if digits <= EVERYDAY.prec and -EVERYDAY.prec <= scale <= EVERYDAY.prec:
        result = number.quantize(_unit(scale), rounding, _ROUNDING)
    else:
        check_digits(max(digits, abs(scale)))
        result = number.quantize(_unit(scale), rounding, _context(max(digits, 1)))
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
    if type(number) is float or (type(number) is int and INT_MIN < number <= INT_MAX):
        return -number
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
        if type(left) is type(right) is int and 0 <= left <= INT_MAX and 0 <= right <= INT_MAX:
            result: int = operation(left, right)
            return result
        rank = _whole_rank(name, left, right)
        return _whole(operation(left, right), rank)

    return apply


intdiv = _on_wholes("intdiv", _truncated)
bit_and = _on_wholes("and", operator.and_)
bit_or = _on_wholes("or", operator.or_)
bit_xor = _on_wholes("xor", operator.xor)


def shift(name: str, number: Value, distance: Value) -> int:
    """`name` is leftShift, rightShift or rightShiftUnsigned."""
    if type(number) is type(distance) is int and 0 <= number <= INT_MAX and 0 <= distance < 32:
        return wrap_int(number << distance) if name == "leftShift" else number >> distance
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


_OTHERS: dict[str, Operation] = {
    "/": divide_numbers,
    "**": power,
    "<<": partial(shift, "leftShift"),
    ">>": partial(shift, "rightShift"),
    ">>>": partial(shift, "rightShiftUnsigned"),
    "&": bit_and,
    "|": bit_or,
    "^": bit_xor,
}


def find_operation(op: str, left: type, right: type) -> Operation:
    """What an operator does to numbers of these types, with the choice of result type already made."""
    rank, is_primitive = max(_RANKS[left], _RANKS[right]), not {left, right} & {BigInt, Decimal}
    if op == "/" and is_primitive:
        return _double_quotient if rank == _DOUBLE else _whole_quotient
    if op not in _FORMS:
        return _OTHERS[op]
    whole, decimal, double = _FORMS[op]
    general = _operation(whole, decimal, double)

    def on_integers(a: int, b: int) -> Value:
        return result if INT_MIN <= (result := whole(a, b)) <= INT_MAX else _whole(result, _rank(a, b))

    def on_longs(a: int, b: int) -> Long:
        return Long(result) if LONG_MIN <= (result := whole(a, b)) <= LONG_MAX else wrap_long(result)

    if is_primitive:
        return double if rank == _DOUBLE else on_longs if rank == _LONG else on_integers
    return partial(_exactly, decimal) if rank == _DECIMAL else general
