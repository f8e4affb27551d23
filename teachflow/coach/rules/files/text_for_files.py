"""Text that is given where a file is needed."""

from __future__ import annotations

import re

from teachflow.coach import wording
from teachflow.coach.analysis import ports
from teachflow.coach.analysis.flow import upstream_chain
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import replace_expression, step_options
from teachflow.coach.fixes.file_inputs import as_files, convert_to_files, given_to, names_a_file
from teachflow.coach.rule import Notes, note, rule
from teachflow.syntax import nodes as n
from teachflow.values.model.error_details import BadValue, receiver_of

_PATH_MEMBERS = "name baseName simpleName extension parent text exists getName getBaseName"
_CHUNKERS = ("splitText", "splitFasta", "splitFastq")
_USE_FILE = "Make it a file with `file(...)`."


def _is_text(text: str) -> str:
    return f"{wording.shown(text)} is text, and not a file"


@rule("string-for-path")
def refused_input(context: RuleContext) -> Notes:
    task = context.failed_task
    if not task or context.has_note_on_input(task.node) or context.is_explained(task.node, "tuple-shape"):
        return
    for error, span in context.problems("invalid-path"):
        if not (isinstance(error.details, BadValue) and isinstance(text := error.details.value, str | None)):
            continue
        if text is None or not text.strip():
            title = f"`{error.name}` got {wording.shown(text)}, and not a file"
            cause = "A `path` input takes neither empty text nor `null`."
            yield note(title, cause, span, "For no file, pass an empty list: `[]`.", task=task)
            continue
        process, declared = task.node, ports.inputs_of(task.node).get(error.name)
        earlier = upstream_chain(process.inputs[declared.place]) if declared and "\n" in text.strip() else ()
        if splitter := next((node for node in earlier if node.name in _CHUNKERS), None):
            cause = f"`{splitter.name}` emits each piece as text, and a `path` input needs a file."
            advice = "`file: true` writes each piece to a file."
            edits = step_options(context.code, splitter, file="true")
        else:
            cause = f"`{error.name}` is a `path` input, and Nextflow does not guess where text points."
            advice = "Make it a file with `file(...)`, or declare it with `val` if it is not one."
            edits = as_files(context, process, declared) if declared and names_a_file(text) else []
        yield note(_is_text(text), cause, span, advice, edits, task=task)


@rule("string-for-path")
def missing_member(context: RuleContext) -> Notes:
    for error, span in context.problems("unknown-property", "unknown-method"):
        site, text = context.code.at(span), receiver_of(error)
        if not (isinstance(text, str) and isinstance(site, n.Property | n.Call) and site.receiver):
            continue
        if site.name in _PATH_MEMBERS.split():
            member = site.span._replace(start=site.receiver.span.end).text
            edits = [replace_expression(site, f"file({site.receiver.span.text}){member}")]
            yield note(_is_text(text), f"Only a file has `{site.name}`.", span, _USE_FILE, edits)


@rule("string-for-path")
def written_to_file(context: RuleContext) -> Notes:
    cause = (
        "The old `file` qualifier writes text into a new file, so the task reads the name and not the file."
    )
    for process, tasks in context.processes.items():
        for staged in tasks[0].staged if tasks else ():
            declared = ports.inputs_of(process).get(staged.input)
            if not (declared and declared.kind == "file" and re.fullmatch(r"input\.\d+", staged.source.name)):
                continue
            if names_a_file(text := given_to(context, tasks[0], declared)):
                edits = as_files(context, process, declared)
                yield note(_is_text(text), cause, declared.member.span, _USE_FILE, edits, task=tasks[0])


@rule("string-for-path")
def split_name(context: RuleContext) -> Notes:
    for splitter in context.steps("splitCsv", "splitJson", *_CHUNKERS):
        for item in splitter.inputs[0].items[:1]:
            if names_a_file(text := context.trace.values[item]):
                cause = f"`{splitter.name}` takes text as the content to split, so the file was never opened."
                edits = convert_to_files(context, splitter, 0, text)
                yield note(_is_text(text), cause, splitter.span, "Make it a file first.", edits, items=[item])
