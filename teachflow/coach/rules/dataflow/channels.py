"""Channels that are used as if they were the items inside them."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from teachflow.coach.analysis.code import assignments, covers, inside, parameters, root_of, uses
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, apply_edits, insert_operators, line_start, operand, unused_name
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Bundle, Channel, Node
from teachflow.dataflow.events import ChannelUsedAsValue
from teachflow.dataflow.registry import OPERATOR_NAMES
from teachflow.diagnostics import Edit, Note, Span
from teachflow.support.wording import one_line
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import FunctionDef, ProcessDef, Script, WorkflowDef
from teachflow.values import Value, all_members, is_list
from teachflow.values.model.error_details import receiver_of

_EFFECTS = {
    "condition": "A channel always counts as true, even an empty one.",
    "comparison": "This compares the channel itself, so its items never change the answer.",
    "arithmetic": "There is no arithmetic on a channel.",
    "text": "In text, a channel gives only its own technical name.",
    "item": "The item now holds the channel itself.",
    "member": "A channel has operators, but not the methods of its items.",
    "argument": "This call needs an item, and items arrive only later.",
}
_ALREADY_A_CHANNEL = {
    **dict.fromkeys(("of", "value"), ("It is a channel already, so use it as it is.", "")),
    "fromList": ("It is a channel already. `flatMap` opens the lists in it.", ".flatMap()"),
}
_ON_THE_WHOLE = {"size": "count()", "length": "count()", "isEmpty": "count().map { size -> size == 0 }"}


@rule("channel-as-value")
def channel_as_value(context: RuleContext) -> Notes:
    yield from _channels_in_items(context)
    yield from _each_on_channel(context)
    if context.has_note("channel-as-value"):
        return  # what became of the channel after that is the same mistake
    for event, span in context.events(ChannelUsedAsValue):
        channel, how = _single_channel(event.channel), event.how
        expr = context.code.at(span)
        if isinstance(expr, n.Call) and expr.name in ("print", "println") and expr.args:
            expr = expr.args[0]
        if isinstance(expr, n.Binary) and how in ("comparison", "arithmetic"):
            if expr.op == "&" or any(side.span.text in ("null", "[]") for side in (expr.left, expr.right)):
                continue
            is_right = _evaluates_to(expr.right, channel) and not _evaluates_to(expr.left, channel)
            expr = expr.right if is_right else expr.left
        if expr and not (how == "condition" and _may_be_absent(context, expr)):
            yield _note(context, expr, channel, how)
    if not context.has_note("channel-as-value"):
        yield from _failed_calls(context)


def _each_on_channel(context: RuleContext) -> Notes:
    """`each` takes a channel as a list of one thing, and so runs once, with the channel."""
    for call in context.code.all(n.Call):
        if call.name == "each" and call.receiver and not call.receiver.span.text.endswith(".out"):
            for channel in _channels_of(context, call.receiver):
                found = _note(context, call.receiver, channel, "member")
                advice = "`subscribe` runs code for each item."
                yield found._replace(advice=advice, edits=(Edit(call.name_span, "subscribe"),))


def _single_channel(value: Channel | Bundle) -> Channel | None:
    return value if isinstance(value, Channel) else value.channels[0] if len(value.channels) == 1 else None


def _evaluates_to(expr: n.Expr, channel: Channel | None) -> bool:
    if channel is None:
        return False
    if isinstance(expr, n.Name):
        return expr.name in channel.variables
    is_output = root_of(expr).span.text == channel.producer.name and isinstance(expr, n.Property)
    span = channel.producer.span
    return is_output or bool(span and covers(expr.span, span) and expr.span.end == span.end)


def _channels_of(context: RuleContext, expr: n.Expr) -> list[Channel]:
    return [each for each in context.trace.channels if _evaluates_to(expr, each)]


def _may_be_absent(context: RuleContext, test: n.Expr) -> bool:
    """`if (extra)` fairly asks whether there is a channel at all, where `extra` may be null or `[]`."""
    if not isinstance(test, n.Name):
        return isinstance(test, n.Property | n.Index) and ".out" not in test.span.text
    outer = context.code.ancestors(test)
    home = next((each for each in outer if isinstance(each, FunctionDef | WorkflowDef | Script)), test)
    if any(param.name == test.name for param in getattr(home, "takes", getattr(home, "params", ()))):
        return True
    given = (value for name, value in assignments(home) if name == test.name)
    return any(value is None or isinstance(value, n.Literal | n.ListExpr | n.Ternary) for value in given)


def _channels_in_items(context: RuleContext) -> Notes:
    for step in (node for node in context.trace.nodes if node.kind != "process"):
        firsts = (context.trace.values[each.items[0]] for each in step.outputs if each.items)
        held = [part for value in firsts for part in _parts(value) if isinstance(part, Channel | Bundle)]
        call, channel = (context.code.call_at(step.span), _single_channel(held[0])) if held else (None, None)
        written = (each for arg in (call.args if call else ()) for each in inside(arg, n.Expr))
        if expr := next((each for each in written if _evaluates_to(each, channel)), None):
            yield _note(context, expr, channel, "item")._replace(nodes=(step.id,))


def _parts(value: Value) -> Iterator[Value]:
    """The item, its first elements, and the values of those that are maps."""
    yield value
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    for part in islice(parts, 20):
        yield from part.values() if isinstance(part, dict) else [part]


def _failed_calls(context: RuleContext) -> Notes:
    codes = "unknown-operator unknown-property bad-arguments illegal-argument channel-in-factory bad-cast"
    for error, span in context.problems(*codes.split()):
        site, receiver = context.code.at(span), receiver_of(error)
        if isinstance(receiver, Channel | Bundle) and error.code != "bad-arguments":
            is_for_items = _is_for_items(error.name, receiver)
            if is_for_items and isinstance(site, n.Call | n.Property | n.Index) and site.receiver:
                yield _member_note(context, site, site.receiver, _single_channel(receiver))
        elif isinstance(site, n.Call) and (site.receiver is None or error.code == "channel-in-factory"):
            for arg in site.args:
                yield from (_argument_note(context, site, arg, each) for each in _channels_of(context, arg))


def _argument_note(context: RuleContext, call: n.Call, arg: n.Expr, channel: Channel) -> Note:
    found = _note(context, arg, channel, "argument")
    if len(call.args) != 1 or call.name not in _ALREADY_A_CHANNEL:
        return found
    if call.name == "value" and not channel.is_value:  # no edit, since it may hold more than one
        return found._replace(advice="`first()` makes a value channel of a queue's first item.", edits=())
    advice, operators = _ALREADY_A_CHANNEL[call.name]
    return found._replace(advice=advice, edits=(Edit(call.span, operand(arg) + operators),))


def _is_for_items(name: str, receiver: Channel | Bundle) -> bool:
    if name in OPERATOR_NAMES or name in ("print", "println", "close") or getattr(receiver, "named", None):
        return False
    return name.isdigit() or any(name == member.name for member in all_members())


def _member_note(
    context: RuleContext, site: n.Call | n.Property | n.Index, expr: n.Expr, channel: Channel | None
) -> Note:
    found = _note(context, expr, channel, "member")
    name = "" if isinstance(site, n.Index) else site.name
    if name in _ON_THE_WHOLE:
        edits = _move_into_closure(context, site, f"{operand(expr)}.{_ON_THE_WHOLE[name]}")
        advice = "`count()` gives a channel that gets the number at the end."
        return found._replace(advice=advice, edits=tuple(edits))
    holds_lists = channel and channel.producer.name in ("collect", "toList", "collate", "buffer")
    if name in ("sort", "toSorted") and isinstance(site, n.Call) and not holds_lists:
        advice = "`toSortedList` waits for all the items, and gives one sorted list."
        return found._replace(advice=advice, edits=(Edit(site.name_span, "toSortedList"),))
    if found.edits:
        return found
    item, member = unused_name("item", site.span), site.span._replace(start=expr.span.end)
    mapped = f".map {{ {item} -> {item}{member.text.strip()} }}"
    if isinstance(outer := context.code.parent(site), n.Call) and outer.name == "println":
        return found._replace(edits=(Edit(outer.span, f"{expr.span.text}{mapped}.view()"),))
    return found._replace(edits=(Edit(member, mapped),))


def _note(context: RuleContext, expr: n.Expr, channel: Channel | None, how: str) -> Note:
    closure = context.code.enclosing(expr, n.ClosureExpr)
    step = next(iter(context.steps_with(closure.span)), None) if closure else None
    advice = "Put the code that needs the item in the closure of an operator, such as `map` or `subscribe`."
    edits: list[Edit] = []
    if step and closure:
        advice = "Bring its item into the closure with `combine`."
        edits = _fix_with_combine(context, step, closure, expr, channel) if channel else []
    elif channel and not closure and how != "member" and not context.code.enclosing(expr, ProcessDef):
        edits = _move_into_closure(context, expr, operand(expr), channel)
    if how in ("condition", "comparison") and not edits:
        advice = (
            "To decide by the items, use `filter`, `branch` or `ifEmpty`. A process with no input items"
            " runs no task."
        )
    return note(
        f"`{one_line(expr.span.text)}` is a channel, and not the item in it",
        _EFFECTS[how],
        expr.span,
        advice,
        edits,
        items=channel.items if channel else (),
        nodes=[each for each in (step, channel and channel.producer) if each],
        more="Items pass along a channel later, after the whole workflow has been connected.",
    )


def _fix_with_combine(
    context: RuleContext, step: Node, closure: n.ClosureExpr, expr: n.Expr, channel: Channel
) -> list[Edit]:
    """Bring the channel's item into the closure, if its parameters still fit once `combine` opens lists."""
    params = closure.params or ()
    is_single = channel.is_value or len(channel.items) == 1
    opened = len(params) == 1 and any(map(is_list, context.sample(step.inputs[0])))
    if opened or not (params and is_single) or any(uses(expr, param.name) for param in params):
        return []
    if step.name not in ("map", "flatMap", "view", "subscribe", "filter"):
        return []
    wanted = f"{expr.name}_item" if isinstance(expr, n.Name) else "other"
    name = unused_name(wanted, expr.span, parameters(closure))
    is_gathered = channel.producer.name in ("collect", "toList", "toSortedList")
    is_gathered |= any(map(is_list, context.sample(channel)))
    wrapped = f".map {{ {name} -> [{name}] }}" if is_gathered else ""
    combining = insert_operators(context.code, step, 0, f"combine({operand(expr)}{wrapped})")
    edits = [*_renaming(closure, expr, name), after(params[-1].span, f", {name}")]
    # These two pass the longer item on.
    if step.name in ("filter", "view") and step.outputs[0].readers and step.span:
        own = ", ".join(param.name for param in params)
        kept = own if len(params) == 1 else f"[{own}]"
        joint = "." if step.span.source.text[step.span.start - 1] == "." else " | "
        edits.append(after(step.span, f"{joint}map {{ {own}, _{name} -> {kept} }}"))
    return combining and [*combining, *edits]


