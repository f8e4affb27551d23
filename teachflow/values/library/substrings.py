"""String methods that count positions. Java counts UTF-16 units, so an emoji takes two."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import takewhile

from teachflow.values.model.containers import Range
from teachflow.values.model.errors import out_of_bounds
from teachflow.values.model.method_tables import Table
from teachflow.values.model.numbers import Char
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops.arithmetic import add_numbers, subtract_numbers
from teachflow.values.ops.printing import joined
from teachflow.values.ops.slices import borders, position

STRING = Table("String")
CHARACTER = Table("Character")


def _surrogates(found: re.Match[str]) -> str:
    high, low = divmod(ord(found[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def _units(text: str) -> str:
    return text if text.isascii() else re.sub("[\U00010000-\U0010ffff]", _surrogates, text)


def _text(units: str) -> str:
    return units if units.isascii() else units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@STRING.method("size|length() -> Integer")
def _length(text: str) -> int:
    """How many characters it has."""
    return len(text) if text.isascii() else len(_units(text))


@STRING.method("substring|subSequence(begin: Integer, end?: Integer) -> String")
def _substring(text: str, begin: int, end: int | None = None) -> str:
    """The characters from `begin` up to, but without, `end`."""
    units = text if (is_ascii := text.isascii()) else _units(text)
    end = len(units) if end is None else end
    if not 0 <= begin <= end <= len(units):
        raise out_of_bounds(
            f"begin {begin}, end {end}, length {len(units)}", "StringIndexOutOfBoundsException"
        )
    return units[begin:end] if is_ascii else _text(units[begin:end])


@STRING.method("getAt(index: Number|List) -> String")
def _get_at(text: str, index: Value) -> str:
    """The character at an index, or those in a range: the `[]` operator."""
    if text.isascii():
        if type(index) is int and -len(text) <= index < len(text):
            return text[index]
        if (
            type(index) is Range
            and type(index.start) is type(index.end) is int
            and 0 <= index.start <= index.end < len(text)
        ):
            return text[index.start : index.steps.stop]
    if isinstance(index, Range):
        start, stop, backwards = borders(index, _length(text))
        part = _substring(text, start, stop) if index else ""
        return part[::-1] if backwards else part
    if isinstance(index, list):
        return joined("", (_get_at(text, each) for each in index))
    start = position(index, _length(text))
    return _substring(text, start, start + 1)


def _needle(part: str | int) -> str:
    return _units(chr(part % 0x110000) if isinstance(part, int) else str(part))


@STRING.method("indexOf(part: String|Integer, start?: Integer) -> Integer")
def _index_of(text: str, part: str | int, start: int = 0) -> int:
    """Where the part first occurs, or -1."""
    if not start and type(part) is str and text.isascii():
        return text.find(part)
    units = _units(text)
    return units.find(_needle(part), min(max(start, 0), len(units)))


@STRING.method("lastIndexOf(part: String|Integer, start?: Integer) -> Integer")
def _last_index_of(text: str, part: str | int, start: int | None = None) -> int:
    """Where the part last occurs, or -1."""
    needle = _needle(part)
    if start is not None and start < 0:
        return -1
    return _units(text).rfind(needle, 0, None if start is None else start + len(needle))


@STRING.method("compareTo(other: String) -> Integer")
def _compare_to(text: str, other: str) -> int:
    """Below, at or above zero, as it sorts against the other."""
    differences = (ord(a) - ord(b) for a, b in zip(_units(text), _units(other), strict=False))
    return next(filter(None, differences), _length(text) - _length(other))


@STRING.method("takeWhile(condition: Closure) -> String")
def _take_while(text: str, condition: Closure) -> str:
    """The characters before the first that fails the condition."""
    return "".join(takewhile(condition.invoke, text))


@STRING.method("takeBetween(opening: String, closing?: String) -> String")
def _take_between(text: str, opening: str, closing: str | None = None) -> str:
    """What stands between two marks, or ''."""
    return _take_before(_take_after(text, opening), opening if closing is None else closing)


@STRING.method("takeBefore(mark: String) -> String")
def _take_before(text: str, mark: str) -> str:
    """What stands before the mark, or '' if it is absent."""
    return text[: max(text.find(mark), 0)]


@STRING.method("takeAfter(mark: String) -> String")
def _take_after(text: str, mark: str) -> str:
    """What stands after the mark, or '' if it is absent."""
    return text.partition(mark)[2] if mark else ""


def _cutter(cut: Callable[[str, int], str]) -> Callable[[str, int], str]:
    def apply(text: str, count: int) -> str:
        if text.isascii() and 0 <= count <= len(text):
            return cut(text, count)
        units = _units(text)
        return _text(cut(units, min(max(count, 0), len(units))))

    return apply


add = STRING.add
add(
    "charAt(index: Integer) -> String",
    "The character at an index.",
    lambda text, at: Char(_substring(text, at, at + 1)),
)
add("take(n: Integer) -> String", "The first n characters.", _cutter(lambda text, n: text[:n]))
add("drop(n: Integer) -> String", "All but the first n characters.", _cutter(lambda text, n: text[n:]))
add(
    "takeRight(n: Integer) -> String",
    "The last n characters.",
    _cutter(lambda text, n: text[len(text) - n :]),
)
add(
    "dropRight(n: Integer) -> String",
    "All but the last n characters.",
    _cutter(lambda text, n: text[: len(text) - n]),
)
add(
    "dropWhile(condition: Closure) -> String",
    "The characters from the first that fails the condition.",
    lambda text, condition: text[len(_take_while(text, condition)) :],
)
add(
    "compareToIgnoreCase(other: String) -> Integer",
    "As `compareTo`, in any case.",
    lambda text, other: _compare_to(text.lower(), other.lower()),
)

CHARACTER.add(
    "plus(other: Number) -> Number", "Its code, plus a number.", lambda own, n: add_numbers(ord(own), n)
)
CHARACTER.add(
    "minus(other: Number|Character) -> Number",
    "Its code, less a number or another code.",
    lambda own, other: subtract_numbers(ord(own), ord(other) if isinstance(other, str) else other),
)
for _name, _test in (("Digit", str.isdecimal), ("Letter", str.isalpha), ("Whitespace", str.isspace)):
    CHARACTER.add(f"is{_name}() -> Boolean", "Whether it is one.", _test)
