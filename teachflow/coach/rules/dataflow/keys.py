"""Items that are matched or grouped by a key."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import compress, islice

from teachflow.coach import wording
from teachflow.coach.analysis.flow import effect_on_processes
from teachflow.coach.context import SAMPLE, RuleContext
from teachflow.coach.fixes.edits import insert_map, insert_operators, step_options, unused_name
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.wording import shown
from teachflow.dataflow import Node
from teachflow.diagnostics import Edit
from teachflow.support.wording import listed
from teachflow.values import FilePath, Value, from_key, is_list, show, to_key, type_name
from teachflow.values.model.containers import GroupKey

_SIDES = ("left", "right")


def _keyed_steps(context: RuleContext) -> list[Node]:
    """The steps that match by key and got items on every side. `empty-channel` explains an empty side."""
    steps = context.steps("join", "combine", "cross")
    return [step for step in steps if step.details.key_of and all(each.items for each in step.inputs)]


def _keys(context: RuleContext, step: Node, items: Iterable[int]) -> list[Value]:
    assert step.details.key_of
    return [step.details.key_of(context.trace.values[item]) for item in items]


def _dropped(context: RuleContext, step: Node, side: int, *, repeated: bool) -> list[int]:
    """The items of one side that found no partner, or whose partner another item took."""
    drops, items = step.drops, step.inputs[side].items
    if not (lost := [item for item in items if item in drops] if drops else []):
        return []
    used = set(map(to_key, _keys(context, step, (item for item in items if item not in drops))))
    keys = map(to_key, _keys(context, step, lost))
    return list(compress(lost, ((key in used) == repeated for key in keys)))


def _appearance(key: Value) -> str:
    return (key.name if isinstance(key, FilePath) else show(key)).strip()


def _lookalikes(left: list[Value], right: list[Value], *, missed: bool) -> Iterator[tuple[Value, Value]]:
    """Keys that look the same and are not equal. Only a miss shows that a `groupKey` was not."""
    by_looks = {_appearance(key): key for key in right}
    for key in left:
        other = by_looks.get(_appearance(key), key)
        if to_key(key) != to_key(other) or (missed and type(key) is not type(other)):
            yield key, other


@rule("key-type")
def key_type(context: RuleContext) -> Notes:
    for step in _keyed_steps(context):
        sides = [_dropped(context, step, side, repeated=False) or step.inputs[side].items for side in (0, 1)]
        if not (step.drops or step.details.options.get("remainder")):
            continue
        left, right = (_keys(context, step, items[: SAMPLE * 10]) for items in sides)
        if twins := list(_lookalikes(left, right, missed=all(each[0] in step.drops for each in sides))):
            one, other = twins[0]
            side = int(_should_convert(other, one))
            yield note(
                f"`{step.name}` does not match the key {shown(one)} with {shown(other)}",
                f"{_difference(one, other)} Keys match only if they are exactly"
                f" equal.{effect_on_processes(step.outputs[0])}",
                step,
                "Give the keys the same form on both sides.",
                _converted(context, step, side, twins[0][side]),
                items=step.drops,
                repeats=len(twins),
            )
    for step in context.steps("groupTuple"):
        groups = step.outputs[0].items[: SAMPLE * 10]
        keys = [key for key in _keys(context, step, groups) if not isinstance(key, FilePath)]
        for one, other in islice(_lookalikes(keys, keys, missed=False), 1):
            are_alike = (_appearance(key) == _appearance(one) for key in _keys(context, step, groups))
            yield note(
                f"`groupTuple` made two groups of the keys {shown(one)} and {shown(other)}",
                f"{_difference(one, other)} Items share a group only if their keys are exactly equal.",
                step,
                "Give every key the same form.",
                _converted(context, step, 0, other if _should_convert(other, one) else one),
                items=compress(groups, are_alike),
            )


def _should_convert(key: Value, than: Value) -> bool:
    """Whether this is the key to convert: the one that is not plain, trimmed text."""
    if GroupKey in (type(key), type(than)):
        return isinstance(key, GroupKey)
    return isinstance(than, str) and (not isinstance(key, str) or key != key.strip())


def _difference(one: Value, other: Value) -> str:
    if isinstance(one, str) and isinstance(other, str):
        return "One has a space or a line break at its edge. `stdout` and `splitText` keep line breaks."
    if GroupKey in (type(one), type(other)):
        return "One is a `groupKey`, and a plain key that arrives after it does not match it."
    if type_name(one) == type_name(other):
        return "They look alike, but what they hold differs."
    kinds = " and the other ".join(f"of type {type_name(key)}" for key in (one, other))
    return f"They print alike, but one is {kinds}. A field read from a file is always a String."


def _converted(context: RuleContext, step: Node, side: int, key: Value) -> list[Edit]:
    widths = {len(value) if is_list(value) else 0 for value in context.sample(step.inputs[side])}
    by = step.details.by
    if len(widths) > 1 or len(by) != 1 or isinstance(by[0], str) or isinstance(key, list | dict):
        return []
    change = "trim()" if isinstance(key, str) else "name" if isinstance(key, FilePath) else "toString()"
    change = "getGroupTarget()" if isinstance(key, GroupKey) else change
    if (width := widths.pop()) < 2 or not step.span:
        return [] if width else insert_map(context.code, step, side, "key", f"{{0}}.{change}")
    names = ["value"] if width == 2 else [f"value{number}" for number in range(1, width)]
    names.insert(by[0], "key")
    params = [unused_name(name, step.span) for name in names]
    parts = [f"{param}.{change}" if at == by[0] else param for at, param in enumerate(params)]
    return insert_operators(
        context.code, step, side, f"map {{ {', '.join(params)} -> [{', '.join(parts)}] }}"
    )


@rule("join-dropped")
def join_dropped(context: RuleContext) -> Notes:
    for step in _keyed_steps(context):
        is_handled = {"remainder", "failOnMismatch"} & step.details.options.keys()
        if is_handled or not step.drops or context.is_explained(step):
            continue
        lost = [_unmatched(context, step, side) for side in (0, 1)]
        if not any(lost):
            continue
        reasons = [
            f"no item on the {_SIDES[1 - side]} has the key {_some_keys(context, step, items)}"
            for side, items in enumerate(lost)
            if items
        ]
        items = lost[0] + lost[1]
        yield note(
            wording.dropped(context.trace, step, items),
            f"It keeps only the keys that both channels have, and {reasons[0]}."
            + "".join(f" Also, {reason}." for reason in reasons[1:])
            + effect_on_processes(step.outputs[0]),
            step,
            *_keeping(context, step),
            items=items,
        )


def _some_keys(context: RuleContext, step: Node, items: Sequence[int]) -> str:
    keys = dict.fromkeys(map(shown, _keys(context, step, items[:SAMPLE])))
    return listed(keys, len(keys) + len(items[SAMPLE:])).replace("` and ", "` or ")


def _unmatched(context: RuleContext, step: Node, side: int) -> list[int]:
    """The items of one side that found no partner. The unused rows of a lookup table do not count."""
    if step.name != "join" and step.outputs[0].items and _has_unique_keys(context, step, side):
        is_tables_side = side == (step.name == "combine")
        if is_tables_side or not _has_unique_keys(context, step, 1 - side):
            return []
    return _dropped(context, step, side, repeated=False)


def _has_unique_keys(context: RuleContext, step: Node, side: int) -> bool:
    keys = _keys(context, step, step.inputs[side].items[:SAMPLE])
    return len(set(map(to_key, keys))) == len(keys)


def _keeping(context: RuleContext, step: Node) -> tuple[str, list[Edit]]:
    left, right = (context.sample(channel) for channel in step.inputs)
    if not step.outputs[0].items:
        if step.name != "cross" and (position := _shared_position(left, right)) is not None:
            advice = f"Use position {position} as the key, since the channels agree there."
            return advice, step_options(context.code, step, by=str(position))
        if isinstance(_keys(context, step, step.inputs[0].items[:1])[0], dict):
            return "Use one field as the key, since two maps match only if all their fields do.", []
        return "No key matched at all, so compare the two channels with `view()`.", []
    if step.name != "join":
        return "Check the keys. If these items are not needed, `filter` them out first.", []
    advice = "Check the keys, or add `remainder: true` to keep such items, with `null` for the missing side."
    return f"{advice} With `failOnMismatch: true`, such a run stops.", []


def _shared_position(left: Sequence[Value], right: Sequence[Value]) -> int | None:
    def column(rows: Sequence[Value], position: int) -> set[Hashable]:
        return {to_key(row[position]) for row in rows}

    width = min(len(row) if is_list(row) else 0 for row in (*left, *right))
    return next((at for at in range(width) if column(left, at) & column(right, at)), None)


@rule("repeated-key")
def repeated_key(context: RuleContext) -> Notes:
    for step in _keyed_steps(context):
        items = _dropped(context, step, 0, repeated=True) + _dropped(context, step, 1, repeated=True)
        if not items or step.details.options.get("failOnDuplicate") is False:
            continue
        how = "pairs items one to one" if step.name == "join" else "keeps one left item for each key"
        call, edits = context.code.call_at(step.span), []
        has_table = any(_has_unique_keys(context, step, side) for side in (0, 1))
        if call and has_table and step.name == "join" and {"by"}.issuperset(step.details.options):
            by = [] if call.named else step_options(context.code, step, by="0")
            edits = [Edit(call.name_span, "combine"), *by]
        yield note(
            f"`{step.name}` dropped {wording.items(context.trace, items)}, since the key came twice",
            f"`{step.name}` {how}, and several items have the key {_some_keys(context, step, items[:1])}.",
            step,
            "If the key is meant to come twice, use `combine` with `by`, which gives every pair.",
            edits,
            items=items,
        )


@rule("join-dropped")
def remainder_cut_short(context: RuleContext) -> Notes:
    trace = context.trace
    for step in (each for each in context.steps("join") if len(each.details.by) > 1):
        for item in [each for each in step.outputs[0].items[:SAMPLE] if not is_list(trace.values[each])][:1]:
            whole = wording.items(trace, trace.parents_of(item))
            yield note(
                f"`join` cut {whole} down to {shown(trace.value(item))}",
                "With `remainder`, an item that holds nothing but its keys keeps only the first key.",
                step.span,
                "Give each item one more element, such as `true`, before the `join`.",
                items=[item],
            )


@rule("order-dependent")
def joined_by_arrival(context: RuleContext) -> Notes:
    for step in context.steps("join"):
        if step.details.order_sensitive and not context.is_explained(step):
            keys = _keys(context, step, step.outputs[0].items[:SAMPLE])
            for key, _ in (each for each in Counter(map(to_key, keys)).most_common(1) if each[1] > 1):
                yield note(
                    f"`join` pairs the items with the key {shown(from_key(key))} by order of arrival",
                    "Several items on each side share that key, and their order is not guaranteed.",
                    step.span,
                    "Join on enough of each item to make the key unique, as with `by: [0, 1]`.",
                    items=compress(step.outputs[0].items, (to_key(each) == key for each in keys)),
                )
