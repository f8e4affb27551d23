"""Items that are gathered, batched or routed, and lose something on the way."""

from __future__ import annotations

import re
from collections import Counter

from teachflow.coach import wording
from teachflow.coach.analysis.flow import (
    GATHERERS,
    effect_on_processes,
    upstream_chain,
)
from teachflow.coach.context import SAMPLE, RuleContext
from teachflow.coach.fixes.edits import insert_operators, step_options, unused_name
from teachflow.coach.rule import Notes, note, rule
from teachflow.dataflow import Channel, Node
from teachflow.dataflow.error_details import TupleMismatch
from teachflow.diagnostics import Edit
from teachflow.support.wording import one_line, plural
from teachflow.syntax import nodes as n
from teachflow.values import FilePath, Value, files_in, from_key, is_list, is_number, to_key, type_name
from teachflow.values.model.error_details import ArgumentMismatch

_OPEN_LISTS = ("flatten", "flatMap", "collate", "buffer")


@rule("incomplete-group")
def incomplete_group(context: RuleContext) -> Notes:
    for step in context.steps("fromFilePairs"):
        if groups := step.details.incomplete:
            size = step.details.group_size
            yield note(
                f"`fromFilePairs` dropped {wording.values([file for _, files in groups for file in files])}",
                f"It emits a group only once it has {plural(size, 'file')}, and"
                f" {wording.values([key for key, _ in groups])} {'has' if len(groups) == 1 else 'have'} too"
                f" few.{effect_on_processes(step.outputs[0])}",
                step,
                "Check the name of the missing file, or give `size: -1` to accept groups of any size.",
            )
    for step in context.steps("groupTuple", "buffer"):
        options = step.details.options
        if not step.drops or "remainder" in options or (step.name == "buffer" and options.keys() != {"size"}):
            continue
        reason = (
            "the last batch never filled up" if step.name == "buffer" else next(iter(step.drops.values()))
        )
        yield note(
            wording.dropped(context.trace, step, step.drops),
            "It emits only groups of exactly the given size, and"
            f" {one_line(reason)}.{effect_on_processes(step.outputs[0])}",
            step,
            "To keep the smaller groups too, give `remainder: true`.",
            # A short group may have lost a member on the way, but a last batch is short by nature.
            step_options(context.code, step, remainder="true") if step.name == "buffer" else [],
            items=step.drops,
        )


def _is_taken_apart(context: RuleContext, gathered: Channel) -> bool:
    """Whether the next step failed because it wanted single tuples. Then `collect` is the mistake."""
    details = (error.details for error, _ in context.problems("tuple-shape", "closure-arity"))
    sizes = [len(each.names) for each in details if isinstance(each, TupleMismatch | ArgumentMismatch)]
    is_next = context.failed_step in gathered.readers
    return is_next and any(context.holds_tuples(gathered.producer.inputs[0], size) for size in sizes)


@rule("collect-flattened")
def collect_flattened(context: RuleContext) -> Notes:
    for step in context.steps("collect"):
        source, result = step.inputs[0], step.outputs[0]
        is_plain = not ("flat" in step.details.options or step.details.closure)
        if not (is_plain and result.items and len(source.items) > 1):
            continue
        rows, gathered = context.sample(source), context.trace.values[result.items[0]]
        is_wanted = any(reader.name in _OPEN_LISTS for reader in result.readers)
        if is_wanted or len(gathered) == len(source.items) or not _are_tuples(rows):
            continue
        is_batched = any(node.name in GATHERERS for node in upstream_chain(source))
        if _is_taken_apart(context, result) or (is_batched and len(set(map(type_name, rows[0]))) == 1):
            continue
        yield note(
            f"`collect` took {plural(len(source.items), 'tuple')} apart, into one list of {len(gathered):,}"
            " values",
            f"By default it opens every list, which gave {wording.shown(gathered)}.",
            step,
            "To keep each tuple whole, give `flat: false`. To gather just one part of each, `map` to it"
            " first.",
            step_options(context.code, step, flat="false"),
            items=[*result.items, *source.items[:20]],
        )


def _are_tuples(rows: list[Value]) -> bool:
    """Whether the rows look like tuples. Lists of only files or only numbers are meant to be flattened."""
    if not all(map(is_list, rows)) or len(set(map(len, rows))) > 1 or len(rows[0]) < 2:
        return False
    return not (all(isinstance(part, FilePath) for part in rows[0]) or all(map(is_number, rows[0])))


