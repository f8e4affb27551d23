"""A notebook's Nextflow cells, run one after another. Knows nothing of Jupyter."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from teachflow.cells import advice
from teachflow.cells.assembling.assembly import Assembly, assemble, entry_usages
from teachflow.cells.plan import Plan, Result, Runner
from teachflow.cells.planner import Planner
from teachflow.cells.reading.cell import Cell, read_cell
from teachflow.cells.reading.contents import Contents, read_contents
from teachflow.cells.reading.writefile import written_by
from teachflow.cells.rebuilding import rebuilt
from teachflow.cells.recording import borrow_for_workflow, keep_variables, watched_keys
from teachflow.cells.state.cell_runs import CellRun, Variable, stored
from teachflow.cells.state.disk_watch import DiskWatch
from teachflow.cells.state.library import Definition, Library, definitions_in
from teachflow.cells.state.namespace import Namespace
from teachflow.cells.state.sessions import Sessions
from teachflow.cells.state.topics import CycleCheck, NotebookTopics
from teachflow.coach import review, review_code, review_error
from teachflow.coach.analysis.code import covers
from teachflow.coach.program import Rebuild
from teachflow.dataflow import Observer, Trace
from teachflow.diagnostics import AbortError, ScriptError, Source, Span, did_you_mean
from teachflow.diagnostics.memory import is_lack_of_memory
from teachflow.interpreter.config import FRAGMENT
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import check, run
from teachflow.support.interrupts import uninterrupted
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Script
from teachflow.values import Value


class Notebook:
    """`options` is the base of every run. With `dry`, cells are checked and recorded, but nothing runs.

    `title` tells this notebook's runs from others in the same launch folder.
    """

    def __init__(
        self, launch_dir: Path, *, options: RunOptions | None = None, dry: bool = False, title: str = ""
    ) -> None:
        self.launch_dir = launch_dir
        self.library = Library()
        self.namespace = Namespace()
        self.topics = NotebookTopics(self.namespace)
        self.written: dict[Path, str] = {}  # by `%%writefile` cells
        self.last_workflow: Plan | None = None
        self.on_rebind: Callable[[Sequence[str]], None] = lambda names: None  # told of names that changed
        self._options = options or RunOptions(launch_dir)
        self._dry = dry
        self._sessions = Sessions(title)
        self._disk = DiskWatch()
        self._serials = itertools.count(1)
        self._cells = itertools.count(1)
        self._gone: dict[str, str] = {}  # why a name that a cell had is not in the notebook

    @property
    def variables(self) -> Mapping[str, Variable]:
        return self.namespace.variables

    @property
    def definitions(self) -> Mapping[str, Definition]:
        return self.library.definitions

    @property
    def options(self) -> RunOptions:
        return self._options._replace(launch_dir=self.launch_dir, config_cell=self.library.config)

    def execute(self, text: str | Source, runner: Runner = lambda _plan, work: work(Host())) -> Result:
        """Never raises for a fault in the cell."""
        source = text if isinstance(text, Source) else Source(f"cell [{next(self._cells)}]", text)
        try:
            plan = self._plan(source)
            if isinstance(plan, Result):
                return plan
            if plan.kind == "workflow":
                self._begin_workflow(plan)
            return runner(plan, partial(self._carry_out, plan))
        except KeyboardInterrupt:
            return Result(interrupted=True)

    def _plan(self, source: Source) -> Plan | Result:
        """What the cell will run. A cell that fails its checks, or holds no Nextflow, is already done."""
        cell = read_cell(source.text, source.name)
        self.look_at_disk()
        try:
            if cell.magic in ("%forget", "%%writefile"):
                self._command(cell)
                return Result()
            with PYTHON_LIMITS:
                if cell.magic == "%pipeline":
                    return self._plan_for(cell, Contents(flags=cell.words), self.library)
                plan = self._plan_for(cell, read_contents(cell, typed=self.library.typed), self.library)
            if self._dry and plan.script:
                check(plan.script, plan.flags.options)
        except ScriptError as error:
            advice.add_hints(error, self.library, self.namespace, self._gone, alone=False)
            return Result(error, notes=review_error(error, cell.source, self._rebuild(cell, self.library)))
        if plan.declared and plan.declared.resolution:
            own = [each for each in plan.declared.resolution.warnings if covers(cell.source.whole, each.span)]
            tree = Script(cell.source.whole, plan.contents.declarations)
            plan = plan._replace(notes=review_code([tree], [], own, self._rebuild(cell, self.library)))
        return plan._replace(script=None) if self._dry else plan

    def _plan_for(self, cell: Cell, contents: Contents, library: Library) -> Plan:
        state = library, self.namespace, self.topics, self.options
        return Planner(cell, contents, next(self._serials), *state).plan()

    def _rebuild(self, cell: Cell, library: Library) -> Rebuild:
        return partial(rebuilt, cell, library, self._plan_for)

    def _carry_out(self, plan: Plan, host: Host) -> Result:
        result = self._judge(plan, self._run(plan, host))
        with uninterrupted():
            return self._take(plan, result)

    def _run(self, plan: Plan, host: Host) -> RunResult | None:
        options = plan.flags.options
        if plan.script is None:
            return None
        if plan.kind == "workflow":
            host = host.watched_by(self._sessions, _TraceKeeper(plan.cell_run))
            return run(plan.script, self._sessions.for_run(options), host)
        host = host.watched_by(CycleCheck(plan.cell_run, plan.sends))
        return run(plan.script, options._replace(policy=FRAGMENT), host)

    def _judge(self, plan: Plan, run: RunResult | None) -> Result:
        """The run's fault and notes. This may be slow, and changes no name."""
        error = run.error if run else None
        if error and is_lack_of_memory(error):  # nothing may keep its items, or the next cell has no room
            plan.cell_run.trace = None
            return Result(error.alone())
        if error:
            advice.add_hints(
                error, self.library, self.namespace, self._gone, alone=bool(plan.contents.pasted)
            )
        notes = review(run, self._rebuild(plan.cell, plan.library)) if run else []
        return Result(error, bool(run and run.trace.interrupted), run, [*plan.notes, *notes])

    def _take(self, plan: Plan, result: Result) -> Result:
        """Take what the cell made, unless it failed. For a workflow this changes nothing, on any thread."""
        run = result.run
        if run and plan.kind == "workflow":
            borrow_for_workflow(plan.cell_run, run)
        if plan.kind == "workflow" or not result.ok:
            return result
        self._declare(plan)
        if plan.kind == "define":
            return result._replace(run=None)
        self._keep(plan, run)
        names = [name for name, variable in plan.cell_run.variables.items() if not variable.is_outputs]
        value = stored(run.entry.result, run.trace) if run else None
        self.on_rebind(names)
        return result._replace(names=names, value=value)

    def look_at_disk(self) -> None:
        """Mark as stale what was built from files that have since changed."""
        for key in self._disk.changed():
            self.namespace.outdate(key)

    def give(self, name: str, value: Value) -> None:
        """Bind a name to a Stored, a StoredBundle or a plain value from outside the notebook."""
        cell_run = CellRun(next(self._serials), None)
        cell_run.variables[name] = Variable(name, cell_run, None, value)
        self._bind(cell_run)

    def value(self, name: str) -> Value:
        return self.variables[name].value

    def forget(self, name: str) -> None:
        if name not in self.variables and not self.library.has(name):
            hint = did_you_mean(name, [*self.variables, *self.definitions])
            raise AbortError("unknown-name", f"There is no `{name}` in this notebook to forget.", None, hint)
        if name in self.variables:
            self.namespace.forget(name)
        if self.library.has(name):
            self._adopt(self.library.without(name), [name])
        self._gone[name] = f"`%forget {name}` removed it."

    def params(self) -> dict[str, Value]:
        """The params as a `%%channel` cell would see them now. Raises ScriptError."""
        span = Span(Source("params", ""), 0, 0)
        script = Script(
            span, tuple(self.library.declarations_for(())), (n.ExprStmt(span, n.Name(span, "params")),)
        )
        result = run(script, self.options.logged_aside()._replace(policy=FRAGMENT))
        if result.trace.failure:
            raise result.trace.failure.error
        return dict(result.entry.result or {})

    def assembly(self, plan: Plan) -> Assembly:
        """The script that the plan's `%%workflow` cell would run now."""
        entry = plan.contents.entry
        assert entry
        cell_run = CellRun(next(self._serials), plan.cell_run.source, entry_usages(entry, self.library))
        return assemble(entry, cell_run, self.library, self.namespace)

    def _command(self, cell: Cell) -> None:
        if cell.magic == "%forget":
            if not cell.words or cell.body.strip():
                raise AbortError(
                    "magic-line",
                    "`%forget` takes the names of channels, definitions or blocks, on its own line.",
                )
            for name in cell.words:
                self.forget(name)
            return
        file = written_by(cell, self.launch_dir)
        if not self._dry:
            file.save()
        file.record(self.written)

    def _begin_workflow(self, plan: Plan) -> None:
        self.last_workflow = plan
        if plan.contents.pasted:
            for name in definitions_in(plan.contents.pasted.declarations):
                self._gone[name] = (
                    f"`{name}` is part of the script in {plan.cell_run.label}, which runs alone."
                    " Give it a cell of its own."
                )
        else:
            self._declare(plan)
            plan.cell_run.stale = ""  # it runs afresh
            self.namespace.watch(plan.cell_run, watched_keys(plan))

    def _declare(self, plan: Plan) -> None:
        declared = definitions_in(plan.contents.declarations)
        self._adopt(plan.library, list(declared))
        for name in declared:
            if name in self.variables and self.definitions[name].kind != "function":
                self.namespace.forget(name)
        self.on_rebind(list(declared))
        if (presets := plan.contents.presets) is not None:
            self._options = self._options._replace(preset_params=presets)
            self.namespace.outdate("params")

    def _adopt(self, library: Library, names: Sequence[str]) -> None:
        for key in library.changed_since(self.library, names):
            self.namespace.outdate(key)
        self.library = library

    def _keep(self, plan: Plan, run: RunResult | None) -> None:
        cell_run = plan.cell_run
        keep_variables(cell_run, run)
        if all(variable.is_outputs for variable in cell_run.variables.values()):
            for name in cell_run.variables:
                self._gone[name] = (
                    f"{cell_run.label.capitalize()} called it but named nothing, so nothing was kept."
                    " Start that cell with `%%channel NAME`."
                )
            cell_run.variables.clear()
            return
        self.look_at_disk()
        self._bind(cell_run)
        keys = watched_keys(plan)
        self.namespace.watch(cell_run, keys)
        if run:
            self.namespace.watch(cell_run, self._disk.add(cell_run, run, keys))
            self.topics.record(cell_run, plan.sends)

    def _bind(self, cell_run: CellRun) -> None:
        for name in cell_run.variables:
            if name in self.definitions and self.definitions[name].kind != "function":
                self._adopt(self.library.without(name), [name])
        self.namespace.bind(cell_run)


class _TraceKeeper(Observer):
    """Gives a workflow cell its trace at once, so that later cells can look into a background run."""

    def __init__(self, cell_run: CellRun) -> None:
        self._cell_run = cell_run

    def on_begin(self, trace: Trace) -> None:
        self._cell_run.trace = trace

    on_end = on_begin
