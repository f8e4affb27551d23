"""Items whose shape does not fit the declaration or the closure that takes them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from teachflow.coach import wording
from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import uses
from teachflow.coach.analysis.flow import GATHERERS, upstream_chain
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import (
    insert_map,
    insert_operators,
    remove_operator,
    step_options,
)
from teachflow.coach.fixes.fitting import ElementNames, qualifier
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.wording import names, shown
from teachflow.dataflow import Channel, Node
from teachflow.dataflow.error_details import TupleMismatch
from teachflow.diagnostics import Diagnostic, Edit, Note, Span
from teachflow.support.wording import listed, plural
from teachflow.syntax import nodes as n
from teachflow.values import Value, as_list, is_list, member_names
from teachflow.values.model.error_details import ArgumentMismatch, BadValue

_Diagnosis: TypeAlias = tuple[str, str, list[Edit]]  # the cause, the advice and the fix

_LONGEST_TUPLE = 4  # anything longer is more likely a gathered list
_KEEP_SHAPE = ("view", "filter", "unique", "distinct", "take", "first", "dump", "branch", "ifEmpty")


@rule("tuple-shape")
def tuple_shape(context: RuleContext) -> Notes:
    step = context.failed_step
    if step and context.has_note_on_input(step):
        return
    for error, span in context.problems("tuple-shape"):
        line, item = context.code.at(span), error.details
        if step and isinstance(item, TupleMismatch):
            members = list(ports.members_of(line)) if isinstance(line, n.Call) else []
            labels = [ports.label_of(member) for member in members] or item.names
            declared = ElementNames(f"`{step.name}` declares", labels, members, ports.definition_of(step))
            yield _mismatch_note(context, span, declared, item.value, step.inputs[item.place])
    for error, span in context.problems("closure-arity"):
        closure, call = context.code.at(span), error.details_as(ArgumentMismatch)
        if isinstance(closure, n.ClosureExpr) and closure.params and len(call.args) == 1:
            declared = ElementNames("the closure takes", call.names, closure.params, closure)
            source = step.inputs[0] if step and step in context.steps_with(span) else None
            yield _mismatch_note(context, span, declared, call.args[0], source)
    for error, span in context.problems("unknown-method", "unknown-property"):
        yield from _taken_whole(context, error, span)
    for error, span in context.problems("invalid-path"):
        yield from _tuple_for_path(context, error, span)
    for error, span in context.problems("bad-item"):
        if step and step.name == "groupTuple":
            cause = "`groupTuple` groups by the first element of each tuple, and this item has none."
            advice = "Give each item a key first, with `map { item -> tuple(key, item) }`."
            title = f"{shown(error.details_as(BadValue).value)} is not a tuple"
            yield note(title, cause, span, advice, items=_failed_items(context))


def _failed_items(context: RuleContext) -> list[int]:
    task, item = context.failed_task, context.failed_item
    return list(task.parents) if task else [] if item is None else [item]


def _mismatch_note(
    context: RuleContext, span: Span, declared: ElementNames, value: Value, source: Channel | None
) -> Note:
    step, is_opened = context.failed_step, isinstance(value, dict) and not declared.is_closure
    values = as_list(value) if is_list(value) else list(value.values()) if is_opened else [value]
    earlier = upstream_chain(source) if source else ()
    maker = next((node for node in earlier if node.name not in _KEEP_SHAPE), None)
    why, advice, edits = (
        (maker and _known_cause(context, maker, values, len(declared.names)))
        or _wrong_kind(context, declared, value, source)
        or _match_names_to_elements(declared, values)
    )
    has = f"has {plural(len(values), 'element')}" if is_list(value) else "is not a tuple"
    return note(
        f"{shown(value)} {has}, but {declared.takes} {len(declared.names)}: `{', '.join(declared.names)}`",
        f"{why} Elements are matched to names by position, and the numbers must agree.",
        span,
        advice,
        edits,
        items=_failed_items(context),
        nodes=[step] if step else [],
    )


def _match_names_to_elements(declared: ElementNames, values: Sequence[Value]) -> _Diagnosis:
    fit = declared.fit(values)
    pairs = fit.pairs if fit else {place: place for place in range(min(len(values), len(declared.names)))}
    if spare := [name for place, name in enumerate(declared.names) if place not in pairs]:
        why = f"Nothing is left for {names(spare)}."
    else:
        spare_values = [value for at, value in enumerate(values) if at not in pairs.values()]
        why = f"No name is left for {wording.values(spare_values)}."
    # Where the names fit in several ways, only spare elements at the end leave every name its meaning.
    keeps_places = len(values) > len(pairs) and all(place == at for place, at in pairs.items())
    edits = declared.rewritten(fit, values) if fit and (fit.is_only or keeps_places) else []
    if not (fit and edits):
        return why, "Reshape the items with `map`, or change the names and the code that uses them.", []
    meanings = listed(f"`{declared.names[place]}` is {shown(values[at])}" for place, at in pairs.items())
    return why, f"Give each element one name: below, {meanings}.", edits


def _wrong_kind(
    context: RuleContext, declared: ElementNames, value: Value, source: Channel | None
) -> _Diagnosis | None:
    """The diagnosis for an item that no choice of names would fit."""
    if isinstance(value, dict) and declared.is_closure:
        advice = f"Take it with one name, and read its keys, as in `row.{next(iter(value), 'key')}`."
        return "A map is not taken apart.", advice, []
    if not (is_list(value) and source and (step := context.failed_step)):
        return None
    if value and all(is_list(each) and len(each) == len(declared.names) for each in value):
        edits = insert_operators(context.code, step, step.inputs.index(source), "flatMap()")
        return "This one item is a whole list of such tuples.", "`flatMap` sends each on by itself.", edits
    items = context.sample(source)
    if other := next((each for each in items if is_list(each) and len(each) != len(value)), None):
        why = f"The items differ in length: {shown(other)} has {len(other)}."
        return why, "Give every item the same shape, in the step that makes them.", []
    return None


def _taken_whole(context: RuleContext, error: Diagnostic, span: Span) -> Notes:
    """A closure's only parameter is a tuple, and is used as if it were one element."""
    site, item = context.code.at(span), context.failed_item
    closure = context.code.enclosing(site, n.ClosureExpr)
    if not (isinstance(site, n.Call | n.Property) and site.receiver and closure):
        return
    params, name = closure.params or (), site.receiver.span.text
    if [param.name for param in params] != [name] or item is None or context.notes:
        return
    value, step = context.trace.value(item), context.failed_step
    if not (is_list(value) and 1 < len(value) <= _LONGEST_TUPLE and step):
        return
    holders = [each for each in value if error.name in member_names(each)]
    is_outermost = context.code.enclosing(closure, n.ClosureExpr) is None
    if not (holders and is_outermost) or step.inputs[0].producer.name in GATHERERS:
        return
    declared = ElementNames("the closure takes", [name], params, closure)
    yield note(
        f"`{name}` is the whole of {shown(value)}",
        f"A closure with one name gets the whole item, but `{error.name}` belongs to {shown(holders[0])}.",
        span,
        *_match_names_to_elements(declared, value)[1:],
        items=[item],
        nodes=[step],
    )


