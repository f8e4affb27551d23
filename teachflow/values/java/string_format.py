"""Java's `String.format`."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.support.named_tuples import NamedTuple
from teachflow.values.model.errors import check_length, failure
from teachflow.values.model.kinds import java_name
from teachflow.values.model.numbers import BigInt, Char, Long, check_digits, number_text, to_decimal
from teachflow.values.model.objects import Value
from teachflow.values.ops.arithmetic import with_scale
from teachflow.values.ops.printing import java_text

_SPECIFIER = r"(?s)%(?:([1-9][0-9]{0,8})\$)?([-#+ 0,(<]*)([0-9]{1,10})?(?:\.([0-9]{1,10}))?(.?)"


def _mistake(message: str, hint: str | None = None) -> ScriptError:
    return failure("bad-format", "IllegalFormatException", message, hint)


class _Specifier(NamedTuple):
    text: str
    place: int  # of its value, from 1
    letter: str
    flags: str
    width: int
    precision: int | None


@lru_cache(maxsize=256)
def _parsed(template: str) -> list[str | _Specifier]:
    parts: list[str | _Specifier] = []
    following = latest = end = 0
    for found in re.finditer(_SPECIFIER, template):
        index, flags, width, precision, letter = found.groups("")
        if not letter or letter not in "%nsSbBcCdoxXfeEgGtTaAhH":
            raise _mistake(f"Conversion = '{letter or '%'}'", "Write `%%` for a percent sign.")
        if not width and ("-" in flags or "0" in flags):
            raise _mistake(f"The format {found[0]} needs a width")
        parts.append(template[end : found.start()])
        end = found.end()
        if letter in "%n":
            parts.append("\n" if letter == "n" else "%")
            continue
        if index:
            latest = int(index)
        elif "<" not in flags:
            latest = following = following + 1
        parts.append(
            _Specifier(
                found[0], latest, letter, flags, int(width or 0), int(precision) if precision else None
            )
        )
    return [*filter(None, parts), template[end:]]


def format_values(template: str, values: Sequence[Value]) -> str:
    return "".join([part if isinstance(part, str) else _filled(part, values) for part in _parsed(template)])


def _filled(specifier: _Specifier, values: Sequence[Value]) -> str:
    written, place, letter, flags, width, precision = specifier
    check_length(width)
    if not 0 < place <= len(values):
        raise _mistake(f"Format specifier '{written}'", "There are fewer values than the format needs.")
    text = _convert(values[place - 1], letter.lower(), flags, width, precision)
    text = text.upper() if letter.isupper() else text
    return text.ljust(width) if "-" in flags else text.rjust(width)


def _convert(value: Value, letter: str, flags: str, width: int, precision: int | None) -> str:
    if letter in "tah":
        raise Unsupported(f"fill the format `%{letter}`")
    if letter == "b":
        return ("false" if value is None or value is False else "true")[:precision]
    if letter == "s" or value is None or (letter == "c" and type(value) is Char):
        if "0" in flags and letter == "s":
            raise _mistake("Conversion = s, Flags = 0", "Pad a string with `padLeft(width, '0')`.")
        return (value if type(value) is str else java_text(value))[:precision]
    if letter == "c" and type(value) is int and 0 <= value <= 0x10FFFF:
        return chr(value)
    if letter in "dox" and type(value) in (int, Long, BigInt):
        if precision is not None:
            raise _mistake(f"A whole number takes no precision: {precision}")
        if letter != "d" and type(value) is not BigInt:
            value %= 2**64 if type(value) is Long else 2**32
        digits = (
            number_text(BigInt(abs(value)))
            if letter == "d" and type(value) is BigInt
            else format(abs(value), letter)
        )
        radix = {"x": "0x", "o": "0"}.get(letter, "") if "#" in flags else ""
        return radix + _signed(digits, value < 0, flags, width - len(radix))
    if letter in "feg" and isinstance(value, (float, Decimal)):
        if isinstance(value, float) and not math.isfinite(value):
            return number_text(value)
        number = to_decimal(float(value) if isinstance(value, float) else value)
        digits = _fraction(number.copy_abs(), letter, 6 if precision is None else precision)
        return _signed(digits, math.copysign(1, value) < 0, flags, width)
    hint = "`%d` takes a whole number, `%f` a decimal one, and `%s` anything."
    raise _mistake(f"{letter} != {java_name(value)}", hint)


def _fraction(number: Decimal, letter: str, places: int) -> str:
    check_digits(places)
    if letter == "f":
        return f"{with_scale(number, places):f}"
    places = max(places - 1, 0) if letter == "g" else places
    rounded = with_scale(number, places - number.adjusted()) if number else Decimal(0)
    exponent = rounded.adjusted()
    if letter == "g" and -4 <= exponent <= places:
        return _fraction(rounded, "f", places - exponent)
    return f"{format(rounded, f'.{places}e').partition('e')[0]}e{exponent:+03}"


def _signed(digits: str, negative: bool, flags: str, width: int) -> str:
    if "," in flags:
        whole, point, fraction = digits.partition(".")
        digits = re.sub(r"([0-9]{3})(?=[0-9])", r"\1,", whole[::-1])[::-1] + point + fraction
    if negative:
        before, after = ("(", ")") if "(" in flags else ("-", "")
    else:
        before, after = "+" if "+" in flags else " " if " " in flags else "", ""
    return before + (digits.rjust(width - len(before + after), "0") if "0" in flags else digits) + after
