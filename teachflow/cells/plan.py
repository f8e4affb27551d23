"""A cell that is ready to run, and what came of running it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from teachflow.cells.reading.cell import Cell
from teachflow.cells.reading.contents import Contents
from teachflow.cells.state.cell_runs import CellRun
from teachflow.cells.state.library import Library
from teachflow.cells.state.topics import Send
from teachflow.coach.program import Program
from teachflow.dataflow import Trace
from teachflow.diagnostics import Note, ScriptError, Source
from teachflow.interpreter.config import FRAGMENT
from teachflow.interpreter.modules.loader import Module
from teachflow.runtime.flags import Flags
from teachflow.runtime.host import Host
from teachflow.runtime.result import RunResult
from teachflow.syntax.declarations import Script
from teachflow.values import Value

Kind: TypeAlias = Literal["define", "channel", "workflow"]


class Plan(NamedTuple):
    """A snapshot: later changes to the notebook do not reach it, so it can run on another thread."""

    kind: Kind
    cell: Cell
    contents: Contents
    library: Library
    cell_run: CellRun
    script: Script | Source | None  # None where there is nothing to run
    flags: Flags
    sends: Sequence[Send] = ()  # what earlier cells sent to topics
    notes: Sequence[Note] = ()
    declared: Module | None = None  # of a cell that only defines: its definitions, and what they need

    @property
    def program(self) -> Program:
        options = self.flags.options
        if self.script is None:
            return Program(self.declared.script if self.declared else Source("", ""), options, runs=False)
        return Program(self.script, options if self.kind == "workflow" else options._replace(policy=FRAGMENT))


class Result(NamedTuple):
    error: ScriptError | None = None
    interrupted: bool = False
    run: RunResult | None = None
    notes: Sequence[Note] = ()
    names: Sequence[str] = ()
    value: Value = None  # of the last expression

    @property
    def ok(self) -> bool:
        return self.error is None and not self.interrupted

    @property
    def trace(self) -> Trace | None:
        return self.run.trace if self.run else None


# Calls the function that runs a plan, once, with the host and on the thread of its choice.
Runner: TypeAlias = Callable[[Plan, Callable[[Host], Result]], Result]
