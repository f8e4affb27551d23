"""Binds one task's input items to names, staged files, environment variables and standard input."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from teachflow.dataflow import Staged, Task
from teachflow.diagnostics import ScriptError, Span
from teachflow.interpreter.scope import Scope
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.lifecycle.stage_names import staged_names
from teachflow.values import (
    FilePath,
    StagedPath,
    Value,
    as_list,
    as_readable_path,
    is_collection,
    java_name,
    show,
)
from teachflow.values.model.error_details import BadValue


class Slot(NamedTuple):
    """One argument of a process call."""

    label: str
    declared: str  # as written
    repeat_over: Callable[[Value], Sequence[Value]] | None = None


class Binding:
    def __init__(self, task: Task, scope: Scope, warn: Callable[[str], None], work_dir: Path) -> None:
        self.task = task
        self.scope = scope
        self.warn = warn
        self.identity: dict[str, Value] = {}  # by input, what -resume compares
        self.variables: dict[str, str] = {}
        self.stdin: str | None = None
        self._work_dir = work_dir

    def assign(self, name: str, value: Value) -> None:
        self.scope.variables[name] = self.task.inputs[name] = value

    def stage(self, label: str, files: Sequence[FilePath], pattern: str, span: Span) -> list[StagedPath]:
        sources = [file.to_stage() for file in files]
        names = [
            file.text.rpartition("/")[2] if isinstance(file, StagedPath) else source.name
            for file, source in zip(files, sources, strict=True)
        ]
        staged = []
        for source, name in zip(sources, staged_names(pattern, names), strict=True):
            plain = os.path.normpath(name.lstrip("/"))
            if plain.partition("/")[0] in (".", ".."):
                message = f"Process input file target path must be relative: {name}"
                raise ScriptError(
                    "invalid-path", message, span, "A staged name stays inside the task's folder."
                )
            self.task.staged.append(Staged(label, plain, Path(source.text)))
            staged.append(StagedPath(source, name.lstrip("/")))
        return staged

    def text_as_file(self, value: Value, number: int) -> FilePath:
        """What the old `file` qualifier makes of anything that is not a path."""
        unique = os.urandom(16).hex()
        path = self._work_dir / "tmp" / unique[:2] / unique[2:] / f"input.{number}"
        path.parent.mkdir(parents=True)
        path.write_text("" if value is None else show(value), encoding="utf-8", errors="surrogateescape")
        return FilePath(path)


class Inputs(Protocol):
    slots: list[Slot]

    def bind(self, values: Sequence[Value], binding: Binding) -> None: ...


def elements(value: Value) -> Sequence[Value]:
    return as_list(value) if is_collection(value) else [value]


def input_path(value: Value, label: str, span: Span) -> FilePath:
    if isinstance(value, FilePath):
        return value
    text = value.strip() if isinstance(value, str) else ""
    if value is None:
        message = "Path value cannot be null"
    elif not isinstance(value, str):
        message = f"Not a valid path value type: {java_name(value)} ({show(value)})"
    elif "\n" in text:
        message = f"Path value cannot contain a new-line character: {text}"
    elif re.match(r"/|[a-zA-Z][a-zA-Z0-9]*:/", text):
        return as_readable_path(text)
    else:
        message = f"Not a valid path value: '{text}'" if text else "Path value cannot be empty"
    raise ScriptError("invalid-path", message, span, name=label, details=BadValue(value))
