"""What a task environment is. To add one, write a module beside this one and name it in `ENVIRONMENTS`."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol, TypeAlias

from teachflow.dataflow.task_record import Software
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Value


class Place(NamedTuple):
    """What a task must be able to see."""

    folder: Path
    also: Sequence[Path]  # the folders of its inputs, and `bin/`
    in_scratch: bool


class Wrapping(NamedTuple):
    """An environment's part of `.command.run`, as bash."""

    activate: str = ""  # runs after `beforeScript`
    bash: str = ""  # a command that starts bash somewhere else, to run the task there
    after: str = ""  # runs where the task ran, once it has ended
    on_stop: str = ""  # runs if the wrapper is told to stop
    on_exit: str = ""


class Installer(Protocol):
    """Its methods raise `Cancelled` once the run has ended."""

    def turn(self, target: Path, timeout_s: float) -> AbstractContextManager[None]:
        """Waits until no other run is making `target`, and keeps the others waiting."""

    def announce(self, message: str) -> None: ...

    def run(self, command: str, folder: Path, timeout_s: float) -> tuple[int, str]:
        """A bash command's exit status, and the end of its output."""


class TaskEnvironment(Protocol):
    """Where one task finds its software, other than on the host's PATH."""

    @property
    def software(self) -> Software:
        """Goes on the task's record. `-resume` reuses a task only if its `location` is the same."""

    def is_ready(self) -> bool: ...

    def prepare(self, installer: Installer) -> None:
        """Fetches or builds it, on a thread of its own. Raises a ScriptError if that fails."""

    def wrapping(self, place: Place) -> Wrapping: ...

    def explain(self, status: int) -> str:
        """A hint, if the environment itself may be why a task ended with this status."""


class EnvironmentContext(NamedTuple):
    config: Mapping[str, Value]
    environ: Mapping[str, str]
    launch_dir: Path
    work_dir: Path
    warn: Callable[[str], None]  # from any thread

    def scope(self, name: str) -> Mapping[str, Value]:
        found = self.config.get(name)
        return found if isinstance(found, dict) else {}


ReadDirective: TypeAlias = Callable[[str], Value]  # gives one task's directive by its name
EnvironmentProvider: TypeAlias = Callable[[ReadDirective], TaskEnvironment | None]
ProviderFactory: TypeAlias = Callable[[EnvironmentContext], EnvironmentProvider | None]
