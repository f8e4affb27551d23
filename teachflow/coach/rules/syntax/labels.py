"""Inputs and outputs of a process that stand under the wrong label, because their own is missing."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import covers, option
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import line_above
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Span
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef
from teachflow.syntax.error_details import ArgumentCount

_QUALIFIERS = ("val", "path", "tuple", "env", "each", "stdin", "stdout", "eval")


@rule("missing-label")
def missing_label(context: RuleContext) -> Notes:
    for process in context.code.all(ProcessDef):
        for label, line, mistaken_for in _misplaced_lines(context, process) if not process.typed else ():
            yield note(
                f"There is no `{label}:` label, so `{line.span.text}` is read as {mistaken_for}",
                "A line belongs to the last label above it, and with no label it is a directive.",
                line.span,
                f"Put `{label}:` above the first {label}.",
                [line_above(line.span, f"{label}:")],
            )


def _misplaced_lines(context: RuleContext, process: ProcessDef) -> Iterator[tuple[str, n.Call, str]]:
    loose = ports.directives(process, *_QUALIFIERS)
    inputs = ports.lines_of(process.inputs)
    if ports.directives(process, "input", "output"):
        return  # the label lacks only its colon
    if loose and not inputs:
        place = len(loose) if process.outputs else _first_output(loose)
        yield from (("input", line, "a directive") for line in loose[:place][:1])
        yield from (("output", line, "a directive") for line in loose[place:][:1])
    elif not process.outputs and (strays := inputs[(place := _first_output(inputs)) :]):
        # `path 'a.txt'` is a sound input too, so it takes an error to tell.
        miscounts = (error for error, _ in context.problems("argument-count") if error.name == process.name)
        given = [error.details_as(ArgumentCount).given for error in miscounts]
        is_plain = any(_only_an_output(line) for line in strays)
        if is_plain or (place in given and _writes(process, strays)) or _redeclares(context, strays):
            yield "output", strays[0], "an input"


def _first_output(lines: Sequence[n.Call]) -> int:
    return next((at for at, line in enumerate(lines) if _only_an_output(line) or _names(line)), len(lines))


def _only_an_output(line: n.Call) -> bool:
    is_labelled = option(line, "emit") or option(line, "topic")
    return bool(is_labelled) or any(member.name in ("stdout", "eval") for member in ports.members_of(line))


def _names(line: n.Call) -> list[Span]:
    """The file names that it spells out."""
    paths = (arg for member in ports.members_of(line) if member.name == "path" for arg in member.args)
    return [path.span for path in paths if isinstance(path, n.Literal | n.Interpolation)]


def _writes(process: ProcessDef, lines: Sequence[n.Call]) -> bool:
    """Whether the script seems to make one of the files, and not only to read it."""
    script = "\n".join(statement.span.text for statement in process.body)
    for name in (span.text.strip("'\"") for line in lines for span in _names(line)):
        ending = re.escape(name.rpartition("*")[2])
        if re.search(rf"(?:>|\s-o|\s--out\S*|\btouch|\bmkdir(?: -p)?)[ =]*\S*{ending}", script):
            return True
    return False


def _redeclares(context: RuleContext, lines: Sequence[n.Call]) -> bool:
    return any(covers(line.span, span) for _, span in context.problems("already-declared") for line in lines)
