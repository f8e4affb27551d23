"""Java's Math class. Where Python raises, it gives NaN or an infinity."""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from functools import partial

from teachflow.values.model.errors import failure
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import (
    INT_MIN,
    BigInt,
    Float32,
    Long,
    narrowest,
    round_half_up,
    to_double,
    to_float32,
    to_int,
)
from teachflow.values.model.objects import Value
from teachflow.values.ops.arithmetic import double_power, negate

MATH = Table("Math").statics


def _on_doubles(function: Callable[..., float], *numbers: Value) -> float:
    try:
        return float(function(*map(to_double, numbers)))
    except ValueError:
        return math.nan
    except OverflowError:
        return math.inf


def _logarithm(function: Callable[[float], float]) -> Callable[[float], float]:
    return lambda number: function(number) if number else -math.inf


def _to_whole(function: Callable[[float], int]) -> Callable[[float], float]:
    return lambda number: math.copysign(function(number), number) if math.isfinite(number) else number


def _primitive(*numbers: Value) -> Callable[[Value], Value]:
    """The type of the overload that Java would pick."""
    kinds = set(map(type, numbers))
    if kinds & {float, Decimal}:
        return to_double
    return (
        to_float32 if Float32 in kinds else narrowest if BigInt in kinds else Long if Long in kinds else int
    )


@MATH.method("abs(x: Number) -> Number")
def _abs(number: Value) -> Value:
    """Without its sign."""
    if type(number) is float or (type(number) is int and number > INT_MIN):
        return abs(number)
    return _primitive(number)(negate(number) if number < 0 else number)


@MATH.method("round(x: Number) -> Integer")
def _round(number: Value) -> int:
    """The nearest whole number. A half goes up."""
    rounded = round_half_up(to_double(number))
    return to_int(float(rounded)) if type(number) in (int, Float32) else rounded


def _pick(choose: Callable[..., Value], first: Value, second: Value) -> Value:
    if type(first) is type(second) is int:
        return choose(first, second)
    kinds = {type(first), type(second)}
    if Decimal in kinds and kinds & {int, Long}:
        message = f"Ambiguous method overloading for method java.lang.Math#{choose.__name__}."
        hint = f"One number is whole and the other is not. Write `[a, b].{choose.__name__}()`."
        raise failure("ambiguous-call", "GroovyRuntimeException", message, hint)
    convert = _primitive(first, second)
    return math.nan if first != first or second != second else choose(convert(first), convert(second))


def _random() -> float:
    import random

    return random.random()


_OF_ONE: dict[str, tuple[Callable[[float], float], str]] = {
    "sqrt": (math.sqrt, "The square root."),
    "cbrt": (math.cbrt, "The cube root."),
    "exp": (math.exp, "e to this power."),
    "expm1": (math.expm1, "e to this power, less one."),
    "log": (_logarithm(math.log), "The natural logarithm."),
    "log10": (_logarithm(math.log10), "The logarithm to base 10."),
    "log1p": (
        lambda x: -math.inf if x == -1 else math.log1p(x),
        "The natural logarithm of one more than this.",
    ),
    "floor": (_to_whole(math.floor), "Rounded down, as a Double."),
    "ceil": (_to_whole(math.ceil), "Rounded up, as a Double."),
    "rint": (_to_whole(round), "The nearest whole number, as a Double. A half goes to the even one."),
    "signum": (lambda x: math.copysign(1, x) if x and x == x else x, "-1.0, 0.0 or 1.0."),
    "sin": (math.sin, "The sine."),
    "cos": (math.cos, "The cosine."),
    "tan": (math.tan, "The tangent."),
    "asin": (math.asin, "The inverse sine."),
    "acos": (math.acos, "The inverse cosine."),
    "atan": (math.atan, "The inverse tangent."),
    "sinh": (math.sinh, "The hyperbolic sine."),
    "cosh": (math.cosh, "The hyperbolic cosine."),
    "tanh": (math.tanh, "The hyperbolic tangent."),
    "toRadians": (math.radians, "Degrees as radians."),
    "toDegrees": (math.degrees, "Radians as degrees."),
}

add = MATH.add
for _name, (_function, _description) in _OF_ONE.items():
    add(f"{_name}(x: Number) -> Double", _description, partial(_on_doubles, _function))
add(
    "pow(base: Number, exponent: Number) -> Double",
    "A power, as a Double.",
    partial(_on_doubles, double_power),
)
add(
    "hypot(x: Number, y: Number) -> Double",
    "The distance of a point from zero.",
    partial(_on_doubles, math.hypot),
)
add("atan2(y: Number, x: Number) -> Double", "The angle of a point.", partial(_on_doubles, math.atan2))
add("max(a: Number, b: Number) -> Number", "The greater.", partial(_pick, max))
add("min(a: Number, b: Number) -> Number", "The lesser.", partial(_pick, min))
add("floorDiv(a: Integer, b: Integer) -> Integer", "Divide, rounding down.", lambda a, b: narrowest(a // b))
add("floorMod(a: Integer, b: Integer) -> Integer", "What `floorDiv` leaves.", lambda a, b: narrowest(a % b))
add("random() -> Double", "A random number from 0 up to 1.", _random)
add("PI: Double", "Pi.", lambda: math.pi)
add("E: Double", "The base of natural logarithms.", lambda: math.e)
