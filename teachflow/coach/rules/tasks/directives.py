"""Directives and properties of `task` that did not have the value that the code expects."""

from __future__ import annotations

import re
from collections.abc import Iterator

from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.code import covers, inside, is_guarded, text_of
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, margin_of
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node, Task
from teachflow.dataflow.events import TaskPropertyReadEarly
from teachflow.dataflow.origins import Origin
from teachflow.diagnostics import Edit, Span
from teachflow.interpreter.process.selectors import selectors_for
from teachflow.support.spelling import only_typo
from teachflow.support.wording import plural
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef


@rule("retry-limit")
def retry_limit(context: RuleContext) -> Notes:
    for task in context.failed_tasks():
        strategy = task.node.details.origins.get("errorStrategy")
        if not (task.retry_limit and strategy and (span := strategy[-1].span)):
            continue
        counted = re.search(r"task\.attempt\b(?:\s*(<=?)\s*(\d+)\s*\?\s*.retry)?", span.text)
        if not counted:  # it leaves the counting to `maxRetries`
            continue
        limits = task.node.details.origins.get(task.retry_limit)
        limit = f"{limits[-1].shown}, from {limits[-1].place}" if limits else "1 unless you set it"
        wanted = counted[2] and int(counted[2]) - (counted[1] == "<")
        yield note(
            f"`{task.name}` stopped the run after {plural(task.attempt, 'attempt')}, though `errorStrategy`"
            " asked for another",
            f"`{task.retry_limit}` has the last word, and it is {limit}.",
            span,
            f"Raise `{task.retry_limit}` to the number of retries that you want.",
            _with_retries(strategy[-1], span, wanted) if wanted and not limits else [],
            task=task,
        )


def _with_retries(strategy: Origin, span: Span, retries: int) -> list[Edit]:
    start = span.text.partition("errorStrategy")[0]  # `process.`, or nothing
    equals = "" if strategy.written else "= "
    return [after(span, f"\n{margin_of(span)}{start}maxRetries {equals}{retries}")]


@rule("task-property")
def task_property(context: RuleContext) -> Notes:
    for event, span in context.events(TaskPropertyReadEarly):
        read = context.code.at(span)
        if read and is_guarded(context.code, read):
            continue
        is_folder = event.name == "workDir"
        yield note(
            f"`task.{event.name}` is `null` here",
            "Nextflow makes the script first, and from it the task's hash and folder, so only `exec:` can"
            " read this.",
            span,
            "The script runs in that folder, so use a plain file name, or bash's `\\$PWD`."
            if is_folder
            else "Name things after an input of the task, or use `task.process` and `task.index`.",
            _with_pwd(context, span) if is_folder else [],
        )


def _with_pwd(context: RuleContext, span: Span) -> list[Edit]:
    process = context.code.around(span, ProcessDef)
    found = [each for each in bash.placeholders(process) if covers(each.expr.span, span)] if process else []
    plain = (each for each in found if each.expr.span.text == "task.workDir" and "'" not in each.before)
    return [Edit(each.span, "\\${PWD}") for each in plain if each.in_bash]


@rule("setting-missed")
def unset_ext(context: RuleContext) -> Notes:
    """A `task.ext` value that went into a script or an output as `null`."""
    for process, tasks in context.processes.items():
        for name, read in _null_reads(context, process, tasks):
            given = [each for each in process.details.origins if each.startswith("ext.")]
            elsewhere = [each for each in context.trace.info.origins if each.selector and each.name == name]
            missed = next((each for each in elsewhere if _fits_original(each, process)), None)
            advice = f"Set `{name}` for this process, or give it a default with `?:`."
            if meant := only_typo(name, given):
                cause = f"It has `{meant}`, from {process.details.origins[meant][-1].place}, but no `{name}`."
                advice = "Use the same name in both places."
            elif missed:
                cause, advice = _by_alias(missed, process)
            elif unchosen := [each for each in context.trace.info.origins.passed_over if each.name == name]:
                cause = f"{unchosen[0].place} sets it, but this run did not choose that profile."
            elif elsewhere:
                cause = f"{elsewhere[-1].place} sets it, but that selector does not match this process."
            else:
                cause = "Neither the process nor this run's configuration sets it."
            title = f"`task.{name}` is `null` in `{process.qualified_name}`"
            yield note(title, cause, read.span, advice, nodes=[process])


