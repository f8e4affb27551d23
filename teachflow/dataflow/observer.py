"""How a run reports while it goes: to a terminal, a notebook, a log file or a test."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

from teachflow.dataflow.scheduler import Scheduler
from teachflow.dataflow.task_record import Task
from teachflow.dataflow.trace import Trace
from teachflow.support.named_tuples import NamedTuple

Level: TypeAlias = Literal["debug", "info", "warn", "error"]
# What a line of the log says of one task. A `note` is on a failure that was retried or ignored.
TaskNews: TypeAlias = Literal["submitted", "resubmitted", "cached", "stored", "note"]


class LiveRun(NamedTuple):
    """A run while its items flow. Other threads may call `scheduler.post` and `terminate`."""

    trace: Trace
    scheduler: Scheduler
    terminate: Callable[[Callable[[Task], bool]], list[Task]]  # stops the chosen tasks, and gives them


class Observer:
    """Every method is called on the run's own thread."""

    def on_begin(self, trace: Trace) -> None:
        """The configuration is read and `trace.info` is set. A run that fails before that skips this."""

    def on_flow(self, live: LiveRun) -> None:
        """The graph is wired, and no item has flowed yet."""

    def on_output(self, text: str) -> None:
        """Standard output from `println`, `view` and `debug`. The text brings its own newline."""

    def on_log(self, level: Level, message: str) -> None:
        """A log message, without its `WARN: ` or `ERROR ~ ` prefix."""

    def on_task_line(self, news: TaskNews, message: str) -> None:
        """A line of the log about one task, such as `[3f/a1b2c4] Submitted process > ALIGN (1)`."""
        self.on_log("info", message)

    def on_outputs_listed(self, text: str) -> None:
        """Nextflow's own list of the workflow's outputs, which no script printed."""
        self.on_output(text)

    def on_task(self, task: Task) -> None:
        """The task's status changed."""

    def on_end(self, trace: Trace) -> None:
        """Always called, last. Whoever started the run shows `trace.failure`."""


class Events:
    """Passes what happens in a run to its observers."""

    def __init__(self, observers: Iterable[Observer]) -> None:
        self.observers = list(observers)

    def write(self, text: str) -> None:
        for observer in self.observers:
            observer.on_output(text)

    def log(self, level: Level, message: str) -> None:
        for observer in self.observers:
            observer.on_log(level, message)

    def warn(self, message: str) -> None:
        self.log("warn", message)

    def task_line(self, news: TaskNews, message: str) -> None:
        for observer in self.observers:
            observer.on_task_line(news, message)

    def list_outputs(self, text: str) -> None:
        for observer in self.observers:
            observer.on_outputs_listed(text)

    def task_changed(self, task: Task) -> None:
        for observer in self.observers:
            observer.on_task(task)


class Transcript(Observer):
    """Keeps what a run printed."""

    def __init__(self) -> None:
        self._printed: list[str] = []
        self.logged: list[tuple[Level, str]] = []

    @property
    def stdout(self) -> str:
        return "".join(self._printed)

    def on_output(self, text: str) -> None:
        self._printed.append(text)

    def on_log(self, level: Level, message: str) -> None:
        self.logged.append((level, message))
