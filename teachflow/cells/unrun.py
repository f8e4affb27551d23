"""The cells that never run unasked: finds the one that a cell lacks, so that it can be named and offered."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from teachflow.cells.place import Place
from teachflow.cells.reading.part import Part
from teachflow.cells.reading.writefile import is_script, written_by
from teachflow.diagnostics import AbortError, ScriptError, Source
from teachflow.support.reads import Reads
from teachflow.support.wording import listed
from teachflow.syntax import nodes as n
from teachflow.values.java.globs import glob_matcher

# Commands that only show something cannot be what is missing.
_ONLY_LOOKS = re.compile(
    r"!(\s*(cat|cd|cmp|cut|diff|echo|find|grep|head|ls|pwd|tail|tr|tree|wc)\b[^;&|>]*[;&|]*)++$"
)
_CHANGES_FILES = (
    "append",
    "copyTo",
    "delete",
    "deleteDir",
    "execute",
    "mklink",
    "moveTo",
    "renameTo",
    "setText",
    "write",
)


class NeedsCell(AbortError):
    def __init__(self, part: Part, name: str) -> None:
        kind = "Python cell" if part.kind == "python" else "cell"
        why = "A Python cell" if part.kind == "python" else "It changes files, so it"
        message = f"`{name}` comes from the {kind} `{part.title}`, which has not run as it now stands."
        super().__init__("needs-cell", message, None, f"{why} never runs unasked. Run it, and then this one.")
        self.part = part


def changes_files(statements: Iterable[n.Node], place: Place) -> bool:
    functions = [node for each in place.definitions if each.kind == "function" for node in each.nodes]
    for node in (node for root in (*statements, *functions) for node in n.walk(root)):
        match node:
            case n.Call(receiver=n.Expr(), name=name) if name in _CHANGES_FILES:
                return True
            case n.Assign(targets=(n.Property(name="text" | "bytes"),)):
                return True
            case n.Binary(op="<<", left=n.Call(name="file")):
                return True
    return False


def files_written(places: Iterable[Place], launch_dir: Path) -> dict[Path, tuple[str, list[Part]]]:
    """What the `%%writefile` cells among these leave in each file, and which of them do so."""
    files: dict[Path, tuple[str, list[Part]]] = {}
    for part in (each.part for each in places if each.part.kind == "writefile" and each.counts):
        with suppress(ScriptError):
            file = written_by(part.cell, launch_dir)
            text, parts = files.get(file.path, ("", [])) if file.appends else ("", [])
            files[file.path] = text + file.text, [*parts, part]
    return files


class Unrun:
    """`written` is what this kernel's cells wrote: a file that was edited since is the learner's choice."""

    def __init__(self, above: Sequence[Place], launch_dir: Path, written: Mapping[Path, str]) -> None:
        self._above, self._launch_dir, self._written = above, launch_dir, written
        self._files = files_written(above, launch_dir)

    def writing(self, reads: Iterable[Reads], scripts: Iterable[str]) -> tuple[list[Part], str]:
        """The cells that would change a file that was read, and a sentence that says so."""
        reads = list(reads) if self._files else []
        for path, (_, parts) in self._files.items():
            is_called = is_script(path) and any(path.name in script for script in scripts)
            if (is_called or any(_covers(each, path) for each in reads)) and self._is_unwritten(path):
                state = "is not what" if path.exists() else "does not exist until"
                verb = "holds" if path.exists() else "has run"
                name = os.path.relpath(path, self._launch_dir)
                return parts, f"`{name}` {state} the cell `{parts[0].title}` {verb}"
        return [], ""

    def preparing(self, has_run: Iterable[Part]) -> tuple[list[Part], str]:
        """The cells that may make something that was not found, and a sentence that says so."""
        unwritten = {
            part for path, (_, parts) in self._files.items() if self._is_unwritten(path) for part in parts
        }
        done = set(has_run)
        parts = [
            part
            for part in (each.part for each in self._above if each.counts and each.part.key[1] >= 0)
            if part in unwritten
            or (part.kind in ("python", "command") and part not in done and not _ONLY_LOOKS.match(part.text))
        ]
        titles = listed(f"`{each.title}`" for each in parts)
        return parts, f"What is missing may come from a cell above that has not run: {titles}"

    def _is_unwritten(self, path: Path) -> bool:
        text = self._files[path][0]
        with suppress(OSError):
            return Source.read(path).text != text and self._written.get(path) != text
        return True


def lacks_files(reads: Reads) -> bool:
    with suppress(ScriptError):
        return not all(map(os.path.exists, reads.files)) or not all(
            each() for each in reads.searches.values()
        )
    return False


def _covers(reads: Reads, path: Path) -> bool:
    globs = ((folder, pattern) for folder, pattern in reads.searches if path.is_relative_to(folder))
    matched = (glob_matcher(pattern)(str(path.relative_to(folder))) for folder, pattern in globs)
    return str(path) in reads.files or any(matched)
