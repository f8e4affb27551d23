"""What `-resume` ran again, and why."""

from __future__ import annotations

from teachflow.dataflow import Task, Trace
from teachflow.support.wording import plural

_MOST_REASONS = 8


def why_tasks_ran(trace: Trace) -> str:
    """One line for each process and reason, earliest first. Blank if every task was reused."""
    groups: dict[tuple[str, str], list[Task]] = {}
    for task in trace.tasks:
        if task.why_ran and task.attempt == 1 and task.started:
            groups.setdefault((task.node.qualified_name, task.why_ran), []).append(task)
    lines = [
        f"  {f'{process}, {len(tasks):,} tasks' if tasks[1:] else tasks[0].name}: {why}\n"
        for (process, why), tasks in groups.items()
    ]
    if rest := sum(map(len, list(groups.values())[_MOST_REASONS:])):
        lines[_MOST_REASONS:] = [f"  and {rest:,} more, each with its reason under Tasks in `-with-report`\n"]
    count = plural(sum(map(len, groups.values())), "task")
    return f"`-resume` could not reuse {count}:\n{''.join(lines)}" if lines else ""
