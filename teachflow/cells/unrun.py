"""Finds an earlier cell that this one needs but that never runs automatically, so a note can name it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from teachflow.cells.page import Page
from teachflow.cells.place import Place
from teachflow.cells.plan import Result
from teachflow.cells.reading.part import Part
from teachflow.cells.reading.writefile import is_script, written_by
from teachflow.diagnostics import AbortError, Note, ScriptError, Source
from teachflow.support.reads import Reads
from teachflow.support.wording import listed
from teachflow.syntax import nodes as n
from teachflow.values.java.globs import glob_matcher

# Commands that only show something cannot be what is missing.
_ONLY_LOOKS = re.compile(
    r"!(\s*(cat|cd|cmp|cut|diff|echo|find|grep|head|ls|pwd|tail|tr|tree|wc)\b[^;&|>]*[;&|]*)++$"
)
_UNKNOWN = ("python", "command")  # what these do shows only when they run
_READS_ENV = re.compile(r"\benv\(\W+(\w+)")
_CHANGES_FILES = re.compile("append|copyTo|delete|deleteDir|execute|mklink|moveTo|renameTo|setText|write")


class NeedsCell(AbortError):
    def __init__(self, part: Part, name: str) -> None:
        kind = "Python cell" if part.kind == "python" else "cell"
        why = "A Python cell" if part.kind == "python" else "It may change files, so it"
        message = f"`{name}` comes from the {kind} `{part.title}`, which has not run as it now stands."
        super().__init__("needs-cell", message, None, f"{why} never runs unasked. Run it, and then this one.")
        self.part = part


def changes_files(statements: Iterable[n.Node], place: Place) -> bool:
    functions = [node for each in place.definitions if each.kind == "function" for node in each.nodes]
    for node in n.walk(*statements, *functions):
        match node:
            case n.Call(receiver=n.Expr(), name=name) if _CHANGES_FILES.fullmatch(name):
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

    def __init__(self, page: Page, place: Place, launch_dir: Path, written: Mapping[Path, str]) -> None:
        self._page, self._place, self._launch_dir, self._written = page, place, launch_dir, written
        self._above = page.places[: place.position]
        self._files = files_written(self._above, launch_dir)

    def offered(self, result: Result, own: Reads, behind: Iterable[Reads]) -> Result:
        """With a note on the cells that it may lack. `behind` are the reads that made its variables."""
        tasks, notes = result.trace.tasks if result.trace else [], result.notes
        parts, says = (
            self._writing([own, *behind], {task.script for task in tasks}) if self._files else ([], "")
        )
        if parts and _lacks_files(own) and not result.error:
            notes = [each for each in notes if each.code != "missing-file"]
        elif parts and _lacks_files(own):
            notes = []  # the coach would look for a misspelt name
        elif not parts and result.error:
            parts, says = self._preparing(
                result.error, own, {task.node.name for task in tasks if task.error_code}
            )
        if not parts:
            return result
        cause = "`%%writefile`, `!` and Python cells never run unasked."
        advice = f"Run {'it' if len({part.key[0] for part in parts}) == 1 else 'them'}, and then this cell."
        return result._replace(notes=[Note("needs-cell", says, cause, None, advice), *notes], offers=parts)

    def _writing(self, reads: Sequence[Reads], scripts: Iterable[str]) -> tuple[list[Part], str]:
        """The cells that would change a file that was read, and a sentence that says so."""
        for path, (_, parts) in self._files.items():
            is_called = is_script(path) and any(path.name in script for script in scripts)
            if (is_called or any(_covers(each, path) for each in reads)) and self._is_unwritten(path):
                state = "is not what" if path.exists() else "does not exist until"
                verb = "holds" if path.exists() else "has run"
                name = os.path.relpath(path, self._launch_dir)
                return parts, f"`{name}` {state} the cell `{parts[0].title}` {verb}"
        return [], ""

    def _preparing(self, error: ScriptError, reads: Reads, failed: set[str]) -> tuple[list[Part], str]:
        """The cells that may make something that was not found, and a sentence that says so."""
        above = self._above
        if failed and not _lacks_files(reads):  # what a process needs comes before its first call
            above = list(takewhile(lambda each: failed.isdisjoint(each.reads), above))
        unwritten = [parts for path, (_, parts) in self._files.items() if self._is_unwritten(path)]
        parts = [
            part
            for part in (each.part for each in above if each.counts and each.part.key[1] >= 0)
            if any(part in each for each in unwritten)
            or (part.kind in _UNKNOWN and part not in self._page.has_run and not _ONLY_LOOKS.match(part.text))
        ]
        if error.diagnostic.code == "undefined-name":
            assigns = re.compile(rf"^{re.escape(error.diagnostic.name)} *=", re.MULTILINE)
            parts = [part for part in parts if part.kind == "python" and assigns.search(part.text)]
        elif parts and not (failed or _lacks_files(reads)):
            # Only an environment variable is left, and a `!` command cannot set one for the kernel.
            spans = (node.span for each in self._place.definitions for node in each.nodes)
            names = _READS_ENV.findall("\n".join([self._place.part.text, *(span.text for span in spans)]))
            parts = [part for part in parts if part.text[0] != "!" and any(x in part.text for x in names)]
        titles = listed(f"`{each.title}`" for each in parts)
        return parts, f"What is missing may come from a cell above that has not run: {titles}"

    def _is_unwritten(self, path: Path) -> bool:
        text = self._files[path][0]
        with suppress(OSError):
            return Source.read(path).text != text and self._written.get(path) != text
        return True


def _lacks_files(reads: Reads) -> bool:
    with suppress(ScriptError):
        # A task's input is searched in case it is a folder.
        searches = (search for (folder, _), search in reads.searches.items() if not os.path.isfile(folder))
        return not all(map(os.path.exists, reads.files)) or not all(each() for each in searches)
    return False


def _covers(reads: Reads, path: Path) -> bool:
    globs = ((folder, pattern) for folder, pattern in reads.searches if path.is_relative_to(folder))
    matched = (glob_matcher(pattern)(str(path.relative_to(folder))) for folder, pattern in globs)
    return str(path) in reads.files or any(matched)
