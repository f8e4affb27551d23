"""All the tasks of one run."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path

from teachflow.dataflow import Bundle, Events, Graph, Item, Task
from teachflow.dataflow.task_record import Status
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import Span, limits
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.process.attempt import Attempt
from teachflow.interpreter.process.environments import Environments
from teachflow.interpreter.process.executors import Executors
from teachflow.interpreter.process.process import Process
from teachflow.interpreter.scope import Scope
from teachflow.syntax.declarations import ProcessDef
from teachflow.tasks.cache.store import Cache
from teachflow.tasks.environments.protocol import EnvironmentContext, ProviderFactory
from teachflow.tasks.executors.protocol import ExecutorFactory
from teachflow.tasks.lifecycle.failure import TaskError
from teachflow.values import Value

_BATCH = 100


class Tasks:
    def __init__(
        self,
        graph: Graph,
        topics: Topics,
        config: RunConfig,
        events: Events,
        cleanup: ExitStack,
        executors: Mapping[str, ExecutorFactory],
        environments: Sequence[ProviderFactory],
    ) -> None:
        self._graph, self._topics, self._config, self._events = graph, topics, config, events
        self._cleanup = cleanup
        self._warnings: deque[str] = deque()
        cleanup.callback(self._log_warnings)  # those of executors that are closing
        info = graph.trace.info
        self.executors = Executors(executors, config, info.work_dir, self._warn, cleanup)
        context = EnvironmentContext(
            config.settings, config.environ, info.launch_dir, info.work_dir, self._warn
        )
        self.environments = Environments(environments, context, graph, events, cleanup)
        self._requests: deque[Callable[[], Attempt]] = deque()
        self._count, self._most = 0, limits.TASKS.value
        self._live: dict[Attempt, None] = {}
        self._finishing: TaskError | None = None  # raised once the submitted tasks have ended
        self._by_folder: dict[str, Task] = {}
        cleanup.callback(self._mark_aborted)  # after the executors have closed

    @cached_property
    def cache(self) -> Cache:
        info = self._graph.trace.info
        cache = Cache(info.launch_dir, info.work_dir, info.session, info.resumed)
        self._cleanup.callback(cache.close)
        return cache

    def call(
        self,
        definition: ProcessDef,
        name: str,
        module_scope: Scope,
        args: Sequence[Value],
        span: Span,
        arg_spans: Sequence[Span | None],
    ) -> Bundle:
        process = Process(
            definition, name, module_scope, self._graph, self._config, self._events, self.executors
        )
        return process.wire(args, span, arg_spans, partial(self._request, process), self._topics)

    def terminate(self, predicate: Callable[[Task], bool]) -> list[Task]:
        """From any thread: stop the chosen tasks, waiting or running. The run goes on without them."""
        chosen = [
            attempt for attempt in self._live.copy() if not attempt.unwanted and predicate(attempt.task)
        ]
        for attempt in chosen:
            attempt.unwanted = True
        placed = [attempt.placed for attempt in chosen if attempt.placed]
        for executor in {executor for executor, _ in placed}:
            executor.stop([job for where, job in placed if where is executor])
        return [attempt.task for attempt in chosen]

    def maker_of(self, path: os.PathLike[str]) -> Task | None:
        """The task in whose folder a file lies."""
        return next(filter(None, (self._by_folder.get(str(parent)) for parent in Path(path).parents)), None)

    def _request(
        self, process: Process, index: int, values: Sequence[Value], parents: tuple[Item, ...]
    ) -> None:
        """Only counted for now, so that a runaway channel is refused before its tasks are made."""
        self._count += 1
        if self._count > self._most:
            raise limits.TASKS.exceeded(process.node.span)
        if not self._requests:
            self._graph.scheduler.post(self._begin_some)
        self._requests.append(partial(self.attempt, process, index, values, parents))

    def _begin_some(self) -> None:
        """A few at a time, so that the loop also hears from the tasks that are running."""
        for _ in range(_BATCH):
            self._graph.scheduler.cancel.check()
            if not self._finishing:
                self._requests[0]().begin()
            self._requests.popleft()  # only now, or what it asks for in turn would post this step again
            if not self._requests:
                return
        self._graph.scheduler.post(self._begin_some)

    def attempt(
        self, process: Process, index: int, values: Sequence[Value], parents: tuple[Item, ...]
    ) -> Attempt:
        task = Task(len(self._graph.trace.tasks), process.node, index, parents, self._graph.trace.now())
        task.name = process.name if process.flow.runs_once else f"{process.name} ({index})"
        task.written = process.body.span
        return Attempt(self, process, task, values)

    def enrol(self, attempt: Attempt) -> None:
        """Put a task on record, once it is known that `when:` does not skip it. Safe to repeat."""
        tasks = self._graph.trace.tasks
        if attempt in self._live:
            return
        if len(tasks) >= self._most:  # through retries
            raise limits.TASKS.exceeded(attempt.task.node.span)
        attempt.unwanted |= self._finishing is not None
        tasks.append(attempt.task)
        self._live[attempt] = None
        self._graph.scheduler.work_began()

    def retire(self, attempt: Attempt, status: Status) -> None:
        task = attempt.task
        del self._live[attempt]
        task.status, task.ended = status, task.ended or self._graph.trace.now()
        if task.work_dir:
            self._by_folder[str(task.work_dir)] = task
        self._graph.scheduler.work_ended()
        self._events.task_changed(task)

    def give_up(self, task: Task, error: TaskError) -> None:
        """Carry out 'terminate' or 'finish'. Only the first failure is reported."""
        if not self._finishing:
            self._graph.blame(error, task.node, next(iter(task.parents), None))
        if task.action == "terminate":
            raise self._finishing or error
        if not self._finishing:
            self._finishing = error
            self._events.log("info", "Execution cancelled -- Finishing pending tasks before exit")
            for executor in self.executors.started.values():
                executor.withdraw_waiting()
            for other in self._live:
                other.unwanted |= other.placed is None

    def stop_if_finished(self) -> None:
        if self._finishing and not self._live:
            raise self._finishing

    def _warn(self, message: str) -> None:
        """From any thread."""
        self._warnings.append(message)
        self._graph.scheduler.post(self._log_warnings)

    def _log_warnings(self) -> None:
        while self._warnings:
            self._events.warn(self._warnings.popleft())

    def _mark_aborted(self) -> None:
        for attempt in list(self._live):
            self.retire(attempt, "aborted")
