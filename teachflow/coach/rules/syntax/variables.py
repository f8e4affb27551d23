"""Variables that are read where, or when, they do not hold what was meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from teachflow.coach.analysis import ports
from teachflow.coach.analysis.changes import changes_in
from teachflow.coach.analysis.code import assigned, covers, inside, parameters, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import before, removal, wrap
from teachflow.coach.rule import Notes, note, rule
from teachflow.diagnostics import Edit
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef, Script, WorkflowDef

_RUN_LATER = ("map", "flatMap", "filter", "view", "subscribe")


@rule("read-too-early")
def read_too_early(context: RuleContext) -> Notes:
    for body in context.code.workflow_bodies():
        for place, statement in enumerate(body[:-1]):
            for name, operator in _filled_later(statement):
                later = ((reader.span, use) for reader in body[place + 1 :] for use in uses(reader, name))
                at_once = (each for each in later if not context.code.enclosing(each[1], n.ClosureExpr))
                for reader, read in islice(at_once, 1):
                    prints = reader.text.startswith(("print", "log."))
                    yield note(
                        f"`{name}` is read before `{operator}` has put anything in it",
                        "Items start to flow only after the last line of the workflow.",
                        read.span,
                        "Print it when the run ends, or use `collect`, `count` or `sum` instead.",
                        wrap(reader, "workflow.onComplete = { ", " }") if prints else [],
                    )


def _filled_later(statement: n.Stmt) -> Iterator[tuple[str, str]]:
    """The outer variables that an operator's closure changes."""
    for closure, operator in _operator_closures(statement):
        changed = assigned(closure) | {change.root.name for change in changes_in(closure)}
        yield from ((name, operator) for name in sorted(changed - {"it", *parameters(closure)}))


@rule("variable-scope")
def hidden_by_def(context: RuleContext) -> Notes:
    for error, span in context.problems("undefined-name", "no-such-variable"):
        homes = [*context.code.all(ProcessDef), *context.code.all(WorkflowDef), *context.code.all(Script)]
        home = next((each for each in homes if covers(each.span, span)), None)
        if home is None and context.failed_task:  # a `shell:` block or a template is a source of its own
            home = ports.definition_of(context.failed_task.node)
        for declared in inside(home, n.Declare) if home else ():
            is_later = not isinstance(home, ProcessDef) and declared.span.start > span.start
            if [each.name for each in declared.names] != [error.name] or is_later:
                continue
            owner = context.code.parent(declared)
            if isinstance(owner, ProcessDef) and owner.kind == "shell":
                cause = "`!{...}` does not see a variable that has `def`."
            elif isinstance(owner, ProcessDef):
                cause = "A variable that has `def` exists only in its own section of the process."
            elif isinstance(owner, n.If | n.Try | n.Catch | n.ClosureExpr):
                cause = "A variable that has `def` exists only between the braces that hold it."
            else:
                continue
            keyword = declared.span._replace(end=declared.names[0].span.start)
            in_closure = context.code.enclosing(declared, n.ClosureExpr)
            yield note(
                f"The `def {error.name}` on line {declared.span.line} is not seen here",
                cause,
                span,
                "Let the closure give the value as its result." if in_closure else "Leave out `def`.",
                [] if in_closure or not declared.value else [Edit(keyword, "")],
            )
            break


@rule("variable-scope")
def shared_by_closures(context: RuleContext) -> Notes:
    for body in context.code.workflow_bodies():
        writers: dict[str, list[n.Assign]] = {}
        for closure, _ in (each for statement in body for each in _operator_closures(statement)):
            firsts = {each.targets[0].span.text: each for each in reversed(inside(closure, n.Assign))}
            for name, assign in firsts.items():
                is_outer = name.isidentifier() and name not in parameters(closure)
                if is_outer and assign.op == "=" and not uses(assign.value, name):
                    writers.setdefault(name, []).append(assign)
        for name, assigns in ((name, each) for name, each in writers.items() if len(each) > 1):
            outer = [each.span for each in body if re.fullmatch(rf"(def )?{name}( *= *\S+)?", each.span.text)]
            yield note(
                f"{len(assigns)} closures write to the one variable `{name}`",
                "In Nextflow they run at the same time, so one can read the value of another.",
                assigns[0].span,
                f"Give each its own variable, with `def {name}`.",
                [*map(removal, outer), *(before(each.span, "def ") for each in assigns)],
            )


def _operator_closures(statement: n.Stmt) -> Iterator[tuple[n.ClosureExpr, str]]:
    for call in (each for each in inside(statement, n.Call) if each.name in _RUN_LATER):
        yield from ((arg, call.name) for arg in call.args if isinstance(arg, n.ClosureExpr))
