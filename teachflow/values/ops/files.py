"""A value as a path, and the files in a value at any depth."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from teachflow.diagnostics import Unsupported
from teachflow.values.model.containers import ValueSet
from teachflow.values.model.errors import illegal
from teachflow.values.model.kinds import java_name
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath, JavaFile
from teachflow.values.model.runtime_context import ambient
from teachflow.values.ops.printing import show


def as_readable_path(value: Value) -> FilePath:
    """Nextflow's `value as Path`, for a file that is only read, and so may have an http(s) address."""
    scheme = re.match(r"(?!file:)(\w+)://\S+$", value) if isinstance(value, str) and "://" in value else None
    if scheme and (scheme[1] in ("http", "https") or ambient().no_tools):
        from teachflow.values.model.remote_paths import RemotePath  # most runs never need it

        return RemotePath(value)
    return value if isinstance(value, FilePath) and is_remote(value) else as_path(value)


def is_remote(path: FilePath) -> bool:
    return path.uri != path.text


def as_path(value: Value) -> FilePath:
    """The same for a place on this machine. Remote ones are refused."""
    if isinstance(value, FilePath) and is_remote(value):
        value = value.uri
    if isinstance(value, FilePath):
        return FilePath(value.text) if type(value) is JavaFile else value
    if not isinstance(value, str):
        raise illegal(f"Invalid file path type - offending value: {show(value)} [{java_name(value)}]")
    if not value:
        raise illegal("Path string cannot be empty")
    if value != value.strip():
        side = "start" if value[0].isspace() else "ends"
        shown = value.replace("\n", "\\n").replace("\t", "\\t").replace("\r", "\\r")
        raise illegal(
            f"Path string cannot {side} with a blank or special characters -- Offending path: '{shown}'"
        )
    if ":/" in value and (scheme := re.match(r"([a-zA-Z][a-zA-Z0-9]*):/", value)):
        if scheme[1] != "file":
            hint = "It reads only http(s) addresses, and writes none. Give a local path, or use Nextflow."
            raise Unsupported(f"use remote files (`{value}`)", None, hint)
        return FilePath(value.removeprefix("file:"))
    return FilePath(value)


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
