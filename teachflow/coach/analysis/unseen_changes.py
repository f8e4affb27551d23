"""Finds what has changed since a reused task ran, among the things that `-resume` does not compare."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from teachflow.coach import wording
from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import Code, inside
from teachflow.coach.analysis.disk import holds_results, modified
from teachflow.dataflow import Task
from teachflow.runtime.result import RunResult
from teachflow.support.text import decode
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import FunctionDef
from teachflow.tasks.lifecycle.folder import EXIT, SCRIPT

_MOST_FILES = 2000  # looked at in one folder
_MOST_SCRIPTS = 50  # compared for one process
_PROGRAM_BYTES = 200_000
_PROGRAMS = (".py", ".r", ".sh", ".pl", ".pm")
_LOADS = r"(?m)^.*(?:\b(?:import|source|require|use|include|load)\b|^\s*\. ).*$"


class Change(NamedTuple):
    task: Task
    what: str
    cause: str
    advice: str


class UnseenChanges:
    """For the reused tasks of one process. A file counts only if it changed after the last of them."""

    def __init__(self, run: RunResult, code: Code, cached: Sequence[Task]) -> None:
        self._run, self._code, self._cached = run, code, cached
        self._last = max(modified(f"{task.work_dir}/{EXIT}") for task in cached)
        self._tools = run.project_dir / "bin"
        self._named = self._files_named()

    def __iter__(self) -> Iterator[Change]:
        kinds = self._in_files, self._in_helpers, self._in_settings, self._in_functions, self._in_folders
        return (change for find in kinds for change in find())

    def _files_named(self) -> dict[Path, Task]:
        folders = {self._run.project_dir, self._run.options.launch_dir}
        roots = "|".join(re.escape(f"{each}/") for each in folders)
        named = re.compile(rf"""(?P<written>>\s*['"]?)?(?P<path>(?:{roots})[^\s'";|&<>()]+)""")
        found = {
            Path(match["path"]): task
            for task in reversed(self._cached)
            for match in named.finditer(task.command)
            if not match["written"]
        }
        words = set(re.findall(r"[\w.+-]+", self._cached[0].command))
        return found | {tool: self._cached[0] for tool in self._tools.glob("*") if tool.name in words}

    def _in_files(self) -> Iterator[Change]:
        for path, task in self._named.items():
            if modified(path) <= self._last or not path.is_file():
                continue
            if path.parent == self._tools and str(path) not in task.command:
                cause = "Its name touches a quote, so Nextflow does not see that the task uses it."
                advice = "Put the command on a line of its own, between triple quotes."
            else:
                cause = "The script names that file by its full path. `-resume` then compares only the name."
                advice = "Make the file a `path` input, or put a program in `bin/`."
            yield _changed_file(task, path, cause, advice)

    def _in_helpers(self) -> Iterator[Change]:
        """Files that a program loads from its own folder, directly or through one another."""
        first = self._cached[0]
        staged = {each.source: first for each in first.staged[:20] if each.source.suffix.lower() in _PROGRAMS}
        pending = list((self._named | staged).items())[:_MOST_SCRIPTS]
        seen = {path for path, _ in pending}
        for program, task in pending:
            for helper in _loaded_by(program):
                if modified(helper) > self._last and helper not in self._named:
                    cause = f"`{program.name}` loads that file, and `-resume` does not look inside a program."
                    yield _changed_file(task, helper, cause, "Make the helper a `path` input too.")
                if helper not in seen and len(seen) < _MOST_SCRIPTS:
                    seen.add(helper)
                    pending.append((helper, task))

    def _in_settings(self) -> Iterator[Change]:
        for task in (each for each in self._cached[:_MOST_SCRIPTS] if each.outdated):
            code = "\n".join([task.command, *map(_start_of, islice(self._named, _MOST_SCRIPTS))])
            for part in task.outdated:
                name = part.strip("`").removeprefix("env.")
                if not part.startswith("`env."):
                    cause = "`-resume` does not compare that directive."
                    yield Change(task, f"its {part}", cause, "Move those commands into the script.")
                elif re.search(rf"\b{re.escape(name)}\b", code):
                    cause = "`-resume` does not compare the variables of the `env` scope."
                    yield Change(task, part, cause, "Pass the value as an `env` or `val` input.")

    def _in_functions(self) -> Iterator[Change]:
        """The script is written as before, but a function now fills it in differently."""
        definition = ports.definition_of(self._cached[0].node)
        functions = {"env", *(each.name for each in self._code.all(FunctionDef))}
        calls = (each for line in definition.body for each in inside(line, n.Call))
        called = {each.name: None for each in calls if each.receiver is None and each.name in functions}
        # Resources may change without changing the result, and a list of files may come in any order.
        has_resources = re.search(r"task\.(cpus|memory|time|disk|attempt|index)", definition.span.text)
        ignored = r"\d+|\s+" if has_resources else r"\s+"
        for task in self._cached[:_MOST_SCRIPTS] if called else ():
            before = _start_of(Path(f"{task.work_dir}/{SCRIPT}"))
            old, new = (sorted(re.split(rf"{ignored}|[,'\"]", each)) for each in (before, task.script))
            if before and len(task.script) < _PROGRAM_BYTES // 4 and old != new:
                yield Change(
                    task,
                    "its command",
                    f"`-resume` compares the script as written, not the result of {wording.names(called)}.",
                    "Call the function in the workflow, and pass its result as a `val` input.",
                )

    def _in_folders(self) -> Iterator[Change]:
        trace = self._run.trace
        sources = {each.source: task for task in self._cached[:_MOST_SCRIPTS] for each in task.staged}
        for source, task in islice(sources.items(), _MOST_FILES):
            if source.is_relative_to(trace.info.work_dir) or not source.is_dir():
                continue
            cause = f"The input is the folder `{source.name}`, and `-resume` does not look inside."
            advice = "Pass the files themselves, as with `files('folder/*')`."
            for path in () if holds_results(source, trace) else islice(_entries_under(source), _MOST_FILES):
                if modified(path) > self._last:
                    yield _changed_file(task, path, cause, advice)


def _changed_file(task: Task, path: Path, cause: str, advice: str) -> Change:
    return Change(task, f"`{wording.from_launch(path)}`", cause, advice)


def _entries_under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        yield from (Path(parent, name) for name in (*sorted(files), *folders) if not name.startswith("."))


def _loaded_by(program: Path) -> Iterator[Path]:
    text = _start_of(program)
    if not (text.startswith("#!") or program.suffix.lower() in _PROGRAMS):
        return
    words = set(re.findall(r"[\w-]+", "\n".join(re.findall(_LOADS, text))))
    for each in islice(program.parent.glob("*"), _MOST_FILES):
        if each.stem in words and each != program:
            inner = islice(_entries_under(each), _MOST_FILES) if each.is_dir() else [each]
            yield from (file for file in inner if file.suffix.lower() in _PROGRAMS)


def _start_of(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return decode(file.read(_PROGRAM_BYTES))
    return ""
