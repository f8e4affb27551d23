"""Text that is given where a file is needed."""

from __future__ import annotations

import re

from teachflow.coach import wording
from teachflow.coach.analysis import ports
from teachflow.coach.analysis.flow import upstream_chain
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, line_start, step_options
from teachflow.coach.fixes.file_inputs import as_files, convert_to_files, given_to, names_a_file
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Node
from teachflow.syntax import nodes as n
from teachflow.values.model.error_details import BadValue, receiver_of

_PATH_MEMBERS = "name baseName simpleName extension parent text exists getName getBaseName"
_CHUNKERS = ("splitText", "splitFasta", "splitFastq")
_USE_FILE = "Make it a file with `file(...)`."


@rule("string-for-path")
def string_for_path(context: RuleContext) -> Notes:
    step = context.failed_step
    if step and not (context.has_note_on_input(step) or context.is_explained(step, "tuple-shape")):
        yield from _refused_inputs(context, step)
    yield from _missing_members(context)
    yield from _written_to_files(context)
    yield from _split_names(context)


def _is_text(text: str) -> str:
    return f"{wording.shown(text)} is text, and not a file"


def _refused_inputs(context: RuleContext, process: Node) -> Notes:
    for error, span in context.problems("invalid-path"):
        if not (isinstance(error.details, BadValue) and context.failed_task):
            continue
        text, items = error.details.value, context.failed_task.parents
        if text is None or (isinstance(text, str) and not text.strip()):
            title = f"`{error.name}` got {wording.shown(text)}, and not a file"
            cause = "A `path` input takes neither empty text nor `null`."
            yield note(
                title, cause, span, "For no file, pass an empty list: `[]`.", items=items, nodes=[process]
            )
            continue
        if not isinstance(text, str):
            continue
        declared = ports.inputs_of(ports.definition_of(process)).get(error.name)
        before_it = (
            upstream_chain(process.inputs[declared.place]) if declared and "\n" in text.strip() else ()
        )
        if splitter := next((node for node in before_it if node.name in _CHUNKERS), None):
            cause = f"`{splitter.name}` emits each piece as text, and a `path` input needs a file."
            advice = "`file: true` writes each piece to a file."
            edits = step_options(context.code, splitter, file="true")
        else:
            cause = f"`{error.name}` is a `path` input, and Nextflow does not guess where text points."
            advice = "Make it a file with `file(...)`, or declare it with `val` if it is not one."
            edits = as_files(context, process, declared) if declared and names_a_file(text) else []
        yield note(_is_text(text), cause, span, advice, edits, items=items, nodes=[process])


def _missing_members(context: RuleContext) -> Notes:
    for error, span in context.problems("unknown-property", "unknown-method"):
        site, text = context.code.at(span), receiver_of(error)
        if not (isinstance(text, str) and isinstance(site, n.Property | n.Call) and site.receiver):
            continue
        if site.name in _PATH_MEMBERS.split():
            opening, closing = "{}" if line_start(site.span).endswith("$") else ("", "")
            edits = [
                before(site.span, f"{opening}file("),
                after(site.receiver.span, ")"),
                after(site.span, closing),
            ]
            yield note(_is_text(text), f"Only a file has `{site.name}`.", span, _USE_FILE, edits)


def _written_to_files(context: RuleContext) -> Notes:
    cause = (
        "The old `file` qualifier writes text into a new file, so the task reads the name and not the file."
    )
    for process, tasks in context.processes.items():
        for staged in tasks[0].staged if tasks else ():
            declared = ports.inputs_of(ports.definition_of(process)).get(staged.input)
            if not (declared and declared.kind == "file" and re.fullmatch(r"input\.\d+", staged.source.name)):
                continue
            if names_a_file(text := given_to(context, tasks[0], declared)):
                edits = as_files(context, process, declared)
                yield note(
                    _is_text(text), cause, declared.member.span, _USE_FILE, edits, items=tasks[0].parents
                )


def _split_names(context: RuleContext) -> Notes:
    for splitter in context.steps("splitCsv", "splitJson", *_CHUNKERS):
        for item in splitter.inputs[0].items[:1]:
            if names_a_file(text := context.trace.values[item]):
                cause = f"`{splitter.name}` takes text as the content to split, so the file was never opened."
                edits = convert_to_files(context, splitter, 0, text)
                yield note(_is_text(text), cause, splitter.span, "Make it a file first.", edits, items=[item])
