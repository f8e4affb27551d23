"""A value as a small tree that shows its shape: `1` against `'1'`, a file against its name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Literal

from teachflow.support.wording import clip
from teachflow.values import (
    FilePath,
    GroupKey,
    MapEntry,
    Record,
    Value,
    ValueSet,
    from_key,
    inspect,
    is_number,
)
from teachflow.views.model.schema import Container, Shape

BRACKETS = {"list": ("[", "]"), "map": ("[", "]"), "record": ("record(", ")")}
_COST_OF_A_PART = 6
_DEEPEST = 12
_LONGEST_NAME = 60


def plain(value: Value) -> Value:
    return value.target if isinstance(value, GroupKey) else value


def container_kind(value: Value) -> Container | None:
    if isinstance(value, dict):
        return "record" if isinstance(value, Record) else "map"
    return "list" if isinstance(value, (list, ValueSet)) else None


def parts_of(value: Value) -> Iterator[tuple[int | str, Value]]:
    """Each part with its position or field name. Anything but a container has none."""
    if isinstance(value, dict):
        return ((_field_name(key), plain(part)) for key, part in value.items())
    return enumerate(map(plain, value) if isinstance(value, (list, ValueSet)) else ())


def part_at(value: Value, path: Sequence[int | str]) -> Value:
    for place in path:
        value = dict(parts_of(plain(value)))[place]
    return plain(value)


def leaves_of(value: Value) -> Iterator[Value]:
    """Its plain values, in the order in which they would print."""
    waiting, seen = [plain(value)], set()
    while waiting:
        part = waiting.pop()
        if not container_kind(part):
            yield part
        elif id(part) not in seen:
            seen.add(id(part))
            waiting += reversed([inner for _, inner in parts_of(part)])


def _field_name(key: Value) -> str:
    return clip(key if isinstance(key, str) else text_of(from_key(key)), _LONGEST_NAME)


class Shaper:
    """Shapes values in about `room` characters each. `clipped` then says whether anything was left out."""

    def __init__(self, room: int = 150, number_file: Callable[[FilePath], int] | None = None) -> None:
        self.clipped = False
        self._room = room
        self._longest = room // 2
        self._widest = room // 24 + 2
        self._number_file = number_file
        self._spent = 0

    def shape(self, value: Value, start: int = 0) -> Shape:
        """With `start`, a container's earlier parts are skipped."""
        return self._shape(plain(value), self._spent + self._room, 0, start)

    def _shape(self, value: Value, limit: int, depth: int, start: int = 0) -> Shape:
        self._spent += _COST_OF_A_PART
        if kind := container_kind(value):
            return self._container(kind, value, limit, depth, start)
        if isinstance(value, FilePath):
            shape = self._leaf("file", value.name or value.text)
            return {**shape, "file": self._number_file(value)} if self._number_file else shape
        if isinstance(value, str):
            shape = self._leaf("string", inspect(value[: self._longest + 1])[1:-1], len(value))
            return {**shape, "text": f"'{shape['text']}'"}
        if isinstance(value, MapEntry):
            return self._leaf("other", f"{_field_name(value.key)}={text_of(value.value)}")
        if value is None or isinstance(value, bool):
            return self._leaf("keyword", inspect(value))
        return self._leaf("number" if is_number(value) else "other", inspect(value))

    def _container(self, kind: Container, value: Value, limit: int, depth: int, start: int) -> Shape:
        """The lists in a tuple share its room, so that a long first one does not hide the others."""
        named = list(islice(parts_of(value), start, start + self._widest * (depth < _DEEPEST)))
        lists = sum(container_kind(part) == "list" for _, part in named) if len(named) <= 8 else 0
        parts = []
        for _, part in named:
            if self._spent >= limit:
                break
            share = (limit - self._spent) // max(lists, 1) if container_kind(part) == "list" else None
            parts.append(self._shape(part, limit if share is None else self._spent + share, depth + 1))
            lists -= share is not None
        shape: Shape = {"kind": kind, "parts": parts}
        if kind != "list":
            shape["names"] = [str(name) for name, _ in named[: len(parts)]]
            self._spent += sum(map(len, shape["names"]))
        if more := len(value) - start - len(parts):
            shape["more"], self.clipped = more, True
        return shape

    def _leaf(
        self, kind: Literal["string", "number", "keyword", "file", "other"], text: str, length: int = 0
    ) -> Shape:
        self._spent += min(len(text), self._longest)
        shape: Shape = {"kind": kind, "text": clip(text, self._longest)}
        if len(text) > self._longest:
            shape["more"], self.clipped = max(length, len(text)) - self._longest + 1, True
        return shape


def labelled_parts(shape: Shape) -> list[tuple[str, Shape]]:
    names = shape.get("names")
    return [(f"{names[place]}:" if names else "", part) for place, part in enumerate(shape["parts"])]


def shape_text(shape: Shape) -> str:
    if "parts" not in shape:
        return f"file({shape['text']})" if shape["kind"] == "file" else shape["text"]
    opening, closing = BRACKETS[shape["kind"]]
    parts = [label + shape_text(part) for label, part in labelled_parts(shape)]
    if "more" in shape:
        parts.append(f"+{shape['more']:,} more")
    return opening + (", ".join(parts) or ":" * (shape["kind"] == "map")) + closing


def text_of(value: Value, room: int = 150) -> str:
    return shape_text(Shaper(room).shape(value))
