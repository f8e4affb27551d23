"""The view model: all that the live view, the saved picture and the report are told about a run.

An entity is an item, a task or a published file. A lane lists the entities of one channel, process or
publisher. A step is a node of the graph. frontend/views/schema.d.ts is made from this file.
"""

from __future__ import annotations

from typing import Final, Literal, NotRequired, TypeAlias, TypedDict

VERSION: Final = 1  # saved notebooks hold payloads, so a change that old ones cannot meet needs a new one

Path: TypeAlias = list[int | str]  # leads to a part of an item, by positions and field names
Role: TypeAlias = Literal["key", "added", "changed", "gathered", "spread", "removed", "read"]
Tab: TypeAlias = Literal["flow", "dag", "tasks", "results"]
Outcome: TypeAlias = Literal["fails", "input changed", "differs", "unsteady", "same"]
Container: TypeAlias = Literal["list", "map", "record"]

# A part of an entity, the key of the parent that it came from, and where it was in that parent.
Link: TypeAlias = tuple[Path, str, Path]
SHARED: Final = "*"  # in place of a parent: the key that all of them share
COMPUTED: Final = "?"  # in place of a parent: a new value, which may depend on all of them


class Shape(TypedDict):
    """A value as a tree. A container has `parts`, and anything else has `text`."""

    kind: Container | Literal["string", "number", "keyword", "file", "other"]
    text: NotRequired[str]
    file: NotRequired[int]  # the number to ask for its preview by
    parts: NotRequired[list[Shape]]
    names: NotRequired[list[str]]
    more: NotRequired[int]  # how many parts, or characters, were left out


class Usage(TypedDict):
    """How much of a resource a task used, beside what it asked for."""

    name: str
    used: str  # empty if the task was too brief to measure
    asked: str
    share: float | None


class TaskSummary(TypedDict):
    id: int
    name: str
    label: str
    status: str
    hash: str
    times: NotRequired[tuple[float, float, float]]  # when it was created, started and ended, if it ran
    usage: NotRequired[list[Usage]]


class Published(TypedDict):
    path: str
    mode: str
    writer: str
    replaced: bool


class Entity(TypedDict):
    key: str
    lane: str
    place: int
    parents: list[str]
    at: tuple[int, float]  # sorts the run's events
    until: NotRequired[tuple[int, float]]
    shape: NotRequired[Shape]
    links: NotRequired[list[Link]]
    task: NotRequired[TaskSummary]
    published: NotRequired[Published]
    drops: NotRequired[dict[str, str]]  # why each step that dropped it did so, by the step's id
    more_parents: NotRequired[bool]
    failed: NotRequired[bool]
    odd: NotRequired[bool]  # its shape is not its lane's form


class FormPart(TypedDict):
    path: Path
    name: str


class Form(TypedDict):
    """The shape that a channel's items share. A `single` form has one part, the whole item."""

    kind: Container | Literal["single"]
    parts: list[FormPart]


class Lane(TypedDict):
    id: str
    kind: Literal["channel", "tasks", "files"]
    step: int
    count: int
    name: str
    value: NotRequired[bool]
    unordered: NotRequired[bool]
    unfinished: NotRequired[bool]
    statuses: NotRequired[dict[str, int]]
    wide: NotRequired[bool]  # its items are too long for chips, so it is drawn as a table
    form: NotRequired[Form]


class Difference(TypedDict):
    """What a step did to the parts of its items."""

    marks: dict[str, list[tuple[Path, Role]]]  # by lane, for its inputs and its outputs
    names: dict[str, list[str]]  # what the step itself calls the parts of an input
    summary: list[tuple[Role, str]]


class Step(TypedDict):
    id: int
    kind: str
    name: str
    code: str
    groups: list[str]  # its cell and the workflows around it, outermost first
    inputs: list[str]
    labels: list[str]
    outputs: list[str]
    tasks: NotRequired[str]
    files: NotRequired[str]
    by: NotRequired[list[int | str]]
    drops: NotRequired[list[tuple[str, int]]]
    drops_at_once: NotRequired[bool]
    implicit: NotRequired[bool]  # a plain argument, which Nextflow wraps in a channel
    stale: NotRequired[bool]
    failed: NotRequired[bool]
    difference: NotRequired[Difference]


class Explanation(TypedDict):
    """A note's entry in the manual."""

    paragraphs: list[str]
    example: str


class FixActions(TypedDict):
    """What the kernel can do with a note's fix. To apply it also takes the JupyterLab extension."""

    canTry: bool
    canApply: bool


class FixOutcome(TypedDict):
    """How a run with the fix went."""

    worked: bool
    headline: str
    findings: list[str]
    printed: str


TextEdit = TypedDict("TextEdit", {"from": int, "to": int, "insert": str})  # in UTF-16 offsets


class CellEdits(TypedDict):
    cell: str  # its id
    text: str  # what it holds before the edits
    edits: list[TextEdit]  # in reading order


class NoteCard(TypedDict):
    code: str
    title: str
    place: str
    excerpt: str
    text: str
    fix: str
    actions: NotRequired[FixActions]
    explanation: Explanation | None
    keys: list[str]
    steps: list[int]


class Preview(TypedDict):
    path: NotRequired[str]
    remark: str
    text: NotRequired[str]
    image: NotRequired[str]


class Log(TypedDict):
    """The end of what a task printed. `start` is how many bytes come before `text`."""

    name: str
    text: str
    start: int


class FileList(TypedDict):
    label: str
    files: list[tuple[Shape, str]]  # each with a remark, such as where it was staged from
    more: int
    missing: NotRequired[Literal["optional", "required"]]


class TaskDetails(TypedDict):
    problem: str
    facts: list[tuple[str, str]]
    written: str
    script: str
    inputs: list[tuple[str, Shape]]
    staged: FileList
    expected: list[FileList]
    others: FileList
    logs: list[Log]


class Finding(TypedDict):
    text: str
    key: NotRequired[str]


class Verdict(TypedDict):
    """How a run in another order differs from the first."""

    outcome: Outcome
    headline: str
    findings: list[Finding]
    more: int
    lanes: dict[str, Literal["order", "content"]]
    moved: dict[str, int]  # the place that an item had before


class Payload(TypedDict):
    version: int
    view: str  # names it to the kernel
    seed: int
    tabs: list[Tab]
    steps: list[Step]
    graph: list[int]  # the steps of the DAG, each after those that feed it
    flow: list[int]  # those that are worth a picture
    opening: int | None  # the step to show first
    cause: str | None  # the task that made the run fail
    lanes: list[Lane]
    entities: list[Entity]
    complete: bool  # nothing was left out, so following needs no kernel
    notes: list[NoteCard]
    failure: str | None
    span: float
    at_once: int
    leftovers: list[str]
    details: dict[str, TaskDetails]
    previews: dict[str, Preview]
    exports: dict[str, str]  # the DAG as text, by file extension
    reorder: int | None  # how many tasks another order would run, if there is one


class Progress(TypedDict):
    """What stands in for the payload while a background run goes on."""

    version: int
    view: str
    processes: list[tuple[str, dict[str, int]]]  # how many of its tasks have each status


class Family(TypedDict):
    """All that a part came from and led to: exact counts for each lane, and the first few of each."""

    entities: list[Entity]
    parts: dict[str, list[Path]]
    shapes: dict[str, list[tuple[Path, Shape]]]  # of the parts that a large item was sent without
    counts: dict[str, int]


class Matches(TypedDict):
    entities: list[Entity]
    keys: list[str]
    counts: dict[str, int]


class Replay(TypedDict):
    verdict: Verdict
    payload: Payload | None