def _null_reads(context: RuleContext, process: Node, tasks: list[Task]) -> Iterator[tuple[str, n.Expr]]:
    definition = ports.definition_of(process)
    if not tasks or "task.ext." not in definition.span.text:
        return
    reads: dict[str, list[n.Property]] = {}
    for each in inside(definition, n.Property):
        if each.receiver.span.text == "task.ext" and f"ext.{each.name}" not in process.details.origins:
            reads.setdefault(f"ext.{each.name}", []).append(each)
    for name, found in reads.items():
        if any(is_guarded(context.code, each) for each in found):
            continue
        for read in found:
            is_text = isinstance(context.code.parent(read), n.Interpolation)
            is_emitted = is_text and any(covers(each.span, read.span) for each in definition.outputs)
            is_run = covers(tasks[0].written, read.span) and re.search(r"(?<!/dev/)null", tasks[0].command)
            if is_emitted or is_run:
                yield name, read
                break


@rule("setting-missed")
def selector_for_alias(context: RuleContext) -> Notes:
    """A selector that reaches no process, because its only one is called by an alias."""
    aliased = [each for each in context.processes if each.name != ports.definition_of(each).name]
    if not aliased or context.has_note("setting-missed"):
        return
    reached = {selector for node in context.processes for selector in _selectors_of(node)}
    unused = {each.selector: each for each in context.trace.info.origins if each.selector not in reached}
    for process in aliased:
        if any(each.startswith("withName") for each in _selectors_of(process)):
            continue
        for origin in (each for each in unused.values() if _fits_original(each, process)):
            cause, advice = _by_alias(origin, process)
            title = f"`{origin.name}` did not reach `{process.qualified_name}`"
            yield note(title, cause, origin.span, advice, nodes=[process])


@rule("setting-missed")
def misspelt_label(context: RuleContext) -> Notes:
    """Nextflow warns of a `withName` that matches nothing, but not of a `withLabel`."""
    origins = (each for each in context.trace.info.origins if "withLabel:" in each.selector)
    if not (selected := {each.selector.removeprefix("withLabel:"): each for each in origins}):
        return
    lines = (line for each in context.code.all(ProcessDef) for line in ports.directives(each, "label"))
    labels = {label: line for line in lines if line.args and (label := text_of(line.args[0]))}
    for label, line in labels.items():
        is_selected = selectors_for({each.selector: {} for each in selected.values()}, [], [label])
        if not is_selected and (meant := only_typo(label, selected.keys() - labels.keys())):
            yield note(
                f"No selector matches the label `{label}`",
                f"{selected[meant].place} is spelt differently, and Nextflow does not warn of that.",
                line.span,
                "Use the same label in both places.",
            )


def _selectors_of(process: Node) -> set[str]:
    return {each.selector for found in process.details.origins.values() for each in found}


def _fits_original(origin: Origin, process: Node) -> bool:
    """Whether the selector would match the process if it were called by its own name."""
    name = process.qualified_name.removesuffix(process.name) + ports.definition_of(process).name
    return origin.selector.startswith("withName") and bool(selectors_for({origin.selector: {}}, [name], []))


def _by_alias(origin: Origin, process: Node) -> tuple[str, str]:
    return (
        f"{origin.place} sets it, but a full name in a selector must end in the alias, `{process.name}`.",
        f"Select `'{process.qualified_name}'` too, or plain `{ports.definition_of(process).name}` for every"
        " alias.",
    )
