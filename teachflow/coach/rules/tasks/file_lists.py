"""Inputs that are meant for many files, and got one or none."""

from __future__ import annotations

import re
from itertools import islice

from teachflow.coach.analysis import bash, flow, ports
from teachflow.coach.analysis.code import covers, is_tested, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, occurrences
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node, Task
from teachflow.dataflow.task_record import Staged
from teachflow.values import StagedList


@rule("hidden-input")
def hidden_input(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        files = ((task, staged) for task in tasks for staged in task.staged)
        for task, staged in islice((each for each in files if _became_hidden(each[1])), 1):
            folder, slash, ending = staged.name.rpartition("/")
            pattern, definition = f"{folder}{slash}*{ending}", ports.definition_of(process)
            declared = [each for each in context.code.strings(pattern) if covers(definition.span, each)]
            is_used = re.search(rf"(?<![\w.-])\*({re.escape(ending)}|(?![\w.]))", task.command)
            if declared and is_used and task.written and declared[0].start < task.written.start:
                yield note(
                    f"`{staged.source.name}` reached `{task.name}` as `{staged.name}`, which `*` skips",
                    f"The `*` in `'{pattern}'` becomes a number for several files, but nothing for one.",
                    declared[0],
                    "Start the staged name with a word.",
                    [before(star, "file") for star in occurrences(declared[0], r"\*")],
                    task=task,
                )


def _became_hidden(staged: Staged) -> bool:
    return staged.name.rpartition("/")[2].startswith(".") and not staged.source.name.startswith(".")


@rule("no-files")
def no_files(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        steps = (step for channel in process.inputs for step in flow.upstream_chain(channel))
        maker = next((step for step in steps if _emits_empty_list(context, step)), None) if tasks else None
        if maker and not context.is_explained(process) and (label := _lacking(context, tasks[0])):
            yield note(
                f"`{tasks[0].name}` ran with no files for `{label}`",
                f"`{maker.name}` holds an empty list, as `toList` makes of no items, and that starts a task."
                if maker.kind == "stored"
                else f"No item reached `{maker.name}`, so it emitted an empty list, and that starts a task.",
                maker.span or process.span,
                "Find out why the channel is empty, or use `collect`, which then emits nothing.",
                task=tasks[0],
                nodes=[maker],
            )


def _emits_empty_list(context: RuleContext, step: Node) -> bool:
    if step.kind == "stored":  # an earlier cell made it
        return context.sample(step.outputs[0]) == [[]]
    is_gatherer = step.name in ("toList", "toSortedList") and step.kind == "operator"
    return is_gatherer and flow.is_empty(step.inputs[0])


def _lacking(context: RuleContext, task: Task) -> str | None:
    """An input with no file, if the script does not allow for that and seems to have needed one."""
    definition = ports.definition_of(task.node)
    for label, value in task.inputs.items():
        is_empty = isinstance(value, StagedList | list) and not value
        declared = ports.inputs_of(definition).get(label)
        if not is_empty or (declared and declared.kind == "val"):
            continue
        is_allowed = any(is_tested(context.code, each) for each in uses(definition, label))
        is_missed = task.status == "failed" and label in bash.stderr(task)
        if not is_allowed and (is_missed or not task.staged):
            return label
    return None
