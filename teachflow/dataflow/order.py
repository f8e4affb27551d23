"""Chooses among the orders that Nextflow allows."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import TypeAlias, TypeVar

_T = TypeVar("_T")

# Actions in one lane keep their order. Lanes must not depend on timing: (node id, task index or input).
Lane: TypeAlias = tuple[int, int]


class OrderPolicy:
    """The default: everything goes on as it arrives."""

    def deliver(self, lane: Lane, action: Callable[[], None]) -> None:
        action()

    def arrange(self, things: list[_T]) -> list[_T]:
        """Order things that have no guaranteed order, such as the matches of a glob."""
        return things

    def holds_any(self) -> bool:
        return False

    def release_some(self) -> None:
        """Called only when no task is running, so that what is held does not depend on timing."""


class SeededOrder(OrderPolicy):
    """Holds racing actions back, then lets them go in another legal order, the same for each seed."""

    def __init__(self, seed: int) -> None:
        from random import Random

        self._random = Random(seed)
        self._held: dict[Lane, deque[Callable[[], None]]] = {}

    def deliver(self, lane: Lane, action: Callable[[], None]) -> None:
        self._held.setdefault(lane, deque()).append(action)

    def arrange(self, things: list[_T]) -> list[_T]:
        return self._random.sample(things, len(things))

    def holds_any(self) -> bool:
        return bool(self._held)

    def release_some(self) -> None:
        turns = self.arrange([lane for lane in sorted(self._held) for _ in self._held[lane]])
        # Keeping some back lets a later stage overtake an earlier one.
        for lane in turns[: self._random.randint(1, len(turns))]:
            action = self._held[lane].popleft()
            if not self._held[lane]:
                del self._held[lane]
            action()
