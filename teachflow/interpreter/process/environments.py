"""Finds each task's Conda environment or container, and holds the task back until that is ready."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from typing import TYPE_CHECKING

from teachflow.dataflow import Events, Graph, Task
from teachflow.interpreter.process.task_object import TaskObject
from teachflow.tasks.environments.protocol import EnvironmentContext, ProviderFactory, TaskEnvironment

if TYPE_CHECKING:
    from teachflow.tasks.environments.preparation import Preparation

Resume = Callable[[Exception | None], None]  # is given what went wrong, if anything


class Environments:
    def __init__(
        self,
        factories: Sequence[ProviderFactory],
        context: EnvironmentContext,
        graph: Graph,
        events: Events,
        cleanup: ExitStack,
    ) -> None:
        self._context, self._events, self._cleanup = context, events, cleanup
        self._post = graph.scheduler.post
        self._providers = [provider for factory in factories if (provider := factory(context))]
        self._waiting: dict[str, list[tuple[Task, Resume]]] = {}  # by the environment's location

    def choose(self, task: TaskObject) -> list[TaskEnvironment]:
        return [chosen for provider in self._providers if (chosen := provider(task.get)) is not None]

    def prepare(self, environment: TaskEnvironment, task: Task, resume: Resume) -> None:
        """Calls `resume` on the run's loop. Tasks that want the same environment share the wait."""
        software = environment.software
        what = f"{'the image' if software.is_container else 'the Conda environment'} `{software.name}`"
        waiting = self._waiting.setdefault(software.location, [])
        waiting.append((task, resume))
        task.waiting_for = what
        self._events.task_changed(task)
        if len(waiting) > 1:
            return

        def show(news: str) -> None:
            for each, _ in waiting:
                each.waiting_for = f"{what} ({news})"
            self._events.task_changed(task)

        def finish(error: Exception | None) -> None:
            for each, go_on in self._waiting.pop(software.location):
                each.waiting_for = ""
                go_on(error)

        self._preparation.request(
            environment,
            lambda news: self._post(partial(show, news)),
            lambda error: self._post(partial(finish, error)),
        )

    @cached_property
    def _preparation(self) -> Preparation:
        from teachflow.tasks.environments.preparation import Preparation  # most runs never need it

        preparation = Preparation(
            self._context, lambda text: self._post(partial(self._events.log, "info", text))
        )
        self._cleanup.callback(preparation.close)
        return preparation
