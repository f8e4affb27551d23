"""One row of progress for each process, in the layout of Nextflow's terminal log."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from teachflow.dataflow import Node, Task, Trace
from teachflow.support.wording import one_line

_DONE = ("completed", "cached", "stored", "failed")
_BESIDE_LABEL = 44  # columns kept for the hash and the counts


def progress_rows(trace: Trace, width: int, height: int) -> list[Text]:
    tasks: dict[Node, list[Task]] = {node: [] for node in list(trace.nodes) if node.kind == "process"}
    for task in list(trace.tasks):
        tasks.setdefault(task.node, []).append(task)
    labels = {node: _label(node, own) for node, own in tasks.items()}
    room = min(max(map(len, labels.values()), default=0), max(width - _BESIDE_LABEL, 12))
    shown = [node for node in tasks if tasks[node] or len(tasks) < height]
    rows = [*_executors(trace.tasks), *(_row(node, labels[node], room, tasks[node]) for node in shown)]
    if len(shown) < len(tasks):
        rows.append(Text(f"Plus {len(tasks) - len(shown)} more processes waiting for tasks…", "dim"))
    return rows


def _executors(tasks: Sequence[Task]) -> Iterator[Text]:
    sent = Counter(
        task.resources.executor or "local"
        for task in list(tasks)
        if task.status not in ("waiting", "cached", "stored")
    )
    if sent:
        yield Text("executor >  " + ", ".join(f"{name} ({count})" for name, count in sent.items()), "dim")


def _latest(tasks: Sequence[Task]) -> Task | None:
    return next((task for task in reversed(tasks) if task.status != "waiting" and task.hash), None)


def _label(node: Node, tasks: Sequence[Task]) -> str:
    latest = _latest(tasks)
    name = latest.name if latest else node.qualified_name
    return "".join(character if character.isprintable() else " " for character in name)


def _row(node: Node, label: str, room: int, tasks: Sequence[Task]) -> Text:
    latest = _latest(tasks)
    if len(label) > room:
        label = f"{label[:3]}…{label[4 - room :]}"
    name, bracket, tag = label.ljust(room).partition(" (")
    short_hash = (latest.short_hash if latest else "-").ljust(9)
    row = Text.assemble(("[", "dim"), (short_hash, "blue"), ("] ", "dim"), name, (bracket + tag, "yellow"))
    if not tasks:
        return row.append(" -")
    count = Counter[str](task.status for task in tasks) + Counter(task.action for task in tasks)
    done = sum(count[status] for status in _DONE)
    row.append(" |", "dim").append(f" {done} of {len(tasks)}")
    extras = {"cached": "cached", "stored": "stored", "ignored": "ignore", "retries": "retry"}
    row.append("".join(f", {word}: {count[key]}" for word, key in extras.items() if count[key]))
    if (
        not (count["submitted"] or count["running"])
        and tasks[-1].status == "waiting"
        and tasks[-1].waiting_for
    ):
        row.append(f", waits for {one_line(tasks[-1].waiting_for)}")
    if count["terminate"] or count["finish"]:
        row.append(" ✘", "red")
    elif done == len(tasks) and all(channel.closed for channel in node.inputs):
        row.append(" ✔", "green")
    return row
