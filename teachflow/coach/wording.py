"""Short, bounded ways to name items, files and channels in a note."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from itertools import islice

from teachflow.dataflow import Channel, Trace
from teachflow.values import FilePath, Value, ambient, is_collection, iterate, show

_LISTED = 4
_PARTS = 6
_LENGTH = 70


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], total: int | None = None, most: int = _LISTED) -> str:
    """`a, b and c`, or `a, b, c, d and 9 more`. With a `total`, only the words shown are read."""
    found = list(words if total is None else islice(words, most))
    more = (total or len(found)) - most
    *others, last = [*found[:most], f"{more:,} more"] if more > 0 else found or ["nothing"]
    return f"{', '.join(others)} and {last}" if others else last


def names(words: Collection[object], most: int = _LISTED) -> str:
    return listed((f"`{clipped(str(word))}`" for word in words), len(words), most)


def values(found: Collection[Value]) -> str:
    return listed(map(shown, found), len(found))


def items(trace: Trace, ids: Collection[int]) -> str:
    return listed((shown(trace.value(item)) for item in ids), len(ids))


def shown(value: Value) -> str:
    """A value as code, so that `7` and `'7'` differ. A file goes by its name."""
    return f"`{clipped(_as_code(value, 3))}`"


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


def clipped(text: str) -> str:
    """One line, with what cannot be seen written as an escape."""
    plain = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text[: _LENGTH + 1])
    return plain if len(text) <= _LENGTH else f"{plain[:_LENGTH]}..."


def from_launch(path: os.PathLike[str] | str) -> str:
    """A path as the learner would type it."""
    return os.fspath(path).removeprefix(f"{ambient().launch_dir}/")


def channel_name(channel: Channel) -> str:
    producer = channel.producer
    if channel.variables:
        return f"`{channel.variables[0]}`"
    if producer.kind == "factory" and producer.span:
        return f"`{clipped(' '.join(producer.span.text.split()))}`"
    if producer.kind == "stored":
        return f"`{producer.name}`"
    if producer.kind == "topic":
        return f"the topic `{producer.name}`"
    if producer.kind == "process":
        return f"`{producer.name}.out{'.' * bool(channel.label)}{channel.label}`"
    if channel.label:
        return f"the `{channel.label}` outlet of `{producer.name}`"
    return f"the channel from `{producer.name}`"


def nearest(name: str, known: Iterable[str], likeness: float = 0.75) -> str | None:
    from difflib import get_close_matches  # only a note pays for this import

    by_case = {each.lower(): each for each in known if each != name}
    return next((by_case[each] for each in get_close_matches(name.lower(), by_case, 1, likeness)), None)
