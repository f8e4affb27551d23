"""The file that `-with-trace` writes: a row for each task, in Nextflow's columns."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from datetime import datetime

from teachflow.dataflow import Moment, Task, Trace
from teachflow.diagnostics import AbortError, Unsupported, did_you_mean
from teachflow.values import Duration, MemoryUnit, Value, show

_DEFAULT_FIELDS = (
    "task_id,hash,native_id,name,status,exit,submit,duration,realtime,%cpu,peak_rss,peak_vmem,rchar,wchar"
)

# Nextflow has these too. teachflow does not measure them, so they hold its mark for "not available".
_UNMEASURED = (
    "module scratch disk env hostname cpu_model accelerator accelerator_type %mem rss vmem rchar wchar syscr "
    "syscw read_bytes write_bytes vol_ctxt inv_ctxt"
)


def _date(moment: Moment | None) -> datetime | None:
    return datetime.fromtimestamp(moment.time) if moment else None


def _between(start: Moment | None, end: Moment | None) -> Duration | None:
    return Duration(max(0, round((end.time - start.time) * 1000))) if start and end else None


def _real_time(task: Task) -> Duration | None:
    """The script's own, which leaves out a container's start and a cluster's delays."""
    return Duration(round(task.usage.seconds * 1000)) if task.usage else _between(task.started, task.ended)


def _size(amount: int | None) -> MemoryUnit | None:
    return MemoryUnit(amount) if amount else None


_FIELDS: Mapping[str, Callable[[Task], Value]] = {
    "task_id": lambda task: task.id + 1,
    "hash": lambda task: task.hash and task.short_hash,
    "native_id": lambda task: task.native_id,
    "process": lambda task: task.node.qualified_name,
    "tag": lambda task: task.tag,
    "name": lambda task: task.name,
    "status": lambda task: task.status.upper(),
    "exit": lambda task: task.exit_status,
    "submit": lambda task: _date(task.created),
    "start": lambda task: _date(task.started),
    "complete": lambda task: _date(task.ended),
    "duration": lambda task: _between(task.created, task.ended),
    "realtime": _real_time,
    "attempt": lambda task: task.attempt,
    "workdir": lambda task: task.work_dir,
    "script": lambda task: task.command,
    "queue": lambda task: task.resources.queue,
    "cpus": lambda task: task.resources.cpus,
    "memory": lambda task: task.resources.memory,
    "time": lambda task: task.resources.time,
    "error_action": lambda task: task.action.upper(),
    "container": lambda task: (
        task.software.location if task.software and task.software.is_container else None
    ),
    "%cpu": lambda task: task.usage and task.usage.cpu_percent,
    "peak_rss": lambda task: task.usage and _size(task.usage.peak_memory),
    "peak_vmem": lambda task: task.usage and _size(task.usage.peak_virtual),
    **dict.fromkeys(_UNMEASURED.split(), lambda _: None),
}


def chosen_fields(config: Mapping[str, Value]) -> list[tuple[str, str]]:
    """Each field of `trace.fields` with its format, as in `duration:num`."""
    chosen = config.get("trace", {}).get("fields") or _DEFAULT_FIELDS
    entries = chosen if isinstance(chosen, list) else show(chosen).split(",")
    fields = [show(entry).strip().partition(":")[::2] for entry in entries if show(entry).strip()]
    for name, form in fields:
        if form not in ("", "num"):
            raise Unsupported(
                f"format trace fields (`{name}:{form}`)", None, f"Write `{name}` or `{name}:num`."
            )
        if name not in _FIELDS:
            raise AbortError(
                "trace-field", f"Unknown trace field name: '{name}'", None, did_you_mean(name, _FIELDS)
            )
    return fields


def trace_table(trace: Trace) -> str:
    settings, fields = trace.info.config.get("trace", {}), chosen_fields(trace.info.config)
    raw = bool(settings.get("raw"))
    # Nextflow writes a row as each task ends, and none for a task that was never submitted or was stored.
    tasks = [task for task in trace.tasks if task.status not in ("waiting", "stored") and task.hash]
    tasks.sort(key=lambda task: task.ended.time if task.ended else float("inf"))
    rows = [[_cell(_FIELDS[name](task), raw=raw or form == "num") for name, form in fields] for task in tasks]
    separator = show(settings.get("sep") or "\t")
    lines = [[name for name, _ in fields], *([_as_text(cell, separator) for cell in row] for row in rows)]
    return "".join(f"{separator.join(line)}\n" for line in lines)


def _as_text(cell: str, separator: str) -> str:
    """A tag must not shift the columns, or be taken by a spreadsheet for a formula."""
    if re.match(r"[=+@-](?!\d*$)", cell):
        cell = f"'{cell}"
    if separator in cell or re.search('^"|[\r\n]', cell):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _cell(value: Value, *, raw: bool) -> str:
    if value is None or value == "":
        return "-"
    if isinstance(value, float):  # a percentage
        return f"{value:.1f}" + ("" if raw else "%")
    if isinstance(value, datetime):
        return str(int(value.timestamp() * 1000)) if raw else value.isoformat(" ", "milliseconds")
    return str(value.amount) if raw and isinstance(value, (Duration, MemoryUnit)) else show(value)
