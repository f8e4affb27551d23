"""Methods of maps and records."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from teachflow.values.library.summaries import collect_entries, group_by
from teachflow.values.model.containers import (
    DefaultMap,
    KeySet,
    MapEntry,
    Record,
    ValueSet,
    entries,
    from_key,
    to_key,
)
from teachflow.values.model.errors import check_size
from teachflow.values.model.method_tables import Table, void
from teachflow.values.model.objects import Closure, Value
from teachflow.values.ops import mutation
from teachflow.values.ops.comparison import contains, equals
from teachflow.values.ops.dispatch import call_member, map_value
from teachflow.values.ops.iteration import as_list, unchanging
from teachflow.values.ops.ordering import sorted_values
from teachflow.values.ops.printing import show

Map = dict[Value, Value]

MAP = Table("Map")


def _on_entry(closure: Closure) -> Closure:
    """A closure of two parameters takes the key and the value; one of one takes the entry."""
    invoke = closure.invoke
    return Closure(lambda entry: invoke(entry.key, entry.value), 1) if closure.arity == 2 else closure


def _as_map(kept: Iterable[MapEntry]) -> Map:
    return {to_key(entry.key): entry.value for entry in kept}


def _over_entries(name: str, mapping: Map, closure: Closure) -> Value:
    return call_member("ArrayList", entries(mapping), name, (_on_entry(closure),))


def _filtered(name: str, mapping: Map, closure: Closure) -> Map:
    return _as_map(_over_entries(name, mapping, closure))


@MAP.method("each|forEach(action: Closure) -> Map")
def _each(mapping: Map, action: Closure) -> Map:
    """Call the closure with each key and value."""
    on_entry = _on_entry(action)
    for entry in unchanging(mapping):
        on_entry.invoke(entry)
    return mapping


@MAP.method("eachWithIndex(action: Closure) -> Map")
def _each_with_index(mapping: Map, action: Closure) -> Map:
    """Call the closure with each key, value and index."""
    for index, entry in enumerate(unchanging(mapping)):
        action.invoke(*((entry.key, entry.value) if action.arity == 3 else (entry,)), index)
    return mapping


@MAP.method("inject(initial, accumulator: Closure) -> Object")
def _inject(mapping: Map, result: Value, accumulator: Closure) -> Value:
    """Fold the entries into one value."""
    for entry in unchanging(mapping):
        result = accumulator.invoke(
            result, *((entry.key, entry.value) if accumulator.arity == 3 else (entry,))
        )
    return result


@MAP.method("groupBy(key: Closure) -> Map")
def _group_by(mapping: Map, key: Closure) -> Map:
    """A map from each key that the closure returns to a map of its entries."""
    return {name: _as_map(group) for name, group in group_by(entries(mapping), _on_entry(key)).items()}


@MAP.method("plus(other: Map|Collection) -> Map")
def _plus(mapping: Map, other: Value) -> Map:
    """A new map with the entries of both, the right side winning: the `+` operator."""
    if type(mapping) is Record and type(other) is not Record:
        raise mutation.unchangeable(mapping, "Add another record: `+ record(...)`.")
    result = {**mapping, **(other if isinstance(other, dict) else collect_entries(other))}
    check_size(len(result))
    return Record(result) if type(mapping) is Record else result


@MAP.method("minus(other: Map) -> Map")
def _minus(mapping: Map, other: Map) -> Map:
    """Without the entries that the other has too: the `-` operator."""
    return {key: value for key, value in mapping.items() if not (key in other and equals(value, other[key]))}


@MAP.method("intersect(other: Map) -> Map")
def _intersect(mapping: Map, other: Map) -> Map:
    """The entries that both have."""
    return _minus(mapping, _minus(mapping, other))


@MAP.method("subMap(keys: Iterable) -> Map")
def _sub_map(mapping: Map, keys: Value) -> Map:
    """A new map with only these keys."""
    result = {key: mapping[key] for key in map(to_key, as_list(keys)) if key in mapping}
    return Record(result) if type(mapping) is Record else result


@MAP.method("get|getOrCreate(key, default) -> Object")
def _get_or_store(mapping: Map, key: Value, default: Value) -> Value:
    """The value of a key. If it is absent, the default is stored and returned."""
    if to_key(key) not in mapping:
        mutation.put(mapping, key, default)
    return mapping[to_key(key)]


@MAP.method("leftShift(other: Map|Entry|Collection) -> Map")
def _put_all(mapping: Map, other: Value) -> Map:
    """Add the other's entries in place: the `<<` operator."""
    for key, value in collect_entries(other if isinstance(other, (list, ValueSet)) else [other]).items():
        mutation.put(mapping, from_key(key), value)
    return mapping


