"""The notebook's variables: replacement by name, what that makes stale, and what it releases."""

from __future__ import annotations

from collections.abc import Iterable
from weakref import WeakSet

from teachflow.cells.state.cell_runs import CellRun, Variable
from teachflow.values import Value


class Namespace:
    def __init__(self) -> None:
        self.variables: dict[str, Variable] = {}
        self._watchers: dict[str, WeakSet[CellRun]] = {}

    def current_for(self, cell_run: CellRun, name: str) -> Variable | None:
        """What the cell run means by `name` now. `x = x.map { ... }` keeps the `x` that it replaced."""
        current = self.variables.get(name)
        return cell_run.inputs.get(name) if current and current.cell_run.descends_from(cell_run) else current

    def is_live(self, variable: Variable) -> bool:
        """Whether it has its name, or lost it to something built from it."""
        current = self.variables.get(variable.name)
        return current is not None and current.cell_run.descends_from(variable.cell_run)

    def watch(self, cell_run: CellRun, keys: Iterable[str]) -> None:
        """The cell run goes stale with its inputs, and with these definitions, params and topics."""
        for variable in cell_run.inputs.values():
            variable.readers.add(cell_run)
        for key in keys:
            self._watchers.setdefault(key, WeakSet()).add(cell_run)

    def outdate(self, key: str, by: CellRun | None = None) -> None:
        _mark_stale(self._watchers.get(key, ()), key, by)

    def bind(self, cell_run: CellRun) -> None:
        replaced = [self.variables[name] for name in cell_run.variables if name in self.variables]
        self.variables.update(cell_run.variables)
        for old in replaced:
            new = cell_run.variables[old.name]
            if (
                cell_run.repeats(old.cell_run)
                and not cell_run.descends_from(old.cell_run)
                and _same(old.value, new.value)
            ):
                new.readers, new.spared = old.readers, old.spared
                _mark_stale(new.readers if cell_run.stale else (), cell_run.stale, cell_run)
                _mark_stale(new.spared, old.name, cell_run)
            else:
                readers = [*old.readers, *old.spared, *([cell_run] if old.name in cell_run.inputs else [])]
                new.spared.update(each for each in readers if cell_run.descends_from(each))
                _mark_stale(readers, old.name, cell_run)
        for earlier in {old.cell_run for old in replaced}:
            self._release(earlier, compounded=cell_run.repeats(earlier))

    def forget(self, name: str) -> None:
        old = self.variables.pop(name)
        _mark_stale([*old.readers, *old.spared], name)
        self._release(old.cell_run)

    def _release(self, first: CellRun, *, compounded: bool = False) -> None:
        """Drop the trace of a cell run with no name left. Its statements stay with whatever needs them."""
        pending = [first]
        while pending:
            cell_run = pending.pop()
            named = [each for each in cell_run.variables.values() if not each.is_outputs]
            if compounded and cell_run is first:
                named = [each for each in named if self.variables.get(each.name) is each]
            if cell_run.released or cell_run.source is None or any(map(self.is_live, named)):
                continue
            cell_run.release()
            for name, variable in cell_run.variables.items():
                if self.variables.get(name) is variable:
                    del self.variables[name]
                    _mark_stale(variable.readers, name)
            pending += (
                each.cell_run
                for each in cell_run.inputs.values()
                if self.variables.get(each.name) is not each
            )


def _mark_stale(cell_runs: Iterable[CellRun], cause: str, by: CellRun | None = None) -> None:
    """Spares what `by`, the replacement, was itself built from."""
    pending = list(cell_runs)
    while pending:
        cell_run = pending.pop()
        if not (cell_run.stale or (by and by.descends_from(cell_run))):
            cell_run.stale = cause
            pending += (reader for variable in cell_run.variables.values() for reader in variable.readers)


def _same(old: Value, new: Value) -> bool:
    try:
        return bool(old == new)
    except RecursionError:  # a list that holds itself
        return False
