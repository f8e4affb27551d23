"""What happened to values in a run, for the coach to explain. `ambient().record(event)` adds one."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from teachflow.support.named_tuples import NamedTuple
from teachflow.values.model.objects import Value
from teachflow.values.model.paths import FilePath

ListUse: TypeAlias = Literal["size", "index", "iteration"]


class PathUsedAsList(NamedTuple):
    path: FilePath
    use: ListUse


class PathAddedToList(NamedTuple):
    """`+` or `-` took a path as the list of its names."""

    path: FilePath


class PathEndsWith(NamedTuple):
    """`endsWith` was false for a path, and would have been true for its text."""

    path: FilePath
    suffix: str


class MissingKey(NamedTuple):
    mapping: dict[Value, Value]
    key: Value


class ByteOrderMarkKept(NamedTuple):
    path: FilePath


class GlobMatchedNothing(NamedTuple):
    """In `file` or `files`. A factory's step keeps its own unmatched patterns."""

    pattern: str


class SplitMethodCalled(NamedTuple):
    """A splitter such as `splitCsv` was called on a file or a string, and not on a channel."""

    name: str
    source: Value
    options: Mapping[str, Value]


class TextUsedAsNumber(NamedTuple):
    left: Value
    right: Value
