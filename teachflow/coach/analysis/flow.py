"""Questions about the graph that several rules ask."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from teachflow.coach.wording import names
from teachflow.dataflow import Channel, Node

_T = TypeVar("_T")

GATHERERS = ("collect", "toList", "toSortedList", "collate", "buffer")  # each emits lists of its items


def reachable(starts: Iterable[_T], neighbours: Callable[[_T], Iterable[_T]]) -> list[_T]:
    """The starts and all that they lead to, nearest first."""
    found = list(seen := dict.fromkeys(starts))
    for each in found:
        new = dict.fromkeys(other for other in neighbours(each) if other not in seen)
        found += new
        seen.update(new)
    return found


def downstream(channel: Channel) -> list[Node]:
    return reachable(channel.readers, lambda node: (each for out in node.outputs for each in out.readers))


def upstream_chain(channel: Channel) -> Iterator[Node]:
    """The producer, and the steps before it for as long as each is an operator with one input."""
    node = channel.producer
    yield node
    while node.kind == "operator" and len(node.inputs) == 1:
        yield (node := node.inputs[0].producer)


def is_empty(channel: Channel) -> bool:
    return channel.closed and not channel.items


def expects_empty(channel: Channel) -> bool:
    """Whether the code says, with `ifEmpty`, what to do when the channel is empty."""
    return any(node.name == "ifEmpty" and is_empty(node.inputs[0]) for node in downstream(channel))


def effect_on_processes(channel: Channel) -> str:
    """Says which processes ran no task because this channel is empty. Blank if there are none."""
    processes = [node for node in downstream(channel) if node.kind == "process"] if is_empty(channel) else []
    starved = [node.qualified_name for node in processes if any(map(is_empty, node.inputs))]
    return f" That is why {names(starved)} ran no task." if starved else ""


def queue_inputs(step: Node) -> list[int]:
    """The places of the inputs that a process, or `merge`, pairs up by order of arrival."""
    repeated = step.details.each
    return [place for place, each in enumerate(step.inputs) if not each.is_value and place not in repeated]
