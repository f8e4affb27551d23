"""All that a view says of one task: its script, its files and what it printed."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from teachflow.dataflow import Task, Trace
from teachflow.support.wording import clip
from teachflow.tasks.lifecycle import folder
from teachflow.values import FilePath, show
from teachflow.views.model.entities import Json
from teachflow.views.model.labels import seconds, short_path, source_text
from teachflow.views.model.previews import Files, names_in
from teachflow.views.model.shapes import Shape, Shaper
from teachflow.views.model.timing import has_run, times_of

_LISTED = 12
_SCRIPT_LENGTH = 6000
_OUTPUT_LINES = 40
_OUTPUT_BYTES = 4000
_FOLDER_ENTRIES = 2000
_NOT_RUN = {
    "cached": "yes: an earlier run's result was reused",
    "stored": "yes: its outputs were in storeDir",
}


def task_details(task: Task, trace: Trace, files: Files) -> Json:
    def file(name: str) -> Shape:
        return {
            "kind": "file",
            "text": clip(name, 120),
            "file": files.number(FilePath((task.work_dir or Path()) / name)),
        }

    others = _other_files(task)
    return {
        "facts": [[label, clip(text, 600)] for label, text in _facts(task, trace).items() if text],
        "problem": clip(task.problem + (f" (errorStrategy: {task.action})" if task.action else ""), 600),
        "written": clip(source_text(task.written) if task.written else "", _SCRIPT_LENGTH),
        "script": clip(task.script.rstrip(), _SCRIPT_LENGTH),
        "inputs": [[name, Shaper().shape(value)] for name, value in task.inputs.items()],
        "staged": [
            {"file": file(each.name), "source": short_path(each.source, trace)}
            for each in task.staged[:_LISTED]
        ],
        "more_staged": len(task.staged) - _LISTED,
        "expected": [
            {
                "pattern": clip(each.pattern, 200),
                "optional": each.optional,
                "found": [file(name) for name in each.found[:_LISTED]],
                "more": len(each.found) - _LISTED,
            }
            for each in task.expected
        ],
        "others": [file(name) for name in others[:_LISTED]],
        "more_others": len(others) - _LISTED,
        "streams": [
            _stream(name, task.work_dir / log)
            for name, log in (("stdout", folder.STDOUT), ("stderr", folder.STDERR))
            if task.work_dir
        ],
    }


def _facts(task: Task, trace: Trace) -> dict[str, str]:
    times = times_of(task, trace)
    status = "" if task.exit_status is None else f"exit status {task.exit_status}"
    took = f"ran for {seconds(times.ended - times.started)}" if has_run(task) else ""
    asked = [f"{name} {show(value)}" for name, value in task.resources._asdict().items() if value is not None]
    return {
        "Tag": task.tag or "",
        "Result": ", ".join(filter(None, [status, took, *asked])),
        "Cached": _NOT_RUN.get(task.status) or (f"no: {task.why_ran}" if task.why_ran else "no"),
        "Folder": short_path(task.work_dir, trace) if task.work_dir else "",
    }


def _other_files(task: Task) -> list[str]:
    """What the task left in its folder without declaring it."""
    names = [staged.name for staged in task.staged] + [name for each in task.expected for name in each.found]
    known = {name.partition("/")[0] for name in names}
    if task.work_dir:
        with suppress(OSError):
            found = names_in(task.work_dir, _FOLDER_ENTRIES)
            return [
                name
                for name in found
                if name not in known and not name.startswith((".command.", folder.EXIT))
            ]
    return []


def _stream(name: str, path: Path) -> Json:
    lines = folder.tail(path, _OUTPUT_LINES + 1, _OUTPUT_BYTES)
    cut = len(lines) > _OUTPUT_LINES or (bool(lines) and path.stat().st_size > _OUTPUT_BYTES)
    return {
        "name": name,
        "text": clip("\n".join(lines[-_OUTPUT_LINES:]), _OUTPUT_BYTES),
        "remark": "the end of it" * cut,
    }