def _known_cause(
    context: RuleContext, maker: Node, values: Sequence[Value], wanted: int
) -> _Diagnosis | None:
    options = maker.details.options
    if maker.name == "fromFilePairs" and wanted > len(values) and not options.get("flat"):
        why = "`fromFilePairs` puts the files in one list."
        return why, "`flat: true` gives each its own place.", step_options(context.code, maker, flat="true")
    if maker.name == "join" and options.get("remainder") and None in values:
        why = "With `remainder`, `join` puts a single `null` for the whole missing side."
        return why, "Take the item whole, as in `map { row -> ... }`, and look at its size.", []
    if maker.name == "fromFilePairs" and wanted == 2 and options.get("flat"):
        why = "`flat: true` gives each file a place of its own."
        return why, "Without it, they come as one list.", step_options(context.code, maker, flat="false")
    if maker.name == "collect" and context.holds_tuples(maker.inputs[0], wanted):
        why = "`collect` has put all the tuples into one list."
        return why, "To take them one by one, leave out `collect`.", remove_operator(context.code, maker)
    if maker.name == "flatten" and any(map(is_list, context.sample(maker.inputs[0]))):
        why = "`flatten` opens lists at every depth, so it took the tuples apart too."
        if context.holds_tuples(maker.inputs[0], wanted):
            return why, "Leave out `flatten`.", remove_operator(context.code, maker)
        return why, "`flatMap` opens only the outermost list.", []
    if maker.name == "combine" and len(values) > wanted:
        for place, channel in enumerate(maker.inputs):
            if channel.producer.name in ("collect", "toList", "toSortedList"):
                why = f"`combine` opened the list from `{channel.producer.name}` into the tuple."
                edits = insert_map(context.code, maker, place, "all", "[{0}]")
                return why, "Wrap the list in another, so that it stays one element.", edits
    return None


def _tuple_for_path(context: RuleContext, error: Diagnostic, span: Span) -> Notes:
    """A `path` got something else, out of a tuple that does hold a file."""
    step = context.failed_step
    declared = step and ports.inputs_of(step).get(error.name)
    if not (step and declared):
        return
    items = [item for item in _failed_items(context) if item in step.inputs[declared.place].items]
    value = context.trace.value(items[0])
    kinds = list(map(qualifier, value)) if is_list(value) else []
    if "path" not in kinds:
        return
    if (given := error.details_as(BadValue).value) in ("", None):
        return  # no file was meant, which `string-for-path` explains
    refused = shown(given)
    if declared.position is None:
        cause = f"`path` takes only files, so it cannot take {refused}."
        advice = "Declare a `tuple`, or `map` each item to its file."
        edits = _declare_tuple(step, declared, value)
    elif kinds[declared.position] != "path":
        cause = f"Elements are matched by position, so `{declared.name}` got {refused}."
        advice, edits = "Put the elements in the same order on both sides.", _reorder_tuple(declared, kinds)
    else:
        return
    title = f"{shown(value)} does not fit `{declared.line.span.text}`"
    yield note(title, cause, span, advice, edits, items=items, nodes=[step])


def _declare_tuple(process: Node, declared: ports.Input, value: Value) -> list[Edit]:
    kinds = list(map(qualifier, value))
    if len(kinds) > _LONGEST_TUPLE:
        return []
    key = "meta" if isinstance(value[0], dict) else "id"
    is_taken = bool(uses(ports.definition_of(process), key))
    parts = [f"{kind}({f'extra{at}' if at or is_taken else key})" for at, kind in enumerate(kinds)]
    parts[kinds.index("path")] = ports.as_tuple_member(declared.member)
    return [Edit(declared.line.span, f"tuple {', '.join(parts)}")]


def _reorder_tuple(declared: ports.Input, kinds: list[str]) -> list[Edit]:
    members = ports.members_of(declared.line)
    if sorted(kinds) != sorted(member.name for member in members):
        return []
    waiting = {kind: [member for member in members if member.name == kind] for kind in kinds}
    return [Edit(old.span, waiting[kind].pop(0).span.text) for old, kind in zip(members, kinds, strict=True)]
