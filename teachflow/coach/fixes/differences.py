"""Says what a fix changed, from a run without it and a run with it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from teachflow.coach import wording
from teachflow.dataflow import Trace
from teachflow.diagnostics import Note
from teachflow.runtime.result import RunResult
from teachflow.support.wording import one_line, plural


def verdict(note: Note, after: RunResult, notes_after: Sequence[Note]) -> tuple[bool, str]:
    """Whether the fix worked, and a sentence that says so."""
    if after.error:
        return (
            False,
            f"With this fix, the run fails: {one_line(after.error.diagnostic.message.splitlines()[0], 200)}",
        )
    if any(each.code == note.code and each.title == note.title for each in notes_after):
        return False, "With this fix, the run succeeds, but the note is still there."
    return True, "With this fix, the run succeeds, and the note is gone."


def differences(before: Trace, after: Trace) -> Iterator[str]:
    """In the tasks of each process, and in the items at each end of the workflow."""
    old_tasks, new_tasks = _finished_tasks(before), _finished_tasks(after)
    for name in new_tasks | old_tasks:
        if new_tasks[name] != old_tasks[name]:
            yield f"`{name}` finishes {plural(new_tasks[name], 'task')}, and not {old_tasks[name]:,}."
    old_ends = _ends(before)
    for key, items in _ends(after).items():
        if items != (earlier := old_ends.get(key)):
            name = key[0][0].upper() + key[0][1:]
            yield f"{name} holds {items}." + (f" Before, it held {earlier}." if earlier else "")


def _finished_tasks(trace: Trace) -> Counter[str]:
    done = (task for task in trace.tasks if task.status in ("completed", "cached", "stored"))
    return Counter(task.node.qualified_name for task in done)


def _ends(trace: Trace) -> dict[tuple[str, int], str]:
    """The channels that nothing reads, by their name and their place among those of that name."""
    found: dict[tuple[str, int], str] = {}
    seen: Counter[str] = Counter()
    for channel in trace.channels:
        if not any(reader.outputs for reader in channel.readers):
            seen[name := wording.channel_name(channel)] += 1
            # Tasks end in any order, which is no difference.
            items = channel.items if channel.ordered else _in_order(trace, channel.items)
            found[name, seen[name]] = wording.items(trace, items)
    return found


def _in_order(trace: Trace, items: Sequence[int]) -> list[int]:
    return [*sorted(items[:1000], key=lambda item: wording.shown(trace.value(item))), *items[1000:]]
