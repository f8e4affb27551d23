"""The tasks of a run that are waiting or running, and how the run stops them."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

from teachflow.dataflow import Events, Graph, Task
from teachflow.dataflow.task_record import Status
from teachflow.diagnostics import limits
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.process.environments import Environments
from teachflow.interpreter.process.executors import Executors
from teachflow.tasks.cache.store import Cache
from teachflow.tasks.environments.protocol import EnvironmentContext, ProviderFactory
from teachflow.tasks.executors.protocol import Executor, ExecutorFactory
from teachflow.tasks.lifecycle.failure import TaskError
from teachflow.tasks.lifecycle.job import Job


class LiveTask:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.placed: tuple[Executor, Job] | None = None
        self.unwanted = False  # set by any thread


class LiveTasks:
    def __init__(
        self,
        graph: Graph,
        config: RunConfig,
        events: Events,
        cleanup: ExitStack,
        executors: Mapping[str, ExecutorFactory],
        environments: Sequence[ProviderFactory],
    ) -> None:
        self._graph, self._events, self._cleanup = graph, events, cleanup
        self._warnings: deque[str] = deque()
        cleanup.callback(self._log_warnings)  # those of executors that are closing
        info = graph.trace.info
        self.executors = Executors(executors, config, info.work_dir, self._warn, cleanup)
        context = EnvironmentContext(
            config.settings, config.environ, info.launch_dir, info.work_dir, self._warn
        )
        self.environments = Environments(environments, context, graph, events, cleanup)
        self._most = limits.TASKS.value
        self._live: dict[LiveTask, None] = {}
        self.finishing: TaskError | None = None  # raised once the submitted tasks have ended
        self._by_folder: dict[str, Task] = {}
        cleanup.callback(self._mark_aborted)  # after the executors have closed

    @cached_property
    def cache(self) -> Cache:
        info = self._graph.trace.info
        cache = Cache(info.launch_dir, info.work_dir, info.session, info.resumed)
        self._cleanup.callback(cache.close)
        return cache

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

    def enrol(self, attempt: LiveTask) -> None:
        """Put a task on record, once it is known that `when:` does not skip it. Safe to repeat."""
        tasks = self._graph.trace.tasks
        if attempt in self._live:
            return
        if len(tasks) >= self._most:  # through retries
            raise limits.TASKS.exceeded(attempt.task.node.span)
        attempt.unwanted |= self.finishing is not None
        tasks.append(attempt.task)
        self._live[attempt] = None
        self._graph.scheduler.work_began()

    def retire(self, attempt: LiveTask, status: Status) -> None:
        task = attempt.task
        del self._live[attempt]
        task.status, task.ended = status, task.ended or self._graph.trace.now()
        if task.work_dir:
            self._by_folder[str(task.work_dir)] = task
        self._graph.scheduler.work_ended()
        self._events.task_changed(task)

    def give_up(self, task: Task, error: TaskError) -> None:
        """Carry out 'terminate' or 'finish'. Only the first failure is reported."""
        if not self.finishing:
            self._graph.blame(error, task.node, next(iter(task.parents), None))
        if task.action == "terminate":
            raise self.finishing or error
        if not self.finishing:
            self.finishing = error
            self._events.log("info", "Execution cancelled -- Finishing pending tasks before exit")
            for executor in self.executors.started.values():
                executor.withdraw_waiting()
            for other in self._live:
                other.unwanted |= other.placed is None

    def stop_if_finished(self) -> None:
        if self.finishing and not self._live:
            raise self.finishing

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
