"""Files that do not reach a task's folder as they should."""

from __future__ import annotations

import os
import re

from teachflow.coach import wording
from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.code import param_read
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, line_start, occurrences, quoted, with_path_options
from teachflow.coach.fixes.file_inputs import as_files, names_a_file
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node, Task
from teachflow.diagnostics import Edit
from teachflow.support.wording import listed, plural
from teachflow.values import FilePath, Value, is_list

_OWN_FOLDER = "Each task runs in a folder of its own, which holds only its `path` inputs."


@rule("val-for-path")
def val_for_path(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        for task in [each for each in tasks if each.status == "failed"][:1] or tasks[:1]:
            for declared in ports.inputs_of(process).values():
                if declared.kind == "val" and (found := _unstaged(context, task, declared)):
                    file, cause, edits = found
                    yield note(
                        f"The file `{file.name}` reaches `{process.name}` as `val`, so it is not staged",
                        cause,
                        declared.member.span,
                        "Declare it with `path`.",
                        [_as_path(declared), *edits],
                        items=(item for each in tasks for item in each.parents),
                        nodes=[process],
                    )


def _unstaged(
    context: RuleContext, task: Task, declared: ports.Input
) -> tuple[FilePath, str, list[Edit]] | None:
    """The file, the cause, and what must change besides the qualifier."""
    value: Value = task.inputs.get(declared.name)
    first = next(iter(value), None) if is_list(value) else value
    if isinstance(first, FilePath):
        if first.text not in task.command or os.path.isdir(first) or not _is_opened(task.node, declared.name):
            return None
        cause = (
            "So the script reads it by its full path, outside the task's folder. That fails in a container"
            " or in the cloud, and an output named after it lands outside the folder too."
        )
        return first, cause, []
    if task.status == "failed" and names_a_file(value) and value in bash.stderr(task):
        return FilePath(value), _OWN_FOLDER, as_files(context, task.node, declared)
    return None


def _as_path(declared: ports.Input) -> Edit:
    if declared.member.name == "each":
        return Edit(declared.member.args[0].span, f"path({declared.name})")
    return Edit(declared.member.name_span, "path")


def _is_opened(process: Node, name: str) -> bool:
    """Whether the script may open the path. One that is only printed is a value like any other."""
    mentions = [each for each in bash.placeholders(process) if re.search(rf"\b{name}\b", each.expr.span.text)]
    return not mentions or not all(each.is_printed for each in mentions)


@rule("name-collision")
def name_collision(context: RuleContext) -> Notes:
    for error, span in context.problems("name-collision"):
        task, name = context.failed_task, error.name
        assert task
        clashing = [staged for staged in task.staged if staged.name == name]
        labels, declared = dict.fromkeys(staged.input for staged in clashing), ports.inputs_of(task.node)
        # Only a script that finds the files through the input would follow them into folders.
        named = {each.name for each in bash.placeholders(task.node)}
        edits = []
        for label in (each for each in labels if each in declared and each in named):
            edits += with_path_options(declared[label].member, stageAs=f"'{label * (len(labels) > 1)}?/*'")
        makers = {each.work_dir: f"one from `{each.name}`" for each in context.trace.tasks}
        origins = (
            makers.get(each.source.parent, f"`{wording.from_launch(each.source)}`") for each in clashing
        )
        yield note(
            f"{plural(len(clashing), 'input file')} of `{task.name}` are called `{name}`",
            f"One task folder cannot hold {listed(origins)} under one name.",
            span,
            "Give the files different names where they are made, or let `stageAs` put each in a numbered"
            " folder.",
            edits,
            task=task,
        )


@rule("unstaged-file")
def unstaged_file(context: RuleContext) -> Notes:
    for task in context.unexplained_failures():
        if not task.work_dir or task.exit_status in (126, 127):
            continue
        said = bash.stderr(task)
        for word in dict.fromkeys(re.findall(r"(?<![\w./-])[\w.][\w./-]*", task.command)):
            if word in said and names_a_file(word) and not os.path.lexists(task.work_dir / word):
                yield note(
                    f"`{task.name}` cannot find `{word}`, which is in the launch folder",
                    _OWN_FOLDER,
                    bash.written_word(task, word),
                    "Pass the file in as an input. A program of your own can go in `bin/` instead.",
                    _passing(context, task, word),
                    nodes=[task.node],
                )
                break


def _passing(context: RuleContext, task: Task, word: str) -> list[Edit]:
    definition, call = ports.definition_of(task.node), context.code.call_at(task.node.span)
    if call is None or definition.typed or not task.written or word.startswith("../"):
        return []
    line, argument, edits = f"path {quoted(word.removeprefix('./'))}", f"file({quoted(word)})", []
    for each in bash.placeholders(definition):
        if (name := param_read(each.expr)) and context.run.params.get(name) == word:
            line, argument = f"path {name}", f"file({each.expr.span.text})"
            edits.append(Edit(each.expr.span, name))
    if definition.inputs:
        last = definition.inputs[-1].span
        edits.append(after(last, f"\n{' ' * len(line_start(last))}{line}"))
        return [*edits, after(call.args[-1].span, f", {argument}")]
    if label := next(occurrences(definition.span, r"\b(output|when|script):"), None):
        margin = line_start(label)
        edits.append(before(label, f"input:\n{margin}{line}\n\n{margin}"))
        return [*edits, Edit(call.span, f"{call.name}({argument})")]
    return []
