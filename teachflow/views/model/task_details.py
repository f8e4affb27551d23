"""All that a view says of one task: its script, its files and what it printed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice, repeat
from pathlib import Path

from teachflow.dataflow import Expected, Task, Trace
from teachflow.dataflow.origins import history
from teachflow.support.text import decode
from teachflow.support.wording import clip
from teachflow.tasks.lifecycle import capture, folder
from teachflow.values import FilePath, show
from teachflow.views.model.labels import seconds, short_path, source_text
from teachflow.views.model.previews import Files, names_in
from teachflow.views.model.schema import FileList, Log, Shape, TaskDetails
from teachflow.views.model.shapes import Shaper
from teachflow.views.model.timing import has_run, times_of

_LOGS = {"stdout": folder.STDOUT, "stderr": folder.STDERR}
_BYTES_FOR_EACH_LISTED = 200
_SCRIPT_LENGTH = 20_000
_FOLDER_ENTRIES = 2000
_ORIGINS = 24
_WITHHELD = {
    "enabled": "`enabled` is false",
    "pattern": "it does not match `{}`",
    "saveAs": "`saveAs` gave no name for it",
}
_NOT_RUN = {
    "cached": "yes: an earlier run's result was reused",
    "stored": "yes: its outputs were in storeDir",
}


def task_details(task: Task, trace: Trace, files: Files, listed: int) -> TaskDetails:
    """Each list holds up to `listed` files, and all else is bounded in proportion."""

    def file(name: str) -> Shape:
        number = files.number(FilePath((task.work_dir or Path()) / name))
        return {"kind": "file", "text": clip(name, 200), "file": number}

    def file_list(label: str, names: Sequence[str], remarks: Iterable[str] = ()) -> FileList:
        remark = iter(remarks)
        found = [(file(name), next(remark, "")) for name in names[:listed]]
        return {"label": clip(label, 200), "files": found, "more": len(names) - len(found)}

    def output(expected: Expected) -> FileList:
        found = file_list(
            expected.pattern, expected.found, (_fate(name, task, published) for name in expected.found)
        )
        if not expected.found:
            found["missing"] = "optional" if expected.optional else "required"
        return found

    published = _published(task, trace)
    undeclared = "not published: no output declares it" * ("publishDir" in task.node.details.origins)
    room = listed * _BYTES_FOR_EACH_LISTED
    sources = (short_path(each.source, trace) for each in task.staged)
    return {
        "problem": clip(task.problem + (f" (errorStrategy: {task.action})" if task.action else ""), 600),
        "facts": [(label, clip(text, 600)) for label, text in _facts(task, trace).items() if text],
        "written": clip(source_text(task.written) if task.written else "", _SCRIPT_LENGTH),
        "script": clip(capture.abridged(task.script).rstrip(), max(_SCRIPT_LENGTH, room)),
        "inputs": [(name, Shaper(400).shape(value)) for name, value in task.inputs.items()],
        "staged": file_list("Staged", [each.name for each in task.staged], sources),
        "expected": [*map(output, task.expected)],
        "others": file_list(
            "Also made", _other_files(task, max(listed, _FOLDER_ENTRIES)), repeat(undeclared)
        ),
        "logs": [read_log(task, name, None, room) for name in _LOGS if task.work_dir],
    }


def read_log(task: Task, name: str, end: int | None, size: int = 200_000) -> Log:
    """The whole lines among the `size` bytes before `end`, or before the end of the file."""
    path = (task.work_dir or Path()) / _LOGS[name]
    try:
        with path.open("rb") as file:
            end = path.stat().st_size if end is None else end
            start = file.seek(max(0, end - size))
            data = file.read(end - start)
    except OSError:
        return {"name": name, "text": "", "start": 0}
    broken = data.find(b"\n", 0, len(data) - 1) + 1 if start else 0
    return {
        "name": name,
        "text": clip(decode(data[broken:]).replace("\r", ""), size + 1),
        "start": start + broken,
    }


def _facts(task: Task, trace: Trace) -> dict[str, str]:
    times = times_of(task, trace)
    status = "" if task.exit_status is None else f"exit status {task.exit_status}"
    took = f"ran for {seconds(times.ended - times.started)}" if has_run(task) else ""
    asked = [f"{name} {show(value)}" for name, value in task.resources._asdict().items() if value is not None]
    return {
        "Tag": task.tag or "",
        "Result": ", ".join(filter(None, [status, took])),
        "Asked for": ", ".join(asked),
        "Software": _software(task),
        "Cached": _NOT_RUN.get(task.status) or (f"no: {task.why_ran}" if task.why_ran else "no"),
        "Folder": short_path(task.work_dir, trace) if task.work_dir else "",
        "Changed since": ", ".join(task.outdated),
        "Not retried": f"`{task.retry_limit}` was reached" if task.retry_limit else "",
        **{
            name: f"{origins[-1].shown}, {history(origins)}"
            for name, origins in islice(task.node.details.origins.items(), _ORIGINS)
        },
    }


def _published(task: Task, trace: Trace) -> dict[Path, list[str]]:
    """Where each of the task's files went."""
    found: dict[Path, list[str]] = {}
    for each in trace.published:
        if each.task is task:
            found.setdefault(each.source, []).append(short_path(each.target, trace))
    return found


def _fate(name: str, task: Task, published: Mapping[Path, list[str]]) -> str:
    """Why an output was or was not published."""
    for source, targets in published.items():
        if source.as_posix().endswith(f"/{name}"):
            return clip(f"published as {', '.join(targets)}", 300)
    reasons = (_WITHHELD[each.option].format(each.pattern) for each in task.withheld if each.name == name)
    why = "; ".join(dict.fromkeys(reasons))
    return clip(f"not published: {why}", 300) if why else ""


def _software(task: Task) -> str:
    software = task.software
    if software is None:
        return "this machine's own"
    kind = "image" if software.is_container else "environment"
    return f"{software.provider} {kind} `{software.name}`" + f", at `{software.location}`" * (
        software.location != software.name
    )


def _other_files(task: Task, most: int) -> list[str]:
    """What the task left in its folder without declaring it."""
    names = [staged.name for staged in task.staged] + [name for each in task.expected for name in each.found]
    known = {name.partition("/")[0] for name in names}
    if task.work_dir:
        with suppress(OSError):
            found = names_in(task.work_dir, len(known) + most)
            return [
                name
                for name in found
                if name not in known and not name.startswith((".command.", folder.EXIT))
            ]
    return []