@MAP.method("putIfAbsent(key, value) -> Object")
def _put_if_absent(mapping: Map, key: Value, value: Value) -> Value:
    """Store the value unless the key has one, and return the old one."""
    old = mapping.get(to_key(key))
    return mutation.put(mapping, key, value) if old is None else old


@MAP.method("computeIfAbsent(key, make: Closure) -> Object")
def _compute_if_absent(mapping: Map, key: Value, make: Closure) -> Value:
    """The value of a key, made by the closure and stored if there is none."""
    value = mapping.get(to_key(key))
    if value is None and (value := make(key)) is not None:
        mutation.put(mapping, key, value)
    return value


@MAP.method("merge(key, value, combine: Closure) -> Object")
def _merge(mapping: Map, key: Value, value: Value, combine: Closure) -> Value:
    """Store the value, combined with the old one if there is one."""
    if (old := mapping.get(to_key(key))) is not None:
        value = combine(old, value)
    if value is None:
        mutation.remove_key(mapping, key)
    else:
        mutation.put(mapping, key, value)
    return value


def _keep(wanted: bool, mapping: Map, condition: Closure) -> bool:
    test = _on_entry(condition)
    unwanted = [entry.key for entry in unchanging(mapping) if bool(test(entry)) is not wanted]
    for key in unwanted:
        mutation.remove_key(mapping, key)
    return bool(unwanted)


@MAP.method("withDefault(make: Closure) -> Map")
def _with_default(mapping: Map, make: Closure) -> Map:
    """A map that fills each absent key, when it is read, with the closure's result."""
    result = DefaultMap(mapping)
    result.default = make.invoke
    return result


@MAP.method("deepMerge(other: Map) -> Map")
def _deep_merge(mapping: Map, other: Map) -> Map:
    """As `+`, but maps under the same key are merged too."""
    both = (key for key in other if isinstance(other[key], dict) and isinstance(mapping.get(key), dict))
    return {**mapping, **other, **{key: _deep_merge(mapping[key], other[key]) for key in both}}


@MAP.method("navigate(path: String) -> Object")
def _navigate(mapping: Value, path: str) -> Value:
    """The value at a dotted path such as 'a.b', or null."""
    for key in path.split("."):
        mapping = mapping.get(key) if isinstance(mapping, dict) else None
    return mapping


def _sorted(default: Callable[[MapEntry], Value], mapping: Map, by: Closure | None = None) -> Map:
    return _as_map(sorted_values(entries(mapping), by or Closure(default, 1)))


add = MAP.add
for _signature, _description in {
    "collect(transform: Closure) -> List": "A list of what the closure returns for each key and value.",
    "collectEntries(transform: Closure) -> Map": "A map of the pairs that the closure returns.",
    "collectMany(transform: Closure) -> List": "The lists that the closure returns, joined into one.",
    "find(condition: Closure) -> Entry": "The first entry that meets the condition, or null.",
    "findResult(transform: Closure) -> Object": "The closure's first result that is not null.",
    "findResults(transform: Closure) -> List": "The closure's results that are not null.",
    "any(condition: Closure) -> Boolean": "Whether some entry meets the condition.",
    "every(condition: Closure) -> Boolean": "Whether all entries meet the condition.",
    "count(condition: Closure) -> Integer": "How many entries meet the condition.",
    "countBy(key: Closure) -> Map": "How many entries give each key.",
}.items():
    add(_signature, _description, partial(_over_entries, _signature.partition("(")[0]))
