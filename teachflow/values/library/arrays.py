"""How a Java array, which `split` returns, differs from a list, and the class Arrays."""

from __future__ import annotations

from functools import partial

from teachflow.values.model.containers import Array
from teachflow.values.model.error_details import FailedMember
from teachflow.values.model.errors import failure
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Value

ARRAY = Table("Array")
ARRAYS_CLASS = Table("Arrays", static=True)


def _not_on_arrays(name: str, array: Array, *_: Value) -> None:
    hint = "`split` gives an array, not a list. Call `toList()` first, or use `tokenize`."
    message = f"Unknown method invocation `{name}` on String[] type"
    raise failure(
        "unknown-method", "MissingMethodException", message, hint, name=name, details=FailedMember(array)
    )


_LIST_ONLY = """add addAll asList asReversed clear collectNested combinations containsAll disjoint
    eachCombination forEach get indexOf indexed intersect isEmpty lastIndexOf leftShift multiply
    permutations pop push remove removeAll removeAt removeElement removeIf removeLast retainAll
    set subList toArray toSet transpose unique withIndex"""
for _name in _LIST_ONLY.split():
    ARRAY.add(f"{_name}(arguments...)", "Only a list has this.", partial(_not_on_arrays, _name))
ARRAY.add("length: Integer", "How many elements it has.", len)
ARRAYS_CLASS.add("asList|stream(array: Array) -> List", "The elements of an array, as a list.", list)
ARRAYS_CLASS.add("asList(values...) -> List", "A list of the values.", lambda *values: list(values))
