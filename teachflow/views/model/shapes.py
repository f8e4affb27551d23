"""A value as a small tree that shows its shape: `1` against `'1'`, a file against its name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, TypeAlias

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

# `kind` and `text` for a plain value. `kind`, `parts`, `more` and perhaps `names` for a collection.
Shape: TypeAlias = dict[str, Any]

BRACKETS = {"list": ("[", "]"), "map": ("[", "]"), "record": ("record(", ")")}
_COST_OF_A_PART = 6


class Shaper:
    """Shapes one value in about `room` characters. `clipped` then says whether any of it was left out."""

    def __init__(self, room: int = 150, number_file: Callable[[FilePath], int] = lambda _: 0) -> None:
        self.clipped = False
        self._room = room
        self._longest = room // 2
        self._widest = room // 24 + 2
        self._number_file = number_file

    def shape(self, value: Value) -> Shape:
        self._room -= _COST_OF_A_PART
        if isinstance(value, GroupKey):
            return self.shape(value.target)
        if isinstance(value, FilePath):
            return {
                "kind": "file",
                "text": self._text(value.name or value.text),
                "file": self._number_file(value),
            }
        if isinstance(value, str):
            return {"kind": "string", "text": f"'{self._text(inspect(value[: self._longest + 1])[1:-1])}'"}
        if isinstance(value, (list, ValueSet)):
            return self._collection("list", value, len(value))
        if isinstance(value, dict):
            shape = self._collection(
                "record" if isinstance(value, Record) else "map", value.values(), len(value)
            )
            return {**shape, "names": [self._name(key) for key in islice(value, len(shape["parts"]))]}
        if isinstance(value, MapEntry):
            return {"kind": "other", "text": self._text(f"{self._name(value.key)}={text_of(value.value)}")}
        kind = (
            "keyword"
            if value is None or isinstance(value, bool)
            else "number"
            if is_number(value)
            else "other"
        )
        return {"kind": kind, "text": self._text(inspect(value))}

    def _collection(self, kind: str, values: Iterable[Value], count: int) -> Shape:
        parts = []
        for value in islice(values, self._widest):
            if self._room <= 0:
                break
            parts.append(self.shape(value))
        self.clipped |= len(parts) < count
        return {"kind": kind, "parts": parts, "more": count - len(parts)}

    def _name(self, key: Value) -> str:
        return self._text(key if isinstance(key, str) else text_of(from_key(key)))

    def _text(self, text: str) -> str:
        self.clipped |= len(text) > self._longest
        self._room -= min(len(text), self._longest)
        return clip(text, self._longest)


def shape_text(shape: Shape) -> str:
    if "parts" not in shape:
        return f"file({shape['text']})" if shape["kind"] == "file" else str(shape["text"])
    opening, closing = BRACKETS[shape["kind"]]
    parts = [label + shape_text(part) for label, part in labelled_parts(shape)]
    if shape["more"]:
        parts.append(f"+{shape['more']:,} more")
    return opening + (", ".join(parts) or ":" * (shape["kind"] == "map")) + closing


def labelled_parts(shape: Shape) -> list[tuple[str, Shape]]:
    names = shape.get("names")
    return [(f"{names[place]}:" if names else "", part) for place, part in enumerate(shape["parts"])]


def text_of(value: Value) -> str:
    return shape_text(Shaper().shape(value))
