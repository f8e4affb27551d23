"""Short, bounded ways to name items, files and channels in a note."""

from __future__ import annotations

import os
from collections.abc import Collection
from itertools import islice

from teachflow.dataflow import Channel, Node, Trace
from teachflow.support.wording import listed, one_line, plural
from teachflow.values import FilePath, Value, ambient, is_collection, iterate, show

_PARTS = 6
_LENGTH = 70


def names(words: Collection[object], most: int = 4) -> str:
    return listed((f"`{one_line(str(word))}`" for word in words), len(words), most)


def values(found: Collection[Value]) -> str:
    return listed(map(shown, found), len(found))


def items(trace: Trace, ids: Collection[int]) -> str:
    return listed((shown(trace.value(item)) for item in ids), len(ids))


def dropped(trace: Trace, step: Node, ids: Collection[int]) -> str:
    return f"`{step.name}` dropped {plural(len(ids), 'item')}: {items(trace, ids)}"


def shown(value: Value) -> str:
    """A value as code, so that `7` and `'7'` differ. A file goes by its name."""
    return f"`{one_line(_as_code(value, 3))}`"


def _as_code(value: Value, depth: int) -> str:
    if isinstance(value, str):
        return f"'{value[:_LENGTH]}'"
    if isinstance(value, FilePath):
        return value.name
    if not (isinstance(value, dict) or is_collection(value)):
        return show(value)
    if not depth:
        return "[...]"
    if isinstance(value, dict):
        parts = (f"{show(key)}: {_as_code(part, depth - 1)}" for key, part in value.items())
    else:
        parts = (_as_code(part, depth - 1) for part in iterate(value))
    return f"[{', '.join([*islice(parts, _PARTS), *['...'] * (len(value) > _PARTS)])}]"


def from_launch(path: os.PathLike[str] | str) -> str:
    """A path as the learner would type it."""
    return os.fspath(path).removeprefix(f"{ambient().launch_dir}/")


def channel_name(channel: Channel) -> str:
    producer = channel.producer
    if channel.variables:
        return f"`{channel.variables[0]}`"
    if producer.kind == "factory" and producer.span:
        return f"`{one_line(' '.join(producer.span.text.split()))}`"
    if producer.kind == "stored":
        return f"`{producer.name}`"
    if producer.kind == "topic":
        return f"the topic `{producer.name}`"
    if producer.kind == "process":
        return f"`{producer.name}.out{'.' * bool(channel.label)}{channel.label}`"
    if channel.label:
        return f"the `{channel.label}` outlet of `{producer.name}`"
    return f"the channel from `{producer.name}`"
