"""Results that are published over each other, or not at all."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.code import covers, option, text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, double_quoted, occurrences, with_options
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Publication, Task
from teachflow.dataflow.events import FileNotPublished, NoOutputBlock
from teachflow.diagnostics.notes import Edit
from teachflow.support.wording import plural
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef, WorkflowDef
from teachflow.values import StagedPath, Value, is_number


@rule("publish-overwrite")
def publish_overwrite(context: RuleContext) -> Notes:
    by_target: dict[Path, dict[Path, Publication]] = {}
    for each in context.trace.published:
        by_target.setdefault(each.target, {})[each.source] = each
    for target, by_source in by_target.items():
        if len(clashing := list(by_source.values())) < 2 or context.has_note_on_input(clashing[0].node):
            continue
        makers = [each.task for each in clashing if each.task]
        origin = f"They came from {wording.names([task.name for task in makers])}. " if makers else ""
        yield note(
            f"{plural(len(clashing), 'file')} were published as `{wording.from_launch(target)}`, and"
            " only one is left",
            f"Files with one name overwrite each other in the results folder. {origin}Which one stays depends"
            " on timing.",
            clashing[-1].span,
            "Give each file a name or a folder of its own, made from the task's input.",
            _fix_with_unique_names(context, clashing, makers),
            items=(each.item for each in clashing if each.item is not None),
            nodes=dict.fromkeys(each.node for each in clashing),
        )


def _labels(task: Task) -> Iterator[tuple[str, Value]]:
    """Code that could go into a file's name, with its value in this task."""
    for name, value in task.inputs.items():
        if isinstance(value, StagedPath):
            yield f"{name}.baseName", value.name.rpartition(".")[0] or value.name
        elif isinstance(value, dict):
            yield from ((f"{name}.{key}", part) for key, part in value.items())
        else:
            yield name, value


def _unique_label(tasks: Sequence[Task]) -> str | None:
    labels = [dict(_labels(task)) for task in tasks]
    for code in labels[0]:
        values = [each.get(code) for each in labels]
        is_plain = all(
            is_number(value) or (isinstance(value, str) and re.fullmatch(r"[\w.-]+", value))
            for value in values
        )
        if is_plain and len(set(values)) == len(values) and re.fullmatch(r"[\w.]+", code):
            return code
    return None


def _fix_with_unique_names(
    context: RuleContext, clashing: Sequence[Publication], makers: Sequence[Task]
) -> list[Edit]:
    if len(makers) < len(clashing) or len({task.node for task in makers}) > 1:
        return []
    label, name = _unique_label(makers), clashing[0].source.name
    definition = ports.definition_of(makers[0].node)
    if label is None:
        return []
    declared = [each.args[0] for each in ports.path_outputs(definition) if text_of(each.args[0]) == name]
    scripts = bash.scripts_of(definition)
    word = rf"(?<![\w.}}/-]){re.escape(name)}(?![\w.])"
    if declared and scripts and all(re.search(word, script.span.text) for script in scripts):
        edits = []
        for string in (*declared, *scripts):
            edits += (
                double_quoted(string) if isinstance(string, n.Literal) and string.span.text[0] == "'" else []
            )
            edits += [before(each, f"${{{label}}}_") for each in occurrences(string.span, word)]
        return edits
    directive = context.code.at(clashing[0].span)
    if (
        isinstance(directive, n.Call)
        and covers(definition.span, directive.span)
        and not option(directive, "saveAs")
    ):
        return with_options(directive, saveAs=f'{{ filename -> "${{{label}}}/${{filename}}" }}')
    return []


@rule("not-published")
def not_published(context: RuleContext) -> Notes:
    yield from _from_outside(context)
    yield from _without_block(context)
    yield from _undeclared(context)


def _from_outside(context: RuleContext) -> Notes:
    """An output that published nothing, because its files lie outside the work folder."""
    published = {each.node for each in context.trace.published}
    for event, span in context.events(FileNotPublished):
        node = event.node
        if node not in published:
            yield note(
                f"`{event.path.name}` was not published to `{node.name}`",
                "Nextflow publishes only files from the work folder, and skips any other, such as an input.",
                span,
                "Publish the output of a process. To get a copy of an input, let a process copy it.",
                items=[event.item],
                nodes=[node],
            )


def _without_block(context: RuleContext) -> Notes:
    unclaimed = context.events(NoOutputBlock)
    if not unclaimed:
        return
    names, span = [event.name for event, _ in unclaimed], unclaimed[0][1]
    block = "".join(f"    {name} {{\n        path '{name}'\n    }}\n" for name in names)
    workflows = (each.span for each in context.code.all(WorkflowDef) if covers(each.span, span))
    yield note(
        f"{wording.names(names)} went nowhere, since there is no `output` block",
        "`publish:` only names the results, and the `output` block says where they go.",
        span,
        "Add the block, which in a notebook is an `%%output` cell.",
        [after(each, f"\n\noutput {{\n{block}}}") for each in workflows if each.text.startswith("workflow")],
    )


def _undeclared(context: RuleContext) -> Notes:
    ran = [ports.definition_of(process) for process, tasks in context.processes.items() if tasks]
    for definition in context.code.all(ProcessDef) if context.linting else ran:
        if definition.typed or ports.path_outputs(definition):
            continue
        for line in (line for line in ports.lines_of(definition.directives) if line.name == "publishDir"):
            yield note(
                f"`{definition.name}` has a `publishDir`, but declares no file to publish",
                "Only the files that `output:` declares with `path` are published, whatever else the script"
                " writes.",
                line.span,
                "Declare the files, as in `path 'result.txt'`.",
            )
