"""The only code that changes a list, map or set in place. Each change is told to the journal first."""

from __future__ import annotations

from collections.abc import Iterable

from teachflow.diagnostics import ScriptError
from teachflow.values.model.containers import Array, KeySet, Range, Record, Tuple, ValueSet, from_key, to_key
from teachflow.values.model.errors import GROWTH_STEP, check_size, wordless
from teachflow.values.model.kinds import type_name
from teachflow.values.model.objects import Value
from teachflow.values.model.runtime_context import ambient


def unchangeable(container: Value, hint: str) -> ScriptError:
    message = f"This {type_name(container)} cannot be changed"
    return wordless("immutable", "UnsupportedOperationException", message, hint)


def _check_changeable(container: Value, resizing: bool = True) -> None:
    if type(container) is Record:
        raise unchangeable(container, "Make a new one with `+ record(...)`.")
    if type(container) in (Tuple, Range, KeySet) or (resizing and type(container) is Array):
        raise unchangeable(container, "Change a copy made by `toList()` instead.")


def _owner(container: Value) -> Value:
    """What is removed from a map's keys is removed from the map."""
    return container.owner if isinstance(container, KeySet) else container


def add(items: Value, item: Value) -> bool:
    """Add to a list or set, and say whether it grew."""
    if not isinstance(items, ValueSet):
        append(items, item)
        return True
    if type(items) is not ValueSet:
        _check_changeable(items)
    if (key := to_key(item)) in (members := items.members):
        return False
    if not len(members) % GROWTH_STEP:
        check_size(len(members) + 1)
    journal = ambient().journal
    if journal.covered.get(id(items)) != journal.clock():
        journal.putting(items, key)
    members[key] = item
    return True


def append(items: Value, item: Value) -> Value:
    """Add to a list, and give it back."""
    if type(items) is not list:
        _check_changeable(items)
    if not len(items) % GROWTH_STEP:
        check_size(len(items) + 1)
    journal = ambient().journal
    if journal.covered.get(id(items)) != journal.clock():
        journal.appending(items)
    items.append(item)
    return items


def splice(items: Value, start: int, stop: int, added: list[Value]) -> None:
    """`items[start:stop] = added`, for positions within the list."""
    _check_changeable(items, resizing=len(added) != stop - start)
    check_size(len(items) + len(added) - (stop - start))
    ambient().journal.splicing(items, start, stop, len(added))
    items[start:stop] = added


def put_at(items: list[Value], place: int, item: Value) -> None:
    """`items[place] = item`, for a plain list that has this place."""
    journal = ambient().journal
    if journal.covered.get(id(items)) != journal.clock():
        journal.splicing(items, place, place + 1, 1)
    items[place] = item


def put(mapping: dict[Value, Value], key: Value, value: Value) -> Value:
    """Returns what was there before."""
    if type(mapping) is not dict:
        _check_changeable(mapping)
    if type(key) is not str:
        key = to_key(key)
    if (old := mapping.get(key)) is None and not len(mapping) % GROWTH_STEP and key not in mapping:
        check_size(len(mapping) + 1)
    journal = ambient().journal
    if journal.covered.get(id(mapping)) != journal.clock():
        journal.putting(mapping, key)
    mapping[key] = value
    return old


def remove_key(container: dict[Value, Value] | ValueSet, key: Value) -> Value:
    container = _owner(container)
    _check_changeable(container)
    key = to_key(key)
    contents = container.members if isinstance(container, ValueSet) else container
    if key not in contents:
        return None
    ambient().journal.removing(container, key)
    return contents.pop(key)


def reorder(items: Value, ordered: list[Value]) -> Value:
    """Java lets even a tuple be sorted. A list that is in order already has not changed."""
    if type(items) is not Tuple:
        _check_changeable(items, resizing=False)
    if list(map(id, ordered)) != list(map(id, items)):
        ambient().journal.rewriting(items)
        items[:] = ordered
    return items


def rewrite(container: Value, kept: Iterable[Value]) -> Value:
    """Replace the elements of a list or set."""
    new = list(kept)
    if isinstance(container, KeySet):
        for key in container.owner.keys() - map(to_key, new):
            remove_key(container, from_key(key))
        return container
    _check_changeable(container, resizing=len(new) != len(container))
    if isinstance(container, list) and len(new) == len(container):
        return reorder(container, new)
    ambient().journal.rewriting(container)
    if isinstance(container, ValueSet):
        container.members = {to_key(item): item for item in new}
    else:
        container[:] = new
    return container


def clear(container: Value) -> None:
    container = _owner(container)
    _check_changeable(container)
    ambient().journal.rewriting(container)
    (container.members if isinstance(container, ValueSet) else container).clear()
