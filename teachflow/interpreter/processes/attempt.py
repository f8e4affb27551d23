"""The life of one attempt at a task, from its input items to its outputs or its failure."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from teachflow.dataflow import Moment, Task
from teachflow.dataflow.task_record import Status
from teachflow.diagnostics import AbortError, ScriptError
from teachflow.interpreter.processes import reuse
from teachflow.interpreter.processes.binding import Binding
from teachflow.interpreter.processes.body import Text
from teachflow.interpreter.processes.declarations import invalid
from teachflow.interpreter.processes.delivery import deliver
from teachflow.interpreter.processes.executors import resources_of
from teachflow.interpreter.processes.harvest import Harvest
from teachflow.interpreter.processes.process import Process
from teachflow.interpreter.processes.publishing import placements
from teachflow.interpreter.processes.setup import full_script, setup_of, store_dir
from teachflow.interpreter.processes.strategy import action_for, failure_of, previous_attempt
from teachflow.interpreter.processes.task_object import TaskObject
from teachflow.interpreter.scope import Scope
from teachflow.tasks import folder
from teachflow.tasks.cache import Fingerprint, Record
from teachflow.tasks.failure import TaskError
from teachflow.tasks.job import Executor, Job, Outcome, system_trouble
from teachflow.values import FilePath, Value, show

if TYPE_CHECKING:
    from teachflow.interpreter.processes.tasks import Tasks

_MISSING = ("missing-output", "missing-value")
_SHOWN = ("executor", "cpus", "memory", "time", "disk", "queue", "container")


class Attempt:
    """Everything here runs on the run's loop, but for the three methods that an executor calls."""

    def __init__(self, tasks: Tasks, process: Process, task: Task, values: Sequence[Value]) -> None:
        self._tasks, self._process, self._run, self.task, self._values = (
            tasks,
            process,
            process.run,
            task,
            values,
        )
        self._scope = Scope(process.scope, functions={"template": process.body.find_template})
        known = {"attempt": 1, "index": task.index, "process": process.name, "executor": process.executor}
        self._view = self._scope.variables["task"] = TaskObject(process.directives, self._scope, known)
        self._binding = Binding(
            task, self._scope, partial(self._run.log, "warn"), self._run.trace.info.work_dir
        )
        self._identity: Fingerprint | None = None
        self._sequel: Callable[[], None] | None = None  # what follows the attempt's end
        self.placed: tuple[Executor, Job] | None = None
        self.unwanted = False  # set by any thread

    def begin(self) -> None:
        self._guarded(self._prepare)

    def _prepare(self) -> None:
        process, task = self._process, self.task
        process.inputs.bind(self._values, self._binding)
        if task.attempt == 1 and process.when and not process.when(self._scope):
            process.drop(task, f"`when:` was false in `{process.name}`", "skipped")
            self._settle()
            return
        self._tasks.enrol(self)
        text = self._render()
        if self._is_stored():
            return
        self._identity = self._identity or reuse.fingerprint(process, self._binding, text)
        if not self._is_cached(self._identity):
            self._launch(self._identity)

    def _render(self) -> Text:
        body, task = self._process.body, self.task
        text = body.text
        try:
            if not body.is_exec:
                task.command, text, task.template = body.render(self._scope, task.name)
                task.script = full_script(self._process, task.command, self._view, self._scope)
        finally:
            # After the script, whose variables a tag may use. As in Nextflow, a faulty tag is passed over.
            with suppress(ScriptError):
                if "tag" in self._process.directives.values:
                    task.tag = show(self._view.get("tag")).strip()
                    task.name = f"{self._process.name} ({task.tag})"
        task.resources = {name: value for name in _SHOWN if (value := self._view.get(name))}
        return text

    def _is_stored(self) -> bool:
        store = store_dir(self._view)
        if store and not self._process.outputs.can_be_stored:
            message = f"[{self.task.name}] storeDir can only be used with `val` and `path` outputs"
            raise invalid(message, self._process.directives.spans.get("storeDir"))
        return bool(store and store.exists() and self._reuse("stored", "[skipping] Stored", None))

    def _is_cached(self, identity: Fingerprint) -> bool:
        task, cache = self.task, self._tasks.cache
        if task.attempt > 1:
            task.why_ran = "the attempt before it failed"
        elif self._run.trace.info.resumed and not self._process.cache_mode:
            task.why_ran = "caching is turned off for this process"
        elif self._run.trace.info.resumed:
            if any(map(self._restore, cache.take(identity.key))):
                return True
            task.why_ran = task.why_ran or cache.why_new(identity, task.index)
        return False

    def _restore(self, record: Record) -> bool:
        task, variables = self.task, self._scope.variables
        kept, fresh = reuse.kept_variables(record), dict(variables)
        task.hash, task.work_dir = record.hash, Path(record.work_dir)
        has_ended = (
            task.work_dir.exists() if self._process.body.is_exec else folder.exit_status(task.work_dir) == 0
        )
        if has_ended and kept is not None:
            variables.update(kept)
            self._locate()
            if self._reuse("cached", f"[{task.short_hash}] Cached", kept.get(reuse.RETURNED)):
                task.why_ran = ""
                return True
        what = "an output is missing from" if has_ended else "nothing finished is left in"
        task.why_ran = f"{what} its earlier work folder"
        task.hash, task.work_dir = "", None
        variables.clear()
        variables.update(fresh)
        return False

    def _reuse(self, status: Status, announcement: str, returned: Value) -> bool:
        self._set_status(0)
        try:
            harvest, values = self._collect(returned)
        except ScriptError as error:
            if error.diagnostic.code not in _MISSING:
                raise
            self._set_status(None)
            return False
        self._run.log("info", f"{announcement} process > {self.task.name}")
        self._succeed(status, harvest, values)
        return True

    def _launch(self, identity: Fingerprint) -> None:
        process, task = self._process, self.task
        task.hash, task.work_dir = self._tasks.cache.claim_folder(identity.key)
        self._locate()
        if process.body.is_exec:
            self._post(self._execute)
            return
        files = process.outputs.files(self._scope, task.work_dir)
        setup, needs = setup_of(process, self._binding, self._view, files), resources_of(self._view)
        executor = self._tasks.executors.fit(process.executor, needs)
        job = Job(task.name, task.work_dir, task.script, setup, needs, process.lane, self)
        self._run.task_changed(task)
        self.placed = executor, job
        job.stopping = self.unwanted
        executor.submit(job)

    def _locate(self) -> None:
        self._view.set("workDir", FilePath(str(self.task.work_dir)))
        self._view.set("hash", self.task.hash)
        self._view.set("name", self.task.name)

    def _execute(self) -> None:
        if self.unwanted:
            self._abandon()
            return
        self._on_submitted("", True, time.time())
        try:
            returned = self._process.body.run(self._scope)
        except AbortError:
            raise
        except ScriptError as error:
            self._fail(error, recoverable=True)
        else:
            self._set_status(0)
            self._complete(returned)

    def submitted(self, native_id: str, running: bool) -> None:
        self._post(partial(self._on_submitted, native_id, running, time.time()))

    def started(self) -> None:
        self._post(partial(self._on_started, time.time()))

    def ended(self, outcome: Outcome) -> None:
        self._post(partial(self._on_ended, outcome, time.time()))

    def _post(self, step: Callable[[], None]) -> None:
        self._run.graph.scheduler.post(partial(self._guarded, step))

    def _on_submitted(self, native_id: str, running: bool, when: float) -> None:
        task = self.task
        task.native_id, task.status = native_id, "submitted"
        verb = "Submitted" if task.attempt == 1 else "Re-submitted"
        self._run.log("info", f"[{task.short_hash}] {verb} process > {task.name}")
        self._run.task_changed(task)
        if running:
            self._on_started(when)

    def _on_started(self, when: float) -> None:
        if self.task.status == "submitted":
            self.task.status, self.task.started = "running", Moment(len(self._run.trace.values), when)
            self._run.task_changed(self.task)

    def _on_ended(self, outcome: Outcome, when: float) -> None:
        self.task.ended = Moment(len(self._run.trace.values), when)
        self._set_status(outcome.status)
        if outcome.stopped or self.unwanted:
            self._abandon()
        elif outcome.succeeded:
            self._complete(None)
        else:
            with suppress(ScriptError):
                self._survey(None)
            self._fail(failure_of(self.task, outcome), recoverable=not outcome.fatal)
        if self.placed and not (outcome.succeeded or outcome.stopped):
            self.placed[0].proceed()

    def _set_status(self, status: int | None) -> None:
        self.task.exit_status = status
        self._view.set("exitStatus", status)

    def _survey(self, returned: Value) -> Harvest:
        place = store_dir(self._view) or self.task.work_dir or self._run.trace.info.work_dir
        harvest = Harvest(self.task, place, returned)
        harvest.survey(self._process.outputs.files(self._scope, place))
        return harvest

    def _collect(self, returned: Value) -> tuple[Harvest, list[Value]]:
        harvest = self._survey(returned)
        return harvest, self._process.outputs.collect(self._scope, harvest)

    def _complete(self, returned: Value) -> None:
        harvest, values = self._collect(returned)
        if self._identity and self._process.cache_mode:
            record = reuse.record_of(self._process, self.task, self._identity, self._scope, returned)
            if record:
                self._tasks.cache.remember(record)
        self._succeed("completed", harvest, values)

    def _succeed(self, status: Status, harvest: Harvest, values: list[Value]) -> None:
        process, task = self._process, self.task
        task.status = status
        targets = list(placements(self._run, process.directives, self._scope, harvest))
        emit = partial(deliver, process, harvest, values, targets, self._view.get("debug"))
        self._tasks.retire(self, status)
        self._settle(emit)

    def _settle(self, emit: Callable[[], None] = lambda: None) -> None:
        self._sequel = partial(self._process.flow.settle, self.task.index, emit)

    def _abandon(self) -> None:
        self._process.drop(self.task, f"`{self.task.name}` was stopped before it finished", "aborted")
        self._tasks.retire(self, "aborted")
        self._settle()

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except TaskError:
            raise
        except AbortError as error:
            self._run.graph.blame(error, self.task.node, next(iter(self.task.parents), None))
            raise
        except OSError as error:
            self._fail(failure_of(self.task, system_trouble(error, self._run.trace.info.work_dir)), False)
        except ScriptError as error:
            self._fail(error, error.diagnostic.code in (*_MISSING, "output-outside"))
        if self._sequel:  # outside the `try`, so that no fault downstream is taken for this task's
            self._sequel()
            self._tasks.stop_if_finished()

    def _fail(self, cause: ScriptError, recoverable: bool) -> None:
        process, task = self._process, self.task
        self._tasks.enrol(self)
        process.failures += 1
        task.problem = cause.diagnostic.message.partition("\n")[0]
        task.action, cause = action_for(self._view, cause, process.failures, recoverable)
        self._tasks.retire(self, "failed")
        self._settle()
        note = f"[{task.short_hash}] NOTE: {task.problem}"
        if task.action == "retry":
            self._run.log("info", f"{note} -- Execution is retried ({task.attempt})")
            self._sequel = partial(self._retry, cause)
        elif task.action == "ignore":
            self._run.log("info", f"{note} -- Error is ignored")
            process.drop(task, f"`{task.name}` failed, and errorStrategy is 'ignore'", "ignored")
        else:
            self._tasks.give_up(task, TaskError(task, cause.diagnostic))

    def _retry(self, cause: ScriptError) -> None:
        failed = self.task
        again = self._tasks.attempt(self._process, failed.index, self._values, failed.parents)
        again.task.attempt, again._identity = failed.attempt + 1, self._identity
        for name, value in previous_attempt(failed, cause, self._process.failures).items():
            again._view.set(name, value)
        again.begin()
