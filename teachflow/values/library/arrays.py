"""How a Java array, which `split` returns, differs from a list, and the class Arrays."""

from __future__ import annotations

from teachflow.values.model.method_tables import Table
from teachflow.values.ops.dispatch import lacking

ARRAY = Table("Array")
ARRAYS_CLASS = Table("Arrays").statics


_HINT = "`split` gives an array, not a list. Call `toList()` first, or use `tokenize`."
_LIST_ONLY = """add addAll asList asReversed clear collectNested combinations containsAll disjoint
    eachCombination forEach get indexOf indexed intersect isEmpty lastIndexOf leftShift multiply
    permutations pop push remove removeAll removeAt removeElement removeIf removeLast retainAll
    set subList toArray toSet transpose unique withIndex"""
ARRAY.refuse(_LIST_ONLY, "Only a list has this.", lacking(_HINT))
ARRAY.add("length: Integer", "How many elements it has.", len)
ARRAYS_CLASS.add("asList|stream(array: Array) -> List", "The elements of an array, as a list.", list)
ARRAYS_CLASS.add("asList(values...) -> List", "A list of the values.", lambda *values: list(values))
