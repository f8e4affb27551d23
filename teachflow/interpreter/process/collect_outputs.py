"""Reads a finished task's folder for its outputs."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

from teachflow.dataflow import Expected, Task
from teachflow.dataflow.error_details import FailedCommand
from teachflow.diagnostics import ScriptError, Span, limits
from teachflow.interpreter.process.declarations import invalid
from teachflow.interpreter.scope import Scope
from teachflow.support.named_tuples import NamedTuple
from teachflow.support.text import decode
from teachflow.tasks.lifecycle import folder
from teachflow.tasks.lifecycle.capture import Captured, read_captured
from teachflow.tasks.lifecycle.output_patterns import Matches, Wanted, match
from teachflow.tasks.lifecycle.placeholders import PLACEHOLDER
from teachflow.values import FilePath, Value, cast, show

NOTHING = object()  # in place of an optional output that is missing

_FILE_OPTIONS: Mapping[str, tuple[str, Callable[[Value], Value]]] = {
    "followLinks": ("follow_links", bool),
    "glob": ("glob", bool),
    "hidden": ("hidden", bool),
    "includeInputs": ("include_inputs", bool),
    "maxDepth": ("max_depth", lambda depth: cast(depth, "Integer")),
    "optional": ("optional", bool),
    "type": ("type", show),
}
FILE_OPTIONS = tuple(_FILE_OPTIONS)


class Exit(NamedTuple):
    """One output channel."""

    label: str
    topic: str = ""
    returned: bool = True  # a typed `topic:` entry is not among the call's results


class OutputCollector:
    def __init__(self, task: Task, place: Path, returned: Value = None, no_tools: bool = False) -> None:
        self.task, self._no_tools = task, no_tools
        self.place = place  # the task's folder, or its storeDir
        self.values: list[Value] = []  # one for each output channel, once they are collected
        self.taken: dict[str, None] = {}  # the names of the files emitted, in order
        self.returned = returned  # by an `exec:` block, whose standard output it is
        self._staged = {staged.name for staged in task.staged}
        self._matches: dict[Wanted, Matches] = {}

    def survey(self, files: Sequence[Wanted]) -> None:
        self.task.expected = [
            Expected(wanted.pattern, wanted.span, wanted.optional, tuple(self._match(wanted).names))
            for wanted in files
        ]

    def files(self, wanted: Wanted) -> list[FilePath]:
        names, only_inputs = self._match(wanted)
        if not names and not wanted.optional:
            note = " (note: input files are not included in the default matching set)" * only_inputs
            raise ScriptError(
                "missing-output",
                f"Missing output file(s) `{wanted.pattern}` expected by process `{self.task.name}`{note}",
                wanted.span,
            )
        self.taken.update(dict.fromkeys(names))
        return [FilePath(self.place if name == "." else f"{self.place}/{name}") for name in names]

    def stdout(self, span: Span) -> str | None:
        if not self.task.command:
            return None if self.returned is None else show(self.returned)
        path = f"{self.task.work_dir}/{folder.STDOUT}"
        try:
            if os.path.getsize(path) > limits.STRING.value:
                raise limits.STRING.exceeded(span)
            with open(path, "rb", buffering=0) as file:
                return decode(file.read())
        except FileNotFoundError:
            message = f"Missing 'stdout' file: {path} for process > {self.task.name}"
            raise ScriptError("missing-value", message, span) from None

    def captured(self, kind: str, name: str, span: Span, optional: bool = False) -> str | None:
        """An `env` variable by name, or the output of an `eval` by its command."""
        found = self._captured.get((kind, name))
        if self._no_tools and (found.status if found else not optional):
            return PLACEHOLDER
        if found is None and not optional:
            what = f"environment variable: {name}" if kind == "env" else f"result of eval command: '{name}'"
            hint = "It is recorded after the script's last line, so an early `exit` skips it."
            raise ScriptError("missing-value", f"Missing {what}", span, hint, name=name)
        if found and found.status:
            details = FailedCommand(name, found.status, found.text)
            raise ScriptError("eval-failed", "Unable to evaluate output", span, details=details)
        return found.text if found else None

    @cached_property
    def _captured(self) -> dict[tuple[str, str], Captured]:
        return read_captured(self.task.work_dir) if self.task.work_dir else {}

    def _match(self, wanted: Wanted) -> Matches:
        if wanted not in self._matches:
            self._matches[wanted] = match(wanted, str(self.place), self._staged)
        return self._matches[wanted]


class Outputs(Protocol):
    """`files` and `captures` ('env' or 'eval') tell before the script runs what `collect` will want."""

    exits: list[Exit]
    can_be_stored: bool

    def files(self, scope: Scope, place: Path) -> list[Wanted]: ...
    def captures(self, scope: Scope, kind: str) -> list[str]: ...
    def collect(self, scope: Scope, collector: OutputCollector) -> list[Value]: ...


def wanted_with(options: Mapping[str, Value], span: Span) -> Wanted:
    """A Wanted that has everything but its pattern."""
    if unknown := options.keys() - _FILE_OPTIONS.keys():
        hint = f"The options are: {', '.join(FILE_OPTIONS)}."
        raise invalid(f"Unknown output option `{show(unknown.pop())}`", span, hint)
    given = [(*_FILE_OPTIONS[name], value) for name, value in options.items() if value is not None]
    wanted = Wanted("", span, **{field: convert(value) for field, convert, value in given})
    if wanted.type not in ("", "file", "dir", "any"):
        raise invalid(f"Not a valid output type: '{wanted.type}'", span, "Use 'file', 'dir' or 'any'.")
    return wanted
