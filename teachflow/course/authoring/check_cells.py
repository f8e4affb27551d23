"""Runs a lesson's cells in a shell with no kernel, and checks each against its claims."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from IPython.utils.capture import capture_output

from teachflow.cells import Result
from teachflow.course.authoring.build import Cell
from teachflow.course.authoring.findings import TIME_LIMIT, Finding, describe
from teachflow.course.content.claims import Claims
from teachflow.course.marking.evidence import Evidence
from teachflow.course.marking.printout import Printout
from teachflow.course.marking.trial import finish
from teachflow.runtime.host import Host
from teachflow.runtime.run import rerun
from teachflow.support.workers import OutOfTime, time_limit

# Makes a shell with the magics, and gives the kernel's state: `shell`, `observers`, `page_sent` and `last`.
NewShell: TypeAlias = Callable[[], Any]

_ORDERS = 5
_CHECKED_APART = ("%quiz", "%%exercise", "%lesson")
_capture_output: Any = capture_output  # IPython leaves it untyped


def check_cells(cells: Sequence[Cell], folder: Path, new_shell: NewShell) -> Iterator[Finding]:
    """For a worker process: it changes the working folder, and a process can have only one shell."""
    os.chdir(folder)
    sys.path.append("")  # as in the kernel, so that a cell can import a module beside it
    os.environ["MPLBACKEND"] = "Agg"
    state = new_shell()
    state.page_sent = page_of(cells)
    for number, cell in enumerate(cells):
        if not cell.is_code or cell.text.startswith(_CHECKED_APART):
            continue
        subject = f"cell at {os.path.basename(cell.where)} ({cell.text.partition(chr(10))[0][:50]})"
        try:
            with time_limit(TIME_LIMIT):
                evidence = run_in_shell(state, cell.text, str(number), folder)
                problems = list(_problems(cell.claims, evidence, state.shell.user_ns.pop("_exit_code", 0)))
        except OutOfTime as error:
            yield Finding("cell", subject, [str(error)])
            return
        yield Finding("cell", subject, problems, describe(evidence))


def page_of(cells: Sequence[Cell]) -> list[tuple[str, str, bool]]:
    """As JupyterLab would send it. A cell's id is its place among `cells`."""
    return [
        (str(number), each.text, "raises-exception" in each.tags)
        for number, each in enumerate(cells)
        if each.is_code
    ]


def run_in_shell(state: Any, text: str, cell_id: str, folder: Path) -> Evidence:
    printout = Printout(folder)
    state.observers[:] = [printout]
    with _capture_output() as captured:
        fault = state.shell.run_cell(text, store_history=True, cell_id=cell_id)
    fault = fault.error_before_exec or fault.error_in_exec
    error = "" if fault is None else str(fault) if hasattr(fault, "_render_traceback_") else repr(fault)
    shown = [
        captured.stdout,
        captured.stderr,
        *(each.data.get("text/plain", "") for each in captured.outputs),
    ]
    result: Result = state.last or Result()
    aliases = dict.fromkeys(result.names, result.run.entry.result) if result.run else {}
    return Evidence(printout, result.run, "\n".join(filter(None, shown)), error, result.notes, aliases)


def _problems(claims: Claims, evidence: Evidence, exit_status: int) -> Iterator[str]:
    problems = list(evidence.against(claims._replace(notes=claims.notes or ())))
    if exit_status and not claims.shows:
        problems.append(
            f"a command ended with status {exit_status}; claim with `shows` what it says:\n{evidence.output}"
        )
    yield from problems or _of_order(claims, evidence)


def _of_order(claims: Claims, evidence: Evidence) -> Iterator[str]:
    """Where the order of arrival may decide a result, the claims must hold under other orders too."""
    run = evidence.run
    exact = Claims(prints=claims.prints, items=claims.items)
    if (
        run is None
        or evidence.error
        or not exact.made
        or not any(each.varies() for each in run.trace.channels)
    ):
        return
    for seed in range(_ORDERS):
        printout = Printout(run.options.launch_dir)
        again = finish(rerun(run, seed, Host([printout])))
        aliases = dict.fromkeys(evidence.aliases, again.entry.result)
        for problem in Evidence(printout, again, "", "", (), aliases).against(exact):
            yield f"under another order that Nextflow allows, {problem}\nPut `...` where it varies."
            return
