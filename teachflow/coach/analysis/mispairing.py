"""Finds items that were paired by order of arrival, and whose samples disagree."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from teachflow.coach.analysis.flow import queue_inputs
from teachflow.dataflow import Channel, Node, Trace
from teachflow.values import FilePath, Value, is_list

_MOST_PAIRS = 5_000


class _Key(NamedTuple):
    """One part of each item of a channel, which tells the items apart."""

    name: str
    values: list[str]


class Mispairing(NamedTuple):
    key: str  # what the key is called
    left: str  # the keys of the first pair that disagrees
    right: str
    items: list[tuple[int, int]]  # every such pair


def find_mispairing(trace: Trace, step: Node) -> Mispairing | None:
    first, *others = (step.inputs[place] for place in queue_inputs(step))
    for other in (each for each in others if max(len(first.items), len(each.items)) <= _MOST_PAIRS):
        if found := _disagreement(_keys(trace, first), _keys(trace, other)):
            left, right, wrong = found
            pairs = [(first.items[place], other.items[place]) for place in wrong]
            return Mispairing(left.name, left.values[wrong[0]], right.values[wrong[0]], pairs)
    return None


def _disagreement(lefts: Sequence[_Key], rights: Sequence[_Key]) -> tuple[_Key, _Key, list[int]] | None:
    """A key that both sides hold, in different orders. None if any such key shows that they are in step."""
    found = None
    for left in lefts:
        for right in rights:
            shared = set(left.values) & set(right.values)
            if len(shared) < 2 or 2 * len(shared) <= max(len(left.values), len(right.values)):
                continue
            pairs = enumerate(zip(left.values, right.values, strict=False))
            if not (wrong := [place for place, (one, other) in pairs if one != other]):
                return None
            found = found or (left, right, wrong)
    return found


def _keys(trace: Trace, channel: Channel) -> list[_Key]:
    """The parts that differ from item to item. Keys of maps come first, since they have names."""
    parts = [dict(_parts(trace.value(item))) for item in channel.items]
    shared = [path for path in (parts[0] if parts else ()) if all(path in each for each in parts)]
    keys = [_Key(path[-1], [each[path] for each in parts]) for path in shared]
    unique = [key for key in keys if len(set(key.values)) == len(parts)]
    return sorted(unique, key=lambda key: not key.name.startswith("`"))


def _parts(value: Value, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each text that may name a sample, by its place in the item. Not an item that is only a word.

    Two plain lists of words may well be meant to differ.
    """
    if isinstance(value, FilePath):
        for place, word in enumerate(re.split(r"[._-]", value.name)[:-1]):
            yield (*path, str(place), "sample's name"), word
    elif isinstance(value, dict) and len(path) < 3:
        for key, part in value.items():
            if isinstance(part, str):
                yield (*path, f"`{key}`"), part
            else:
                yield from _parts(part, (*path, str(key)))
    elif is_list(value) and len(path) < 3:
        for place, part in enumerate(list(value)[:8]):
            yield from _parts(part, (*path, str(place)))
    elif isinstance(value, str) and path:
        yield (*path, "key"), value
