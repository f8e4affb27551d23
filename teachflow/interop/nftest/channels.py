"""The items of an output channel as nf-test gives them to a test: passed through JSON, then sorted.

A snapshot is compared as text, so the order of items and of map keys must be exactly nf-test's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cmp_to_key
from pathlib import Path

from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.interop.nftest.paths import md5_of
from teachflow.values import (
    FilePath,
    Value,
    as_list,
    from_key,
    inspect,
    is_collection,
    show,
)
from teachflow.values.library.json_text import parse_json, to_json


def through_json(value: Value) -> Value:
    """A file arrives as the text of its path, a key as text, and a fraction as a BigDecimal."""
    if isinstance(value, FilePath):
        return str(value.absolute())
    if isinstance(value, dict):
        return {show(from_key(key)): through_json(item) for key, item in value.items()}
    if is_collection(value):
        return [through_json(item) for item in as_list(value)]
    if value is None or type(value) in (str, bool):
        return value
    try:
        return parse_json(to_json(value))
    except Unsupported:  # refused only if a snapshot asks for it
        return value


def channel_items(name: str, values: Iterable[Value], sort: bool, warn: Callable[[str], None]) -> list[Value]:
    items = [_with_sorted_keys(through_json(value)) for value in values]
    if sort:
        items.sort(key=cmp_to_key(_ItemOrder(name, warn).compare))
    return items


def _with_sorted_keys(value: Value) -> Value:
    """Sorts the keys of a map and of the maps in it. A map in a tuple, or in a list of lists, is left."""
    if not isinstance(value, dict):
        return value
    return {
        key: [_with_sorted_keys(item) for item in inner]
        if isinstance(inner := value[key], list)
        else _with_sorted_keys(inner)
        for key in sorted(value, key=_utf16)
    }


class _ItemOrder:
    """nf-test compares only text, paths, maps and 32-bit integers. Other items stay as they arrived."""

    def __init__(self, channel: str, warn: Callable[[str], None]) -> None:
        self._channel, self._warn = channel, warn

    def compare(self, left: Value, right: Value) -> int:
        if not isinstance(left, list):
            return self._compare_parts(left, right) or 0
        for place, part in enumerate(left):
            if not isinstance(right, list) or place == len(right):
                raise self._failure(f"{inspect(right)} and {inspect(left)} differ in shape")
            if (order := self._compare_parts(part, right[place])) != 0:
                return order or 0
        return 0

    def _compare_parts(self, left: Value, right: Value) -> int | None:
        """None if nf-test gives up on the two items here."""
        if left is None or right is None:
            raise self._failure("it would have to compare a null")
        if type(left) is not type(right) or type(left) not in (str, int, dict):
            self._warn(
                f"Cannot sort channel `{self._channel}`, order not deterministic: nf-test sorts only"
                " by text, files, maps and whole numbers, each among its own kind."
            )
            return None
        if isinstance(left, int):
            return _sign(left, right)
        if isinstance(left, str) and left.startswith("/"):  # work folders change from run to run
            by_name = _sign(_utf16(Path(left).name), _utf16(Path(right).name))
            return by_name or _sign(self._checksum(Path(left)), self._checksum(Path(right)))
        return _sign(_utf16(_java_text(left)), _utf16(_java_text(right)))

    def _checksum(self, path: Path) -> str:
        if not path.is_file():
            raise self._failure(f"two paths are named `{path.name}`, and only files have checksums")
        return md5_of(path)

    def _failure(self, cause: str) -> ScriptError:
        hint = "nf-test fails here too. Start each item with an id of its own, or add `autoSort false`."
        return ScriptError("unsortable", f"Cannot sort channel `{self._channel}`: {cause}.", None, hint)


def _java_text(value: Value) -> str:
    """Java's own toString, which writes a map as `{id=a, n=1}`."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}={_java_text(item)}" for key, item in value.items()) + "}"
    return "[" + ", ".join(map(_java_text, value)) + "]" if isinstance(value, list) else show(value)


def _utf16(text: str) -> bytes:
    """Sorts as Java sorts strings."""
    return text.encode("utf-16-be", "surrogatepass")


def _sign(left: Value, right: Value) -> int:
    return int(left > right) - int(left < right)
