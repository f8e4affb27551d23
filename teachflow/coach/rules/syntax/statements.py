"""Statements of a workflow that do nothing, or do it at another time than they seem to."""

from __future__ import annotations

import re

from teachflow.coach.analysis.changes import changes_in
from teachflow.coach.analysis.code import assignments, covers, inside, root_of, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, occurrences, operand
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow.registry import OPERATOR_NAMES
from teachflow.diagnostics import Edit
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import Declaration, FunctionDef, IncludeName, ProcessDef, WorkflowDef

# Lists have none of these methods, so the receiver is a channel.
_MAKE_A_CHANNEL = (
    "map flatMap filter mix concat combine groupTuple splitCsv splitText splitFasta ifEmpty distinct"
)
_HAVE_EFFECTS = "view set tap dump subscribe info warn append copyTo moveTo write mkdirs delete execute"
_PURE = ("tuple", "record", "file", "files", "groupKey")


def _discarded(statement: n.Stmt) -> tuple[n.Name, n.Call] | None:
    """The channel and the last call of `name.map { ... }`, when the statement does nothing else."""
    if not (isinstance(statement, n.ExprStmt) and isinstance(last := statement.expr, n.Call)):
        return None
    root: n.Expr | None = last
    while isinstance(root, n.Call):
        root = root.receiver
    is_variable = isinstance(root, n.Name) and root.name not in ("channel", "Channel")
    return (root, last) if isinstance(root, n.Name) and is_variable and _is_only_a_channel(last) else None


def _is_only_a_channel(call: n.Call) -> bool:
    """Whether it makes a channel, and does nothing else."""
    acts = any(
        each.name in _HAVE_EFFECTS.split() if each.receiver else each.name not in _PURE
        for each in inside(call, n.Call)
    )
    return _makes_a_channel(call) and not (acts or inside(call, n.Assert) or any(changes_in(call)))


def _makes_a_channel(call: n.Call) -> bool:
    if call.name == "join":  # a list's `join` takes text
        return isinstance(next(iter(call.args), None), n.Name)
    return call.name in _MAKE_A_CHANNEL.split() or (call.name in ("collect", "flatten") and not call.args)


@rule("result-unused")
def result_unused(context: RuleContext) -> Notes:
    if not context.options.policy.complete and not context.processes:
        return  # the inspector shows every step, so each is of use
    for body in context.code.workflow_bodies():
        for place, statement in enumerate(body):
            branches = [*statement.then, *statement.otherwise] if isinstance(statement, n.If) else [statement]
            for root, call in filter(None, map(_discarded, branches)):
                later = (each for each in body[place + 1 :] if not _discarded(each))
                if reader := next((each for each in later if uses(each, root.name)), None):
                    steps = context.steps_at(call.name_span)
                    yield note(
                        f"The result of `{call.name}` is thrown away, and `{root.name}` is unchanged",
                        f"An operator makes a new channel, so line {reader.span.line} reads the old one.",
                        call.name_span.to(call.span),
                        "Assign the result.",
                        [before(call.span, f"{root.name} = ")],
                        nodes=[node for step in steps for node in step.upstream()[:2]],
                    )


@rule("result-unused")
def changed_too_late(context: RuleContext) -> Notes:
    if not context.options.policy.complete:
        return  # a later cell may read it
    for workflow in context.code.all(WorkflowDef):
        ends = {each.name for each in (*workflow.emits, *workflow.publishes)}
        for statement in inside(workflow, n.Assign):
            name, call, span = statement.targets[0].span.text, statement.value, statement.span
            if not isinstance(call, n.Call) or root_of(call).span.text != name or name in ends:
                continue
            changes = [each for each in inside(workflow, n.Assign) if each.targets[0].span.text == name]
            in_changes = {part for each in changes for part in (each.targets[0], root_of(each.value))}
            mentions = uses(workflow, name)
            readers = [each for each in mentions if each not in in_changes and not covers(span, each.span)]
            is_last = all(each.span.source is span.source and each.span.start < span.end for each in mentions)
            if readers and is_last and _is_only_a_channel(call):
                yield note(
                    f"Nothing reads `{name}` after `{call.name}` has changed it",
                    f"Line {readers[-1].span.line} took the channel as it was then.",
                    statement.span,
                    f"Move this line above line {readers[-1].span.line}.",
                )


