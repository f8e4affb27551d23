"""Lists and maps that are changed in place while other items, or other steps, hold them too."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.coach import wording
from teachflow.coach.analysis import ports
from teachflow.coach.analysis.changes import Change, changes_in
from teachflow.coach.analysis.code import inside, parameters
from teachflow.coach.analysis.flow import downstream
from teachflow.coach.context import SAMPLE, RuleContext
from teachflow.coach.fixes.edits import before, line_above, operand
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Channel, Node, Trace
from teachflow.diagnostics import Edit
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import FunctionDef, ProcessDef
from teachflow.values import Value, containers_in

_COPYING = {"sort": "toSorted", "unique": "toUnique"}


@rule("shared-mutation")
def shared_mutation(context: RuleContext) -> Notes:
    trace = context.trace
    for step in trace.nodes:
        changes = list(_changes_by(context, step))
        if not changes or step.name == "reduce":
            continue
        for container, holders in _changed_containers(trace, step):
            if sharing := _other_holders(trace, step, container, holders):
                kind = "map" if isinstance(container, dict) else "list"
                was = trace.journal.as_of(container, holders[0] + 1)
                yield note(
                    f"`{step.name}` changes the {kind} {wording.shown(was)}, which {sharing}",
                    f"Channels pass on the {kind} itself and never a copy, so every holder sees the change."
                    f" It ended as {wording.shown(container)}. In Nextflow steps run side by side, so what"
                    " each one sees can differ from run to run.",
                    changes[0].site.span,
                    f"Make a new {kind}, and leave the old one alone.",
                    [edit for change in changes for edit in _fix_by_copying(context, change)],
                    items=holders,
                    nodes=[step],
                )
                break


def _changes_by(context: RuleContext, step: Node) -> Iterator[Change]:
    """The changes in place that a step makes: in its closure or script, or in functions that those call."""
    code: n.Node | None = None
    if step.kind == "process":
        code = ports.definition_of(step)
    elif step.details.closure:
        code = context.code.at(step.details.closure.span)
    if code is None:
        return
    called = {call.name for call in inside(code, n.Call) if not call.receiver}
    for part in (code, *(each for each in context.code.all(FunctionDef) if each.name in called)):
        declared = [each for each in inside(part, n.Declare) if each.value and not _is_lookup(each.value)]
        fresh = {name.name for each in declared for name in each.names}
        yield from (change for change in changes_in(part) if change.root.name not in fresh)


def _is_lookup(value: n.Expr) -> bool:
    return isinstance(value, n.Name | n.Property | n.Index)


def _changed_containers(trace: Trace, step: Node) -> Iterator[tuple[Value, list[int]]]:
    """What changed after it was emitted, with the items that hold it. Inner ones come first."""
    for channel in (*step.inputs, *step.outputs):
        changed: dict[int, Value] = {}
        holders: dict[int, list[int]] = {}
        for item in channel.items[:SAMPLE]:
            for container in reversed(list(containers_in(trace.values[item]))):
                holders.setdefault(id(container), []).append(item)
                if trace.journal.changed_since(container, item + 1):
                    changed[id(container)] = container
        for key, container in changed.items():
            came_in = (_carries(trace, each, container) for each in step.inputs)
            if channel in step.inputs or (len(holders[key]) > 1 and not any(came_in)):
                yield container, holders[key]


def _carries(trace: Trace, channel: Channel, container: Value) -> bool:
    return any(_holds(trace, item, container) for item in channel.items[:SAMPLE])


def _holds(trace: Trace, item: int, container: Value) -> bool:
    return any(each is container for each in containers_in(trace.values[item]))


def _other_holders(trace: Trace, step: Node, container: Value, holders: list[int]) -> str:
    """Who else holds it, in words."""
    if len(holders) > 1:
        return f"{len(holders)} items share"
    if trace.channel_of(holders[0]).is_value and sum(task.node is step for task in trace.tasks) > 1:
        return "all of its tasks share"
    done_with_it, pending = step.upstream(), holders[:1]
    for item in pending:
        channel = trace.channel_of(item)
        siblings = (each for each in channel.producer.outputs if _carries(trace, each, container))
        for reader in (reader for each in (channel, *siblings) for reader in each.readers):
            if reader not in done_with_it and not any(reader in downstream(out) for out in step.outputs):
                return f"`{reader.name}` reads too"
        pending += [parent for parent in trace.parents_of(item)[:SAMPLE] if _holds(trace, parent, container)]
    return ""


def _fix_by_copying(context: RuleContext, change: Change) -> list[Edit]:
    site, name = change.site, change.root.name
    if isinstance(site, n.Call) and site.name in _COPYING:
        alone = isinstance(context.code.parent(site), n.ExprStmt) and change.target is change.root
        copying = Edit(site.name_span, _COPYING[site.name])
        return [before(site.span, f"{name} = "), copying] if alone else [copying]
    owner = context.code.enclosing(site, n.ClosureExpr) or context.code.enclosing(site, FunctionDef)
    statement = site if isinstance(site, n.Stmt) else context.code.parent(site)
    process = context.code.enclosing(site, ProcessDef)
    is_local = (owner and name in parameters(owner)) or (process and name in ports.inputs_of(process))
    if not (is_local and change.target is change.root and isinstance(statement, n.Stmt)):
        return []
    match site:
        case n.Assign(targets=(n.Property(name=key) as target,), op=op, value=value):
            text = value.span.text if op == "=" else f"{target.span.text} {op[:-1]} {operand(value)}"
            return [Edit(site.span, f"{name} = {name} + [{key}: {text}]")]
        case n.Binary(right=n.MapExpr() as added) | n.Call(name="putAll" | "addAll", args=(added,)):
            return [Edit(site.span, f"{name} = {name} + {operand(added)}")]
        case n.Binary(right=added) | n.Call(name="add", args=(added,)):
            return [Edit(site.span, f"{name} = {name} + [{added.span.text}]")]
    return [line_above(statement.span, f"{name} = {name}.clone()")]
