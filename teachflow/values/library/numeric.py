"""Methods of numbers, and the static members of their classes."""

from __future__ import annotations

import decimal
import math
import sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial

from teachflow.values.model.classes import ClassValue, EnumType, EnumValue
from teachflow.values.model.errors import failure, illegal
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import (
    INT_MAX,
    INT_MIN,
    LONG_MAX,
    LONG_MIN,
    Float32,
    Long,
    not_a_number,
    number_text,
    round_half_up,
    to_decimal,
    to_double,
    to_float32,
    to_int,
    wrap_int,
    wrap_long,
)
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops import arithmetic
from teachflow.values.ops.arithmetic import add_numbers, double_power, negate, scale_of, with_scale
from teachflow.values.ops.casts import FROM_NUMBER, NUMBER_FROM_TEXT, cast
from teachflow.values.ops.comparison import compare
from teachflow.values.ops.iteration import cancellable
from teachflow.values.ops.operators import BINARY

NUMBER = Table("Number")
FRACTION = Table("BigDecimal", "Double", "Float")
DECIMAL = Table("BigDecimal")
DOUBLE = Table("Double", "Float")
NUMBER_CLASSES = Table(
    *(f"static {name}" for name in ("Integer", "Long", "Double", "Float", "BigDecimal", "BigInteger"))
)
INTEGER_CLASS = Table("Integer").statics
LONG_CLASS = Table("Long").statics
DOUBLE_CLASS = Table("Double").statics
FLOAT_CLASS = Table("Float").statics
ROUNDING_CLASS = Table("RoundingMode").statics

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ROUNDINGS = {
    "UP": decimal.ROUND_UP,
    "DOWN": decimal.ROUND_DOWN,
    "CEILING": decimal.ROUND_CEILING,
    "FLOOR": decimal.ROUND_FLOOR,
    "HALF_UP": decimal.ROUND_HALF_UP,
    "HALF_DOWN": decimal.ROUND_HALF_DOWN,
    "HALF_EVEN": decimal.ROUND_HALF_EVEN,
}


@NUMBER.method("abs() -> Number")
def _abs(number: Value) -> Value:
    """Without its sign."""
    return (
        negate(number) if number < 0 else type(number)(abs(number)) if isinstance(number, float) else number
    )


def _to_places(rounding: str, number: Value, places: int = 0) -> Value:
    if isinstance(number, Decimal):
        return with_scale(number, places, rounding)
    shift = double_power(10.0, to_double(places))
    scaled = number * shift
    if not math.isfinite(scaled) or not shift:
        return number if shift else 0.0
    rounded = (math.floor(scaled + 0.5) if rounding == decimal.ROUND_HALF_UP else math.trunc(scaled)) / shift
    return to_float32(rounded) if type(number) is Float32 else rounded


@FRACTION.method("round() -> Number")
def _round(number: Value) -> Value:
    """The nearest whole number."""
    if isinstance(number, Decimal):
        return with_scale(number, 0)
    return round_half_up(number) if type(number) is float else to_int(round_half_up(to_double(number)))


def _counting(start: Value, step: Value, goes_on: Callable[[Value], bool]) -> Iterator[Value]:
    while goes_on(start):
        yield start
        start = add_numbers(start, step)


def _loop(numbers: Iterator[Value] | range, action: Closure) -> None:
    for number in cancellable(numbers):
        action.invoke(number)


def _count_to(name: str, step: int, start: Value, end: Value, action: Closure) -> None:
    if compare(start, end) == step:
        relation = "less" if step > 0 else "greater"
        raise illegal(
            f"The argument ({end}) to {name}() cannot be {relation} than the value ({start}) it's called on."
        )
    _loop(_counting(start, step, lambda number: compare(number, end) != step), action)


@NUMBER.method("step(end: Number, size: Number, action: Closure)")
def _step(start: Value, end: Value, size: Value, action: Closure) -> None:
    """Call the closure with each number from this one up to, but without, the end."""
    direction = compare(end, start)
    if direction and compare(size, 0) != direction:
        raise illegal(f"Infinite loop in {start}.step({end}, {size})")
    _loop(_counting(start, size, lambda number: direction != 0 and compare(end, number) == direction), action)


@NUMBER.method("bitwiseNegate() -> Integer")
def _invert(number: Value) -> Value:
    """With every bit flipped: the `~` operator."""
    return arithmetic.bit_xor(number, -1)


