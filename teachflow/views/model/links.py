"""Finds where each part of an entity was in its parents.

A run records only which items an item came from. Parts are matched by value, when a view asks, so that they
cost a run neither time nor memory.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from teachflow.dataflow import Node
from teachflow.values import FilePath, Value
from teachflow.views.model.fingerprints import Fingerprinter
from teachflow.views.model.lanes import EntityId, Lanes
from teachflow.views.model.schema import COMPUTED, SHARED, Link, Path
from teachflow.views.model.shapes import container_kind, parts_of, plain

_DEEPEST = 3
_CANDIDATES = 64
_SUMMARIES = frozenset({"count", "sum", "mean", "reduce"})


class _Place(NamedTuple):
    parent: int  # its position among the parents
    path: Path
    value: Value


def key_places(node: Node) -> list[int | str]:
    """Where the key is in what the step emits. `join` and `combine` move it to the front."""
    by = [*node.details.by] if node.name in ("join", "combine", "groupTuple", "groupBy") else []
    moves = node.name in ("join", "combine") and all(isinstance(place, int) for place in by)
    return [*range(len(by))] if moves else by


def links_of(lanes: Lanes, entity: EntityId, most: int) -> list[Link]:
    """Looks at the first `most` parents, and at the first `most` parts of each container."""
    parents = lanes.parent_ids(entity, most)
    if entity.kind == "tasks":
        return [([place], parent.key, []) for place, parent in enumerate(parents)]
    if not parents or lanes.lane_of(entity).node.name in _SUMMARIES:
        return []
    found = _Matcher(lanes, entity, parents, most).links(plain(lanes.value(entity)), [])
    return [] if _all_computed(found) else found


def _all_computed(links: list[Link]) -> bool:
    return all(parent == COMPUTED for _, parent, _ in links)


class _Matcher:
    def __init__(self, lanes: Lanes, entity: EntityId, parents: list[EntityId], most: int) -> None:
        self._lanes, self._entity, self._parents, self._most = lanes, entity, parents, most
        self._sources = [plain(lanes.value(parent)) for parent in parents]
        self._fingerprint = Fingerprinter(widest=most)
        node = lanes.lane_of(entity).node
        self._keys = key_places(node) if len(parents) > 1 else []
        # A number that code gave may equal one that it was given by chance, as a count or a sum often does.
        self._computes = node.kind == "process" or node.details.closure is not None

    def links(self, value: Value, path: Path) -> list[Link]:
        if len(path) == 1 and path[0] in self._keys:
            return [(path, SHARED, [])]
        if found := self._by_position(value, path) or self._by_value(value, path):
            return [(path, self._parents[found.parent].key, found.path)]
        parts = islice(parts_of(value), self._most if len(path) < _DEEPEST else 0)
        inner = [link for place, part in parts for link in self.links(part, [*path, place])]
        return [(path, COMPUTED, [])] if _all_computed(inner) else inner

    def _by_position(self, value: Value, path: Path) -> _Place | None:
        """An item that passed through, or the nth element of a list that was gathered from the nth parent."""
        *column, nth = path or [0]
        if not isinstance(nth, int) or nth >= len(self._sources) or len(column) > 1:
            return None
        source = self._sources[nth]
        if column:
            source = dict(islice(parts_of(source), self._most)).get(column[0], self)
        is_plausible = len(self._sources) > 1 if path else len(self._sources) == 1
        return _Place(nth, column, value) if is_plausible and source is value else None

    def _by_value(self, value: Value, path: Path) -> _Place | None:
        has_identity = isinstance(value, FilePath) or container_kind(value) is not None
        if (self._computes and not (has_identity or isinstance(value, str))) or value in ([], {}):
            return None
        if not path and len(self._sources) > 1 and has_identity:  # it is made of them, even if it equals one
            return None
        places = self._index.get(self._fingerprint(value))
        if not places:
            return None

        def rank(at: int) -> tuple[bool, bool, int, bool]:
            place = places[at]
            other_column = len(self._sources) == 1 and place.path[:1] != path[:1] and len(path) == 1
            other_object = has_identity and place.value is not value
            return other_object, other_column, len(place.path), place.path[-1:] != [self._nth_child]

        best = min(range(min(len(places), _CANDIDATES)), key=rank)
        # Equal values in several parents are dealt out in turn.
        return places.pop(best) if len(places) > 1 and len(self._sources) > 1 else places[best]

    @cached_property
    def _index(self) -> dict[int, list[_Place]]:
        found = defaultdict(list)
        for parent, source in enumerate(self._sources):
            for path, value in islice(self._walk(source, []), 8 * self._most):
                found[self._fingerprint(value)].append(_Place(parent, path, value))
        return found

    def _walk(self, value: Value, path: Path) -> Iterator[tuple[Path, Value]]:
        """The shallowest parts first."""
        found = [(path, value)]
        for at, part in found:
            yield at, part
            if len(at) < _DEEPEST and len(found) < 8 * self._most:
                found += [([*at, place], inner) for place, inner in islice(parts_of(part), self._most)]

    @cached_property
    def _nth_child(self) -> int:
        """`transpose` and `flatten` emit a parent's nth element as its nth child."""
        lanes, (kind, _) = self._lanes, self._entity
        numbers, place = lanes.lane_of(self._entity).numbers, lanes.place_of(self._entity)

        def is_sibling(number: int) -> bool:
            return lanes.parent_ids(EntityId(kind, number), 1) == self._parents[:1]

        return place - bisect_left(numbers, True, hi=place, key=is_sibling)
