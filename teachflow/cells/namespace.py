"""The notebook's variables: replacement by name, what that makes stale, and what it releases."""

from __future__ import annotations

from collections.abc import Iterable
from weakref import WeakSet

from teachflow.cells.steps import Step, Variable
from teachflow.values import Value


class Namespace:
    def __init__(self) -> None:
        self.variables: dict[str, Variable] = {}
        self._watchers: dict[str, WeakSet[Step]] = {}

    def current_for(self, step: Step, name: str) -> Variable | None:
        """What the step means by `name` now. `x = x.map { ... }` keeps the `x` that it replaced."""
        current = self.variables.get(name)
        return step.inputs.get(name) if current and current.step.descends_from(step) else current

    def is_live(self, variable: Variable) -> bool:
        """Whether it has its name, or lost it to something built from it."""
        current = self.variables.get(variable.name)
        return current is not None and current.step.descends_from(variable.step)

    def watch(self, step: Step, keys: Iterable[str]) -> None:
        """The step goes stale with its inputs, and with these definitions, params and topics."""
        for variable in step.inputs.values():
            variable.readers.add(step)
        for key in keys:
            self._watchers.setdefault(key, WeakSet()).add(step)

    def outdate(self, key: str, by: Step | None = None) -> None:
        _mark_stale(self._watchers.get(key, ()), key, by)

    def bind(self, step: Step) -> None:
        replaced = [self.variables[name] for name in step.variables if name in self.variables]
        self.variables.update(step.variables)
        for old in replaced:
            new = step.variables[old.name]
            if step.repeats(old.step) and not step.descends_from(old.step) and _same(old.value, new.value):
                new.readers, new.spared = old.readers, old.spared
                _mark_stale(new.readers if step.stale else (), step.stale, step)
                _mark_stale(new.spared, old.name, step)
            else:
                readers = [*old.readers, *old.spared, *([step] if old.name in step.inputs else [])]
                new.spared.update(each for each in readers if step.descends_from(each))
                _mark_stale(readers, old.name, step)
        for earlier in {old.step for old in replaced}:
            self._release(earlier, compounded=step.repeats(earlier))

    def forget(self, name: str) -> None:
        old = self.variables.pop(name)
        _mark_stale([*old.readers, *old.spared], name)
        self._release(old.step)

    def _release(self, first: Step, *, compounded: bool = False) -> None:
        """Let go of the trace of a step with no name left. Its statements stay with whatever needs them."""
        pending = [first]
        while pending:
            step = pending.pop()
            named = [each for each in step.variables.values() if not each.is_outputs]
            if compounded and step is first:
                named = [each for each in named if self.variables.get(each.name) is each]
            if step.released or step.source is None or any(map(self.is_live, named)):
                continue
            step.release()
            for name, variable in step.variables.items():
                if self.variables.get(name) is variable:
                    del self.variables[name]
                    _mark_stale(variable.readers, name)
            pending += (
                each.step for each in step.inputs.values() if self.variables.get(each.name) is not each
            )


def _mark_stale(steps: Iterable[Step], cause: str, by: Step | None = None) -> None:
    """Spares what `by`, the replacement, was itself built from."""
    pending = list(steps)
    while pending:
        step = pending.pop()
        if not (step.stale or (by and by.descends_from(step))):
            step.stale = cause
            pending += (reader for variable in step.variables.values() for reader in variable.readers)


def _same(old: Value, new: Value) -> bool:
    try:
        return bool(old == new)
    except RecursionError:  # a list that holds itself
        return False