add = NUMBER.add
for _name, _symbol in zip(
    ("plus", "minus", "multiply", "div", "mod", "power", "and", "or", "xor", "leftShift", "rightShift"),
    ("+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>"),
    strict=True,
):
    add(f"{_name}(other: Number) -> Number", f"The `{_symbol}` operator.", BINARY[_symbol])
for _kind, _prefix in (("Integer", "int"), ("Long", "long"), ("Double", "double"), ("Float", "float")):
    add(f"to{_kind}|{_prefix}Value() -> {_kind}", f"As a Java {_prefix}.", FROM_NUMBER[_kind])
add("toBigDecimal() -> BigDecimal", "As an exact decimal.", to_decimal)
add("toBigInteger() -> BigInteger", "As a whole number of any size.", FROM_NUMBER["BigInteger"])
add(
    "plus(text: String) -> String",
    "The number with some text after it.",
    lambda n, text: number_text(n) + text,
)
add("intdiv(other: Number) -> Integer", "Divide, dropping the remainder.", arithmetic.intdiv)
add("negative() -> Number", "With the opposite sign.", negate)
add("next() -> Number", "One more.", lambda number: add_numbers(number, 1))
add("previous() -> Number", "One less.", lambda number: add_numbers(number, -1))
add(
    "times(action: Closure)",
    "Call the closure with 0, 1, ... this often.",
    lambda n, f: _loop(range(to_int(n)), f),
)
add("upto(end: Number, action: Closure)", "Call the closure, counting up.", partial(_count_to, "upto", 1))
add(
    "downto(end: Number, action: Closure)",
    "Call the closure, counting down.",
    partial(_count_to, "downto", -1),
)

FRACTION.add(
    "round(places: Integer) -> Number",
    "Rounded to decimal places.",
    partial(_to_places, decimal.ROUND_HALF_UP),
)
FRACTION.add(
    "trunc(places?: Integer) -> Number", "Cut off at decimal places.", partial(_to_places, decimal.ROUND_DOWN)
)
DOUBLE.add("isNaN() -> Boolean", "Whether it is not a number.", math.isnan)
DOUBLE.add("isInfinite() -> Boolean", "Whether it is infinite.", math.isinf)


@DECIMAL.method("setScale(places: Integer, rounding?: Enum|Integer) -> BigDecimal")
def _set_scale(number: Decimal, places: int, rounding: EnumValue | int | None = None) -> Decimal:
    """With exactly this many decimal places."""
    if rounding is None:
        if (result := with_scale(number, places)) != number:
            raise failure("arithmetic", "ArithmeticException", "Rounding necessary")
        return result
    name = str(rounding) if isinstance(rounding, EnumValue) else dict(enumerate(_ROUNDINGS)).get(rounding)
    if name not in _ROUNDINGS:
        raise illegal("Invalid rounding mode")
    return with_scale(number, places, _ROUNDINGS[name])


@DECIMAL.method("stripTrailingZeros() -> BigDecimal")
def _strip_zeros(number: Decimal) -> Decimal:
    """Without zeros at the end."""
    zeros = len(digits := number.as_tuple().digits) - len(bytes(digits).rstrip(b"\0"))
    return with_scale(number, scale_of(number) - zeros) if number else Decimal(0)


add = DECIMAL.add
add("scale() -> Integer", "How many decimal places it has.", scale_of)
add("precision() -> Integer", "How many digits it has.", lambda number: len(number.as_tuple().digits))
add("signum() -> Integer", "-1, 0 or 1.", lambda number: compare(number, 0))
add("negate() -> BigDecimal", "With the opposite sign.", negate)
add("add(other: Number) -> Number", "The `+` operator.", add_numbers)
add("subtract(other: Number) -> Number", "The `-` operator.", arithmetic.subtract_numbers)
add("pow(exponent: Integer) -> Number", "The `**` operator.", arithmetic.power)
add(
    "toPlainString() -> String",
    "As text with no exponent.",
    lambda n: f"{with_scale(n, max(scale_of(n), 0)):f}",
)

_MODES = EnumType("RoundingMode", _ROUNDINGS)
for _name, _mode in _MODES.constants.items():
    ROUNDING_CLASS.add(f"{_name}: RoundingMode", "A way to round.", partial(_MODES.constants.get, _name))
    DECIMAL.statics.add(f"ROUND_{_name}: Integer", "A way to round.", partial(int, _mode.ordinal))


