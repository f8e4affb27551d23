"""A log of in-place changes, from which any value can be rebuilt as it was earlier in the run."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import Any

from teachflow.support.named_tuples import NamedTuple
from teachflow.values.model.containers import GroupKey, KeySet, MapEntry, ValueSet
from teachflow.values.model.errors import translated
from teachflow.values.model.objects import Value

_FIRST_SWEEP = 256
_SMALL = 256  # a map up to this size is copied before a removal, which keeps its order
_COPIED_PER_STEP = 8  # copying this many elements costs about as much as logging one change
_ABSENT = object()
_CONTAINERS = (list, dict, ValueSet, MapEntry, GroupKey)

Undo = Callable[[Any, Any, Any], None]


class Change(NamedTuple):
    container: Value
    clock: int


def _truncate(contents: list[Value], length: int, _: None) -> None:
    del contents[length:]


def _put_back(contents: Any, key: Value, old: Value) -> None:
    if old is _ABSENT:
        contents.pop(key, None)
    else:
        contents[key] = old


def _splice(contents: list[Value], where: slice, old: list[Value]) -> None:
    contents[where] = old


def _restore(contents: Any, old: Any, _: None) -> None:
    contents.clear()
    (contents.extend if isinstance(contents, list) else contents.update)(old)


def _contents(container: Value) -> Any:
    return container.members if isinstance(container, ValueSet) else container


class _History:
    __slots__ = ("container", "recent", "steps")

    def __init__(self, container: Value) -> None:
        self.container = container
        self.steps: list[tuple[int, Undo, Any, Any]] = []
        self.recent = 0  # steps at the latest clock


class Journal:
    """Logs how to undo each change, just before it happens. With no clock it logs nothing."""

    def __init__(self, clock: Callable[[], int] | None = None) -> None:
        self.clock = clock or int
        self._is_on = clock is not None
        self._histories: dict[int, _History] = {}
        self._sweep_at = _FIRST_SWEEP
        self.covered: dict[int, int] = {}  # by id, the tick in which a container was copied whole

    def appending(self, items: list[Value]) -> None:
        self._log(items, _truncate, len(items))

    def splicing(self, items: list[Value], start: int, stop: int, added: int) -> None:
        """`items[start:stop]` is about to become `added` other elements."""
        self._log(items, _splice, slice(start, start + added), items[start:stop])

    def putting(self, container: dict[Value, Value] | ValueSet, key: Value) -> None:
        self._log(container, _put_back, key, _contents(container).get(key, _ABSENT))

    def removing(self, container: dict[Value, Value] | ValueSet, key: Value) -> None:
        if len(container) <= _SMALL:
            self.rewriting(container)
        else:
            self.putting(container, key)

    def rewriting(self, container: Value) -> None:
        self._log(container, _restore, None)

    def _log(self, container: Value, undo: Undo, first: Any, second: Any = None) -> None:
        if not self._is_on:
            return
        now = self.clock()
        history = self._histories.get(id(container)) or self._open(container)
        steps = history.steps
        is_same_tick = bool(steps) and steps[-1][0] == now
        history.recent = history.recent + 1 if is_same_tick else 1
        expects_more = is_same_tick or undo is _truncate  # an append is seldom alone
        if is_same_tick and steps[-1][1] is _restore:
            self.covered[id(container)] = now
        elif undo is _restore or (expects_more and history.recent * _COPIED_PER_STEP > len(container)):
            # A copy is cheaper from here on than a step for each change.
            steps.append((now, _restore, _contents(container).copy(), None))
            self.covered[id(container)] = now
        else:
            steps.append((now, undo, first, second))

    def _open(self, container: Value) -> _History:
        if len(self._histories) >= self._sweep_at:
            self._sweep()
        history = self._histories[id(container)] = _History(container)
        return history

    def _sweep(self) -> None:
        """Forget containers that only the journal holds. Lists and dicts allow no weak references."""
        probe = _History([])
        alone = sys.getrefcount(probe.container)
        self._histories = {
            key: history
            for key, history in self._histories.items()
            if sys.getrefcount(history.container) > alone
        }
        self.covered.clear()
        self._sweep_at = max(_FIRST_SWEEP, 2 * len(self._histories))

    @property
    def is_empty(self) -> bool:
        return not self._histories

    @property
    def changes(self) -> list[Change]:
        """Which container changed at which clock, earliest first."""
        found = [
            Change(history.container, clock)
            for history in list(self._histories.values())
            for clock in {step[0] for step in history.steps}
        ]
        return sorted(found, key=lambda change: change.clock)

    def changed_since(self, value: Value, time: int) -> bool:
        """Whether `value`, at any depth, was changed once the clock read `time`."""
        if not self._histories:
            return False
        histories = (self._histories.get(id(container)) for container in containers_in(value))
        return any(history and history.steps and history.steps[-1][0] >= time for history in histories)

    def as_of(self, value: Value, time: int) -> Value:
        """`value` as it was when the clock reached `time`: the very same object if it has not changed."""
        if not self.changed_since(value, time):
            return value
        return _copy(value, {}, lambda container: self._rewound(container, time))

    def _rewound(self, container: Value, time: int) -> Any:
        contents = _contents(container)
        if history := self._histories.get(id(container)):
            contents = contents.copy()
            for clock, undo, first, second in reversed(history.steps):
                if clock < time:
                    break
                undo(contents, first, second)
        return contents


def containers_in(value: Value) -> Iterator[Value]:
    """Each container that can be reached from `value`, once."""
    seen: set[int] = set()
    waiting = [value] if isinstance(value, _CONTAINERS) else []
    while waiting:
        container = waiting.pop()
        if id(container) not in seen:
            seen.add(id(container))
            yield container
            waiting += [inner for inner in _inside(container) if isinstance(inner, _CONTAINERS)]


def _inside(container: Value) -> Any:
    if isinstance(container, MapEntry):
        return container.key, container.value
    if isinstance(container, GroupKey):
        return (container.target,)
    if isinstance(container, KeySet):
        return (container.owner,)
    contents = _contents(container)
    return contents.values() if isinstance(contents, dict) else contents


def deep_copy(value: Value, memo: dict[int, Value] | None = None) -> Value:
    """Copies made with one `memo` share whatever their originals shared."""
    return _copy(value, {} if memo is None else memo, _contents)


def _copy(value: Value, memo: dict[int, Value], contents_of: Callable[[Value], Any]) -> Value:
    if not isinstance(value, _CONTAINERS):
        return value
    if id(value) in memo:
        return memo[id(value)]
    try:
        if isinstance(value, MapEntry):
            return MapEntry(value.key, _copy(value.value, memo, contents_of))
        if isinstance(value, GroupKey):
            return GroupKey(_copy(value.target, memo, contents_of), value.size)
        if isinstance(value, KeySet):
            return KeySet(_copy(value.owner, memo, contents_of))
        result = memo[id(value)] = value.similar() if isinstance(value, ValueSet) else type(value)()
        contents = contents_of(value)
        if isinstance(result, list):
            result.extend([_copy(item, memo, contents_of) for item in contents])
        else:
            _contents(result).update({key: _copy(item, memo, contents_of) for key, item in contents.items()})
    except RecursionError as fault:
        raise translated(fault) from None
    return result
