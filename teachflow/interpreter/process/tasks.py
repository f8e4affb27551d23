"""Calls processes, and makes a task for each set of input items that reaches one."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from teachflow.dataflow import Bundle, Events, Graph, Item
from teachflow.dataflow.topics import Topics
from teachflow.diagnostics import Span, limits
from teachflow.interpreter.config import RunConfig
from teachflow.interpreter.process.attempt import Attempt
from teachflow.interpreter.process.live_tasks import LiveTasks
from teachflow.interpreter.process.process import Process
from teachflow.interpreter.scope import Scope
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import Value

_BATCH = 100


class Tasks:
    def __init__(
        self, graph: Graph, topics: Topics, config: RunConfig, events: Events, live: LiveTasks
    ) -> None:
        self._graph, self._topics, self._config, self._events = graph, topics, config, events
        self.live = live
        self._requests: deque[Callable[[], Attempt]] = deque()
        self._count, self._most = 0, limits.TASKS.value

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
            definition, name, module_scope, self._graph, self._config, self._events, self.live.executors
        )
        return process.wire(args, span, arg_spans, partial(self._request, process), self._topics)

    def _request(
        self, process: Process, index: int, values: Sequence[Value], parents: tuple[Item, ...]
    ) -> None:
        """Queues a task. Counting comes first, so a runaway channel is refused before tasks are made."""
        self._count += 1
        if self._count > self._most:
            raise limits.TASKS.exceeded(process.node.span)
        if not self._requests:
            self._graph.scheduler.post(self._begin_some)
        self._requests.append(partial(Attempt, self.live, process, index, values, parents))

    def _begin_some(self) -> None:
        """A few at a time, so that the loop also hears from the tasks that are running."""
        for _ in range(_BATCH):
            self._graph.scheduler.cancel.check()
            if not self.live.finishing:
                self._requests[0]().begin()
            self._requests.popleft()  # only now, or what it asks for in turn would post this action again
            if not self._requests:
                return
        self._graph.scheduler.post(self._begin_some)
