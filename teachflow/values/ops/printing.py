"""The several ways in which Groovy and Nextflow turn a value into text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Decimal

from teachflow.values.model.containers import Bag, GroupKey, MapEntry, Range, StagedList, ValueSet, from_key
from teachflow.values.model.errors import check_length, check_size, translated
from teachflow.values.model.numbers import BigInt, Char, Float32, Long, number_text
from teachflow.values.model.objects import Closure, Value
from teachflow.values.model.paths import FilePath, StagedPath, escape_path
from teachflow.values.model.runtime_context import ambient

PRINTED_AS_IN_PYTHON = frozenset({str, int, Long, Decimal})
_SCALARS: dict[type, Callable[[Value], str]] = {
    type(None): lambda _: "null",
    bool: lambda truth: "true" if truth else "false",
    Char: str,
    FilePath: lambda path: path.text,
    **dict.fromkeys(PRINTED_AS_IN_PYTHON, str),
    **dict.fromkeys((BigInt, float, Float32), number_text),
}
_ESCAPES = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\f": "\\f"})


def show(value: Value) -> str:
    """As `println` and string concatenation give it."""
    if type(value) is str:
        return value
    scalar = _SCALARS.get(type(value))
    return scalar(value) if scalar else _composite(value, show)


def inspect(value: Value) -> str:
    """As code would write it, with strings in quotes."""
    if type(value) is str:
        return f"'{value.translate(_ESCAPES)}'"
    scalar = _SCALARS.get(type(value))
    return scalar(value) if scalar else _composite(value, inspect)


def interpolate(value: Value) -> str:
    """As it appears inside "${...}", where a range lists its elements."""
    if type(value) is str:
        return value
    if type(value) is Range:
        check_size(len(value))
        return f"[{joined(', ', map(show, value))}]"
    return show(value)


def to_string(value: Value) -> str:
    """The object's own toString."""
    if type(value) is Bag:
        return inspect(value)
    return joined(" ", map(show, value)) if type(value) is StagedList else show(value)


def script_text(value: Value) -> str:
    """As it appears inside "${...}" in a process script, where staged files are escaped for bash."""
    if type(value) is StagedPath:
        return escape_path(value.text)
    if type(value) is StagedList:
        return " ".join([escape_path(show(item)) for item in value])
    return interpolate(value)


def joined(separator: str, pieces: Iterable[str]) -> str:
    """`separator.join(pieces)`, stopping as soon as the result would pass the limit."""
    kept, length, checked = [], 0, 0
    for piece in pieces:
        kept.append(piece)
        length += len(piece) + len(separator)
        if length > checked + 100_000:
            check_length(checked := length - len(separator))
            ambient().checkpoint()
    check_length(length - len(separator))
    return separator.join(kept)


def _composite(value: Value, text: Callable[[Value], str]) -> str:
    try:
        if isinstance(value, (list, ValueSet)):
            return (
                f"[{joined(', ', ('(this Collection)' if item is value else text(item) for item in value))}]"
            )
        if isinstance(value, dict):
            pairs = (
                f"{text(from_key(key))}:{'(this Map)' if item is value else text(item)}"
                for key, item in value.items()
            )
            return f"[{joined(', ', pairs) or ':'}]"
        if isinstance(value, MapEntry):
            return f"{java_text(value.key)}={java_text(value.value)}"
        if isinstance(value, GroupKey):
            return to_string(value.target)
        if isinstance(value, Range):
            return f"{text(value.start)}..{'<' if value.exclusive else ''}{text(value.end)}"
    except RecursionError as fault:
        raise translated(fault) from None
    return f"Script$_closure@{id(value) & 0xFFFFFFFF:x}" if isinstance(value, Closure) else str(value)


def java_text(value: Value) -> str:
    """Java's own toString, which writes a map as {a=1}."""
    if isinstance(value, dict):
        return "{" + joined(", ", (show(MapEntry(from_key(key), item)) for key, item in value.items())) + "}"
    if type(value) in (Bag, StagedList) or not isinstance(value, (list, ValueSet)):
        return to_string(value)
    return f"[{joined(', ', map(java_text, value))}]"
