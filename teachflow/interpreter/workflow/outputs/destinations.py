"""Works out where each file of a published item goes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from teachflow.diagnostics import AbortError, ScriptError, Span
from teachflow.values import Closure, FilePath, Value, as_list, as_path, is_collection, show, type_name
from teachflow.values.model.error_details import BadValue

# From a file's name within its task folder to its published place, or to None if it is left out.
Destination: TypeAlias = Callable[[str], Path | None]


class Destinations:
    """Follows one output's `path` directive."""

    def __init__(self, output: str, path: str | Closure, work_dir: Path, output_dir: Path) -> None:
        self._output = output
        self._work_dir = work_dir
        self._output_dir = output_dir
        self._path = path.within({}, {">>": self._send}) if isinstance(path, Closure) else path
        self._sent: dict[str, str] | None = None

    def for_item(self, value: Value) -> Destination:
        self._sent = None
        folder = self._path(value) if isinstance(self._path, Closure) else self._path
        if (sent := self._sent) is not None:
            return lambda name: self._resolve(sent[name]) if name in sent else None
        if not isinstance(folder, str):
            raise AbortError(
                "output-path",
                f"Invalid `path` directive for workflow output '{self._output}' -- expected a string or"
                f" publish statements, but received: {show(folder)} [{type_name(folder)}]",
                self._path.span if isinstance(self._path, Closure) else None,
            )
        return lambda name: self._resolve(os.path.join(folder, name))

    def name_in_task(self, file: FilePath) -> str | None:
        """None for a file that the run did not make, which Nextflow does not publish."""
        path = Path(file.absolute())
        for base in (self._work_dir / "tmp", self._work_dir):
            if path.is_relative_to(base) and len(parts := path.relative_to(base).parts) > 2:
                return "/".join(parts[2:])
        return None

    def _resolve(self, target: str) -> Path:
        as_path(target)  # refuses a remote place
        return Path(os.path.normpath(self._output_dir / target))

    def _send(self, args: Sequence[Value], span: Span) -> None:
        """`source >> target`"""
        source, target = args
        if self._sent is None:
            self._sent = {}
        if source is None or target is None:
            return
        target = show(target)
        files = [
            file for file in (as_list(source) if is_collection(source) else [source]) if file is not None
        ]
        if not all(isinstance(file, FilePath) for file in files):
            raise AbortError(
                "publish-source",
                f"Invalid publish source for workflow output '{self._output}' -- expected a file or"
                f" collection of files, but received: {show(source)} [{type_name(source)}]",
                span,
            )
        if is_collection(source) and not target.endswith("/"):
            raise AbortError(
                "publish-target",
                f"Invalid publish target '{target}' for workflow output '{self._output}' -- should be a"
                " directory (end with a `/`) when publishing a collection of files",
                span,
            )
        for file in files:
            if (name := self.name_in_task(file)) is None:
                message = f"`>>` was given {file}, which no task wrote. This output stops here."
                raise ScriptError("publish-outside", message, span, details=BadValue(file))
            self._sent[name] = target + name if target.endswith("/") else target
