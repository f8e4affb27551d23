"""The files in a value, at any depth."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from teachflow.values.model.containers import ValueSet
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath


def files_in(value: Value) -> Iterator[FilePath]:
    """In the order in which they would print. A list or map that is met again is not searched again."""
    seen: set[int] = set()
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, FilePath):
            yield part
        elif isinstance(part, (list, dict, ValueSet)) and id(part) not in seen:
            seen.add(id(part))
            waiting += reversed([*(part.values() if isinstance(part, dict) else part)])


def with_files(value: Value, change: Callable[[FilePath], Value]) -> Value:
    """A copy of `value` in which `change` has replaced each file."""
    if isinstance(value, FilePath):
        return change(value)
    if isinstance(value, list):
        return type(value)(with_files(item, change) for item in value)
    if isinstance(value, ValueSet):
        return ValueSet(with_files(item, change) for item in value)
    if isinstance(value, dict):
        return type(value)((key, with_files(item, change)) for key, item in value.items())
    return value
