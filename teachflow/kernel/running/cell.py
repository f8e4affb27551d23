"""Runs a Nextflow cell in the kernel, and shows what came of it."""

from __future__ import annotations

import ast
import gc
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial

from teachflow.cells import Plan, Result
from teachflow.cells.place import Place
from teachflow.cells.reading.cell import misspelt_magic
from teachflow.cells.reading.escapes import pieces
from teachflow.cells.state.cell_run import Variable
from teachflow.dataflow import Trace
from teachflow.diagnostics import AbortError, CompileError, ScriptError, Source, did_you_mean
from teachflow.diagnostics.memory import is_lack_of_memory
from teachflow.kernel.errors import NextflowError
from teachflow.kernel.running import cards
from teachflow.kernel.running.background import BackgroundRun
from teachflow.kernel.running.log import BoundedOutput, CellLog
from teachflow.kernel.shell import NextflowShell, known_magics
from teachflow.kernel.state import State
from teachflow.runtime.host import Host
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import rerun
from teachflow.support.subprocesses import stream_bash
from teachflow.views.reports.wanted import WantedReports
from teachflow.views.widget.cell import CellView
from teachflow.views.widget.view import Fixes

_PREFIXES = {"line": "%", "cell": "%%"}
_USE_PYTHON = "This looks like Python. To run Python here, start the cell with `%%python`."
_PYTHON_ONLY = re.compile(
    r"^(import|from) (?!groovy|java)|\.to_pandas\(|\bteachflow\.|^(list|len|sorted)\(|\bplt\.", re.MULTILINE
)


def run_bare_cell(state: State, text: str) -> None:
    magic = misspelt_magic(Source("", text))
    if magic and magic[0].text[1:] not in known_magics(state.shell, "line"):
        run_cell(state, text)  # which fails, with a fix
        return
    for piece in pieces(text):
        if piece.is_nextflow:
            run_cell(state, piece.text)
        elif piece.text.startswith("!"):
            # IPython's own `!` would use `sh`, which has no `{1,2}`, and a terminal, which redraws lines.
            with closing(BoundedOutput()) as output:
                state.shell.user_ns["_exit_code"] = stream_bash(piece.text[1:], output.write)
        elif piece.text.startswith("?") or re.fullmatch(r"\S+\?", piece.text):
            from teachflow.kernel.editor.help import show_help

            show_help(state, piece.text.strip("?"))
        else:
            _run_line_magic(state, piece.text)


def run_cell(state: State, text: str) -> None:
    state.pull_channels()
    output = _CellOutput(state)
    result = state.notebook.execute(Source(state.cell_name, text), output.watch)
    for name in result.names:
        state.sharing.push(name, output.variables[name].value)
    if not (output.in_background and result.ok):
        _conclude(state, result, text, partial(output.show, result))


def prepare(state: State, names: Sequence[str]) -> Mapping[str, Place]:
    """Brings these names of the cells above up to date, and gives the place that makes each."""
    output = _CellOutput(state)
    result, reader = state.notebook.prepare(names, output.watch)
    _conclude(state, result, "", partial(output.show, result))
    return reader.inputs


