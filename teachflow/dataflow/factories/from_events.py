"""Factories that emit as time passes, and never close by themselves."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count

from teachflow.dataflow.call import Call
from teachflow.dataflow.definition import Example, operator
from teachflow.dataflow.factories.from_files import split_regex
from teachflow.dataflow.graph import Outlet
from teachflow.dataflow.structure import Channel
from teachflow.values import Closure, Duration, FilePath, Long, Pattern, Value, ambient, as_path
from teachflow.values.java import globs
from teachflow.values.model.errors import illegal

_EVENTS = ("create", "modify", "delete")


@operator(
    "interval",
    "period: String, [transform: Closure]",
    returns="queue",
    order="kept",
    example=Example([], "interval('20ms')", "0\n1\n2", then=".take(3).view()"),
)
def interval(call: Call, period: str, transform: Closure | None = None) -> Channel:
    """Emit 0, 1, 2 and so on, one for each period, forever.

    Put `take` or `until` straight after it, or the run goes on until you interrupt it.
    """
    seconds = Duration.of(period).millis / 1000
    if seconds <= 0:
        raise illegal(f"The period of `interval` must be at least 1ms, not '{period}'")
    out = call.queue(ordered=True)
    ticks = map(Long, count())
    values = map(transform.invoke, ticks) if transform else ticks
    call.graph.at_start(call.node, lambda: _poll(call, out, seconds, lambda: [next(values)]))
    return out.channel


@operator(
    "watchPath",
    "pattern: String | Path | Pattern, [events: String]",
    returns="queue",
    order="lost",
    example=Example(
        [],
        "watchPath('inbox/*.txt')",
        "new.txt",
        then=".take(1).view { file -> file.name }\n"
        "channel.of('hello').subscribe { text -> file('inbox/new.txt').text = text }",
        files={"inbox/old.txt": ""},
    ),
)
def watch_path(call: Call, pattern: Value, events: str = "create") -> Channel:
    """Emit each file that appears while the run goes on.

    Files that were there at the start are not emitted. `events` lists any of `create`, `modify` and `delete`,
    with commas between. It looks once a second. Put `take` or `until` straight after it, or the run goes on
    until you interrupt it.
    """
    wanted = [event.strip().lower() for event in events.split(",")]
    for event in wanted:
        if event not in _EVENTS:
            raise illegal(f"Invalid watch event: {event} -- Valid values are: create, delete, modify")
    seconds = Duration.of(ambient().environ.get("NXF_DIRWATCHER_INTERVAL", "1s")).millis / 1000
    folder, find = _finder(pattern)
    out = call.queue(ordered=False)
    before: dict[FilePath, tuple[int, int]] = {}

    def changes() -> list[FilePath]:
        nonlocal before
        old, before = before, _stamps(find())
        happened = {
            "create": [file for file in before if file not in old],
            "modify": [file for file in before if old.get(file, before[file]) != before[file]],
            "delete": [file for file in old if file not in before],
        }
        files = [file for event in _EVENTS if event in wanted for file in happened[event]]
        return call.graph.scheduler.order.arrange(files)

    def start() -> None:
        if not os.path.isdir(folder):
            ambient().warn(
                f"Cannot watch a non-existent directory: {folder} -- Ensure the path is a valid directory"
            )
            out.close()
            return
        before.update(_stamps(find()))
        _poll(call, out, seconds, changes)

    call.graph.at_start(call.node, start)
    return out.channel


def _finder(pattern: Value) -> tuple[FilePath, Callable[[], list[FilePath]]]:
    if isinstance(pattern, Pattern):
        folder, name = split_regex(pattern)
        root, matches = FilePath(folder).absolute(), Pattern(name).regex.fullmatch
        return root, lambda: [
            root.resolve(file.text)
            for file in globs.find_files("**", root, hidden=True, relative=True)
            if matches(file.text)
        ]
    path = as_path(pattern)
    glob = path.resolve("*").text if os.path.isdir(path) else path.text
    return FilePath(globs.split_glob(glob)[0]).absolute(), lambda: globs.find_files(glob)


def _stamps(files: list[FilePath]) -> dict[FilePath, tuple[int, int]]:
    stamps = {}
    for file in files:
        with suppress(OSError):  # it may have gone since it was listed
            status = os.stat(file)
            stamps[file] = status.st_size, status.st_mtime_ns
    return stamps


def _poll(call: Call, out: Outlet, seconds: float, look: Callable[[], Iterable[Value]]) -> None:
    """Emit what `look` finds, again and again, for as long as any reader still wants items."""
    graph, readers = call.graph, out.channel.readers

    def is_wanted() -> bool:
        return any(
            not node.outputs or not all(channel.closed for channel in node.outputs) for node in readers
        )

    def tick() -> None:
        for value in look() if is_wanted() else ():
            out.emit(value, ())
        if is_wanted():
            graph.scheduler.after(seconds, lambda: graph.perform(call.node, tick))
        else:
            out.close()

    tick()
