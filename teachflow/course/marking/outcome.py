"""The results that an exercise declares, taken from a run, and how two runs' results differ."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from teachflow.course.content.exercises import Results, Strictness
from teachflow.course.marking.comparison import Comparison
from teachflow.course.marking.printout import scrub
from teachflow.course.marking.snapshot import File, Snapshots
from teachflow.course.marking.trial import Trial, find_channel, tasks_of
from teachflow.dataflow import Bundle, Task
from teachflow.diagnostics import ScriptError, limits
from teachflow.runtime.result import RunResult
from teachflow.tasks.lifecycle import folder
from teachflow.tasks.lifecycle.failure import TaskError
from teachflow.values import Value


class ComparedResult(NamedTuple):
    sort: Literal["channel", "printed", "published", "tasks", "task_names", "directives"]
    name: str  # of the channel or the process
    items: Sequence[Value] | None  # None if there is no such channel
    is_value: bool = False
    ordered: bool = True
    why_absent: str = ""  # Markdown

    @property
    def title(self) -> str:
        """As Markdown."""
        return {
            "channel": f"the items of `{self.name}`",
            "printed": "the printed lines",
            "published": "the published files",
            "tasks": f"the number of `{self.name}` tasks" if self.name else "the number of tasks",
            "task_names": "the names of the tasks",
            "directives": f"the directives of each `{self.name}` task",
        }[self.sort]


class Outcome(NamedTuple):
    results: tuple[ComparedResult, ...] = ()
    races: bool = False  # another order of tasks could change it
    error: str = ""  # the whole message
    headline: str = ""  # its first line, with the process in place of a task, so that like mistakes agree
    fault: str = ""  # equal for two errors that are the same mistake
    failing_code: str = ""  # the code that the error points at


class Difference(NamedTuple):
    expected: ComparedResult
    actual: ComparedResult
    missing: Sequence[int] = ()
    extra: Sequence[int] = ()
    remark: str = ""  # Markdown, where the items alone do not show what is wrong


def declared(results: Results) -> Iterator[ComparedResult]:
    yield from (ComparedResult("channel", name, None) for name in results.channels)
    if results.printed:
        yield ComparedResult("printed", "", None)
    if results.published:
        yield ComparedResult("published", "", None)
    yield from (ComparedResult("tasks", name, None) for name in results.tasks)
    if results.task_names:
        yield ComparedResult("task_names", "", None)
    yield from (ComparedResult("directives", process, None) for process in results.directives)


def outcome_of(trial: Trial, results: Results) -> Outcome:
    """Results that are too big to compare become the trial's error."""
    if trial.error is None:
        assert trial.run is not None  # only an error stops a trial before its run
        try:
            taken = (_taken(result, results, trial, trial.run) for result in declared(results))
            return Outcome(tuple(taken), trial.races)
        except RecursionError:
            trial.error = limits.NESTING.exceeded()
        except ScriptError as error:
            trial.error = error
    span = trial.error.diagnostic.span
    failing_code = re.sub(r"[\s'\"()]", "", span.text) if span else ""
    text, message = (scrub(each, trial.trace) for each in (trial.error_text, trial.error.diagnostic.message))
    headline = message.partition("\n")[0]
    if isinstance(trial.error, TaskError):
        task = trial.error.task
        headline = headline.replace(scrub(task.name, trial.trace), task.node.qualified_name)
    return Outcome((), trial.races, text, headline, _fault(trial.error, message), failing_code)


