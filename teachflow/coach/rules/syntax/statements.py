"""Statements of a workflow that do nothing, or do it at another time than they seem to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from teachflow.coach.analysis.changes import changes_in
from teachflow.coach.analysis.code import covers, inside, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, before, operand
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow.registry import OPERATOR_NAMES
from teachflow.diagnostics.notes import Edit
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import FunctionDef, IncludeName, ProcessDef, Script, WorkflowDef

# Lists have none of these methods, so the receiver is a channel.
_MAKE_A_CHANNEL = (
    "map flatMap filter mix concat combine groupTuple splitCsv splitText splitFasta ifEmpty distinct"
)
_RUN_LATER = ("map", "flatMap", "filter", "view", "subscribe")
_HAVE_EFFECTS = "view set tap dump subscribe info warn append copyTo moveTo write mkdirs delete execute"
_PURE = ("tuple", "record", "file", "files", "groupKey")


def _bodies(context: RuleContext) -> Iterator[Sequence[n.Stmt]]:
    yield from (workflow.main for workflow in context.code.all(WorkflowDef))
    yield from (script.statements for script in context.code.all(Script))


def _discarded(statement: n.Stmt) -> tuple[n.Name, n.Call] | None:
    """The channel and the last call of `name.map { ... }`, when the statement does nothing else."""
    if not (isinstance(statement, n.ExprStmt) and isinstance(last := statement.expr, n.Call)):
        return None
    root: n.Expr | None = last
    while isinstance(root, n.Call):
        root = root.receiver
    if not isinstance(root, n.Name) or root.name in ("channel", "Channel") or not _makes_a_channel(last):
        return None
    calls = inside(last, n.Call)
    acts = any(
        each.name in _HAVE_EFFECTS.split() if each.receiver else each.name not in _PURE for each in calls
    )
    return None if acts or inside(last, n.Assert) or any(changes_in(last)) else (root, last)


def _makes_a_channel(call: n.Call) -> bool:
    if call.name == "join":  # a list's `join` takes text
        return isinstance(next(iter(call.args), None), n.Name)
    return call.name in _MAKE_A_CHANNEL.split() or (call.name in ("collect", "flatten") and not call.args)


@rule("result-unused")
def result_unused(context: RuleContext) -> Notes:
    if context.run and not context.run.options.policy.complete and not context.processes:
        return  # the inspector shows every step, so each is of use
    for body in _bodies(context):
        for place, statement in enumerate(body):
            branches = [*statement.then, *statement.otherwise] if isinstance(statement, n.If) else [statement]
            for root, call in filter(None, map(_discarded, branches)):
                readers = (
                    each for each in body[place + 1 :] if uses(each, root.name) and not _discarded(each)
                )
                if reader := next(readers, None):
                    yield note(
                        f"The result of `{call.name}` is thrown away, and `{root.name}` is unchanged",
                        "An operator makes a new channel, and never changes the one before the dot. So line"
                        f" {reader.span.line} still reads the old `{root.name}`.",
                        call.name_span.to(call.span),
                        "Assign the result.",
                        [before(call.span, f"{root.name} = ")],
                        nodes=[
                            node for step in context.steps_at(call.name_span) for node in step.upstream()[:2]
                        ],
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
                "With nothing before it, an operator only waits for a `|` to bring it a channel. So it reads"
                " no item, and its result is no channel. Nextflow calls that result an `OpCall`.",
                call.span,
                "Put what it should work on first, then a dot.",
                _after_a_dot(call),
            )


def _is_sound(context: RuleContext, call: n.Call) -> bool:
    """It follows a pipe, at once or by way of a variable, or it is not the operator."""
    code = context.code
    if any(isinstance(each, n.ClosureExpr | ProcessDef | FunctionDef) for each in code.ancestors(call)):
        return True
    definitions: list[FunctionDef | ProcessDef | WorkflowDef]
    definitions = [*code.all(FunctionDef), *code.all(ProcessDef), *code.all(WorkflowDef)]
    own = {each.name for each in definitions} | {each.alias for each in code.all(IncludeName)}
    own.update(context.run.options.imported if context.run else ())
    piped = [each.right for each in code.all(n.Binary) if each.op == "|"]
    held: list[tuple[str, n.Expr | None]]
    held = [(target.span.text, each.value) for each in code.all(n.Assign) for target in each.targets]
    held += [(target.name, each.value) for each in code.all(n.Declare) for target in each.names]
    own.update(name for name, value in held if isinstance(value, n.ClosureExpr))
    if any(value is call and each.span.text == name for name, value in held for each in piped):
        return True
    return call.name in own or any(covers(each.span, call.span) for each in piped)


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
    for body in _bodies(context):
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


@rule("read-too-early")
def read_too_early(context: RuleContext) -> Notes:
    for body in _bodies(context):
        for place, statement in enumerate(body[:-1]):
            for name, operator in _filled_later(statement):
                for reader in body[place + 1 :]:
                    if read := next(
                        (use for use in uses(reader, name) if not context.code.enclosing(use, n.ClosureExpr)),
                        None,
                    ):
                        prints = reader.span.text.startswith(("print", "log."))
                        yield note(
                            f"`{name}` is read before `{operator}` has put anything in it",
                            "The lines of a workflow only connect its steps. Items start to flow after the"
                            f" last line, so the closure on line {statement.span.line} has not run yet.",
                            read.span,
                            "Let the channel make the result, with `collect`, `count` or `sum`, and `view`"
                            " that. Or print it when the run is over.",
                            [before(reader.span, "workflow.onComplete { "), after(reader.span, " }")]
                            if prints
                            else [],
                        )
                        break


def _filled_later(statement: n.Stmt) -> Iterator[tuple[str, str]]:
    """The outer variables that an operator's closure changes."""
    for call in inside(statement, n.Call):
        for closure in (
            arg for arg in call.args if isinstance(arg, n.ClosureExpr) and call.name in _RUN_LATER
        ):
            own = {"it", *(param.name for param in inside(closure, n.Param))}
            targets = (target for assign in inside(closure, n.Assign) for target in assign.targets)
            names = [target.name for target in targets if isinstance(target, n.Name)]
            names += [change.root.name for change in changes_in(closure)]
            yield from ((name, call.name) for name in dict.fromkeys(names) if name not in own)