class _CellOutput:
    """The log and the view of one cell's run."""

    def __init__(self, state: State) -> None:
        self.in_background = False
        self._state, self._cell = state, state.notebook.page.current
        self._reports = WantedReports()
        self._watched: tuple[Plan, CellView] | None = None
        self._ran_first = cards.RanFirst()

    @property
    def variables(self) -> Mapping[str, Variable]:
        return self._watched[0].cell_run.variables if self._watched else {}

    def watch(self, plan: Plan, work: Callable[[Host], Result]) -> Result:
        state, view = self._state, CellView(plan.flags.background)
        self._watched = plan, view
        state.keep(view)
        if plan.because:  # it shows only its progress, unless it fails
            self._ran_first.add(plan)
            if (result := work(Host([view]))).ok:
                self._watched = None
                view.finish(Trace())
            return result
        is_on_disk = isinstance(plan.script, Source) and plan.script.path is not None
        log = CellLog(quiet=plan.flags.quiet, banner=plan.kind == "workflow", brief=is_on_disk)
        host = Host([log, view, *state.observers, self._reports])
        if not (plan.flags.background and plan.script):
            result = work(host)
            state.count_items(len(result.trace.values) if result.trace else 0)
            return result
        background = BackgroundRun(work, host, self._end_in_background)
        state.jobs.start(background)
        state.keep(background)
        self.in_background = background.has_started  # or else it ended first, and any error is this cell's
        return Result() if self.in_background else background.result

    def show(self, result: Result, *, has_cell: bool = True) -> None:
        run, fixes = result.run, self._fixes(result)
        if self._watched is None or (result.interrupted and run is None):
            self._state.keep(view := CellView())
            view.finish(Trace(), result.notes, fixes=fixes)
            return
        plan, view = self._watched
        if result.ok:
            cards.show_definitions(plan)
        if run is None:
            view.finish(Trace(), result.notes, fixes=fixes)
        elif has_cell:
            view.finish(run.trace, result.notes, partial(_trace_under, run) if result.ok else None, fixes)
        cards.show_value(plan, result)
        try:
            if run:
                self._reports.write(run, result.notes)
        except ScriptError as error:
            print(error.render(), file=sys.stderr)

    def _fixes(self, result: Result) -> Fixes | None:
        if not (result.rebuild and any(note.edits for note in result.notes)):
            return None
        from teachflow.kernel.running.fixes import NotebookFixes  # few cells have a fix

        return NotebookFixes(result, result.rebuild, self._cells)

    def _cells(self) -> list[tuple[str, str]]:
        cells = ((cell, text) for cell, text, _ in self._state.page_sent or ())
        return sorted(cells, key=lambda each: each[0] != self._cell)

    def _end_in_background(self, result: Result, has_cell: bool) -> None:
        if result.error:
            print(NextflowError.of(result.error, logged=True), file=sys.stderr)
        self.show(result, has_cell=has_cell)


def _trace_under(earlier: RunResult, seed: int) -> Trace:
    return rerun(earlier, seed).trace


def _conclude(state: State, result: Result, text: str, show: Callable[[], None]) -> None:
    state.last = result
    state.reply.missing += dict.fromkeys(part.key[0] for part in result.offers)
    if result.ok:
        show()
        return
    state.after_cell.append(show)  # Nextflow's message comes first, and then what flowed
    if result.error and is_lack_of_memory(result.error):
        state.after_cell.append(gc.collect)
    if result.error is None:
        raise KeyboardInterrupt
    is_python = isinstance(result.error, CompileError) and _looks_like_python(text)
    hint = _USE_PYTHON if is_python and isinstance(state.shell, NextflowShell) else ""
    raise NextflowError.of(result.error, logged=result.run is not None, hint=hint)


def _looks_like_python(text: str) -> bool:
    try:
        ast.parse(text.strip())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return _PYTHON_ONLY.search(text) is not None


def _run_line_magic(state: State, line: str) -> None:
    magic, *arguments = re.sub(r"\\\r?\n", " ", line).split(maxsplit=1)
    name, shell = magic.lstrip("%"), state.shell
    kind, other = ("cell", "line") if magic.startswith("%%") else ("line", "cell")
    if name not in known_magics(shell, kind):
        hint = did_you_mean(magic, (_PREFIXES[kind] + each for each in known_magics(shell, kind)))
        if name in known_magics(shell, other):
            hint = f"Write `{_PREFIXES[other]}{name}`."
        raise AbortError("unknown-magic", f"There is no {kind} magic `{magic}`.", None, hint)
    if kind == "cell":
        hint = "Move what is above it to another cell. A comment can go below it."
        raise AbortError("magic-line", f"`{magic}` must be the first line of its cell.", None, hint)
    if (value := shell.run_line_magic(name, "".join(arguments))) is not None:
        cards.display(value)
