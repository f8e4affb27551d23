"""The kernel's side of a note's buttons: Try this fix, and Apply."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from teachflow.cells import Result
from teachflow.coach import review
from teachflow.coach.fixes.checking import compile_with
from teachflow.coach.fixes.differences import differences, verdict
from teachflow.coach.program import Compiled, Program, Rebuild
from teachflow.dataflow import Observer, Trace
from teachflow.diagnostics import AbortError, Note, Span
from teachflow.diagnostics.source import unsaved_files
from teachflow.interop.compare.scratch import Scratch, inputs_of
from teachflow.kernel.underlines import Location, locate, utf16
from teachflow.runtime.host import Host
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run
from teachflow.support.wording import clip
from teachflow.views.model.schema import CellEdits, FixActions, FixOutcome

_MOST_LINKS = 1000
_MOST_FINDINGS = 8
_MOST_PRINTED = 1500  # characters


class NotebookFixes:
    """`cells` gives the id and text of each cell as it stands now, this one first."""

    def __init__(
        self, result: Result, rebuild: Rebuild, cells: Callable[[], Sequence[tuple[str, str]]]
    ) -> None:
        self._before, self._cells = result.trace or Trace(), cells
        self._compiled = {note: compile_with(note.edits, rebuild) for note in result.notes if note.edits}

    def actions(self, note: Note) -> FixActions:
        compiled = self._compiled[note]
        can_run = bool(compiled and compiled.program and compiled.program.runs)
        return {"canTry": can_run, "canApply": all(self._locate(edit.span) for edit in note.edits)}

    def try_out(self, note: Note) -> FixOutcome:
        """Runs the edited code in a copy of the launch folder, and publishes nothing."""
        compiled = self._compiled[note]
        if not (compiled and compiled.program):
            raise LookupError(note.code)
        printout = _Printout()
        with tempfile.TemporaryDirectory(prefix="teachflow-fix-") as root:
            after = _run_in(Path(root).resolve(), compiled, compiled.program, printout)
            if after.trace.interrupted:
                return {"worked": False, "headline": "The trial was stopped.", "findings": [], "printed": ""}
            notes = review(after, lambda _edits: None)
            worked, headline = verdict(note, after, notes)
            findings = [*islice(differences(self._before, after.trace), _MOST_FINDINGS)]
            findings += [f"A note says: {each.title}." for each in notes[:2] if each.title != note.title]
        launch_dir = compiled.program.options.launch_dir
        printed = printout.text.replace(str(after.options.launch_dir), str(launch_dir))
        return {
            "worked": worked,
            "headline": headline,
            "findings": findings,
            "printed": clip(printed, _MOST_PRINTED),
        }

    def cell_edits(self, note: Note) -> list[CellEdits]:
        changes: dict[str, CellEdits] = {}
        for edit in sorted(note.edits, key=lambda each: each.span.start):
            if not ((found := self._locate(edit.span)) and found.cell):
                raise AbortError("changed", "The cell has changed since then, so nothing was edited.")
            cell, text = found.cell, found.text
            change = changes.setdefault(cell, {"cell": cell, "text": text, "edits": []})
            change["edits"].append(
                {"from": utf16(text, found.start), "to": utf16(text, found.end), "insert": edit.text}
            )
        return list(changes.values())

    def _locate(self, span: Span) -> Location | None:
        """A file can be edited only through the `%%writefile` cell that wrote it."""
        source = span.source
        if source.path is None:
            return locate(span, self._cells())
        for cell, text in self._cells():
            magic = re.match(rf"\s*%%writefile +\S*{re.escape(source.path.name)} *\n", text)
            if magic and text[magic.end() :].rstrip("\n") == source.text.rstrip("\n"):
                start, end = (min(magic.end() + at, len(text)) for at in (span.start, span.end))
                return Location(cell, text, start, end)
        return None


def _run_in(root: Path, compiled: Compiled, program: Program, printout: Observer) -> RunResult:
    options = program.options
    launch_dir = options.launch_dir.resolve()
    scratch = Scratch(root, inputs_of([launch_dir]))
    folder = scratch.place_of(launch_dir)
    for outer in launch_dir.parents[:2]:  # for inputs such as `../data`, which may be too large to copy
        with suppress(OSError):
            for entry in islice(outer.iterdir(), _MOST_LINKS):
                if not (link := scratch.place_of(entry)).exists():
                    link.symlink_to(entry)
    (folder / "work").mkdir()
    if (environments := launch_dir / "work/conda").is_dir():  # they take minutes to build
        (folder / "work/conda").symlink_to(environments)
    options = options.for_trial(folder / "work")._replace(launch_dir=folder, log_file=None)
    copies = {scratch.place_of(path.resolve()): text for path, text in compiled.files.items()}
    with unsaved_files({**compiled.files, **copies}):
        return run(program.script, options, Host([printout]))


class _Printout(Observer):
    text = ""

    def on_output(self, text: str) -> None:
        self.text += text[: max(_MOST_PRINTED + 1 - len(self.text), 0)]
