"""Follows a part of an entity back to all that it came from, and on to all that it led to.

frontend/views/lineage.js follows the same rules through the entities that the browser has.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from heapq import nsmallest
from typing import NamedTuple, TypeAlias

from teachflow.views.model.lanes import EntityId, Kind, Lanes
from teachflow.views.model.links import links_of
from teachflow.views.model.schema import COMPUTED, SHARED, Link, Path

Followed: TypeAlias = dict[EntityId, list[Path]]
_Reached: TypeAlias = Iterator[tuple[EntityId, list[Path]]]

WHOLE: list[Path] = [[]]
_PARTS_MATCHED = 100_000
_MOST_MATCHED = 2000  # a family with more entities at one step is followed there by whole items


class Relatives(NamedTuple):
    parts: Followed  # any other member is followed whole
    members: dict[str, list[EntityId]]  # the first few in each lane
    counts: dict[str, int]


def family_of(lanes: Lanes, entity: EntityId, path: Path, most: int) -> Relatives:
    lineage = _Lineage(lanes)
    parts = _spread({entity: [path]}, lineage.back) | _spread({entity: [path]}, lineage.onward)
    numbers = lineage.crowd
    for kind, number in parts:
        numbers[kind].add(number)
    found = {
        lane: own
        for lane, each in lanes.by_id.items()
        if (own := numbers[each.kind].intersection(each.numbers))
    }
    members = {
        lane: [EntityId(lanes.by_id[lane].kind, number) for number in nsmallest(most, own)]
        for lane, own in found.items()
    }
    return Relatives(parts, members, {lane: len(own) for lane, own in found.items()})


def _spread(start: Followed, step: Callable[[Followed], _Reached]) -> Followed:
    found, frontier = dict(start), start
    while frontier:
        fresh: Followed = {}
        for entity, paths in step(frontier):
            known = found.get(entity)
            if known is None:
                found[entity] = fresh[entity] = paths
            elif known is not WHOLE and (new := [path for path in paths if path not in known]):
                found[entity] = fresh[entity] = WHOLE if [] in new else known + new
        frontier = fresh
    return found


def _carried(paths: Iterable[Path], start: Path, end: Path) -> list[Path]:
    """Where those of `paths` that overlap the part at `start` are, once that part is at `end`."""
    return [end + path[len(start) :] for path in paths if path[: len(start)] == start[: len(path)]]


class _Lineage:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self.crowd: defaultdict[Kind, set[int]] = defaultdict(set)  # ancestors too many to follow by part
        self._links: Callable[[EntityId], list[Link]] = cache(
            lambda entity: links_of(lanes, entity, _PARTS_MATCHED)
        )

    def back(self, frontier: Followed) -> _Reached:
        """A part leads to where it was copied from. A computed part, or a key alone, leads to all."""
        for entity, paths in frontier.items():
            kind, numbers = self._lanes.parents(entity)
            is_coarse = len(frontier) > _MOST_MATCHED or ([] in paths and len(numbers) != 1)
            sources: dict[str, list[Path]] = defaultdict(list)
            for part, parent, at in () if is_coarse else self._links(entity):
                if parent != SHARED and (carried := _carried(paths, part, at)):
                    sources[parent] += carried
            if sources and COMPUTED not in sources:
                yield from ((EntityId.parse(parent), found) for parent, found in sources.items())
            elif len(numbers) * len(frontier) > _MOST_MATCHED * 10:
                self._gather_crowd(kind, numbers)
            else:
                yield from ((EntityId(kind, number), WHOLE) for number in numbers)

    def _gather_crowd(self, kind: Kind, numbers: Iterable[int]) -> None:
        fresh = {kind: set(numbers)}
        while fresh:
            kind, found = fresh.popitem()
            found -= self.crowd[kind]
            self.crowd[kind] |= found
            for number in found:
                parent_kind, parents = self._lanes.parents((kind, number))
                fresh.setdefault(parent_kind, set()).update(parents)

    def onward(self, frontier: Followed) -> _Reached:
        """A part leads to the children that hold it. If none in a lane does, it leads to them all."""
        for parent, children in self._children(frontier):
            paths = frontier[parent]
            is_coarse = len(frontier) > _MOST_MATCHED or len(children) > _MOST_MATCHED
            held = {} if is_coarse else {child: self._held(parent, paths, child) for child in children}
            holders = {child: found for child, found in held.items() if found}
            yield from (
                dict.fromkeys(children, WHOLE) | holders if [] in paths or not holders else holders
            ).items()

    def _held(self, parent: EntityId, paths: list[Path], child: EntityId) -> list[Path]:
        if [] in paths and len(self._lanes.parents(child)[1]) == 1:
            return WHOLE
        links, key = self._links(child), parent.key
        found = [path for part, source, at in links if source == key for path in _carried(paths, at, part)]
        return found and found + [part for part, source, _ in links if source == COMPUTED]

    def _children(self, frontier: Followed) -> Iterator[tuple[EntityId, list[EntityId]]]:
        """Each parent with its children in one lane."""
        lanes = self._lanes
        homes = {(lane := lanes.lane_of(entity)).id: lane for entity in frontier}
        for lane in {fed.id: fed for home in homes.values() for fed in lanes.fed_by(home)}.values():
            found = defaultdict(list)
            for child in lane.numbers:
                kind, numbers = lanes.parents((lane.kind, child))
                for number in numbers:
                    if (kind, number) in frontier:
                        found[EntityId(kind, number)].append(EntityId(lane.kind, child))
            yield from found.items()
