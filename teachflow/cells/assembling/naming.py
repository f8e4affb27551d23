"""Chooses names for an assembled script, where two cells used one name for different things."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from teachflow.cells.assembling.renaming import Spelling
from teachflow.cells.library import Library
from teachflow.cells.place import Place
from teachflow.cells.reading.usage import Usage

Slot: TypeAlias = tuple[Place, str]  # one variable of the script: where it is first bound, and its name


class Naming:
    """Renames variables and process calls that several cells share, so that one script tells them apart."""

    def __init__(
        self,
        order: Sequence[Place],
        kept: Mapping[Place, Sequence[Usage]],
        inputs: Mapping[Place, Mapping[str, Place]],
        library: Library,
    ) -> None:
        self._order, self._library = order, library
        self._slots: dict[Place, dict[str, Slot]] = {}
        self._copied: dict[Place, dict[str, Slot]] = {}
        self._shadows: set[Slot] = set()
        self._captured: set[Slot] = set()
        self._bound: set[str] = set()
        self._taken: set[str] = set()
        self._counts: dict[str, int] = {}
        for place in order:
            self._place(place, kept[place], inputs[place])
        self._spellings = self._choose()
        self.aliases = {
            spelling.removesuffix(".out"): name.removesuffix(".out")
            for (_, name), spelling in self._spellings.items()
            if name.endswith(".out")
        }

    def spelling(self, place: Place) -> Spelling:
        slots = self._slots[place].items()
        return {
            name.removesuffix(".out"): self._spellings[slot].removesuffix(".out")
            for name, slot in slots
            if slot in self._spellings
        }

    def copies(self, place: Place) -> Spelling:
        return {
            self._spellings.get((place, name), name): self._spellings.get(slot, name)
            for name, slot in self._copied[place].items()
        }

    def _place(self, place: Place, usages: Sequence[Usage], inputs: Mapping[str, Place]) -> None:
        """`x = x.map { ... }` goes on with the same variable, unless a closure above still reads it."""
        slots = {name: self._slots[source][name] for name, source in inputs.items()}
        own = {name for usage in usages for name in usage.binds}.union(place.part.names)
        # Nextflow refuses a closure's parameter that has the name of an earlier variable.
        shadows = ({name for usage in usages for name in usage.declares} & self._bound) - slots.keys() - own
        self._copied[place] = {
            name: slots.pop(name) for name in sorted(own & slots.keys()) if slots[name] in self._captured
        }
        slots = self._slots[place] = {name: (place, name) for name in sorted(own | shadows)} | slots
        self._shadows.update((place, name) for name in shadows)
        self._captured.update(slots[name] for usage in usages for name in usage.captures if name in slots)
        self._bound |= own

    def _choose(self) -> dict[Slot, str]:
        """The last cell to use a name keeps it, which is the entry workflow if that does."""
        slots = [slot for place in self._order for slot in self._slots[place].values()]
        keeper = {slot[1]: slot for slot in slots if slot not in self._shadows}
        return {slot: self._fresh(slot[1]) for slot in dict.fromkeys(slots) if keeper[slot[1]] != slot}

    def _fresh(self, name: str) -> str:
        if not self._taken:
            texts = (place.part.text for place in self._order)
            self._taken = {*self._library.definitions, *re.findall(r"[\w$]+", "\n".join(texts))}
        stem, dot, out = name.partition(".")
        number = self._counts[stem] = self._counts.get(stem, 0) + 1
        if f"{stem}_{number}" in self._taken:
            return self._fresh(name)
        return f"{stem}_{number}{dot}{out}"
