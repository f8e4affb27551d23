"""Java's number types on top of Python's, and how each is narrowed, parsed and printed."""

from __future__ import annotations

import math
import re
from decimal import Decimal

from teachflow.diagnostics.limits import DIGITS
from teachflow.values.model.errors import failure
from teachflow.values.model.objects import Value

INT_MIN, INT_MAX = -(2**31), 2**31 - 1
LONG_MIN, LONG_MAX = -(2**63), 2**63 - 1

BLANKS = "".join(map(chr, range(33)))  # what Java's `trim` removes
# What Java's `strip` removes. Python's takes in the no-break spaces too.
SPACES = (
    " \t\n\v\f\r\x1c\x1d\x1e\x1f\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a"
    "\u2028\u2029\u205f\u3000"
)
WHOLE_TEXT = r"[+-]?[0-9]+"
DECIMAL_TEXT = r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,9})?"
_DOUBLE_TEXT = rf"{DECIMAL_TEXT}[dDfF]?|[+-]?(?:NaN|Infinity)"


class Long(int):
    __slots__ = ()


class BigInt(int):
    __slots__ = ()


class Float32(float):
    __slots__ = ()


class Char(str):
    """A Java char: text of one character that does arithmetic with its code."""

    __slots__ = ()


WHOLE_TYPES = frozenset({int, Long, BigInt})
NUMBER_TYPES = WHOLE_TYPES | {Decimal, float, Float32}


def is_number(value: Value) -> bool:
    return type(value) in NUMBER_TYPES


def wrap_int(number: int) -> int:
    return (number - INT_MIN) % 2**32 + INT_MIN


def wrap_long(number: int) -> Long:
    return Long((number - LONG_MIN) % 2**64 + LONG_MIN)


def narrowest(number: int) -> int:
    """An Integer if it fits, else a Long, else a BigInteger."""
    if INT_MIN <= number <= INT_MAX:
        return int(number)
    return Long(number) if LONG_MIN <= number <= LONG_MAX else BigInt(number)


def check_digits(digits: float) -> None:
    if digits > 100:
        DIGITS.check(digits)


def to_whole(number: Value) -> int:
    """Drop the fraction."""
    if isinstance(number, float) and not math.isfinite(number):
        return to_long(number)
    if isinstance(number, Decimal):
        check_digits(number.adjusted())
    return int(number)


def _saturated(number: float, low: int, high: int) -> int:
    return 0 if math.isnan(number) else int(max(low, min(high, number)))


def to_int(number: Value) -> int:
    if type(number) is int and INT_MIN <= number <= INT_MAX:
        return number
    return _saturated(number, INT_MIN, INT_MAX) if isinstance(number, float) else wrap_int(to_whole(number))


def to_long(number: Value) -> Long:
    return wrap_long(
        _saturated(number, LONG_MIN, LONG_MAX) if isinstance(number, float) else to_whole(number)
    )


def to_double(number: Value) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def to_float32(number: Value) -> Float32:
    from array import array

    return Float32(array("f", [to_double(number)])[0])


def to_decimal(number: Value) -> Decimal:
    return parse_decimal(number_text(number)) if isinstance(number, float) else Decimal(number)


def round_half_up(number: float) -> Long:
    """Java's `Math.round`: a half goes towards positive infinity."""
    if not math.isfinite(number):
        return to_long(number)
    floor = math.floor(number)
    return to_long(float(floor + (number - floor >= 0.5)))


def number_literal(value: int | Decimal | float | str, suffix: str = "") -> Value:
    """The value of a literal, given its digits and its type suffix (one of I, L, G, F, D)."""
    if isinstance(value, str):
        value = int(Decimal(value)) if value.isdecimal() else Decimal(value)
    match (suffix or "").upper():
        case "D":
            return to_double(value)
        case "F":
            return to_float32(value)
        case "L":
            return to_long(value)
        case "G" if isinstance(value, int):
            return BigInt(value)
    return narrowest(value) if isinstance(value, int) else to_decimal(value)


def _checked(text: str, pattern: str) -> str:
    if not re.fullmatch(pattern, text):
        raise not_a_number(text)
    return text


def not_a_number(text: str) -> Exception:
    return failure("number-format", "NumberFormatException", f'For input string: "{text}"', name=text)


def parse_whole(text: str, low: float = -math.inf, high: float = math.inf) -> int:
    check_digits(len(_checked(text, WHOLE_TEXT)))
    number = int(text) if len(text) < 100 else int(Decimal(text))
    if not low <= number <= high:
        raise not_a_number(text)
    return number


def parse_int(text: str) -> int:
    if len(text) < 10 and text.isdecimal():
        return int(text)
    return parse_whole(text.strip(BLANKS), INT_MIN, INT_MAX)


def parse_decimal(text: str) -> Decimal:
    number = Decimal(_checked(text, DECIMAL_TEXT))
    return number or number.copy_abs()


def parse_double(text: str) -> float:
    if text.isascii() and text.replace(".", "", 1).isdigit():
        return float(text)
    return float(_checked(text.strip(BLANKS), _DOUBLE_TEXT).rstrip("dDfF"))


def number_text(number: Value) -> str:
    if isinstance(number, float):
        return _double_text(number)
    # Python refuses to print very long integers; Decimal does not.
    return str(Decimal(number) if type(number) is BigInt else number)


def _double_text(number: float) -> str:
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"
    text = _shortest_float32(number) if type(number) is Float32 else repr(number)
    if not number or 1e-3 <= abs(number) < 1e7:
        return text
    exact = Decimal(text)
    digits = "".join(map(str, exact.as_tuple().digits)).rstrip("0")
    return f"{'-' if number < 0 else ''}{digits[0]}.{digits[1:] or '0'}E{exact.adjusted()}"


def _shortest_float32(number: float) -> str:
    candidates = (float(f"{number:.{digits}e}") for digits in range(1, 9))
    return repr(next((short for short in candidates if to_float32(short) == number), number))
