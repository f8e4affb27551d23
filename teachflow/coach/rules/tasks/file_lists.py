"""Inputs that are meant for many files, and got one or none."""

from __future__ import annotations

import re

from teachflow.coach.analysis import bash, flow, ports
from teachflow.coach.analysis.code import covers, inside, is_tested, text_of, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, occurrences
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node, Task
from teachflow.syntax import nodes as n
from teachflow.values import StagedList


@rule("hidden-input")
def hidden_input(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        hidden = (
            (task, staged)
            for task in tasks
            for staged in task.staged
            if re.search(r"(^|/)\.[^/]*$", staged.name) and not staged.source.name.startswith(".")
        )
        for task, staged in hidden:
            folder, slash, ending = staged.name.rpartition("/")
            pattern = f"{folder}{slash}*{ending}"
            literals = inside(ports.definition_of(process), n.Literal)
            declared = [
                each.span
                for each in literals
                if text_of(each) == pattern and task.written and each.span.start < task.written.start
            ]
            is_used = re.search(rf"(?<![\w.-])\*({re.escape(ending)}|(?![\w.]))", task.command)
            if declared and is_used and not covers(task.written, declared[0]):
                yield note(
                    f"`{staged.source.name}` reached `{task.name}` as `{staged.name}`, which `*` skips",
                    f"The `*` in `'{pattern}'` becomes a number for several files, but nothing for one.",
                    declared[0],
                    "Start the staged name with a word.",
                    [before(star, "file") for star in occurrences(declared[0], r"\*")],
                    items=task.parents,
                    nodes=[process],
                )
            break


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
                items=tasks[0].parents,
                nodes=[process, maker],
            )


def _emits_empty_list(context: RuleContext, step: Node) -> bool:
    if step.kind == "stored":  # an earlier cell made it
        return flow.sample(context.trace, step.outputs[0]) == [[]]
    return (
        step.name in ("toList", "toSortedList") and step.kind == "operator" and flow.is_empty(step.inputs[0])
    )


def _lacking(context: RuleContext, task: Task) -> str | None:
    """An input with no file, if the script does not allow for that and seems to have needed one."""
    definition = ports.definition_of(task.node)
    for label, value in task.inputs.items():
        is_empty = isinstance(value, StagedList | list) and not value
        declared = ports.inputs_of(definition).get(label)
        if not is_empty or (declared and declared.kind == "val"):
            continue
        is_allowed = any(is_tested(context.code, each) for each in uses(definition, label))
        is_missed = task.status == "failed" and label in "\n".join(bash.stderr_tail(task))
        if not is_allowed and (is_missed or not task.staged):
            return label
    return None