@NUMBER_CLASSES.method("valueOf|new(value: String|Number) -> Number")
def _value_of(java: ClassValue, value: Value) -> Value:
    """A number of this type."""
    return cast(value, java)


@NUMBER_CLASSES.method("toString(number: Number) -> String")
def _to_string(java: ClassValue, number: Value) -> str:
    """A number of this type, as text."""
    return number_text(cast(number, java))


@DECIMAL.statics.method("new(value: Double|Float) -> BigDecimal")
def _exact_decimal(number: float) -> Decimal:
    """The exact value of the Double, which is seldom the digits that it prints."""
    return Decimal(number or 0) if math.isfinite(number) else to_decimal(number)


def _parse_whole(wrap: Callable[[int], int], text: str, radix: int = 10) -> int:
    digits = text[1:] if text[:1] in "+-" else text
    plain = 2 <= radix <= 36 and digits.isascii() and digits.isalnum() and len(digits) < 100
    if (
        plain
        and all(int(digit, 36) < radix for digit in digits)
        and wrap(number := int(text, radix)) == number
    ):
        return wrap(number)
    raise not_a_number(text)


def _in_radix(number: int, radix: int) -> str:
    """Java takes a radix that it has no digits for as ten."""
    rest, text = abs(number), ""
    while rest or not text:
        rest, digit = divmod(rest, radix if 2 <= radix <= len(_DIGITS) else 10)
        text = _DIGITS[digit] + text
    return "-" * (number < 0) + text


def _constants(table: Table, kind: str, **values: Value) -> None:
    for name in values:
        table.add(f"{name}: {kind}", f"The {kind} {number_text(values[name])}.", partial(values.get, name))


_constants(INTEGER_CLASS, "Integer", MAX_VALUE=INT_MAX, MIN_VALUE=INT_MIN)
_constants(LONG_CLASS, "Long", MAX_VALUE=Long(LONG_MAX), MIN_VALUE=Long(LONG_MIN))
_constants(DECIMAL.statics, "BigDecimal", ZERO=Decimal(0), ONE=Decimal(1), TEN=Decimal(10))
_constants(
    DOUBLE_CLASS,
    "Double",
    MAX_VALUE=sys.float_info.max,
    MIN_VALUE=5e-324,
    NaN=math.nan,
    POSITIVE_INFINITY=math.inf,
    NEGATIVE_INFINITY=-math.inf,
)
for _table in (INTEGER_CLASS, LONG_CLASS):
    _table.add("toString(number: Integer, radix: Integer) -> String", "In digits of this base.", _in_radix)
add = INTEGER_CLASS.add
add(
    "parseInt(text: String, radix?: Integer) -> Integer",
    "The number that it spells.",
    partial(_parse_whole, wrap_int),
)
add("toHexString(number: Integer) -> String", "In hexadecimal digits.", lambda number: f"{number % 2**32:x}")
add("toOctalString(number: Integer) -> String", "In octal digits.", lambda number: f"{number % 2**32:o}")
add("toBinaryString(number: Integer) -> String", "In binary digits.", lambda number: f"{number % 2**32:b}")
add("compare(a: Integer, b: Integer) -> Integer", "The `<=>` operator.", compare)
add("max(a: Integer, b: Integer) -> Integer", "The greater.", max)
add("min(a: Integer, b: Integer) -> Integer", "The lesser.", min)
add("sum(a: Integer, b: Integer) -> Integer", "The `+` operator.", add_numbers)
LONG_CLASS.add(
    "parseLong(text: String, radix?: Integer) -> Long",
    "The number it spells.",
    partial(_parse_whole, wrap_long),
)
DOUBLE_CLASS.add(
    "parseDouble(text: String) -> Double", "The number that it spells.", NUMBER_FROM_TEXT["Double"]
)
DOUBLE_CLASS.add(
    "isNaN(number: Number) -> Boolean", "Whether it is not a number.", lambda number: number != number
)
DOUBLE_CLASS.add("compare(a: Number, b: Number) -> Integer", "The `<=>` operator.", compare)
FLOAT_CLASS.add("parseFloat(text: String) -> Float", "The number that it spells.", NUMBER_FROM_TEXT["Float"])
