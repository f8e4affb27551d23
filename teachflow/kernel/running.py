"""Runs a Nextflow cell in the kernel, and shows what came of it."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Sequence
from functools import partial

from teachflow.cells import Plan, Result
from teachflow.cells.escapes import pieces
from teachflow.diagnostics import AbortError, CompileError, Note, Source, did_you_mean
from teachflow.interpreter.run import Run
from teachflow.kernel import cards
from teachflow.kernel.commands import run_command
from teachflow.kernel.errors import NextflowError
from teachflow.kernel.log import CellLog
from teachflow.kernel.shell import NextflowShell
from teachflow.kernel.state import State
from teachflow.views.cell import CellView

_PYTHON_ONLY = re.compile(
    r"^(import|from) \w+|\.to_pandas\(|\bteachflow\.|^(list|len|sorted)\(|\bplt\.", re.MULTILINE
)


def run_bare_cell(state: State, text: str) -> None:
    for piece in pieces(text):
        if piece.is_nextflow:
            run_cell(state, piece.text)
        elif piece.text.startswith("!"):
            state.shell.user_ns["_exit_code"] = run_command(piece.text[1:])
        elif piece.text.startswith("?") or re.fullmatch(r"\S+\?", piece.text):
            from teachflow.kernel.help import show_help

            show_help(state, piece.text.strip("?"))
        else:
            _run_line_magic(state, piece.text)


def run_cell(state: State, text: str) -> None:
    state.pull_channels()
    notebook = state.notebook
    plan = notebook.plan(Source(state.cell_name, text))
    if isinstance(plan, Result):
        state.last = plan
        state.after_cell.append(partial(cards.show_notes, plan.notes))
        _raise_fault(state, plan, text)
        return
    view = CellView(plan.flags.background)
    log = CellLog(quiet=plan.flags.quiet, banner=plan.kind == "workflow")
    run = notebook.start(plan, [log, view, *state.observers])
    state.keep(view)
    if run and plan.flags.background:
        _run_in_background(state, plan, run, view)
        return
    if run:
        run.execute()
    result = state.last = notebook.finish(plan, run)
    state.sharing.push([*result.names, *cards.defined_names(plan)])
    if result.ok:
        cards.show_definitions(plan)
        _show_run(view, result)
        cards.show_value(plan, result)
    else:  # Nextflow's message comes first, and then what flowed
        state.after_cell.append(partial(_show_run, view, result))
        _raise_fault(state, result, text)


def _show_run(view: CellView, result: Result) -> None:
    if result.run:
        view.finish(result.run.trace, result.notes, result.rerun if result.ok else None)
        _write_reports(result.run, result.notes)
    else:
        cards.show_notes(result.notes)


def _write_reports(run: Run, notes: Sequence[Note]) -> None:
    if hasattr(run, "launch") and any(run.launch.reports):
        from teachflow.views.reports import write_reports

        write_reports(run.trace, notes, **run.launch.reports._asdict())


def _run_in_background(state: State, plan: Plan, run: Run, view: CellView) -> None:
    notebook = state.notebook

    def conclude() -> None:
        result = notebook.finish(plan, run)
        if result.error:
            print(NextflowError.of(result.error, logged=True), file=sys.stderr)
        _show_run(view, result)

    job = state.jobs.start(run, conclude)
    state.keep(job)
    if not job.has_started:  # it failed before anything flowed, so it is this cell's error
        result = state.last = notebook.finish(plan, run)
        state.after_cell.append(partial(_show_run, view, result))
        _raise_fault(state, result, plan.cell.text)


def _raise_fault(state: State, result: Result, text: str) -> None:
    if result.interrupted:
        raise KeyboardInterrupt
    if result.error:
        is_python = (
            isinstance(result.error, CompileError)
            and isinstance(state.shell, NextflowShell)
            and _looks_like_python(text)
        )
        hint = (
            "This looks like Python. To run Python here, start the cell with `%%python`." if is_python else ""
        )
        raise NextflowError.of(result.error, logged=result.run is not None, hint=hint)


def _looks_like_python(text: str) -> bool:
    try:
        ast.parse(text.strip())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return _PYTHON_ONLY.search(text) is not None and not re.search(
        r"^import (groovy|java)", text, re.MULTILINE
    )


def _run_line_magic(state: State, line: str) -> None:
    magic, _, arguments = re.sub(r"\\\r?\n", " ", line).partition(" ")
    name, shell = magic.lstrip("%"), state.shell
    if magic.startswith("%%"):
        raise AbortError(
            "magic-line",
            f"`{magic}` must be the first line of its cell.",
            None,
            "Move what is above it below it, or to another cell.",
        )
    if not shell.find_line_magic(name) and name not in shell.magics_manager.lazy_magics:
        known = [f"%{each}" for each in shell.magics_manager.magics["line"]]
        hint = (
            f"Write `%%{name}`, on the first line."
            if shell.find_cell_magic(name)
            else did_you_mean(magic, known)
        )
        raise AbortError("unknown-magic", f"There is no line magic `{magic}`.", None, hint)
    if (value := shell.run_line_magic(name, arguments.strip())) is not None:
        cards.display(value)
