"""Queues that are paired by order of arrival: by a process with several inputs, or by `merge`."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.coach import wording
from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import uses
from teachflow.coach.analysis.flow import queue_inputs, upstream_chain
from teachflow.coach.analysis.mispairing import find_mispairing
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import after, argument_of, before, insert_operators, line_start, operand
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.wording import channel_name
from teachflow.dataflow import Channel, Node
from teachflow.diagnostics import Edit
from teachflow.support.wording import listed, plural
from teachflow.syntax import nodes as n
from teachflow.values import is_list, show, to_key

_BY_KEY = "Match the items by their key with `join`, and pass them as one tuple."


def _steps_that_pair(context: RuleContext) -> list[Node]:
    steps = [*context.processes, *context.steps("merge")]
    return [step for step in steps if len(queue_inputs(step)) > 1]


@rule("unread-items")
def unread_items(context: RuleContext) -> Notes:
    for step in _steps_that_pair(context):
        leftover = step.details.leftover.values() if step.kind == "process" else [step.drops]
        unread = [item for items in leftover for item in items]
        place = min(queue_inputs(step), key=lambda place: len(step.inputs[place].items))
        short = step.inputs[place]
        if not (unread and short.items and short.closed):
            continue
        rounds = len(short.items)
        did = f"ran {plural(rounds, 'task')}" if step.kind == "process" else f"made {plural(rounds, 'pair')}"
        yield note(
            f"`{step.name}` {did}, and never read {wording.items(context.trace, unread)}",
            f"It stops when one queue runs out, and {channel_name(short)} holds only"
            f" {wording.items(context.trace, short.items)}. It takes one item from each queue at a time.",
            step,
            *(_fix_by_reuse(context, step) if rounds == 1 else _fix_by_matching(context, step)),
            items=unread,
        )


def _fix_by_reuse(context: RuleContext, step: Node) -> tuple[str, list[Edit]]:
    places = [place for place in queue_inputs(step) if len(step.inputs[place].items) == 1]
    were_lost = step.inputs[places[0]].producer.drops
    if were_lost and _share_keys(context, step):
        return _BY_KEY, _joined(context, step)
    if step.kind != "process" and 0 in places:
        advice = "Use `combine`, which pairs the one item with each of the others."
        return advice, _renamed(context, step, "combine")
    if any(node.drops for place in places for node in step.inputs[place].producer.upstream()):
        return "Check why the other items were dropped, or use `first()` if this one is meant for all.", []
    edits = []
    for place in places:
        producer = step.inputs[place].producer
        call = context.code.call_at(producer.span)
        if call and producer.name == "of" and len(call.args) == 1 and isinstance(call.args[0], n.Literal):
            edits.append(Edit(call.name_span, "value"))
        else:
            edits += insert_operators(context.code, step, place, "first()")
    return "To use that item every time, make it a value channel.", edits


def _fix_by_matching(context: RuleContext, step: Node) -> tuple[str, list[Edit]]:
    if _share_keys(context, step):
        return _BY_KEY, _joined(context, step)
    return "Use `combine` for every combination, or give each item a key and use `join`.", []


@rule("order-dependent")
def order_dependent(context: RuleContext) -> Notes:
    for step in _steps_that_pair(context):
        places = [place for place in queue_inputs(step) if _has_distinct_items(context, step.inputs[place])]
        channels = [step.inputs[place] for place in places]
        sources = {_order_source(channel) for channel in channels}
        # Two channels from earlier cells may well share an order, and this run cannot tell.
        may_share = len(sources) < 2 or all(source and source.kind == "stored" for source in sources)
        if sources <= {None} or (may_share and len(set(map(_selection, channels))) < 2):
            continue
        if context.is_explained(step, "unread-items"):
            continue
        loose = next(channel for channel in channels if _order_source(channel))
        pairs = list(zip(*(channel.items for channel in channels), strict=False))
        shown = (" with ".join(wording.shown(context.trace.value(item)) for item in pair) for pair in pairs)
        wrong = find_mispairing(context.trace, step)
        harm = "which can change from run to run"
        if wrong:
            harm = f"and paired `{wrong.left}` with `{wrong.right}`"
        yield note(
            f"`{step.name}` pairs its inputs by order of arrival, {harm}",
            f"The order of {channel_name(loose)} is not fixed, since {_why_unordered(loose)}. This time it"
            f" paired {listed(shown, len(pairs))}. `-shuffle 1` tries another order.",
            step,
            *_fix_order(context, step, places),
            items=(item for pair in pairs for item in pair),
        )


@rule("mispaired")
def mispaired(context: RuleContext) -> Notes:
    """Inputs that arrive in a fixed order, but not in the same order of samples."""
    for step in (step for step in _steps_that_pair(context) if not context.is_explained(step)):
        if wrong := find_mispairing(context.trace, step):
            yield note(
                f"`{step.name}` paired `{wrong.left}` with the item of `{wrong.right}`",
                f"It pairs items by order of arrival, and in {plural(len(wrong.items), 'pair')} the"
                f" {wrong.key} differs.",
                step,
                f"Put the {wrong.key} first in each item, and match them with `join`.",
                items=(item for pair in wrong.items for item in pair),
            )


def _has_distinct_items(context: RuleContext, channel: Channel) -> bool:
    """Whether its items differ. Equal ones, such as ready signals, pair the same way in any order."""
    return len(set(map(show, context.sample(channel)))) > 1


def _order_source(channel: Channel) -> Node | None:
    """The step whose timing decides the order. Channels with the same source stay in step."""
    if channel.ordered:
        return None
    *_, source = upstream_chain(channel)
    queues = [source.inputs[place] for place in queue_inputs(source)]
    return _order_source(queues[0]) if source.details.fair and len(queues) == 1 else source


def _selection(channel: Channel) -> frozenset[str]:
    """The branches and filters that its items passed. Channels that differ in these fall out of step."""
    chain = [channel, *(node.inputs[0] for node in upstream_chain(channel) if node.kind == "operator")]
    outlets = (each.label for each in chain if each.producer.name == "branch")
    filters = (node for node in upstream_chain(channel) if node.name == "filter" and node.drops)
    return frozenset([*outlets, *(node.span.text for node in filters if node.span)])


def _why_unordered(channel: Channel) -> str:
    source = _order_source(channel)
    assert source
    if source.kind == "process":
        return f"`{source.name}` emits each result when its task ends"
    if source.kind == "factory":
        return "a glob finds files in whatever order the disk lists them"
    if source.kind == "stored":
        return "it comes from tasks or a glob"
    return f"`{source.name}` emits items as they come"


def _fix_order(context: RuleContext, step: Node, places: Sequence[int]) -> tuple[str, list[Edit]]:
    if _share_keys(context, step):
        return _BY_KEY, _joined(context, step)
    advice = "Keep a key in each item, as in `tuple val(id), path(result)`, and `join` on it."
    sources = [source for place in places if (source := _order_source(step.inputs[place]))]
    processes = [source for source in sources if source.kind == "process"]
    feeds = [source.inputs[place] for source in processes for place in queue_inputs(source)]
    others = [step.inputs[place] for place in places if _order_source(step.inputs[place]) not in processes]
    has_one_order = len(set(map(_order_source, [*feeds, *others]))) <= 1
    if not (processes and has_one_order) or len(set(sources)) < len(sources):
        return advice, []
    fair, edits = wording.names([process.name for process in processes]), list(map(_fair, processes))
    return f"Add `fair true` to {fair}, which keeps the outputs in order. {advice}", edits


def _fair(process: Node) -> Edit:
    span = ports.definition_of(process).span
    if not span.text.startswith("process"):  # the body alone, in a `%%process` cell
        return before(span, f"fair true\n\n{line_start(span)}")
    return after(span._replace(end=span.start + span.text.index("{") + 1), "\n    fair true\n")


def _share_keys(context: RuleContext, step: Node) -> bool:
    sides = [context.sample(step.inputs[place]) for place in queue_inputs(step)]
    if not all(is_list(value) and len(value) > 1 for side in sides for value in side):
        return False
    keys = [{to_key(value[0]) for value in side} for side in sides]
    are_unique = list(map(len, keys)) == list(map(len, sides))
    return are_unique and bool(set.intersection(*keys))


def _joined(context: RuleContext, step: Node) -> list[Edit]:
    return _as_one_input(context, step) if step.kind == "process" else _renamed(context, step, "join")


def _renamed(context: RuleContext, merge: Node, operator: str) -> list[Edit]:
    call = context.code.call_at(merge.span)
    return [Edit(call.name_span, operator)] if call and len(call.args) == 1 else []


def _as_one_input(context: RuleContext, process: Node) -> list[Edit]:
    """Two neighbouring inputs become one tuple, in the definition and in the call."""
    definition, places = ports.definition_of(process), queue_inputs(process)
    if definition.typed or places != [places[0], places[0] + 1]:
        return []
    first, second = (ports.lines_of(definition.inputs)[place] for place in places)
    left, right = (argument_of(context.code, process, place) for place in places)
    for line, place in zip((first, second), places, strict=True):
        if is_list(context.trace.values[process.inputs[place].items[0]]) != (line.name == "tuple"):
            return []
    if not (left and right):
        return []
    kept, added = list(ports.members_of(first)), list(ports.members_of(second))
    key = added.pop(0)
    mentions = [name for name in uses(definition, ports.label_of(key)) if name not in key.args]
    edits = [Edit(name.span, ports.label_of(kept[0])) for name in mentions]
    edits.append(Edit(left.span.to(right.span), f"{operand(left)}.join({right.span.text})"))
    return [*edits, Edit(first.span.to(second.span), ports.as_tuple(kept + added))]
