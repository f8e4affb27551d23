"""Dollars and backslashes, which Nextflow reads before bash does."""

from __future__ import annotations

import re

from teachflow.coach.analysis import bash, ports
from teachflow.coach.analysis.code import covers, uses
from teachflow.coach.analysis.scopes import visible_names
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, line_start, occurrences, replace_expression
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Diagnostic, Edit, Span
from teachflow.support.wording import one_line
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef
from teachflow.syntax.error_details import DroppedText, UndefinedName
from teachflow.values import FilePath
from teachflow.values.model.error_details import receiver_of

_OWNERS = "Between double quotes, every `$` belongs to Nextflow, which fills it in before the script runs."
_BASH_FORMS = r"(?<!\\)\$\{(?:[#!]\w|\w+(?:\[[@*]\]|:[-=+?\d]|[#%^]|,,?\}|/(?!\s)))"


@rule("missing-braces", one_per_file=True)
def missing_braces(context: RuleContext) -> Notes:
    for error, span in context.problems("undefined-name", "no-such-variable", "unknown-property"):
        site = context.code.at(span._replace(start=span.end - 1))
        if not (isinstance(site, n.Name | n.Property) and line_start(site.span).endswith("$")):
            continue
        name, process = error.name, context.code.enclosing(site, ProcessDef)
        if isinstance(site, n.Property):
            is_text = isinstance(receiver_of(error), str | int | FilePath) and not error.hint
            meant = site.receiver.span.text if is_text else ""
        elif process and bash.assigns(process.span.text, name):
            continue
        else:
            starts = (each for each in visible_names(context.code, site) if name.startswith(f"{each}_"))
            meant = max(starts, key=len, default="")
        if meant:
            rest = site.span.text.removeprefix(meant)
            yield note(
                f"In `${site.span.text}`, Nextflow takes `{rest}` for code",
                "After a bare `$`, it reads on through letters, digits, `_` and dots.",
                span,
                "If that is plain text, put braces around the part that is to be filled in.",
                [Edit(site.span, f"{{{meant}}}{rest}")],
            )


@rule("bash-variable", one_per_file=True)
def bash_variable(context: RuleContext) -> Notes:
    for error, span in context.problems("undefined-name", "no-such-variable"):
        if not context.has_note("missing-braces", "missing-label"):
            yield from _undefined(context, error, span)
    for error, span in context.problems("dropped-text"):
        if span.text.startswith("$") and _is_relevant(context, error):
            text, process = one_line(span.text.rstrip()), error.details_as(DroppedText).process
            yield note(
                f"Nextflow drops `{text}` from this {'script' if process else 'string'}",
                f"{_OWNERS} `{text}` means nothing to Nextflow, so version 26.04 leaves it out without a"
                " word, and later versions refuse it.",
                span,
                f"For bash or awk to see it, write `\\{text}`.",
                [before(each, "\\") for each in occurrences(span, r"\$")],
            )
    for _, span in context.problems("bash-placeholder"):
        forms = list(occurrences(span.source.whole, _BASH_FORMS))
        yield note(
            "This `${...}` is written for bash, and Nextflow cannot read it",
            _OWNERS,
            span,
            "Write `\\${...}`. That works on a bash variable, so copy an input into one first.",
            [before(each, "\\") for each in forms],
        )


def _is_relevant(context: RuleContext, warning: Diagnostic) -> bool:
    """Whether to explain the warning: after a run, not if it lies in a process that was never called."""
    called = {ports.definition_of(process).name for process in context.processes}
    process = warning.details_as(DroppedText).process
    return not context.has_run or not process or process in called


