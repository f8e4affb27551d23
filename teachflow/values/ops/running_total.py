"""Adding up many terms, without copying a growing list or map for each of them as `+` would."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.values.model.containers import Array, ValueSet
from teachflow.values.model.errors import check_size
from teachflow.values.model.objects import HostObject, Value
from teachflow.values.ops.operators import plus


class RunningTotal(HostObject):
    """`total + term` changes the total and gives it back, so no script may get to keep one."""

    def __init__(self, first: Value) -> None:
        self.value = first
        self._is_own = False  # whether nothing else can hold the value

    def add(self, term: Value) -> None:
        total = self.value
        if self._is_own and type(total) is list and isinstance(term, list) and type(term) is not Array:
            check_size(len(total) + len(term))
            total += term
        elif self._is_own and type(total) is list:
            self.add(plus([], term))
        elif self._is_own and type(total) is dict and isinstance(term, dict):
            total.update(term)
            check_size(len(total))
        elif self._is_own and type(total) is ValueSet:
            total.members.update(plus(ValueSet(), term).members)
            check_size(len(total))
        else:
            self.value, self._is_own = plus(total, term), True

    def call(self, name: str, args: Sequence[Value]) -> Value:
        self.add(*args)
        return self
