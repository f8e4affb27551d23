"""Everything that a rule may look at: the code, the errors and, after a run, the trace."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeAlias, TypeVar

from teachflow.coach.analysis.code import Code, covers, parse_sources_of
from teachflow.coach.program import Compiled
from teachflow.dataflow import Channel, Node, Task, Trace
from teachflow.dataflow.structure import NodeKind
from teachflow.diagnostics import CompileError, Diagnostic, Edit, Event, Note, Source, Span
from teachflow.interpreter.workflow.entry import EntryResult
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.syntax.nodes import Node as SyntaxNode
from teachflow.tasks.lifecycle.failure import TaskError
from teachflow.values import Value, is_list

Compile: TypeAlias = Callable[[Sequence[Edit]], Compiled | None]
SAMPLE = 200  # items to look at, where a fault would show in any of them

_E = TypeVar("_E", bound=Event)
_NOTES_ON_BAD_ITEMS = (
    "csv-format",
    "missing-key",
    "byte-order-mark",
    "channel-as-value",
    "single-quotes",
    "missing-dollar",
    "text-as-number",
    "string-param",
    "path-spread",
)


class RuleContext:
    """`problems` are errors and lint warnings. With `linting`, a rule also reports what is only a risk.

    `compile(edits)` says what the code would be with those edits made, or gives None if it cannot tell.
    Code that has not run gets an empty `run`.
    """

    def __init__(
        self, compiled: Compiled, compile: Compile, run: RunResult | None = None, *, linting: bool = False
    ) -> None:
        self.code = Code(compiled.trees)
        self.compile = compile
        self.linting = linting
        self.has_run = run is not None
        self.run = run or RunResult(Source("", ""), RunOptions(Path()), Path(), Trace(), EntryResult())
        self.trace, self.options = self.run.trace, self.run.options
        self.notes: list[Note] = []  # so far, silenced ones included
        self._problems = [*compiled.errors, *compiled.warnings]
        self._error = self.trace.failure.error if self.trace.failure else None
        self.compiles = not (isinstance(self._error, CompileError) if run else compiled.errors)

    @classmethod
    def of_run(cls, run: RunResult, compile: Compile) -> RuleContext:
        errors = run.trace.failure.error.diagnostics if run.trace.failure else []
        trees: list[SyntaxNode] = [module.script for module in run.modules]
        if not trees:
            trees = parse_sources_of(errors) if isinstance(run.script, Source) else [run.script]
        warnings = [each for module in run.modules for each in module.warnings]
        return cls(Compiled(trees, errors, warnings), compile, run)

    @property
    def has_failed(self) -> bool:
        """Whether the run failed or, with no run, the code does not compile."""
        return bool(self.trace.failure) or not self.compiles

    @property
    def first_error(self) -> Diagnostic | None:
        return self._problems[0] if self.has_failed and self._problems else None

    def has_problem(self, *codes: str) -> bool:
        return any(each.code in codes for each in self._problems)

    def has_event(self, *kinds: type[Event]) -> bool:
        return any(self.trace.events(kind) for kind in kinds)

    def has_node(self, *kinds: NodeKind) -> bool:
        return any(node.kind in kinds for node in self.trace.nodes)

    def problems(self, *codes: str) -> Iterator[tuple[Diagnostic, Span]]:
        """The errors and warnings with these codes, each with its place."""
        return ((each, each.span) for each in self._problems if each.code in codes and each.span)

    def events(self, kind: type[_E]) -> list[tuple[_E, Span]]:
        """The run's events of one kind, each with its place."""
        return self.trace.placed_events(kind)

    def steps(self, *names: str) -> list[Node]:
        """The operators and factories with these names."""
        kinds = ("operator", "factory")
        return [node for node in self.trace.nodes if node.name in names and node.kind in kinds]

    def sample(self, channel: Channel) -> list[Value]:
        return [self.trace.value(item) for item in channel.items[:SAMPLE]]

    def holds_tuples(self, channel: Channel, length: int) -> bool:
        """Whether it has items, and each has this many elements."""
        items = self.sample(channel)
        return bool(items) and all(is_list(item) and len(item) == length for item in items)

    @cached_property
    def processes(self) -> dict[Node, list[Task]]:
        found: dict[Node, list[Task]] = {node: [] for node in self.trace.nodes if node.kind == "process"}
        for task in self.trace.tasks:
            found[task.node].append(task)
        return found

    @property
    def failed_task(self) -> Task | None:
        """The task whose failure ended the run."""
        return self._error.task if isinstance(self._error, TaskError) else None

    @property
    def failed_step(self) -> Node | None:
        failure, task = self.trace.failure, self.failed_task
        return task.node if task else failure.node if failure else None

    @property
    def failed_item(self) -> int | None:
        """The item that an operator was working on when it ended the run."""
        return self.trace.failure.item if self.trace.failure else None

    def failed_tasks(self) -> Iterator[Task]:
        """The first failed task of each process, whether the failure ended the run or was ignored."""
        for tasks in self.processes.values():
            yield from [task for task in tasks if task.status == "failed" and task.action != "retry"][:1]

    def unexplained_failures(self, *codes: str) -> Iterator[Task]:
        return (task for task in self.failed_tasks() if not self.is_explained(task.node, *codes))

    def steps_at(self, span: Span | None) -> list[Node]:
        """The steps whose call, closure or definition holds this place."""
        return [node for node in self.trace.nodes if any(covers(part, span) for part in _code_of(node))]

    def steps_with(self, closure: Span) -> list[Node]:
        """The operators that were given the closure at this place."""
        return [each for each in self.trace.nodes if (own := each.details.closure) and own.span == closure]

    def has_note(self, *codes: str) -> bool:
        return any(note.code in codes for note in self.notes)

    def is_explained(self, step: Node, *codes: str) -> bool:
        """Whether a note, with one of these codes if any are given, is about the step."""
        return any(step.id in note.nodes and (not codes or note.code in codes) for note in self.notes)

    def has_note_on_input(self, step: Node) -> bool:
        """Whether a note on this step, or one upstream, already says why its items are wrong."""
        return any(self.is_explained(node, *_NOTES_ON_BAD_ITEMS) for node in step.upstream())


def _code_of(node: Node) -> Iterator[Span | None]:
    if node.kind != "process":  # a process's call holds its arguments, which are steps of their own
        yield node.span
    yield from (part.span for part in (node.details.definition, node.details.closure) if part)
