"""Results that are published over each other, or not at all."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from teachflow.coach import wording
from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.code import covers, option, text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, double_quoted, occurrences, with_options
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Publication, Task
from teachflow.dataflow.events import FileNotPublished, NoOutputBlock
from teachflow.diagnostics import Edit
from teachflow.support.wording import plural
from teachflow.syntax.declarations import ProcessDef, WorkflowDef
from teachflow.values import is_number, show
from teachflow.values.java import globs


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
            nodes=(each.node for each in clashing),
        )


def _unique_label(tasks: Sequence[Task]) -> str | None:
    labels = [dict(bash.input_expressions(task)) for task in tasks]
    for code in labels[0]:
        values = [each.get(code) for each in labels]
        texts = (show(each) if is_number(each) else each for each in values)
        is_plain = all(isinstance(text, str) and re.fullmatch(r"[\w.-]+", text) for text in texts)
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
            edits += double_quoted(string)
            edits += [before(each, f"${{{label}}}_") for each in occurrences(string.span, word)]
        return edits
    directive = context.code.call_at(clashing[0].span)
    if directive and covers(definition.span, directive.span) and not option(directive, "saveAs"):
        return with_options(directive, saveAs=f'{{ filename -> "${{{label}}}/${{filename}}" }}')
    return []


@rule("not-published")
def from_outside(context: RuleContext) -> Notes:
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


@rule("not-published")
def without_block(context: RuleContext) -> Notes:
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


@rule("not-published")
def nothing_declared(context: RuleContext) -> Notes:
    ran = [ports.definition_of(process) for process, tasks in context.processes.items() if tasks]
    for definition in context.code.all(ProcessDef) if context.linting else ran:
        if definition.typed or ports.path_outputs(definition):
            continue
        for line in ports.directives(definition, "publishDir"):
            yield note(
                f"`{definition.name}` has a `publishDir`, but declares no file to publish",
                "Only the files that `output:` declares with `path` are published, whatever else the script"
                " writes.",
                line.span,
                "Declare the files, as in `path 'result.txt'`.",
            )


@rule("not-published")
def unmatched_patterns(context: RuleContext) -> Notes:
    """A `pattern` that let no file of any task through."""
    publishers = {each.node for each in context.trace.published}
    for process, tasks in context.processes.items():
        done = [task for task in tasks if task.status in ("completed", "cached")]
        first = next((task for task in done if task.withheld), None)
        refused = {each.pattern: each for each in first.withheld if each.option == "pattern"} if first else {}
        for pattern, withheld in refused.items():
            assert first
            matches = globs.glob_matcher(pattern)
            outputs = list(dict.fromkeys(each.name for each in first.withheld if each.pattern == pattern))
            if any(matches(name) for task in done for name in _outermost_outputs(task)):
                continue
            advice = "Make the pattern match the whole name of a declared output."
            if undeclared := next(filter(matches, bash.files_made(first)), None):
                title = f"`{undeclared}` was not published, though it matches `{pattern}`"
                cause = f"`pattern` chooses only among declared outputs, here {wording.names(outputs)}."
                is_inside = any(undeclared.startswith(f"{name}/") for name in outputs)
                advice = (
                    "A folder is published whole or not at all, so declare the files in its place."
                    if is_inside
                    else f"Declare it under `output:`, as in `path '{pattern}'`."
                )
            elif process not in publishers and all(each.found for each in first.expected):
                title = f"`{process.name}` published nothing"
                cause = f"The pattern `{pattern}` matches no output, such as {wording.names(outputs)}."
            else:
                continue
            span = withheld.span or process.details.origins["publishDir"][-1].span
            yield note(title, cause, span, advice, nodes=[process])


def _outermost_outputs(task: Task) -> list[str]:
    folders = tuple(f"{each.name}/" for each in task.withheld)
    return [name for each in task.expected for name in each.found if not name.startswith(folders)]
