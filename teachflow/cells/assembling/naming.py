"""Chooses names for an assembled script, where two cells used one name for different things."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from teachflow.cells.assembling.renaming import Spelling
from teachflow.cells.reading.usage import Usage
from teachflow.cells.state.cell_runs import CellRun, Variable
from teachflow.cells.state.library import Library

Slot: TypeAlias = tuple[
    CellRun, str
]  # one variable of the script: the cell run that first binds it, and its name


class Naming:
    """Each cell has its own variables and its own call of a process, which one script must tell apart."""

    def __init__(
        self,
        order: Sequence[CellRun],
        kept: Mapping[CellRun, Sequence[Usage]],
        inputs: Mapping[CellRun, Mapping[str, Variable]],
        library: Library,
    ) -> None:
        self._order, self._library = order, library
        self._slots: dict[CellRun, dict[str, Slot]] = {}
        self._copied: dict[CellRun, dict[str, Slot]] = {}
        self._shadows: set[Slot] = set()
        self._captured: set[Slot] = set()
        self._bound: set[str] = set()
        self._taken: set[str] = set()
        self._counts: dict[str, int] = {}
        self._last_reader = {
            variable: cell_run for cell_run in order for variable in inputs[cell_run].values()
        }
        for cell_run in order:
            self._place(cell_run, kept[cell_run], inputs[cell_run])
        self._spellings = self._choose()
        self.aliases = {
            spelling.removesuffix(".out"): name.removesuffix(".out")
            for (_, name), spelling in self._spellings.items()
            if name.endswith(".out")
        }

    def spelling(self, cell_run: CellRun) -> Spelling:
        slots = self._slots[cell_run].items()
        return {
            name.removesuffix(".out"): self._spellings[slot].removesuffix(".out")
            for name, slot in slots
            if slot in self._spellings
        }

    def copies(self, cell_run: CellRun) -> Spelling:
        return {
            self._spellings.get((cell_run, name), name): self._spellings.get(slot, name)
            for name, slot in self._copied[cell_run].items()
        }

    def _place(self, cell_run: CellRun, usages: Sequence[Usage], inputs: Mapping[str, Variable]) -> None:
        """`x = x.map { ... }` goes on with the same variable, unless another cell needs the old value."""
        slots = {name: self._slots[variable.cell_run][name] for name, variable in inputs.items()}
        own = (
            {name for usage in usages for name in usage.binds} if cell_run.source else set(cell_run.variables)
        )
        # Nextflow refuses a closure's parameter that has the name of an earlier variable.
        shadows = ({name for usage in usages for name in usage.declares} & self._bound) - slots.keys() - own
        self._copied[cell_run] = {
            name: slots.pop(name)
            for name in sorted(own & slots.keys())
            if slots[name] in self._captured or self._last_reader[inputs[name]] is not cell_run
        }
        slots = self._slots[cell_run] = {name: (cell_run, name) for name in sorted(own | shadows)} | slots
        self._shadows.update((cell_run, name) for name in shadows)
        self._captured.update(slots[name] for usage in usages for name in usage.captures if name in slots)
        self._bound |= own

    def _choose(self) -> dict[Slot, str]:
        """The last cell to use a name keeps it, which is the entry workflow if that does."""
        slots = [slot for cell_run in self._order for slot in self._slots[cell_run].values()]
        keeper = {slot[1]: slot for slot in slots if slot not in self._shadows}
        return {slot: self._fresh(slot[1]) for slot in dict.fromkeys(slots) if keeper[slot[1]] != slot}

    def _fresh(self, name: str) -> str:
        if not self._taken:
            texts = (cell_run.source.text for cell_run in self._order if cell_run.source)
            self._taken = {*self._library.definitions, *re.findall(r"[\w$]+", "\n".join(texts))}
        stem, dot, out = name.partition(".")
        number = self._counts[stem] = self._counts.get(stem, 0) + 1
        if f"{stem}_{number}" in self._taken:
            return self._fresh(name)
        return f"{stem}_{number}{dot}{out}"
