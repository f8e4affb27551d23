"""What an executor needs to run one task, and what it reports back."""

import errno
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from teachflow.dataflow import Staged
from teachflow.dataflow.error_details import FailedCommand
from teachflow.dataflow.task_record import Usage
from teachflow.support.named_tuples import NamedTuple
from teachflow.tasks.environments.protocol import TaskEnvironment


class Resources(NamedTuple):
    cpus: int = 1
    memory: int = 0  # bytes
    seconds: float | None = None
    queue: str = ""
    cluster_options: Sequence[str] = ()
    gpus: int = 0


class Setup(NamedTuple):
    """What happens around the script."""

    exports: Mapping[str, str] = {}  # the config's `env` scope
    variables: Mapping[str, str] = {}  # `env` inputs
    bin_dirs: Sequence[Path] = ()
    staged: Sequence[Staged] = ()
    stdin: str | None = None
    stage_in: str = "symlink"
    stage_out: str = ""
    outputs: Sequence[str] = ()  # the patterns to bring back from scratch
    scratch: str = ""
    before: str = ""
    after: str = ""
    modules: Sequence[str] = ()
    environments: Sequence[TaskEnvironment] = ()


class Lane:
    """The jobs of one process, of which at most `max_forks` run at once."""

    def __init__(self, max_forks: int = 0) -> None:
        self.max_forks = max_forks
        self.running = 0
        self.waits_for = ""  # what last held back the first in line


class Outcome(NamedTuple):
    status: int | None = None
    problem: str = ""  # set when the status alone does not tell what happened
    hint: str = ""
    fatal: bool = False  # no errorStrategy can mend it, as with a full disk
    stopped: bool = False  # on request
    timed_out: bool = False
    refusal: FailedCommand | None = None  # a submission that failed
    usage: Usage | None = None

    @property
    def succeeded(self) -> bool:
        return self.status == 0 and not (self.problem or self.timed_out)


class Listener(Protocol):
    """Called on an executor's threads."""

    def waits(self, what_for: str) -> None: ...
    def submitted(self, native_id: str, running: bool) -> None: ...
    def started(self) -> None: ...
    def ended(self, outcome: Outcome) -> None: ...


class Job:
    def __init__(
        self,
        name: str,
        folder: Path,
        script: str,
        setup: Setup,
        resources: Resources,
        lane: Lane,
        listener: Listener,
    ) -> None:
        self.name = name
        self.folder = folder
        self.script = script  # with its `#!` line
        self.setup = setup
        self.resources = resources
        self.lane = lane
        self.listener = listener
        self.stopping = False
        self.gpu_ids: Sequence[str] = ()

    def explain(self, status: int | None) -> str:
        """A hint, if one of its environments may be why it failed."""
        hints = (environment.explain(status or 0) for environment in self.setup.environments)
        return next(filter(None, hints), "")


def system_trouble(error: OSError, folder: Path) -> Outcome:
    if error.errno in (errno.E2BIG, errno.EAGAIN, errno.EMFILE, errno.ENOEXEC, errno.ENOMEM):
        return Outcome(problem=f"Unable to start the task -- {error.strerror}", fatal=True)
    return Outcome(
        problem=f"Unable to create file {error.filename or f'in {folder}'} -- {error.strerror}",
        hint="Check that the disk has room and that you may write there, or choose another with `-w DIR`.",
        fatal=True,
    )
