"""Methods of map entries, and the constructors of maps."""

from __future__ import annotations

from teachflow.values.model.containers import MapEntry, from_key, to_key
from teachflow.values.model.method_tables import Table
from teachflow.values.model.objects import Value
from teachflow.values.ops import mutation
from teachflow.values.ops.ordering import in_hash_order

ENTRY = Table("Entry")
HASH_MAP_CLASS = Table("HashMap").statics
LINKED_MAP_CLASS = Table("LinkedHashMap").statics


@ENTRY.method("setValue(value) -> Object")
def _set_value(entry: MapEntry, value: Value) -> Value:
    """Change the value in the map that the entry came from."""
    if entry.owner is not None:
        mutation.put(entry.owner, entry.key, value)
    old, entry.value = entry.value, value
    return old


@HASH_MAP_CLASS.method("new(entries?: Map) -> Map")
def _new_hash_map(source: dict[Value, Value] | None = None) -> dict[Value, Value]:
    """A new map, empty or holding the entries of another in Java's hash order."""
    if not source:
        return {}
    keys = in_hash_order(list(map(from_key, source)), len(source) * 4 // 3 + 1)
    return {key: source[key] for key in map(to_key, keys) if key in source}


ENTRY.add("getKey() -> Object", "Its key.", lambda entry: entry.key)
ENTRY.add("getValue() -> Object", "Its value.", lambda entry: entry.value)
LINKED_MAP_CLASS.add("new(entries?: Map) -> Map", "A new map, empty or holding the entries of another.", dict)