def _taken(result: ComparedResult, results: Results, trial: Trial, run: RunResult) -> ComparedResult:
    trace, snapshots = trial.trace, Snapshots(trial.trace, results.read_with)
    if result.sort == "channel":
        stored = find_channel(run, result.name)
        if stored is None:
            return result._replace(why_absent=_why_absent(result.name, run))
        items = list(map(snapshots.of, stored.values))
        return result._replace(items=items, is_value=stored.is_value, ordered=stored.ordered)
    if result.sort == "printed":
        return result._replace(items=trial.printout.texts(), ordered=trial.printout.in_one_order)
    if result.sort == "published":
        files = trial.left_behind().items()
        return result._replace(items=[File(n, snapshots.contents(p), _is_link(p, trial)) for n, p in files])
    if result.sort == "directives":
        attempts = (task for task in trace.tasks if result.name in (task.node.name, task.node.qualified_name))
        names = results.directives[result.name]
        return result._replace(items=[snapshots.of(_directives_of(task, names)) for task in attempts])
    tasks = tasks_of(trace, result.name)
    return result._replace(items=[len(tasks)] if result.sort == "tasks" else sorted(t.name for t in tasks))


def _directives_of(task: Task, names: Sequence[str]) -> dict[str, Value]:
    retry = {"attempt": task.attempt} if task.attempt > 1 else {}
    return {name: task.directives.get(name) for name in names} | retry


def _why_absent(name: str, run: RunResult) -> str:
    """For a variable that exists, but holds the outputs of a call that has none, or several."""
    found = run.entry.variables.get(name)
    if not isinstance(found, Bundle):
        return ""
    outputs = f"{len(found.channels)} outputs, and not one" if found.channels else "no output"
    return f"The call that makes `{name}` has {outputs}."


def _is_link(path: Path, trial: Trial) -> bool:
    return path.resolve().is_relative_to(trial.trace.info.work_dir)


def _fault(error: ScriptError, message: str) -> str:
    code = error.diagnostic.code
    task = error.task if isinstance(error, TaskError) else None
    if task is None or task.work_dir is None:
        return f"{code}: " + re.sub(r"\d+", "0", message)
    # Which task fails first is chance, so nothing that names its inputs may count.
    if code == "missing-output":
        return f"{code}: {[place for place, each in enumerate(task.expected) if not each.found][:1]}"
    complaint = "".join(folder.tail(task.work_dir / folder.STDERR)[-1:]).rpartition(": ")[2]
    return f"{code}: {task.exit_status}: {complaint}"


def differences(expected: Outcome, actual: Outcome, strictness: Strictness) -> list[Difference]:
    """Between two runs that both ended well."""
    found = (_difference(*pair, strictness) for pair in zip(expected.results, actual.results, strict=True))
    return [each for each in found if each is not None]


def alike(one: Outcome, other: Outcome, strictness: Strictness) -> bool:
    if one.error or other.error:
        return one.fault == other.fault
    unsure = tuple(result._replace(ordered=True) for result in other.results)
    same_order = not strictness.item_order or all(
        mine.ordered == theirs.ordered for mine, theirs in zip(one.results, other.results, strict=True)
    )
    return same_order and not differences(one, other._replace(results=unsure), strictness)


def _difference(
    expected: ComparedResult, actual: ComparedResult, strictness: Strictness
) -> Difference | None:
    if expected.items is None or actual.items is None:
        if expected.items is actual.items:
            return None
        remark = actual.why_absent or f"Your code does not make a channel named `{expected.name}`."
        return Difference(expected, actual, range(len(expected.items or ())), (), remark)
    comparison = Comparison(strictness)
    missing, extra = comparison.unmatched(expected.items, actual.items)
    if missing or extra:
        return Difference(expected, actual, missing, extra)
    remark = ""
    if strictness.kind and expected.is_value != actual.is_value:
        wanted, found = ("value", "queue") if expected.is_value else ("queue", "value")
        remark = (
            f"The items are right, but `{expected.name}` is a {found} channel and must be a {wanted} channel."
        )
    elif strictness.item_order and expected.sort in ("channel", "printed") and expected.ordered:
        if not actual.ordered and len(actual.items) > 1:
            remark = "These are the right ones, but Nextflow does not guarantee their order."
        elif not comparison.in_step(expected.items, actual.items):
            remark = "These are the right ones, in the wrong order."
    return Difference(expected, actual, remark=remark) if remark else None
