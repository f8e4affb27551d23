"""A cell that is ready to run, and what came of running it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from teachflow.cells.assembling.assembly import Assembly
from teachflow.cells.library import Library
from teachflow.cells.reading.cell import Cell
from teachflow.cells.reading.contents import Contents
from teachflow.cells.reading.part import Part
from teachflow.cells.state.cell_run import CellRun, Variable
from teachflow.coach.program import Program, Rebuild
from teachflow.dataflow import Trace
from teachflow.diagnostics import Note, ScriptError, Source
from teachflow.interpreter.modules.loader import Module
from teachflow.runtime.flags import Flags
from teachflow.runtime.host import Host
from teachflow.runtime.result import RunResult
from teachflow.syntax.declarations import Script
from teachflow.values import Value

Kind: TypeAlias = Literal["define", "channel", "workflow"]


class Plan(NamedTuple):
    """A cell's script and flags. Later edits do not reach it, so it can run on another thread."""

    kind: Kind
    library: Library
    cell_run: CellRun
    script: Script | Source | None  # None where there is nothing to run
    flags: Flags
    because: str = ""  # for a cell that runs only since one below needs it: why it must
    given: Mapping[str, Variable] = {}  # what it reads from other cells
    assembly: Assembly | None = None
    notes: Sequence[Note] = ()
    declared: Module | None = None  # of a cell that only defines: its definitions, and what they need

    @property
    def cell(self) -> Cell:
        return self.cell_run.place.part.cell

    @property
    def contents(self) -> Contents:
        return self.cell_run.place.contents

    @property
    def program(self) -> Program:
        options = self.flags.options
        if self.script is None:
            return Program(self.declared.script if self.declared else Source("", ""), options, runs=False)
        return Program(self.script, options)


class Result(NamedTuple):
    error: ScriptError | None = None
    interrupted: bool = False
    run: RunResult | None = None
    notes: Sequence[Note] = ()
    names: Sequence[str] = ()
    value: Value = None  # of the last expression
    offers: Sequence[Part] = ()  # cells that it may need, and that never run unasked
    rebuild: Rebuild | None = None  # for trying a note's fix

    @property
    def ok(self) -> bool:
        return self.error is None and not self.interrupted

    @property
    def trace(self) -> Trace | None:
        return self.run.trace if self.run else None


# Calls the function that runs a plan, once, with the host and on the thread of its choice.
Runner: TypeAlias = Callable[[Plan, Callable[[Host], Result]], Result]
