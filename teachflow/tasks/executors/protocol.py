"""What an executor is. To add one, write a module beside this one and name it in `EXECUTORS`."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Protocol, TypeAlias

from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.lifecycle.job import Job, Resources
from teachflow.values import Value


class Executor(Protocol):
    """Every job that is submitted ends with one call of `ended`, unless the executor is closed first.

    After a job that did not succeed, no other starts until `proceed`: the run may be about to stop.
    """

    def check(self, needs: Resources) -> None:
        """Raises a ScriptError if such a job could never run."""

    def submit(self, job: Job) -> None: ...
    def proceed(self) -> None: ...
    def withdraw_waiting(self) -> None: ...
    def stop(self, jobs: Collection[Job]) -> None: ...
    def close(self) -> None: ...


class ExecutorContext(NamedTuple):
    settings: Mapping[str, Value]  # the `executor` scope, with this executor's own `$name` laid over it
    environ: Mapping[str, str]
    work_dir: Path
    warn: Callable[[str], None]  # from any thread


ExecutorFactory: TypeAlias = Callable[[ExecutorContext], Executor]
