"""Everything that a rule may look at: the code, the errors and, after a run, the trace."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from teachflow.coach.analysis.code import Code, covers, parse_sources_of
from teachflow.dataflow import Node, Task, Trace
from teachflow.dataflow.structure import NodeKind
from teachflow.diagnostics import CompileError, Diagnostic, Event, Note, Source, Span
from teachflow.diagnostics.notes import Edit
from teachflow.runtime.result import RunResult
from teachflow.syntax.nodes import Node as SyntaxNode
from teachflow.tasks.lifecycle.failure import TaskError

if TYPE_CHECKING:
    from teachflow.coach.fixes.checking import Compiled

Compile: TypeAlias = Callable[[Sequence[Edit]], "Compiled | None"]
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
    """

    def __init__(
        self,
        code: Code,
        problems: Sequence[Diagnostic],
        compile: Compile,
        run: RunResult | None = None,
        *,
        linting: bool = False,
        compiles: bool = True,
    ) -> None:
        self.code = code
        self.compile = compile
        self.run = run
        self.trace = run.trace if run else Trace()
        self.linting = linting
        self.compiles = compiles
        self.notes: list[Note] = []  # so far, silenced ones included
        self._problems = problems
        self._error = self.trace.failure.error if self.trace.failure else None

    @classmethod
    def of_run(cls, run: RunResult, compile: Compile) -> RuleContext:
        error = run.trace.failure.error if run.trace.failure else None
        errors = error.diagnostics if error else []
        warnings = [
            each for module in run.modules if module.resolution for each in module.resolution.warnings
        ]
        trees: list[SyntaxNode] = [module.script for module in run.modules]
        if not trees:
            trees = parse_sources_of(errors) if isinstance(run.script, Source) else [run.script]
        return cls(
            Code(trees), [*errors, *warnings], compile, run, compiles=not isinstance(error, CompileError)
        )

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

    def failed_tasks(self) -> Iterator[Task]:
        """The first failed task of each process, whether the failure ended the run or was ignored."""
        for tasks in self.processes.values():
            yield from [task for task in tasks if task.status == "failed" and task.action != "retry"][:1]

    def steps_at(self, span: Span | None) -> list[Node]:
        """The steps whose call, closure or definition holds this place."""
        return [node for node in self.trace.nodes if any(covers(part, span) for part in _code_of(node))]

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