def _undefined(context: RuleContext, error: Diagnostic, span: Span) -> Notes:
    name, text = error.name, span.source.text
    title = f"`${name}` is read by Nextflow, which has no `{name}`"
    opening = re.search(r"\$\{?\s*$", text[max(span.start - 4, 0) : span.start + span.text.startswith("$")])
    expr = context.code.at(span._replace(start=span.end - 1))
    definition = context.code.enclosing(expr, ProcessDef)
    if name.startswith("$"):
        meant = _from_environment(name[1:]) if name.isupper() else name[1:]
        title = f"`{name}` is how bash reads a variable"
        cause = "A `$` stands before a name only inside a double-quoted string."
        yield note(title, cause, span, f"Write `{meant}`.", [Edit(span, meant)])
    elif not opening:
        return
    elif error.details.process if isinstance(error.details, UndefinedName) else context.failed_task:
        script = definition.span.text if definition else text
        dollar = Span(span.source, start := text.rindex("$", 0, span.start + 1), start + 1)
        follows_word = re.search(r"[\w\])]$", line_start(dollar)) and "Rscript" in script
        is_sure = name.isupper() or bash.assigns(script, name) or follows_word or "perl" in script
        is_declared = definition and any(uses(line, name) for line in definition.inputs)
        if is_sure or not (error.hint or is_declared):
            otherwise = "" if is_sure else f", or else declare `val {name}` under `input:`"
            advice = f"For a variable of the script's own, write `\\${name}`{otherwise}."
            yield note(title, _OWNERS, span, advice, [before(dollar, "\\")] if is_sure else [])
    elif name.isupper() and isinstance(expr, n.Name) and not error.hint:
        value, cause = _from_environment(name), "Nextflow does not see the shell's variables by name."
        yield note(title, cause, span, f"Use `{value}`.", [replace_expression(expr, value)])


def _from_environment(name: str) -> str:
    return "launchDir" if name == "PWD" else f"env('{name}')"


@rule("bash-variable", one_per_file=True)
def escaped_by_mistake(context: RuleContext) -> Notes:
    for task in context.failed_tasks():
        unbound = re.search(r"(\w+): unbound variable", bash.stderr(task))
        if unbound and unbound[1] in task.inputs and task.written:
            name = unbound[1]
            for escaped in occurrences(task.written, rf"\\\$\{{?{name}\b"):
                yield note(
                    f"`\\${name}` is left for bash, which has no `{name}`",
                    f"`{name}` is an input, so Nextflow must fill it in. The backslash stops that.",
                    escaped,
                    "Remove the backslash.",
                    [Edit(escaped._replace(end=escaped.start + 1), "")],
                )


@rule("lost-backslash", one_per_file=True)
def lost_backslash(context: RuleContext) -> Notes:
    cause = (
        "In a string, Nextflow reads a backslash as the start of an escape such as `\\n`, and this is none."
    )
    for error, span in context.problems("dropped-text"):
        if span.text.startswith("\\") and _is_relevant(context, error):
            rest = span.source.text[span.end :].partition("\n")[0]
            is_trailing = span.text[1:] in (" ", "\t") and not rest.strip()
            yield note(
                f"Nextflow drops `{one_line(span.text)}` from this string",
                f"{cause} Version 26.04 leaves it out without a word, and later versions refuse it.",
                span,
                "Remove the space after it." if is_trailing else "Write the backslash twice.",
                [Edit(span, "\\") if is_trailing else before(span, "\\")],
            )
    for error, span in context.problems("bad-escape"):
        quotes = "'''" if span.source.text.startswith("'''", span.start) else "'"
        strings = occurrences(span.to(span.source.whole), rf"(?s){quotes}(\\.|.)*?{quotes}")
        pairs = occurrences(next(strings, span), r"(?s)\\.")
        yield note(
            f"`{error.name}` cannot stand in a string",
            cause,
            span,
            "Write the backslash twice. For a regular expression, `/.../` needs no doubling.",
            [before(each, "\\") for each in pairs if each.text[1] not in "btnfrsu\"'\\$01234567\r\n"],
        )


@rule("lost-backslash", one_per_file=True)
def escaped_line_break(context: RuleContext) -> Notes:
    for process, tasks in context.processes.items():
        if not (tasks and bash.keeps_its_indent(tasks[0])):
            continue
        for string in bash.scripts_of(process):
            code = [part.span for part in getattr(string, "parts", ()) if isinstance(part, n.Expr)]
            for escape in occurrences(string.span, r"(?s)\\."):
                if escape.text == "\\n" and not any(covers(span, escape) for span in code):
                    yield note(
                        f"Nextflow makes `\\n` a line break, so `{process.name}`'s script stays indented",
                        bash.INDENT_RULE,
                        escape,
                        "Write the backslash twice, so that the script gets `\\n` itself.",
                        [before(escape, "\\")],
                        nodes=[process],
                    )