def _move_into_closure(
    context: RuleContext, expr: n.Expr, source: str, channel: Channel | None = None
) -> list[Edit]:
    """Move the statement around `expr` into a closure that gets the item."""
    statement = context.code.enclosing(expr, n.Stmt)
    name = unused_name("item", expr.span, parameters(statement or expr))
    renames = _renaming(statement or expr, expr, name)

    def mapped(part: n.Expr) -> list[Edit]:
        return [Edit(part.span, f"{source}.map {{ {name} -> {apply_edits(part.span, renames)} }}")]

    for argument in (each for each in context.code.ancestors(expr) if isinstance(each, n.Expr)):
        if any(argument.span in process.details.argument_spans for process in context.processes):
            return [] if _adds_steps(context, argument, expr) else mapped(argument)
    match statement:
        case n.ExprStmt(expr=n.Call(name="println", receiver=None, args=(only,))) if only is expr:
            return [Edit(statement.span, f"{source}.view()")]
        case n.Assign(op="=", value=value) | n.Declare(value=n.Expr() as value):
            if not _adds_steps(context, value, expr):
                return [Edit(value.span, source)] if value is expr else mapped(value)
        case n.If() if channel and not channel.is_value:
            return []
        case n.ExprStmt() | n.If():
            if not (_adds_steps(context, statement, expr) or inside(statement, n.Assign)):
                return [_as_subscribe(statement.span, source, name, apply_edits(statement.span, renames))]
    return []


def _renaming(code: n.Node, expr: n.Expr, name: str) -> list[Edit]:
    return [Edit(each.span, name) for each in inside(code, n.Expr) if each.span.text == expr.span.text]


def _adds_steps(context: RuleContext, code: n.Node, besides: n.Expr) -> bool:
    """Whether it makes steps of the graph, which no closure may do."""
    steps = (step.span for step in context.trace.nodes if not step.details.implicit)
    if any(covers(code.span, span) and not covers(besides.span, span) for span in steps):
        return True
    plain = ("println", "print", "error", "file")
    calls = (call for call in inside(code, n.Call) if not covers(besides.span, call.span))
    return any(call.name in ("view", "map") or not (call.receiver or call.name in plain) for call in calls)


def _as_subscribe(place: Span, source: str, name: str, statement: str) -> Edit:
    if "\n" not in statement:
        return Edit(place, f"{source}.subscribe {{ {name} -> {statement} }}")
    margin = " " * len(line_start(place))
    body = statement.replace("\n", "\n    ")
    return Edit(place, f"{source}.subscribe {{ {name} ->\n{margin}    {body}\n{margin}}}")
