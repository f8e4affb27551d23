"""Adding up many terms, without copying a growing list or map for each of them as `+` would."""

from __future__ import annotations

from teachflow.values.model.containers import ValueSet
from teachflow.values.model.errors import GROWTH_STEP, check_size
from teachflow.values.model.numbers import NUMBER_TYPES
from teachflow.values.model.objects import Value
from teachflow.values.ops.operators import plus
from teachflow.values.ops.printing import show

GROWABLE = frozenset({list, dict, ValueSet})
_ADDED_WHOLE = NUMBER_TYPES | {str, dict}  # a list takes these as one element


def add_in_place(total: Value, term: Value) -> Value:
    """`total + term`, for a GROWABLE that nothing else holds, so that the journal need not hear of it."""
    if type(total) is list:
        more = (term,) if type(term) in _ADDED_WHOLE else term if type(term) is list else plus([], term)
        if (len(total) - 1) % GROWTH_STEP + len(more) >= GROWTH_STEP:  # it grows past a whole step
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


class RunningTotal:
    """A sum that grows in place. `total + term` changes it, so no script may get to keep one."""

    def __init__(self, first: Value) -> None:
        self.value = first
        self._is_own = False  # whether nothing else can hold the value

    def add(self, term: Value) -> RunningTotal:
        if self._is_own and type(self.value) in GROWABLE:
            self.value = add_in_place(self.value, term)
        else:
            self.value, self._is_own = plus(self.value, term), True
        return self

    def __str__(self) -> str:
        return show(self.value)  # in the error of a closure that does not take the term
