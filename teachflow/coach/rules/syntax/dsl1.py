"""DSL1, the syntax of tutorials from before 2023."""

from __future__ import annotations

import re

from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.upgrading.dsl1 import OldProcess, old_calls, whole_script
from teachflow.dataflow.registry import REMOVED_OPERATORS
from teachflow.diagnostics import Diagnostic, Note, Span

_GONE = "Nextflow removed DSL1 in version 22.12, so code from older tutorials no longer runs."


@rule("dsl1")
def dsl1(context: RuleContext) -> Notes:
    codes = "dsl1", "mixed-statements", "missing-script", "unknown-qualifier", "unexpected-input"
    for error, span in context.problems(*codes):
        if _is_old_process(error, span):
            yield _rewritten(span)
            return
    for error, span in context.problems("undefined-name", "unknown-operator", "unknown-factory"):
        edits = [edit for edit in old_calls(TokenList(span.source)) if edit.span.text != "frompath"]
        met = [each for each in edits if each.span.start < span.end and span.start < each.span.end]
        if met or (error.code == "unknown-operator" and error.name in REMOVED_OPERATORS):
            name = re.split(r"\W", met[0].span.text)[0] if met else error.name
            advice = "Today any number of steps can read one channel, and `view` prints it."
            yield note(f"`{name}` is DSL1", _GONE, span, advice if met else "", edits)
            return


def _is_old_process(error: Diagnostic, span: Span) -> bool:
    text = span.source.text
    if error.code == "dsl1" or (error.code == "unknown-qualifier" and error.name == "set"):
        return True
    if error.code == "unexpected-input":
        line = text.split("\n")[span.line - 1]
        return bool(re.match(r"\s*(set|file|val|stdout)\b.*\b(from|into)\b", line))
    # With no workflow to call them, the processes were meant to start by themselves.
    if re.search(r"\bworkflow\s*\w*\s*\{", text) or not re.search(r"(?m)^\s*process\s+\w+\s*\{", text):
        return False
    return error.code == "mixed-statements" or bool(re.search(r"(?m)^\s*stdout \w+", text))


def _rewritten(span: Span) -> Note:
    code = TokenList(span.source)
    cause = (
        f"{_GONE} In DSL1 a process named its own channels, with `from` and `into`, and started by itself."
        " Today a process only declares what it takes and gives, and a workflow calls it."
    )
    if list(code.search("process", "NAME")):
        edits, advice = whole_script(code), "Here is the same code for today's Nextflow."
        advice = advice if edits else "Move the calls into a `workflow`."
    else:  # a `%%process` cell
        body = OldProcess(code, "NAME", 0, len(code) - 1)
        edits, calls = body.edits, "; ".join(body.statements())
        advice = f"Leave out the channels here, and call the process in another cell: `{calls}`."
    return note("This is DSL1, an old form of Nextflow", cause, span, advice, edits)
