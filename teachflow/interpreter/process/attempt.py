"""The life of one attempt at a task, from its input items to its outputs or its failure."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from teachflow.dataflow import Item, Moment, Task
from teachflow.dataflow.task_record import Status
from teachflow.diagnostics import AbortError, ScriptError
from teachflow.interpreter.process import reuse
from teachflow.interpreter.process.collect_outputs import OutputCollector
from teachflow.interpreter.process.context import MISSING, Context
from teachflow.interpreter.process.delivery import deliver
from teachflow.interpreter.process.executors import resources_of
from teachflow.interpreter.process.live_tasks import LiveTask, LiveTasks
from teachflow.interpreter.process.process import Process
from teachflow.interpreter.process.publishing import placements
from teachflow.interpreter.process.strategy import action_for, failure_of, previous_attempt
from teachflow.tasks.cache.store import Fingerprint
from teachflow.tasks.lifecycle.failure import TaskError
from teachflow.tasks.lifecycle.job import Job, Outcome, system_trouble
from teachflow.values import Value


class Attempt(LiveTask):
    """Runs on the run's loop. Only `waits`, `submitted`, `started` and `ended` come from an executor."""

    def __init__(
        self,
        tasks: LiveTasks,
        process: Process,
        index: int,
        values: Sequence[Value],
        parents: tuple[Item, ...],
    ) -> None:
        trace = process.graph.trace
        super().__init__(task := Task(len(trace.tasks), process.node, index, parents, trace.now()))
        task.name = process.name if process.flow.runs_once else f"{process.name} ({index})"
        task.written = process.body.span
        self._tasks, self._process = tasks, process
        self._graph, self._events = process.graph, process.events
        self._values = values
        self._context = Context(process, task)
        self._identity: Fingerprint  # that of the first attempt
        self._sequel: Callable[[], None] | None = None  # what follows the attempt's end

    def begin(self) -> None:
        self._guarded(self._prepare)

    def _prepare(self) -> None:
        process, context, task = self._process, self._context, self.task
        process.inputs.bind(self._values, context.binding)
        if process.when and not process.when(context.scope):
            process.drop(task, f"`when:` was false in `{process.name}`")
            self._settle()
            return
        self._tasks.enrol(self)
        text, store = context.render(), context.store_dir()
        if store and store.exists() and (collector := context.collect_if_there()):
            self._events.task_line("stored", f"[skipping] Stored process > {task.name}")
            reuse.compare_with_stored(context, collector)
            self._succeed("stored", collector)
            return
        self._choose_environments()
        self._identity = identity = reuse.fingerprint(context, text)
        if self._graph.trace.info.resumed and (
            collector := reuse.recall(self._tasks.cache, context, identity)
        ):
            self._events.task_line("cached", f"[{task.short_hash}] Cached process > {task.name}")
            self._succeed("cached", collector)
            return
        self._launch()

    def _prepare_again(self) -> None:
        self._tasks.enrol(self)
        self._process.inputs.bind(self._values, self._context.binding)
        self._context.render()
        self._choose_environments()
        self._launch()

    def _choose_environments(self) -> None:
        if not self._process.body.is_exec:
            self._context.use(self._tasks.environments.choose(self._context.view))

    def _launch(self, trouble: Exception | None = None) -> None:
        """Is called again after each environment that had to be prepared, with the `trouble` that it gave."""
        process, context, task = self._process, self._context, self.task
        if trouble:
            raise trouble
        for environment in context.environments:
            if not environment.is_ready():
                self._tasks.environments.prepare(
                    environment, task, lambda error: self._guarded(partial(self._launch, error))
                )
                return
        hash, work_dir = self._tasks.cache.claim_folder(self._identity.key)
        context.locate(hash, work_dir)
        if process.body.is_exec:
            self._post(self._execute)
            return
        setup, needs = context.setup(work_dir), resources_of(context.view)
        executor = self._tasks.executors.fit(process.executor, needs)
        job = Job(task.name, work_dir, task.script, setup, needs, process.lane, self)
        self.placed = executor, job
        job.stopping = self.unwanted
        executor.submit(job)
        self._events.task_changed(task)

    def _execute(self) -> None:
        if self.unwanted:
            self._abandon()
            return
        self._on_submitted("", True, time.time())
        try:
            returned = self._process.body.run(self._context.scope)
        except AbortError:
            raise
        except ScriptError as error:
            self._fail(_in_exec(error, self.task), recoverable=True)
        else:
            self._complete(returned)

    def waits(self, what_for: str) -> None:
        self.task.waiting_for = what_for

    def submitted(self, native_id: str, running: bool) -> None:
        self._post(partial(self._on_submitted, native_id, running, time.time()), can_wait=True)

    def started(self) -> None:
        self._post(partial(self._on_started, time.time()))

    def ended(self, outcome: Outcome) -> None:
        # After a failure, the executor starts nothing until the loop has judged it.
        self._post(partial(self._on_ended, outcome, time.time()), can_wait=outcome.succeeded)

    def _post(self, action: Callable[[], None], *, can_wait: bool = False) -> None:
        self._graph.scheduler.post(partial(self._guarded, action), can_wait=can_wait)

    def _on_submitted(self, native_id: str, running: bool, when: float) -> None:
        task = self.task
        task.native_id, task.status, task.waiting_for = native_id, "submitted", ""
        if task.attempt == 1:
            self._events.task_line("submitted", f"[{task.short_hash}] Submitted process > {task.name}")
        else:
            self._events.task_line("resubmitted", f"[{task.short_hash}] Re-submitted process > {task.name}")
        self._events.task_changed(task)
        if running:
            self._on_started(when)

    def _on_started(self, when: float) -> None:
        if self.task.status == "submitted":
            self.task.status, self.task.started = "running", Moment(len(self._graph.trace.values), when)
            self._events.task_changed(self.task)

    def _on_ended(self, outcome: Outcome, when: float) -> None:
        self.task.ended = Moment(len(self._graph.trace.values), when)
        self.task.usage = outcome.usage
        self._context.set_status(outcome.status)
        may_stand_in = self._process.config.no_tools and not outcome.fatal
        if outcome.stopped or self.unwanted:
            self._abandon()
        elif (may_stand_in and self._context.stand_in_for_outputs(outcome.status)) or outcome.succeeded:
            self._complete(None)
        else:
            with suppress(ScriptError):
                self._context.survey()
            if self.placed and not outcome.hint:
                outcome = outcome._replace(hint=self.placed[1].explain(outcome.status))
            self._fail(failure_of(self.task, outcome), recoverable=not outcome.fatal)
        if self.placed and not (outcome.succeeded or outcome.stopped):
            self.placed[0].proceed()

    def _complete(self, returned: Value) -> None:
        self._context.store_outputs()
        collector = self._context.collect(returned)
        reuse.remember(self._tasks.cache, self._context, self._identity, returned)
        if collector.place != self.task.work_dir:
            reuse.remember_stored(self._context, collector)
        self._succeed("completed", collector)

    def _succeed(self, status: Status, collector: OutputCollector) -> None:
        process, context = self._process, self._context
        self.task.status = status
        targets = list(placements(process, context.scope, collector))
        emit = partial(deliver, process, collector, targets, context.view.get("debug"))
        self._tasks.retire(self, status)
        self._settle(emit)

    def _abandon(self) -> None:
        self._process.drop(self.task, f"`{self.task.name}` was stopped before it finished")
        self._tasks.retire(self, "aborted")
        self._settle()

    def _settle(self, emit: Callable[[], None] | None = None) -> None:
        self._sequel = partial(self._process.flow.settle, self.task.index, emit)

    def _guarded(self, action: Callable[[], None]) -> None:
        try:
            action()
        except TaskError:
            raise
        except AbortError as error:
            self._graph.blame(error, self.task.node, next(iter(self.task.parents), None))
            raise
        except OSError as error:
            outcome = system_trouble(error, self._graph.trace.info.work_dir)
            self._fail(failure_of(self.task, outcome), recoverable=False)
        except ScriptError as error:
            self._fail(error, recoverable=error.diagnostic.code in (*MISSING, "output-outside"))
        sequel, self._sequel = self._sequel, None
        if sequel:  # outside the `try`, so that no fault downstream is taken for this task's
            sequel()
            self._tasks.stop_if_finished()

    def _fail(self, cause: ScriptError, recoverable: bool) -> None:
        process, task = self._process, self.task
        self._tasks.enrol(self)
        process.failures += 1
        task.error_code = cause.diagnostic.code
        task.problem = cause.diagnostic.message.partition("\n")[0]
        task.action, cause = action_for(task, self._context.view, cause, process.failures, recoverable)
        self._tasks.retire(self, "failed")
        self._settle()
        note = f"[{task.short_hash}] NOTE: {task.problem}"
        if task.action == "retry":
            self._events.task_line("note", f"{note} -- Execution is retried ({task.attempt})")
            self._sequel = partial(self._retry, cause)
        elif task.action == "ignore":
            self._events.task_line("note", f"{note} -- Error is ignored")
            process.drop(task, f"`{task.name}` failed, and errorStrategy is 'ignore'")
        else:
            self._tasks.give_up(task, TaskError(task, cause.diagnostic))

    def _retry(self, cause: ScriptError) -> None:
        failed = self.task
        again = Attempt(self._tasks, self._process, failed.index, self._values, failed.parents)
        again.task.attempt, again.task.why_ran = failed.attempt + 1, "the attempt before it failed"
        again._identity = self._identity
        for name, value in previous_attempt(failed, cause, self._process.failures).items():
            again._context.view.set(name, value)
        again._guarded(again._prepare_again)


def _in_exec(error: ScriptError, task: Task) -> ScriptError:
    """`exec:` gets only the name of a `path` input, so reading it finds no file."""
    found = error.diagnostic
    for staged in task.staged if found.code == "no-such-file" else ():
        if found.name.endswith(f"/{staged.name}"):
            hint = f"Nothing is staged for `exec:`. To read the file, declare it as `val {staged.input}`."
            message = f"No such file or directory: {staged.name}"
            return ScriptError.of(found._replace(code="unstaged-input", message=message, hint=hint))
    return error