@rule("operator-as-function")
def operator_as_function(context: RuleContext) -> Notes:
    for call in context.code.all(n.Call):
        if call.receiver or call.name not in OPERATOR_NAMES or not call.args:
            continue
        if isinstance(call.args[0], n.ClosureExpr) or _is_sound(context, call):
            continue
        if not any(covers(call.span, each.span) and each.code == "python-habit" for each in context.notes):
            yield note(
                f"`{call.name}` is an operator, but is written as a function",
                "An operator needs a channel before it, with a dot or a `|`. Nextflow calls the result of"
                " this call an `OpCall`.",
                call.span,
                "Put what it should work on first, then a dot.",
                _after_a_dot(call),
            )


def _is_sound(context: RuleContext, call: n.Call) -> bool:
    """Whether the call is right: it follows a `|`, maybe by way of a variable, or calls the script's own."""
    code = context.code
    if any(isinstance(each, n.ClosureExpr | ProcessDef | FunctionDef) for each in code.ancestors(call)):
        return True
    piped = [each.span for each in code.piped()]
    if any(covers(each, call.span) for each in piped) or _is_defined(context, call.name):
        return True
    for name, value in assignments(*code.roots):
        is_own_closure = name == call.name and isinstance(value, n.ClosureExpr)
        if is_own_closure or (value is call and any(each.text == name for each in piped)):
            return True
    return False


def _is_defined(context: RuleContext, name: str) -> bool:
    own = {getattr(each, "name", None) for each in context.code.all(Declaration)}
    own.update((each.alias for each in context.code.all(IncludeName)), context.options.imported)
    return name in own


def _after_a_dot(call: n.Call) -> list[Edit]:
    first, *others = call.args
    if call.name in ("min", "max") and others and not isinstance(others[-1], n.ClosureExpr):
        return [Edit(call.span, f"[{', '.join(arg.span.text for arg in call.args)}].{call.name}()")]
    rest = sorted((each.span for each in (*others, *call.named)), key=lambda span: span.start)
    trails = others and isinstance(others[-1], n.ClosureExpr) and others[-1].span.end == call.span.end
    closure = f" {rest.pop().text}" if trails else ""
    brackets = f"({', '.join(span.text for span in rest)})" if rest or not closure else ""
    return [Edit(call.span, f"{operand(first)}.{call.name}{brackets}{closure}")]


@rule("never-called")
def never_called(context: RuleContext) -> Notes:
    for body in context.code.workflow_bodies():
        for statement in body:
            if not (isinstance(statement, n.ExprStmt) and isinstance(statement.expr, n.Name)):
                continue
            name = statement.expr.name
            inputs = {each.name: len(each.inputs) for each in context.code.all(ProcessDef)}
            inputs |= {each.name: len(each.takes) for each in context.code.all(WorkflowDef) if each.name}
            original = next((each.name for each in context.code.all(IncludeName) if each.alias == name), name)
            if original in inputs:
                yield note(
                    f"`{name}` is named, but never called",
                    "A name alone does nothing, so no task runs.",
                    statement.span,
                    "Call it, with its inputs in the brackets.",
                    [] if inputs[original] else [after(statement.span, "()")],
                )


@rule("punctuation")
def slip_that_compiles(context: RuleContext) -> Notes:
    """A wrong or missing sign, where Nextflow can read the rest as something else."""
    for site in context.code.all(n.Index):
        gap = site.span._replace(start=site.receiver.span.end)
        if isinstance(site.receiver, n.ListExpr) and re.match(r" +\[", gap.text):
            cause = "Without it, the second list picks elements out of the first."
            yield note("A `,` is missing between two lists", cause, gap, edits=[before(gap, ",")])
    for body in context.code.workflow_bodies():
        for place, statement in enumerate(body):
            span = statement.span
            if re.match(r"\w+ *<-", span.text):
                sign, cause = next(occurrences(span, "<-")), "Nextflow reads it as `<` and a minus sign."
                yield note("`<-` should be `=`", cause, sign, edits=[Edit(sign, "=")])
            name = re.match(r"(\w+) *(\(\)|\{)", span.text)
            if place and name and name[1] in OPERATOR_NAMES and not _is_defined(context, name[1]):
                cause = "Without it, the operator is not joined to the channel above, and does nothing."
                yield note(f"A `.` is missing before `{name[1]}`", cause, span, edits=[before(span, ".")])