@rule("branch-dropped")
def branch_dropped(context: RuleContext) -> Notes:
    for step in context.steps("branch"):
        is_filter = len(step.outputs) < 2
        if is_filter or not step.drops or context.is_explained(step):
            continue
        yield note(
            wording.dropped(context.trace, step, step.drops),
            f"An item goes to the first label whose condition is true, and these met none of"
            f" {wording.names([outlet.label for outlet in step.outputs])}.",
            step,
            "Check the conditions, or add `other: true` at the end to take the rest.",
            items=step.drops,
        )


@rule("collect-file")
def collect_file(context: RuleContext) -> Notes:
    trace = context.trace
    for step in context.steps("collectFile"):
        options, made, source = step.details.options, step.outputs[0].items, step.inputs[0]
        if options.get("keepHeader") and len(made) == len(source.items) > 1 and not step.details.closure:
            yield note(
                f"`collectFile` merged nothing, and made {wording.items(trace, made)}",
                "It merges only files that have the same name, unless you give it one name.",
                step.span,
                "To get one file, add a name, as in `name: 'all.csv'`.",
                items=made,
            )
        elif "sort" not in options and len(made) == 1 and _lost_its_order(context, source, made[0]):
            yield note(
                f"`collectFile` did not keep the order of {wording.items(trace, source.items)}",
                "By default it writes the entries in an order that looks random.",
                step.span,
                "To keep the order in which they arrive, add `sort: 'index'`.",
                step_options(context.code, step, sort="'index'"),
                items=made,
            )


def _was_put_in_order(context: RuleContext, channel: Channel) -> bool:
    """By an operator, or by starting with a header above rows of numbers."""
    if any(step.name in ("concat", "toSortedList") for step in upstream_chain(channel)):
        return True
    has_digit = [re.search(r"[,;\t] *\d", str(text)) is not None for text in context.sample(channel)]
    return channel.ordered and len(has_digit) > 2 and not has_digit[0] and all(has_digit[1:])


def _lost_its_order(context: RuleContext, source: Channel, file: int) -> bool:
    texts = context.sample(source)
    if not (all(isinstance(text, str) for text in texts) and _was_put_in_order(context, source)):
        return False
    with open(context.trace.value(file), encoding="utf-8", errors="replace") as stream:
        written = stream.read(sum(map(len, texts)) + len(texts))
    return not written.replace("\n", "").startswith("".join(texts).replace("\n", ""))


@rule("repeated-key")
def pairs_share_a_key(context: RuleContext) -> Notes:
    for step in context.steps("fromFilePairs"):
        groups = context.sample(step.outputs[0])
        for key, count in Counter(to_key(group[0]) for group in groups).most_common(1):
            if count > 1:
                files = [file for group in groups if to_key(group[0]) == key for file in files_in(group)]
                yield note(
                    f"`fromFilePairs` gave the key {wording.shown(from_key(key))} to {wording.values(files)}",
                    "The key is the part of the name before the braces, so different samples can be paired.",
                    step.span,
                    "Add a closure that gives the sample's name for each file.",
                    items=step.outputs[0].items,
                )


@rule("sorted-apart")
def sorted_apart(context: RuleContext) -> Notes:
    trace = context.trace
    for step in (step for step in context.steps("groupTuple") if step.details.options.get("sort")):
        for group in step.outputs[0].items[:SAMPLE]:
            value = trace.value(group)
            columns = [at for at in range(len(value)) if at not in step.details.by]
            given = {to_key([trace.value(item)[at] for at in columns]) for item in trace.parents_of(group)}
            rows = (list(row) for row in zip(*(value[at] for at in columns), strict=False))
            if stranger := next((row for row in rows if to_key(row) not in given), None):
                yield note(
                    f"`groupTuple` put {wording.values(stranger)} side by side, though they came in"
                    " different items",
                    "`sort` orders each list of a group on its own, so the lists no longer line up.",
                    step,
                    "Sort the whole items first, and group them without `sort`.",
                    _sorting_first(context, step, columns[0]),
                    items=[group],
                )


def _sorting_first(context: RuleContext, step: Node, position: int) -> list[Edit]:
    match context.code.call_at(step.span):
        case n.Call(named=(n.Entry(value=n.Literal(value=True)) as sort,)) if step.span:
            item = unused_name("item", step.span)
            sorting = f"toSortedList {{ {item} -> {item}[{position}] }}"
            return [*insert_operators(context.code, step, 0, sorting, "flatMap()"), Edit(sort.span, "")]
    return []
