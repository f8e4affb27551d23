"""Runs a notebook's Nextflow cells, each with the names defined above it. Knows nothing of Jupyter."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from teachflow.cells import advice
from teachflow.cells.page import Page, PageCell, scope_below
from teachflow.cells.place import Place, Scope, upstream
from teachflow.cells.plan import Plan, Result, Runner
from teachflow.cells.planner import plan_for
from teachflow.cells.reading.part import Part
from teachflow.cells.reading.writefile import written_by
from teachflow.cells.rebuilding import rebuilt
from teachflow.cells.state.cell_run import CellRun, Variable
from teachflow.cells.state.files import Snapshot, record_task_files
from teachflow.cells.state.runs import Runs
from teachflow.cells.state.sessions import Sessions
from teachflow.cells.state.stored import stored
from teachflow.cells.unrun import NeedsCell, Unrun, changes_files
from teachflow.coach import review, review_code, review_error
from teachflow.coach.analysis.code import covers
from teachflow.coach.presenting import unsilenced
from teachflow.coach.program import Compiled, Rebuild
from teachflow.diagnostics import AbortError, ScriptError, Source, did_you_mean
from teachflow.diagnostics.memory import is_lack_of_memory
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run
from teachflow.support.interrupts import uninterrupted
from teachflow.support.reads import Reads, recording_reads
from teachflow.syntax.declarations import Script
from teachflow.values import Value


def _at_once(_plan: Plan, work: Callable[[Host], Result]) -> Result:
    return work(Host())


class Notebook:
    """A page and its cells' last runs. `title` tells its runs from others in the launch folder."""

    def __init__(
        self, launch_dir: Path, *, options: RunOptions | None = None, title: str = "", bare: bool = True
    ) -> None:
        self.launch_dir = launch_dir
        self.page = Page(bare=bare)
        self.runs = Runs(self.page)
        self.written: dict[Path, str] = {}  # by the `%%writefile` cells that have run
        self._options = options or RunOptions(launch_dir)
        self._sessions = Sessions(title)
        self._cells = itertools.count(1)

    @property
    def options(self) -> RunOptions:
        return self._options._replace(launch_dir=self.launch_dir)

    @property
    def scope(self) -> Scope:
        """What a new cell at the bottom of the page would see."""
        return scope_below(self.page.places)

    def variable(self, name: str) -> Variable | None:
        """As it was last made for a cell at the bottom of the page. Nothing runs."""
        place = self.scope.variables.get(name)
        return self.runs.variable(place, name) if place else None

    def value(self, name: str) -> Value:
        return (variable := self.variable(name)) and variable.value

    def turn_to(self, cells: Sequence[PageCell], cell_id: str = "") -> None:
        """The page as it stands, and the cell that now runs. Without an id, each run is a new last cell."""
        with PYTHON_LIMITS:
            self.page.show(cells)
            self.page.begin(cell_id)
        self.runs.drop_deleted()

    def execute(self, text: str | Source, runner: Runner = _at_once) -> Result:
        """Runs a part of the current cell, after the cells that it needs. Raises no fault of theirs."""
        source = text if isinstance(text, Source) else Source(f"cell [{next(self._cells)}]", text)
        with PYTHON_LIMITS:
            place = self.page.place_for(source.text)
        place.part.label = source.name
        result = self._attempt(place, partial(self._execute, runner=runner))
        with uninterrupted():
            place.part.counts |= result.ok
            self._tidy([] if result.ok or (place.is_workflow and self.runs.of(place)) else [place.part])
        return result

    def prepare(self, names: Iterable[str], runner: Runner = _at_once) -> tuple[Result, Place]:
        """Brings up to date what the running code means by these names. The place's inputs make them."""
        above = self.page.above()
        reader = Place(Part(self.page.new_key(), "\n".join(names)), scope_below(above), len(above))
        return self._attempt(reader, lambda place: self._refresh(self._behind(place), runner)), self.settled(
            reader
        )

    def settled(self, place: Place) -> Place:
        return self.runs.settled(place, self.launch_dir)

    def stale_cells(self) -> dict[str, str]:
        """Why each cell's output is out of date, by id. A cell whose own text was edited is left out."""
        with PYTHON_LIMITS:
            stale, found = self.runs.stale(self.launch_dir), {}
        for place in self.page.places:
            if (last := self.runs.of(place)) and last.place.part.text == place.part.text:
                unseen = "" if last.is_shown else "It has since run again for a cell below"
                if reason := stale.get(place.part.key, unseen):
                    found[place.part.key[0]] = f"{reason}."
        return found

    def give(self, name: str, value: Value) -> None:
        """Binds a name, in the current cell, to a Stored, a StoredBundle or a plain value."""
        cell_run = CellRun(self.page.add(Part(self.page.new_key(), name, "python", [name])), {})
        cell_run.variables[name] = Variable(value, None, "Python")
        self.runs.add(cell_run)
        self._tidy([])

    def params(self) -> dict[str, Value]:
        """The params as a `%%channel` cell would see them here. Raises ScriptError."""
        above = self.page.above()
        reader = Place(Part(self.page.new_key(), "params"), scope_below(above), len(above))
        script, options, _ = plan_for(reader, self.runs, self.options.logged_aside()).program
        result = run(script, options)
        if result.error:
            raise result.error
        return dict(result.entry.result or {})

    def _attempt(self, place: Place, action: Callable[[Place], Result]) -> Result:
        with recording_reads() as reads:
            try:
                place = self.settled(place)
                result = action(place)
            except NeedsCell as error:
                return Result(error, offers=[error.part])
            except ScriptError as error:
                result = self._refused(error, place)
            except KeyboardInterrupt:
                return Result(interrupted=True)
        if result.interrupted or place.part.kind != "nextflow":
            return result
        unrun = Unrun(self.page, place, self.launch_dir, self.written)
        return unrun.offered(result, reads, self._reads_behind(place))

    def _execute(self, place: Place, runner: Runner) -> Result:
        if place.part.kind != "nextflow":
            return self._command(place)
        place.check()
        needed = self._behind(place)
        if not place.is_workflow and not (ready := self._refresh(needed, runner)).ok:
            return ready
        with PYTHON_LIMITS:
            plan = plan_for(place, self.runs, self.options)
        for made, name in plan.assembly.from_python.values() if plan.assembly else ():
            if not self.runs.variable(made, name):
                raise NeedsCell(made.part, name)
        notes = unsilenced([*plan.notes, *advice.stray_notes([*needed, place], self.page)])
        if plan.declared:
            source = plan.cell.source
            own = [each for each in plan.declared.warnings if covers(source.whole, each.span)]
            tree = Script(source.whole, plan.contents.declarations)
            notes += review_code(Compiled([tree], [], own), self._rebuild(place))
        if plan.kind == "workflow":
            self.runs.add(plan.cell_run)
        return runner(plan, partial(self._carry_out, plan._replace(notes=notes)))

    def _behind(self, reader: Place) -> list[Place]:
        """The places above that the reader's variables come from, in page order."""
        settled = self.runs.settler(self.launch_dir)

        def sources(place: Place) -> list[Place]:
            return [settled(each) for name, each in place.inputs.items() if name not in place.strays]

        return upstream(sources(reader), sources)

    def _refresh(self, needed: Sequence[Place], runner: Runner) -> Result:
        """Runs each of these that has not run or is stale."""
        for place in needed:  # before anything runs
            place.check()
            if place.part.kind == "python" and not self.runs.of(place):
                raise NeedsCell(place.part, place.binds[0])
        for place in needed:
            if place.part.kind == "nextflow" and (because := self.runs.why_stale(place)):
                last = self.runs.of(place)
                folder = last.files.launch_dir if last else None  # a `%cd` may lie between
                options = self._options._replace(launch_dir=folder or self.launch_dir)
                try:
                    with PYTHON_LIMITS:
                        plan = plan_for(place, self.runs, options, because=because)
                except ScriptError as error:
                    return self._refused(error, place)
                if isinstance(plan.script, Script) and changes_files(plan.script.statements, place):
                    raise NeedsCell(place.part, place.binds[0])
                plan.cell_run.is_shown = last is None
                if not (result := runner(plan, partial(self._carry_out, plan))).ok:
                    return result
        return Result()

    def _carry_out(self, plan: Plan, host: Host) -> Result:
        """Runs the plan and keeps what it made, unless it failed. A workflow may be on any thread."""
        cell_run, options, done = plan.cell_run, plan.flags.options, None
        with recording_reads() as reads:
            if plan.script is not None:
                host = host.watched_by(cell_run, *([cell_run.topics] if plan.kind == "channel" else []))
                done = self._sessions.run(plan.script, options, host)
                record_task_files(done)
        result = self._judge(plan, done)
        with uninterrupted():
            if result.run and plan.kind == "workflow":
                cell_run.trace = result.run.trace
                cell_run.find_borrowed(result.run)
            elif result.run and result.ok:
                cell_run.keep(result.run, plan.given)
            if result.run and (result.ok or plan.kind == "workflow"):
                configured = "config" in cell_run.place.needs
                cell_run.files = Snapshot().take(reads, result.run, cell_run.values(), configured=configured)
            if plan.kind == "workflow" or not result.ok:
                return result
            self.runs.add(cell_run)
        if plan.kind == "define" or done is None:
            return result._replace(run=None)
        names = [name for name in cell_run.variables if not name.endswith(".out")]
        return result._replace(names=names, value=stored(done.entry.result, done.trace))

    def _judge(self, plan: Plan, done: RunResult | None) -> Result:
        """The run's fault and notes. This may be slow, and changes no name."""
        error, place = done.error if done else None, plan.cell_run.place
        if error and is_lack_of_memory(error):  # nothing may keep its items, or the next cell has no room
            plan.cell_run.trace = None
            return Result(error.alone())
        if error:
            advice.add_hints(error, place, self.page)
        rebuild = self._rebuild(place)
        notes = [*plan.notes, *(review(done, rebuild) if done and (error or not plan.because) else ())]
        return Result(error, bool(done and done.trace.interrupted), done, notes, rebuild=rebuild)

    def _refused(self, error: ScriptError, place: Place) -> Result:
        advice.add_hints(error, place, self.page)
        span = error.diagnostic.span
        source = (
            span.source if span and not span.source.path and not place.is_broken else place.part.cell.source
        )
        rebuild = self._rebuild(place)
        return Result(error, notes=review_error(error, source, rebuild), rebuild=rebuild)

    def _reads_behind(self, place: Place) -> Iterator[Reads]:
        behind = () if place.is_workflow else upstream(place.inputs.values())
        yield from (last.files.reads for each in behind if (last := self.runs.of(each)))

    def _rebuild(self, place: Place) -> Rebuild:
        return partial(rebuilt, self.page, self.runs, self.options, place)

    def _command(self, place: Place) -> Result:
        cell, above = place.part.cell, place.above
        if place.part.kind == "writefile":
            file = written_by(cell, self.launch_dir)
            file.save()
            file.record(self.written)
            return Result()
        if not cell.words or cell.body.strip():
            message = "`%forget` takes the names of channels, definitions or blocks, on its own line."
            raise AbortError("magic-line", message)
        for name in cell.words:
            if not (name in above.variables or above.library.has(name) or self.runs.has_made(name)):
                hint = did_you_mean(name, [*above.variables, *above.library.definitions])
                raise AbortError(
                    "unknown-name", f"There is no `{name}` in this notebook to forget.", None, hint
                )
        self.runs.drop_deleted(forgotten=cell.words)
        return Result()

    def _tidy(self, failed: Sequence[Part]) -> None:
        """Of the cells without ids, lets go of those that failed and those that no name needs any more."""
        dead = set(failed)
        if added := self.page.added.get(""):
            workflows = [each for each in self.page.places if each.is_workflow and each.part not in dead]
            live = {each.part for each in upstream([*self.scope.variables.values(), *workflows[-1:]])}
            places = (self.page.by_key[part.key] for part in added if part not in live)
            dead.update(
                each.part
                for each in places
                if each.part.kind in ("nextflow", "python") and each.library is each.above.library
            )
        self.page.remove(dead)
        self.runs.drop_deleted()
