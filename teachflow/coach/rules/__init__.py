"""The rule modules, in the order in which they run. Each loads only when it may have something to say."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module

from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Rule
from teachflow.dataflow.events import NoOutputBlock, TaskPropertyReadEarly, UndefinedParamRead
from teachflow.support.events import FileNotMoved, FileSetAside
from teachflow.syntax.nodes import ClosureExpr
from teachflow.values.model.events import (
    ByteOrderMarkKept,
    GlobMatchedNothing,
    MissingKey,
    PathAddedToList,
    PathEndsWith,
    PathUsedAsList,
    SplitMethodCalled,
    TextUsedAsNumber,
)


def _has_failed(context: RuleContext) -> bool:
    return context.has_failed


def _task_failed(context: RuleContext) -> bool:
    return context.has_failed or any(task.status == "failed" for task in context.trace.tasks)


def _staged_files(context: RuleContext) -> bool:
    return any(task.staged for task in context.trace.tasks)


# Each module, with the condition under which it is imported and run.
# Causes come before their effects, so that a later rule can leave alone what an earlier one explained.
_MODULES: dict[str, Callable[[RuleContext], object]] = {
    "syntax.pasted": lambda c: c.has_problem("odd-character", "task-failed"),
    "syntax.dsl1": _has_failed,
    "syntax.python": _has_failed,
    "syntax.groovy": lambda c: c.has_problem(
        "for-loop", "while-loop", "switch", "import", "increment", "spread"
    ),
    "syntax.labels": _has_failed,
    "syntax.calls": lambda c: c.has_failed or c.linting,
    "syntax.variables": lambda c: c.has_failed or c.code.all(ClosureExpr),
    "tasks.dollars": lambda c: c.has_failed or c.has_problem("dropped-text") or c.processes,
    "syntax.strings": lambda _: True,
    "syntax.statements": lambda _: True,
    "dataflow.channels": lambda c: c.has_node("operator", "factory"),
    "dataflow.mutation": lambda c: not c.trace.journal.is_empty,
    "dataflow.configuration": lambda c: any(origin.params_read for origin in c.trace.info.origins),
    "dataflow.params": lambda c: (
        c.options.params or c.has_event(UndefinedParamRead) or c.has_problem("undefined-param")
    ),
    "dataflow.numbers": lambda c: (
        c.has_failed
        or c.has_event(TextUsedAsNumber)
        or c.steps("sum", "mean", "min", "max", "toSortedList", "filter", "branch")
    ),
    "files.finding_files": lambda c: (
        c.has_failed
        or c.has_event(GlobMatchedNothing)
        or c.steps("fromPath", "fromFilePairs")
        or _staged_files(c)
    ),
    "files.sheets": lambda c: c.steps("splitCsv") or c.has_event(SplitMethodCalled),
    "dataflow.lookups": lambda c: c.has_event(MissingKey, ByteOrderMarkKept),
    "files.paths": lambda c: c.linting or c.has_event(PathUsedAsList, PathAddedToList, PathEndsWith),
    "dataflow.keys": lambda c: c.steps("join", "combine", "cross", "groupTuple"),
    "dataflow.groups": lambda c: c.steps(
        "fromFilePairs", "groupTuple", "buffer", "collect", "collectFile", "branch"
    ),
    "dataflow.pairing": lambda c: any(len(node.inputs) > 1 for node in c.trace.nodes),
    "dataflow.shapes": _has_failed,
    "files.text_for_files": lambda c: (
        c.has_failed
        or _staged_files(c)
        or c.steps("splitCsv", "splitText", "splitFasta", "splitFastq", "splitJson")
    ),
    "tasks.indexes": _staged_files,
    "tasks.directives": lambda c: (
        c.has_event(TaskPropertyReadEarly)
        or any(task.retry_limit for task in c.trace.tasks)
        or (c.processes and c.trace.info.config.get("process"))
        or "task.ext" in c.code.text
    ),
    "tasks.file_lists": lambda c: (
        c.processes and (_staged_files(c) or c.has_node("stored") or c.steps("toList", "toSortedList"))
    ),
    "tasks.staging": lambda c: c.processes,
    "tasks.scripts": lambda c: c.linting or c.processes,
    "files.originals": lambda c: (
        _staged_files(c) or c.has_event(FileSetAside, FileNotMoved) or c.trace.info.config.get("cleanup")
    ),
    "tasks.reuse": lambda c: any(
        task.status in ("cached", "stored") or task.why_ran for task in c.trace.tasks
    ),
    "tasks.failures": _task_failed,
    "tasks.commands": lambda c: _task_failed(c) or any("|" in task.script for task in c.trace.tasks),
    "files.publishing": lambda c: c.linting or c.has_node("process", "output") or c.has_event(NoOutputBlock),
    "dataflow.emptiness": lambda c: c.linting or c.has_node("topic") or not all(c.processes.values()),
    "syntax.repair": _has_failed,
}


def rules_for(context: RuleContext | None = None) -> Iterator[Rule]:
    """The rules that may apply. With no context, every rule."""
    for name, is_needed in _MODULES.items():
        if context and context.trace.interrupted and name != "files.originals":
            continue  # half a run would mislead the others, but what befell the learner's files is certain
        if context is None or is_needed(context):
            yield from _rules_in(name)


@cache
def _rules_in(name: str) -> list[Rule]:
    return [each for each in vars(import_module(f"{__name__}.{name}")).values() if isinstance(each, Rule)]