add(
    "findAll(condition: Closure) -> Map",
    "The entries that meet the condition.",
    partial(_filtered, "findAll"),
)
add(
    "takeWhile(condition: Closure) -> Map",
    "The entries before the first that fails.",
    partial(_filtered, "takeWhile"),
)
add(
    "dropWhile(condition: Closure) -> Map",
    "The entries from the first that fails.",
    partial(_filtered, "dropWhile"),
)
add(
    "min(by: Closure) -> Entry",
    "The least entry.",
    lambda m, by: call_member("ArrayList", entries(m), "min", (by,)),
)
add(
    "max(by: Closure) -> Entry",
    "The greatest entry.",
    lambda m, by: call_member("ArrayList", entries(m), "max", (by,)),
)
add(
    "sort(by?: Closure) -> Map",
    "A copy sorted by key, or by the closure.",
    partial(_sorted, lambda entry: entry.key),
)
add(
    "toSorted(by?: Closure) -> Map",
    "A copy sorted by value, or by the closure.",
    partial(_sorted, lambda e: e.value),
)
add(
    "take(n: Integer) -> Map",
    "The first n entries.",
    lambda mapping, n: dict(islice(mapping.items(), max(n, 0))),
)
add(
    "drop(n: Integer) -> Map",
    "All but the first n.",
    lambda mapping, n: dict(islice(mapping.items(), max(n, 0), None)),
)
add("putAll(other: Map|Collection)", "Add the other's entries in place.", void(_put_all))
add("plus(text: String) -> String", "The map as text, with more after it.", lambda m, text: show(m) + text)
add("size() -> Integer", "How many entries it has.", len)
add("isEmpty() -> Boolean", "Whether it has no entries.", lambda mapping: not mapping)
add("containsKey(key) -> Boolean", "Whether it has the key.", lambda mapping, key: to_key(key) in mapping)
add(
    "containsValue(value) -> Boolean",
    "Whether a key has it.",
    lambda m, value: contains(list(m.values()), value),
)
add("keySet() -> Set", "Its keys.", KeySet)
add("values() -> List", "Its values.", lambda mapping: list(mapping.values()))
add(
    "entrySet() -> Set",
    "Its entries, each with a `key` and a `value`.",
    lambda mapping: ValueSet(entries(mapping)),
)
add("get|getAt(key) -> Object", "The value of a key, or null.", map_value)
add(
    "getOrDefault(key, default) -> Object",
    "The value of a key, or the default.",
    lambda m, k, d: m.get(to_key(k), d),
)
add(
    "subMap(keys...) -> Map",
    "A new map with only these keys.",
    lambda mapping, *keys: _sub_map(mapping, list(keys)),
)
add("put|putAt(key, value) -> Object", "Store a value in place, and return the old one.", mutation.put)
add("remove(key) -> Object", "Remove a key in place, and return its value.", mutation.remove_key)
add("removeAll(condition: Closure) -> Boolean", "Remove these entries in place.", partial(_keep, False))
add("retainAll(condition: Closure) -> Boolean", "Remove all other entries in place.", partial(_keep, True))
add("clear()", "Remove every entry.", mutation.clear)
add(
    "clone() -> Map",
    "A shallow copy.",
    lambda mapping: Record(mapping) if type(mapping) is Record else dict(mapping),
)
add("toMapString() -> String", "The map as text.", show)
add(
    "pairs() -> List", "Its [key, value] pairs.", lambda mapping: [[e.key, e.value] for e in entries(mapping)]
)
