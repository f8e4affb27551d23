"""The page: a notebook's code cells in order, as they stand now."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple
from weakref import WeakSet

from teachflow.cells.place import Place, Scope
from teachflow.cells.reading.part import Key, Part, parts_of


class PageCell(NamedTuple):
    id: str
    text: str
    meant_to_fail: bool = False  # it is tagged `raises-exception`


class Page:
    """The current cell is the one that is running. With the id "", that is an endless cell at the bottom.

    What a cell runs without showing it, such as a magic that Python calls, is added to the end of that cell.
    """

    def __init__(self, *, bare: bool) -> None:
        self.places: list[Place] = []
        self.by_key: dict[Key, Place] = {}
        self.current = ""
        self.added: dict[str, list[Part]] = {}
        self.has_run: WeakSet[Part] = WeakSet()
        self._bare = bare
        self._parts: dict[PageCell, list[Part]] = {}
        self._ends: dict[str, int] = {}  # for each cell, how many places it and those above it have
        self._unrun: list[Part] = []  # of the current cell
        self._numbers = itertools.count(-1, -1)

    def show(self, cells: Sequence[PageCell]) -> None:
        """Only cells whose text has changed are parsed again."""
        if list(cells) != list(self._parts):
            unchanged = {cell.id for cell in cells if cell in self._parts}
            self.added = {cell: parts for cell, parts in self.added.items() if not cell or cell in unchanged}
            self._parts = {cell: self._parts.get(cell) or self._split(cell) for cell in cells}
            self.lay_out()

    def begin(self, cell_id: str) -> None:
        self.current = cell_id if cell_id in self._ends else ""
        self._unrun = next((list(parts) for cell, parts in self._parts.items() if cell.id == cell_id), [])
        self.has_run.update(self._unrun)
        if self.current and self.added.pop(self.current, []):
            self.lay_out()

    def place_for(self, text: str) -> Place:
        """The next part of the current cell that has this text."""
        for part in (each for each in self._unrun if each.text.split() == text.split()):
            del self._unrun[: self._unrun.index(part) + 1]
            return self.by_key[part.key]
        return self.add(Part(self.new_key(), text))

    def new_key(self) -> Key:
        return self.current, next(self._numbers)

    def add(self, part: Part) -> Place:
        self.added.setdefault(self.current, []).append(part)
        self.lay_out()
        return self.by_key[part.key]

    def remove(self, parts: Collection[Part]) -> None:
        """Removes parts that `add` put there. Those of the page's own cells stay."""
        self.added = {cell: [each for each in own if each not in parts] for cell, own in self.added.items()}
        self.lay_out()

    def above(self) -> list[Place]:
        """The places above the code that is running."""
        waiting = (self.by_key.get(part.key) for part in self._unrun if part.kind != "command")
        place = next(filter(None, waiting), None)
        return self.places[: place.position if place else self._ends.get(self.current)]

    def lay_out(self) -> None:
        parts: list[Part] = []
        self._ends = {}
        for cell, own in self._parts.items():
            parts += (*own, *self.added.get(cell.id, ()))
            self._ends[cell.id] = len(parts)
        parts += self.added.get("", ())
        same = (
            each.part is part and each.counts == part.counts
            for each, part in zip(self.places, parts, strict=False)
        )
        kept = sum(itertools.takewhile(bool, same))
        self.places = self._extended(self.places[:kept], parts[kept:])
        self.by_key = {place.part.key: place for place in self.places}

    def edited(self, texts: Mapping[Part, str], last: Place) -> Place:
        """What `last` would be if some parts had other texts."""
        parts = (place.part for place in (*self.places[: last.position], last))
        new = [part.with_text(texts[part]) if part in texts else part for part in parts]
        return self._extended([], new)[-1]

    def _extended(self, places: list[Place], parts: Iterable[Part]) -> list[Place]:
        for part in parts:
            old, where = self.by_key.get(part.key), (scope_below(places), len(places))
            places.append(old.moved(*where) if old and old.part is part else Place(part, *where))
        return places

    def _split(self, cell: PageCell) -> list[Part]:
        parts = parts_of(cell.id, cell.text, bare=self._bare)
        for part in parts:
            part.counts = not cell.meant_to_fail
        return parts


def scope_below(places: Sequence[Place]) -> Scope:
    return places[-1].below if places else Scope()
