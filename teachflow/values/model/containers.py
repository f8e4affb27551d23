"""The collection types besides plain lists and dicts, and keys that follow Java's equality."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

from teachflow.values.model.errors import check_size, translated
from teachflow.values.model.numbers import BigInt, Float32, Long
from teachflow.values.model.objects import Builtin, Value


class Bag(list[Value]):
    """What `collect` and `groupTuple` make. Its own toString quotes strings."""

    __slots__ = ()


class Tuple(list[Value]):
    """What `tuple(...)` makes. It cannot be changed."""

    __slots__ = ()


class StagedList(list[Value]):
    """Several files of one `path` input. In a script they render with spaces between them."""

    __slots__ = ()


class Array(list[Value]):
    """A Java array, as `split` returns. Unlike a list, it refuses an index past its end."""

    __slots__ = ()


class Record(dict[Value, Value]):
    """What `record(...)` makes. It cannot be changed."""

    __slots__ = ()


class DefaultMap(dict[Value, Value]):
    """What `withDefault` makes: reading an absent key stores `default(key)` under it."""

    default: Callable[[Value], Value] | None = None


class Range(Builtin):
    """`start..end`, never held in memory. `element` turns each of the `steps` into a value."""

    __slots__ = ("element", "end", "exclusive", "start", "steps")

    def __init__(
        self, start: Value, end: Value, exclusive: bool, steps: range, element: Callable[[int], Value] | None
    ) -> None:
        self.start = start
        self.end = end
        self.exclusive = exclusive
        self.steps = steps
        self.element = element

    def __len__(self) -> int:
        return len(self.steps)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.steps) if self.element is None else map(self.element, self.steps)

    def __getitem__(self, index: int) -> Value:
        return self.steps[index] if self.element is None else self.element(self.steps[index])

    def __str__(self) -> str:
        return f"{self.start}..{'<' if self.exclusive else ''}{self.end}"


class ValueSet(Builtin):
    """A set. It iterates in the order of insertion, or as `arrange` has it for a HashSet or TreeSet."""

    __slots__ = ("arrange", "members")
    kind = "Set"

    def __init__(
        self, items: Iterable[Value] = (), arrange: Callable[[list[Value]], list[Value]] | None = None
    ) -> None:
        self.members = {to_key(item): item for item in items}
        self.arrange = arrange

    def similar(self, items: Iterable[Value] = ()) -> ValueSet:
        return ValueSet(items, self.arrange)

    def __len__(self) -> int:
        return len(self.members)

    def __contains__(self, item: Value) -> bool:
        return to_key(item) in self.members

    def __iter__(self) -> Iterator[Value]:
        items = list(self.members.values())
        return iter(self.arrange(items) if self.arrange else items)


class KeySet(ValueSet):
    """What `keySet` gives. As in Java it is a view, so it costs nothing to make, and follows its map."""

    __slots__ = ("owner",)
    kind = "Set"

    def __init__(self, owner: dict[Value, Value]) -> None:
        self.owner, self.arrange = owner, None

    @property
    def members(self) -> dict[Value, Value]:  # type: ignore[override]
        return {key: from_key(key) for key in self.owner}

    def __len__(self) -> int:
        return len(self.owner)

    def __contains__(self, item: Value) -> bool:
        return to_key(item) in self.owner


class MapEntry(Builtin):
    """`owner` is the map that it came from, which `entry.value = x` writes to."""

    __slots__ = ("key", "owner", "value")
    kind = "Entry"

    def __init__(self, key: Value, value: Value, owner: dict[Value, Value] | None = None) -> None:
        self.key = key
        self.value = value
        self.owner = owner


class GroupKey(Builtin):
    """A key that knows the size of its group, and otherwise acts as its `target`."""

    __slots__ = ("size", "target")

    def __init__(self, target: Value, size: int) -> None:
        self.target = target
        self.size = size

    def __hash__(self) -> int:
        return hash(to_key(self.target))

    def __eq__(self, other: object) -> bool:
        return bool(to_key(self.target) == to_key(other.target if isinstance(other, GroupKey) else other))


class Key(tuple[Any, ...]):
    """Stands for `value` as a dict key. As in Java, 1, 1L, 1.0 and true are four different keys."""

    value: Value


_OWN_KEYS = frozenset({str, int, type(None)})
_TAGGED = frozenset({bool, Long, BigInt, float, Float32})


def _picture(value: Value) -> tuple[Any, ...] | None:
    kind = type(value)
    if isinstance(value, dict):
        if _OWN_KEYS.issuperset(map(type, value.values())):
            return dict, frozenset(value.items())
        pairs = [(key, item if type(item) in _OWN_KEYS else to_key(item)) for key, item in value.items()]
        return dict, frozenset(pairs)
    if isinstance(value, Bag):
        return Bag, len(value), frozenset(map(to_key, value))
    if isinstance(value, (list, Range)):
        check_size(len(value))
        return list, *[item if type(item) in _OWN_KEYS else to_key(item) for item in value]
    if kind in _TAGGED:
        return kind, value if value == value else "NaN"
    if kind is Decimal:
        return kind, str(value)
    if isinstance(value, ValueSet):
        return ValueSet, frozenset(value.members)
    if kind is MapEntry:
        return kind, to_key(value.key), to_key(value.value)
    return None if kind.__hash__ is not None else (object, id(value))


def to_key(value: Value) -> Any:
    if type(value) in _OWN_KEYS:
        return value
    try:
        picture = _picture(value)
    except RecursionError as fault:
        raise translated(fault) from None
    if picture is None:
        return value
    key = Key(picture)
    key.value = value
    return key


def from_key(key: Any) -> Value:
    return key.value if type(key) is Key else key


def entries(mapping: dict[Value, Value]) -> list[MapEntry]:
    return [MapEntry(from_key(key), value, mapping) for key, value in mapping.items()]
