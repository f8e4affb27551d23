"""Strings in which a variable's name stands where its value was meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from teachflow.coach.analysis import bash
from teachflow.coach.analysis.scopes import visible_names
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, double_quoted, occurrences
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Edit, Span
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef

_EVERYWHERE = ("params", "projectDir", "launchDir", "baseDir", "moduleDir", "workflow")
# Their strings are read by something else that gives `$` a meaning.
_READ_LATER = (
    "replaceAll replaceFirst replace contains eval execute beforeScript afterScript containerOptions"
)


def _strings(context: RuleContext, mark: str) -> Iterator[n.Literal]:
    for literal in context.code.all(n.Literal):
        if isinstance(literal.value, str) and mark in literal.value and literal.span.text[0] in "'\"":
            call = context.code.parent(literal)
            process = context.code.enclosing(literal, ProcessDef)
            if isinstance(call, n.Call) and call.name in _READ_LATER.split():
                continue
            if not (process and process.kind == "shell") and bash.is_bash(literal.value):
                yield literal


@rule("single-quotes", one_per_file=True)
def single_quotes(context: RuleContext) -> Notes:
    for literal in _strings(context, "$"):
        text, known = literal.span.text, {*visible_names(context.code, literal), *_EVERYWHERE}
        found = occurrences(literal.span, r"(?<!\\)\$(\{[^{}]+\}|\w+)")
        roots = {each: re.split(r"\W", each.text.lstrip("${"))[0] for each in found}
        meant = [each for each, name in roots.items() if name in known and not bash.assigns(text, name)]
        if text[0] != "'" or not meant:
            continue
        edits = [edit for edit in double_quoted(literal) if not any(_starts_in(edit, each) for each in meant)]
        advice = "Use double quotes."
        is_per_task = not set(roots.values()).issubset(_EVERYWHERE)
        if is_per_task and getattr(context.code.parent(literal), "name", "") == "publishDir":
            advice = "Use double quotes, in a closure so that each task fills in its own inputs."
            edits = [before(literal.span, "{ "), *edits, after(literal.span, " }")]
        yield note(
            f"`{meant[0].text}` is not filled in, since it stands between single quotes",
            "Nextflow fills in `${...}` only between double quotes. Here the text stays exactly as typed.",
            meant[0],
            advice,
            edits,
            repeats=len(meant),
        )


def _starts_in(edit: Edit, span: Span) -> bool:
    return span.start <= edit.span.start < span.end


@rule("missing-dollar", one_per_file=True)
def missing_dollar(context: RuleContext) -> Notes:
    for literal in _strings(context, "{"):
        found = occurrences(literal.span, r"(?<![$!\\%@{])\{\w+(\.\w+)*\}")
        meant = [
            each for each in found if re.split(r"\W", each.text)[1] in visible_names(context.code, literal)
        ]
        if meant and "$" not in literal.span.text:
            yield note(
                f"`{meant[0].text}` is not filled in, since it has no `$`",
                "Braces alone are plain text. Nextflow fills in `${...}`, between double quotes.",
                meant[0],
                "Put a `$` before the brace.",
                [*double_quoted(literal), *(before(each, "$") for each in meant)],
                repeats=len(meant),
            )
