"""Adding up many terms, without copying a growing list or map for each of them as `+` would."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.values.model.containers import Array, ValueSet
from teachflow.values.model.errors import check_size
from teachflow.values.model.objects import HostObject, Value
from teachflow.values.ops.operators import plus

GROWABLE = frozenset({list, dict, ValueSet})


def add_in_place(total: Value, term: Value) -> Value:
    """`total + term`, for a GROWABLE that nothing else holds, so that the journal need not hear of it."""
    if type(total) is list:
        more = term if isinstance(term, list) and type(term) is not Array else plus([], term)
        check_size(len(total) + len(more))
        total += more
    elif type(total) is dict:
        if not isinstance(term, dict):
            return plus(total, term)
        total.update(term)
        check_size(len(total))
    else:
        total.members.update(plus(ValueSet(), term).members)
        check_size(len(total))
    return total


class RunningTotal(HostObject):
    """A sum that grows in place. `total + term` changes it, so no script may get to keep one."""

    def __init__(self, first: Value) -> None:
        self.value = first
        self._is_own = False  # whether nothing else can hold the value

    def add(self, term: Value) -> None:
        in_place = self._is_own and type(self.value) in GROWABLE
        self.value, self._is_own = (add_in_place if in_place else plus)(self.value, term), True

    def call(self, name: str, args: Sequence[Value]) -> Value:
        self.add(*args)
        return self
