"""What the trace remembers of tasks and of published files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from teachflow.dataflow.structure import Node
from teachflow.diagnostics import Span
from teachflow.support.named_tuples import NamedTuple
from teachflow.values import Duration, MemoryUnit, Value

Status: TypeAlias = Literal[
    "waiting", "submitted", "running", "completed", "cached", "stored", "failed", "aborted"
]


class Moment(NamedTuple):
    items: int  # how many items had been emitted, which places the moment in the run's sequence
    time: float


class Staged(NamedTuple):
    input: str  # the name in the `input:` section
    name: str  # the name in the task's folder
    source: Path


class Expected(NamedTuple):
    """One declared `path` output, and the names that matched it."""

    pattern: str
    span: Span | None
    optional: bool
    found: tuple[str, ...]


class Withheld(NamedTuple):
    """An output file that one `publishDir` passed over."""

    name: str
    option: Literal["enabled", "pattern", "saveAs"]  # the one that decided
    pattern: str
    span: Span | None  # None if the directive is from the configuration


class Requested(NamedTuple):
    """What a task's directives asked for. Each field has the name of its directive."""

    executor: str | None = None
    cpus: int | None = None
    memory: MemoryUnit | None = None
    time: Duration | None = None
    disk: MemoryUnit | None = None
    queue: Value = None
    container: Value = None


class Software(NamedTuple):
    """Where a task's tools came from, if not from the host."""

    provider: str  # conda, mamba, micromamba, docker, podman, apptainer or singularity
    name: str  # as the `conda` or `container` directive gave it
    location: str  # the environment's folder, or the image as the engine is given it

    @property
    def is_container(self) -> bool:
        return self.provider in ("docker", "podman", "apptainer", "singularity")


class Usage(NamedTuple):
    """What a task's script used. The peaks are in bytes, and unknown for a script that ends at once."""

    seconds: float
    cpu_seconds: float
    peak_memory: int | None
    peak_virtual: int | None

    @property
    def cpu_percent(self) -> float:
        """100 for each CPU that was kept busy."""
        return 100 * self.cpu_seconds / self.seconds if self.seconds else 0.0


class Task:
    """One attempt. A retry is a new Task with the same `index`."""

    def __init__(self, id: int, node: Node, index: int, parents: tuple[int, ...], created: Moment) -> None:
        self.id = id
        self.node = node
        self.index = index  # from 1, within its process
        self.parents = parents  # the items it consumed
        self.outputs: list[int] = []  # the items it emitted
        self.name = node.qualified_name  # as the log shows it: `ALIGN (2)`
        self.tag: str | None = None
        self.attempt = 1
        self.status: Status = "waiting"
        self.hash = ""  # 32 hex digits
        self.work_dir: Path | None = None
        self.why_ran = ""  # under -resume, what differed from the cached task
        self.outdated: Sequence[str] = ()  # if it was reused or stored, what has changed unseen since it ran
        self.inputs: dict[str, Value] = {}
        self.staged: list[Staged] = []
        self.written: Span | None = None  # the script as the learner wrote it
        self.script = ""  # the script as bash received it
        self.command = ""  # the same without what Nextflow adds, as the error report shows it
        self.template: Path | None = None
        self.expected: list[Expected] = []
        self.withheld: list[Withheld] = []
        self.exit_status: int | None = None
        self.error_code = ""  # the code of the error that it failed with
        self.problem = ""  # why it failed, in one line
        self.action = ""  # what errorStrategy then did: terminate, finish, ignore or retry
        self.retry_limit = ""  # `maxRetries` or `maxErrors`, if that refused the retry that it asked for
        self.resources = Requested()
        self.directives: dict[str, Value] = {}  # those that the run's policy asks to record
        self.software: Software | None = None
        self.usage: Usage | None = None  # of a cached task, as it was when it ran
        self.waiting_for = ""  # while its status is 'waiting'. Completes "It waits for ...".
        self.native_id = ""  # the process id, or Slurm's job id
        self.created = created
        self.started: Moment | None = None
        self.ended: Moment | None = None

    @property
    def short_hash(self) -> str:
        return f"{self.hash[:2]}/{self.hash[2:8]}"


class Publication(NamedTuple):
    source: Path
    target: Path
    mode: str
    node: Node  # the process with the publishDir, or the `output` node
    task: Task | None  # who made the file
    item: int | None  # the item that carried it
    span: Span | None  # the directive that published it
