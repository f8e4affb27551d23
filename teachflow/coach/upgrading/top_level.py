"""Statements that stand outside any workflow."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from teachflow.coach.analysis.code import covers, inside
from teachflow.coach.analysis.token_list import TokenList
from teachflow.coach.fixes.edits import (
    after,
    apply_edits,
    before,
    line_start,
    margin_of,
    removal,
    whole_lines,
)
from teachflow.coach.upgrading.rewrite import Rewrite, indented, is_changed, replace_variable, variable_uses
from teachflow.diagnostics import Edit, Span
from teachflow.syntax import free_names
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Script, WorkflowDef

_HANDLER = re.compile(r"workflow\s*\.\s*on(?:Complete|Error)(?=\s*\{)")
_COMMENTS_ABOVE = r"(?m)^[ \t]*((?://.*\n[ \t]*)+|/\*(?:[^*]|\*(?!/))*\*/[ \t]*\n[ \t]*)\Z"
_NOT_REPEATABLE = re.compile(r"\b([cC]hannel|new|random\w*|now|currentTimeMillis|nanoTime|execute)\b")


def top_level_statements(script: Script) -> Rewrite:
    """Moves them to the start of the workflow, since they used to run before it.

    A variable that a process, a function or another workflow reads becomes a function.
    """
    code, span = TokenList(script.span.source), script.statements[0].span
    workflows = [each for each in script.declarations if isinstance(each, WorkflowDef)]
    home = script.entry or (workflows[0] if len(workflows) == 1 else None)
    others = [each for each in script.declarations if each is not home]
    needed = {name for each in others for name in free_names(each)}
    shared: dict[str, n.Stmt] = {}
    for statement in reversed(script.statements):
        for name in needed.intersection(_variables_set_by(statement)):
            if name in shared or not _is_constant(code, name, statement):
                reason = "is read outside the workflow, and is not a constant. Pass it as an input"
                return Rewrite(statement.span, f"The top-level variable `{name}` {reason}.")
            shared[name] = statement
            needed |= free_names(statement)
    moving = [each for each in script.statements if each not in shared.values()]
    if moving and not home and workflows:
        return Rewrite(span, "The statements could belong to any of the file's workflows.")
    edits = list(_calls_of(code, script, shared))
    edits += (
        after(each.span._replace(end=each.span.start + found.end()), " =")
        for each in moving
        if (found := _HANDLER.match(each.span.text))
    )
    wholes = [_with_comments(each.span) for each in moving]
    functions = [_as_function(name, each, edits) for name, each in shared.items()]
    moved = _moved(script, home, wholes, edits) if wholes else []
    kept = [edit for edit in edits if not any(covers(each.span, edit.span) for each in script.statements)]
    done = [f"Made `{name}` a function, since other definitions read it." for name in reversed(shared)]
    place = f"the workflow `{home.name}`" if home and home.name else "the entry workflow"
    done += [f"Moved the top-level statements into {place}."] * bool(moving)
    return Rewrite(span, " ".join(done), [*functions, *moved, *kept])


def _variables_set_by(statement: n.Stmt) -> set[str]:
    targets = (target for each in inside(statement, n.Assign) for target in each.targets)
    declared = statement.names if isinstance(statement, n.Declare) else ()
    return {each.name for each in (*targets, *declared) if isinstance(each, n.Name | n.Param)}


def _value_of(statement: n.Stmt) -> n.Expr | None:
    match statement:
        case n.Assign(targets=(n.Name(),), op="=", value=value) | n.Declare(names=(_,), value=value):
            return value
    return None


def _is_constant(code: TokenList, name: str, statement: n.Stmt) -> bool:
    """Whether working its value out afresh for each use gives the same."""
    value = _value_of(statement)
    changes = [at for at in variable_uses(code, name) if is_changed(code, at)]
    return value is not None and len(changes) == 1 and not _NOT_REPEATABLE.search(value.span.text)


def _calls_of(code: TokenList, script: Script, shared: dict[str, n.Stmt]) -> Iterator[Edit]:
    for name, statement in shared.items():
        readers = [each for each in script.declarations if name in free_names(each)]
        spans = [each.span for each in (*readers, *script.statements) if each is not statement]
        for at in variable_uses(code, name):
            if any(covers(span, code.span(at)) for span in spans):
                yield replace_variable(code, at, f"{name}()" + ".call" * (code[at + 1].kind == "("))


def _as_function(name: str, statement: n.Stmt, edits: Sequence[Edit]) -> Edit:
    value = _value_of(statement)
    assert value
    start = statement.span.start + statement.span.text.index("=") + 1  # the value's span lacks its brackets
    text = apply_edits(statement.span._replace(start=start), edits).strip()
    return Edit(statement.span, f"def {name}() {{\n    return {indented(statement.span, '    ', text)}\n}}")


def _with_comments(span: Span) -> Span:
    """The span with the comment beside it, and those right above it unless they open the file."""
    text, start, end = span.source.text, span.start, span.end
    if re.fullmatch(r"\s*;?\s*//.*", text[end : whole_lines(span).end]):
        end = whole_lines(span).end
    comments = re.search(_COMMENTS_ABOVE, text[:start])
    if comments and comments.start() and not line_start(span).strip():
        start = comments.start(1)
    return Span(span.source, start, end)


def _moved(
    script: Script, home: WorkflowDef | None, spans: Sequence[Span], edits: Sequence[Edit]
) -> list[Edit]:
    source = script.span.source
    first = home.main[0].span if home and home.main else None
    margin = margin_of(first) if first and not line_start(first).strip() else "    "
    lines: list[str] = []
    removals: list[Edit] = []
    for span in spans:
        removed = removal(span).span
        is_spaced = source.text.startswith("\n", removed.end) and removed != span
        is_after_gap = not removed.start or source.text.endswith("\n\n", 0, removed.start)
        is_after_gap |= bool(removals) and removals[-1].span.end == removed.start and lines[-1].endswith("\n")
        removals.append(Edit(removed._replace(end=removed.end + (is_spaced and is_after_gap)), ""))
        lines.append(margin + indented(span, margin, apply_edits(span, edits)) + "\n" * is_spaced)
    text = "\n".join(lines).rstrip("\n")
    if home is None:
        return [*removals, after(script.span, f"workflow {{\n{text}\n}}\n")]
    if first is None:
        return [*removals, after(home.span._replace(end=home.span.end - 1), f"\n{text}\n")]
    text = f"\n{text}" if line_start(first).strip() else text.lstrip()
    return [*removals, before(_with_comments(first), f"{text}\n{margin}")]
