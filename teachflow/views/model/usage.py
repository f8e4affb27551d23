"""The CPU and memory that a task used, beside what it asked for."""

from __future__ import annotations

from teachflow.dataflow import Task
from teachflow.support.wording import plural
from teachflow.values import MemoryUnit
from teachflow.views.model.schema import Usage


def usage_of(task: Task) -> list[Usage]:
    if task.usage is None:
        return []
    cpus, memory, peak = task.resources.cpus or 1, task.resources.memory, task.usage.peak_memory
    busy = task.usage.cpu_percent / 100
    return [
        {"name": "CPU", "used": f"{busy:.1f}", "asked": plural(cpus, "CPU"), "share": round(busy / cpus, 3)},
        {
            "name": "Memory",
            "used": str(MemoryUnit(peak)) if peak else "",
            "asked": str(memory) if memory and peak else "",
            "share": round(peak / memory.amount, 3) if peak and memory and memory.amount else None,
        },
    ]
