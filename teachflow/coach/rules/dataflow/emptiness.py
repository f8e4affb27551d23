"""Why is this empty? Finds the first channel that had no items."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.coach import wording
from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import assigned, inside, text_of
from teachflow.coach.analysis.flow import downstream, effect_on_processes, expects_empty, is_empty, reachable
from teachflow.coach.context import RuleContext
from teachflow.coach.fixes.edits import quoted
from teachflow.coach.rule import Notes, note, rule
from teachflow.coach.wording import channel_name
from teachflow.dataflow import Channel, Node
from teachflow.diagnostics import Edit, Span
from teachflow.support.spelling import only_typo
from teachflow.support.wording import one_line
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef, Script

_ADVICE = {
    "filter": "Check the condition against those items.",
    "map": "Check what the last line of the closure gives. A place past the end of a list gives `null`.",
    "branch": "Check the conditions. If no such items were expected this time, all is well.",
    "stored": "Look at the cell that made it.",
    "empty": "If `mix` was meant to fill it, assign the result, as in `all = all.mix(more)`.",
}


def _written_topics(context: RuleContext) -> set[str]:
    names = {node.name for node in context.trace.nodes if node.kind == "topic" and node.inputs}
    for definition in context.code.all(ProcessDef):
        names |= {label or "" for label in ports.output_labels(definition, "topic")}
        sends = (each for line in definition.topics for each in inside(line, n.Binary) if each.op == ">>")
        names |= {text_of(send.right) or "" for send in sends}
    return {*names, *context.options.topics} - {""}


def _unwritten_topics(context: RuleContext) -> Iterator[tuple[str, Span | None, Channel | None]]:
    for node in context.trace.nodes:
        if node.kind == "topic" and not node.inputs and not expects_empty(node.outputs[0]):
            yield node.name, node.span, node.outputs[0]
    main = context.code.roots[0] if context.linting and context.code.roots else None
    if isinstance(main, Script) and main.entry:
        for call in inside(main, n.Call):
            if call.name == "topic" and call.receiver and call.args and (name := text_of(call.args[0])):
                yield name, call.span, None


@rule("unknown-topic")
def unknown_topic(context: RuleContext) -> Notes:
    for name, span, channel in _unwritten_topics(context):
        if name in (written := _written_topics(context)):
            continue
        meant, call = only_typo(name, written), context.code.call_at(span)
        writers = f"Processes write to {wording.names(sorted(written))}."
        others = writers if written else "No process writes to any topic."
        yield note(
            f"Nothing writes to the topic `{name}`, so it is empty",
            f"{others} Any name is accepted as a topic.{effect_on_processes(channel) if channel else ''}",
            span,
            "Use the same name on both sides." if meant else f"Add `topic: {quoted(name)}` to an output.",
            [Edit(call.args[0].span, quoted(meant))] if meant and call else [],
            nodes=[channel.producer] if channel else [],
        )


@rule("empty-channel")
def empty_channel(context: RuleContext) -> Notes:
    if context.run.exit_status:
        return
    starved: dict[Channel, list[Node]] = {}
    for process, tasks in context.processes.items():
        if not tasks and (origin := _unexplained_origin(context, process)):
            starved.setdefault(origin, []).append(process)
    for origin, processes in starved.items():
        step, names = origin.producer, wording.names([each.qualified_name for each in processes])
        advice = _ADVICE.get(step.kind if step.kind == "stored" else step.name)
        yield note(
            f"{names} ran no task, since {channel_name(origin)}"
            f" {'holds an empty list' if origin.items else 'is empty'}",
            f"{_why(context, origin)} A process runs once for each item, so with no item it does nothing.",
            step.span or processes[0].span,
            advice or "If it may be empty, `ifEmpty` can give a default.",
            items=step.drops or (item for channel in step.inputs for item in channel.items),
            nodes=[step, *processes],
        )


def _unexplained_origin(context: RuleContext, process: Node) -> Channel | None:
    empty = [*filter(is_empty, process.inputs), *_empty_each(context, process)]
    origins = _origins(empty[0]) if empty else []
    # To know which command failed is not yet to know that the failure emptied a channel.
    explained = {node for each in context.notes if each.code != "command-failed" for node in each.nodes}
    if any(each.producer.id in explained or context.has_note_on_input(each.producer) for each in origins):
        return None
    return next((each for each in origins if not _is_deliberate(context, each)), None)


def _empty_each(context: RuleContext, process: Node) -> list[Channel]:
    repeated = (process.inputs[place] for place in process.details.each)
    return [each for each in repeated if each.is_value and context.sample(each) == [[]]]


def _origins(channel: Channel) -> list[Channel]:
    """The empty channels upstream whose own inputs were not empty."""

    def empty_inputs(each: Channel) -> list[Channel]:
        return [] if each.items else list(filter(is_empty, each.producer.inputs))

    origins = (each for each in reachable([channel], empty_inputs) if not empty_inputs(each))
    return sorted(origins, key=lambda each: each.producer.name == "empty")


def _is_deliberate(context: RuleContext, origin: Channel) -> bool:
    """A choice between processes, by `branch` or with `channel.empty()`, leaves one of them idle."""
    step = origin.producer
    if step.name == "branch":
        others = (node for outlet in step.outputs if outlet.items for node in downstream(outlet))
        return not step.drops and any(context.processes.get(node) for node in others)
    site = context.code.at(step.span) if step.name == "empty" else None
    if site is None:
        return False
    if any(isinstance(outer, n.If | n.Ternary | n.Binary | n.Call) for outer in context.code.ancestors(site)):
        return True
    return not assigned(*context.code.all(n.If)).isdisjoint(origin.variables)


def _why(context: RuleContext, origin: Channel) -> str:
    step = origin.producer
    if origin.items:
        return "An `each` input with nothing in it leaves nothing to repeat."
    if step.kind == "stored":
        return "It was already empty when its cell ended."
    if not step.inputs and step.kind != "process":
        return f"Here `{step.name}` had nothing to emit."
    if step.name == "branch" and (taken := [each.label for each in step.outputs if each.items]):
        return f"No item met the condition of `{origin.label}`: they went to {wording.names(taken)}."
    if step.drops:
        reason = one_line(next(iter(step.drops.values())))
        return f"`{step.name}` got {wording.items(context.trace, step.drops)}, and passed none on: {reason}."
    if step.kind == "process":
        return f"The tasks of `{step.name}` ran, but none of them made this output."
    return f"Items reached `{step.name}`, but it emitted none."
