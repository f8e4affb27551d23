"""Where a plain Python expression does what Groovy does, for operands of some types.

A shortcut changes nothing, and gives just what the library would. Otherwise it must miss: by one of its
conditions, or by raising a LookupError, an ArithmeticError or a ValueError.
`test_shortcuts.py` compares each with the library.

An operation is named as a script writes it: `+`, `[]`, `[..<]`, `as Integer`, `size()` for a method and `.id`
for a property. `[].min()` is that method of a list literal, and `variable` reads a variable of a workflow.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from decimal import Decimal
from itertools import product

from teachflow.interpreter.compiler.lines import Types
from teachflow.interpreter.scope import Scope
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import CLASSES, Array, Bag, Long, Record, Tuple
from teachflow.values.model.classes import ClassValue
from teachflow.values.model.containers import DefaultMap
from teachflow.values.model.errors import ALWAYS_FITS
from teachflow.values.model.numbers import LONG_MAX
from teachflow.values.ops.arithmetic import EVERYDAY


class Shortcut(NamedTuple):
    """In the expression and in `unless`, `{0}` is the first operand. In `unless_result` it is the result."""

    expression: str
    kind: type | None  # of the result
    unless: tuple[str, ...] = ()
    unless_result: str = ""


# What the expressions may name.
NAMES = {
    **{each.__name__: each for each in (abs, float, int, Long)},
    **{name: getattr(EVERYDAY, name) for name in ("add", "subtract", "multiply", "power")},
    "math": math,
    "Math": CLASSES["Math"],
}
SHORTCUTS: dict[tuple[str, Types], Shortcut] = {}

_SMALL = 2**30 - 1  # Python compares numbers up to this one fastest
_NOT_SMALL = f"{{0}} > {_SMALL} or {{0}} < -{_SMALL}"
_UNUSUAL_WHOLES = ("{0} < 0", "{1} < 0", f"{{0}} > {_SMALL}")
_NOT_ASCII = "not {0}.isascii()"  # beyond which Java counts characters differently
_MAY_NOT_FIT = f"len({{0}}) + len({{1}}) > {ALWAYS_FITS}"
_NOT_MATH = "{0} is not Math"
_RELATIONS = ("==", "!=", "<", "<=", ">", ">=")
_EXACT = (int, Long, Decimal)
_LISTS = (list, Tuple, Bag, Array)
_MAPS = (dict, Record, DefaultMap)
_EXTREMES = {"[].min()": "<", "[].max()": ">"}
_MOST_COMPARED = 8


def find_shortcut(operation: str, types: Types, constant: Callable[[object], str]) -> Shortcut | None:
    if operation.startswith(".") and len(types) == 1 and types[0] in _MAPS:  # a property
        return Shortcut(f"{{0}}[{constant(operation[1:])}]", None)
    if (
        operation in _EXTREMES
        and len(types) <= _MOST_COMPARED
        and set(types) in ({int}, {Long}, {Decimal}, {float})
    ):
        return _extreme(_EXTREMES[operation], range(len(types)), types[0])
    return SHORTCUTS.get((operation, types))


def _extreme(beats: str, places: range, kind: type) -> Shortcut:
    """The first of the least, or of the greatest."""
    best, *others = operands = [f"{{{place}}}" for place in places]
    for other in others:
        best = f"{other} if {other} {beats} (n := {best}) else n"
    return Shortcut(best, kind, tuple(f"{each} != {each}" for each in operands if kind is float))


def _add(
    operation: str, types: Types, expression: str, kind: type | None, *unless: str, unless_result: str = ""
) -> None:
    SHORTCUTS[operation, types] = Shortcut(expression, kind, unless, unless_result)


def _as_double(place: int, kind: type) -> str:
    return f"{{{place}}}" if kind is float else f"float({{{place}}})"


def _add_exact_numbers(pair: Types) -> None:
    for op in _RELATIONS:
        _add(op, pair, f"{{0}} {op} {{1}}", bool)
    _add("<=>", pair, "-1 if {0} < {1} else 1 if {0} > {1} else 0", int)
    if Decimal in pair:
        _add("+", pair, "add({0}, {1})", Decimal)
        _add("-", pair, "subtract({0}, {1})", Decimal)
        _add("*", pair, "(n := multiply({0}, {1})) or n.copy_abs()", Decimal)
        return
    result, kind, too_large = "{}", int, _NOT_SMALL
    if Long in pair:
        result, kind, too_large = "Long({})", Long, f"abs({{0}}) > {LONG_MAX}"
    for op in "+-*":
        _add(op, pair, result.format(f"{{0}} {op} {{1}}"), kind, unless_result=too_large)
    _add("%", pair, result.format("{0} % {1}"), kind, "{0} < 0", "{1} < 0", too_large.replace("{0}", "{1}"))


def _add_doubles(pair: Types) -> None:
    left, right = map(_as_double, (0, 1), pair)
    for op in "+-*/":
        _add(op, pair, f"{left} {op} {right}", float)
    is_nan = [f"{{{place}}} != {{{place}}}" for place, kind in enumerate(pair) if kind is float]
    for op in _RELATIONS:
        _add(op, pair, f"{left} {op} {right}", bool, *is_nan)


def _add_numbers() -> None:
    for pair in product((*_EXACT, float), repeat=2):
        (_add_doubles if float in pair else _add_exact_numbers)(pair)
    for operation, op in {"intdiv()": "//", "&": "&", "|": "|", "^": "^"}.items():
        _add(operation, (int, int), f"{{0}} {op} {{1}}", int, *_UNUSUAL_WHOLES, f"{{1}} > {_SMALL}")
    for op in ("<<", ">>", "**"):
        _add(op, (int, int), f"{{0}} {op} {{1}}", int, *_UNUSUAL_WHOLES, "{1} > 31", unless_result=_NOT_SMALL)
    square = "multiply({0}, {0}) if {1} == 2 else power({0}, {1})"
    _add("**", (Decimal, int), square, Decimal, "{1} < 1", "not {0}")
    _add("-", (int,), "-{0}", int, unless_result=_NOT_SMALL)
    _add("-", (float,), "-{0}", float)
    for kind in (*_EXACT, float):
        for operation in ("as Double", "toDouble()", "doubleValue()"):
            _add(operation, (kind,), _as_double(0, kind), float)
        for name in ("sqrt", "exp", "log", "log10"):
            _add(f"{name}()", (ClassValue, kind), f"math.{name}({_as_double(1, kind)})", float, _NOT_MATH)
    for operation in ("as Integer", "toInteger()", "intValue()"):
        for kind in (int, Long, float):
            _add(operation, (kind,), "int({0})", int, unless_result=_NOT_SMALL)
    _add("abs()", (ClassValue, int), "abs({1})", int, _NOT_MATH, unless_result=_NOT_SMALL)
    _add("abs()", (ClassValue, float), "abs({1})", float, _NOT_MATH)
    for operation, beats in {"min()": "<", "max()": ">"}.items():
        for kind in (int, float):
            expression, _, is_nan, _ = _extreme(beats, range(1, 3), kind)
            _add(operation, (ClassValue, kind, kind), expression, kind, _NOT_MATH, *is_nan)
    for pair in product((int, float), repeat=2):
        _add("pow()", (ClassValue, *pair), "math.pow({1}, {2})", float, _NOT_MATH)


def _add_strings() -> None:
    for op in _RELATIONS:
        _add(op, (str, str), f"{{0}} {op} {{1}}", bool)
    _add("+", (str, str), "{0} + {1}", str, _MAY_NOT_FIT)
    _add("[]", (str, int), "{0}[{1}]", str, _NOT_ASCII)
    for operation in ("size()", "length()"):
        _add(operation, (str,), "len({0})", int, _NOT_ASCII)
    outside = (_NOT_ASCII, "{1} < 0", "{2} > len({0})", "{1} > {2}")
    _add("substring()", (str, int, int), "{0}[{1}:{2}]", str, *outside)
    _add("take()", (str, int), "{0}[:{1}]", str, _NOT_ASCII, "{1} < 0")
    _add("indexOf()", (str, str), "{0}.find({1})", int, _NOT_ASCII)
    _add("contains()", (str, str), "{1} in {0}", bool)
    _add("startsWith()", (str, str), "{0}.startswith({1})", bool)
    _add("endsWith()", (str, str), "{0}.endswith({1})", bool)
    for operation in ("as Integer", "toInteger()"):
        _add(operation, (str,), "int({0})", int, "len({0}) > 9", "not {0}.isdecimal()")


def _add_collections() -> None:
    for kind in (*_LISTS, *_MAPS):
        _add("size()", (kind,), "len({0})", int)
    for kind in _LISTS:
        _add("[]", (kind, int), "{0}[{1}]", None)
    for sliced, unless in {str: [_NOT_ASCII], list: []}.items():
        ends = (sliced, int, int)
        _add("[..]", ends, "{0}[{1}:{2} + 1]", sliced, *unless, "{1} < 0", "{1} > {2}", "{2} >= len({0})")
        _add("[..<]", ends, "{0}[{1}:{2}]", sliced, *unless, "{1} < 0", "{1} >= {2}", "{2} > len({0})")
    _add("+", (list, list), "{0} + {1}", list, _MAY_NOT_FIT)
    _add("+", (dict, dict), "{0} | {1}", dict, _MAY_NOT_FIT)
    for pair in product(_MAPS, (str, int)):
        _add("[]", pair, "{0}[{1}]", None)
        _add("get()", pair, "{0}[{1}]", None)
        _add("containsKey()", pair, "{1} in {0}", bool)


_add("variable", (Scope, str), "{0}.variables[{1}]", None)
_add_numbers()
_add_strings()
_add_collections()
