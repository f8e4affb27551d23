"""The notebook's live runs in order, and how their graphs join up: what `%dag` draws."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from teachflow.cells.notebook import Notebook
from teachflow.cells.steps import Step, Variable, channels, in_order
from teachflow.dataflow import Channel, Node, Trace


class Chapter(NamedTuple):
    trace: Trace
    label: str
    stale: bool
    links: dict[Node, Channel]  # a stored node, and the earlier channel that it replays
    hidden: frozenset[Node]  # nodes that an earlier chapter shows
    joins: dict[Channel, Channel]  # a hidden node's channel, and the earlier one that stands for it


def chapters(notebook: Notebook, *, repeats: bool = False) -> list[Chapter]:
    """The last workflow reran the statements of earlier cells. Only `repeats` shows those a second time."""
    notebook.look_at_disk()
    steps = _live_steps(notebook)
    workflows = [notebook.last_workflow.step] if notebook.last_workflow and not repeats else []
    read = {node.name for step in (*steps, *workflows) for node in _topic_nodes(step) if node.span}
    from_python: dict[tuple[Variable, int], Channel] = {}
    found = []
    for step in steps:
        assert step.trace
        origins = _origins(notebook, step, from_python)
        links = dict(step.heard)
        hidden = {node for node in _topic_nodes(step) if node.name in read and not node.span}
        if step.stale:  # its items are not those of the channels that now have these names
            hidden.update(channel.producer for channel in origins)
        else:
            links.update({channel.producer: origin for channel, origin in origins.items()})
        found.append(Chapter(step.trace, step.label, bool(step.stale), links, frozenset(hidden), origins))
    if notebook.last_workflow and (step := notebook.last_workflow.step).trace and step.trace.nodes:
        joins = {} if repeats else _origins(notebook, step, from_python)
        hidden = _repeated(notebook, joins)
        found.append(Chapter(step.trace, step.label, bool(step.stale), {}, frozenset(hidden), joins))
    return found


def _live_steps(notebook: Notebook) -> list[Step]:
    needs: dict[Step, list[Step]] = {}
    pending = [variable.step for variable in notebook.variables.values()]
    while pending:
        step = pending.pop()
        if step.trace and step not in needs:
            inputs = (notebook.namespace.current_for(step, name) for name in step.inputs)
            needs[step] = [each.step for each in inputs if each and each.step.trace]
            pending += needs[step]
    return list(dict.fromkeys([*in_order(needs), *needs]))


def _origins(
    notebook: Notebook, step: Step, from_python: dict[tuple[Variable, int], Channel]
) -> dict[Channel, Channel]:
    origins = {}
    for channel, (name, place) in step.borrowed.items():
        variable = notebook.namespace.current_for(step, name)
        if variable and variable.step.source is None:
            origin = from_python.setdefault((variable, place), channel)  # the first cell to read it draws it
            if origin is not channel:
                origins[channel] = origin
        elif variable and place < len(channels(variable.made)):
            origins[channel] = channels(variable.made)[place]
    return origins


def _repeated(notebook: Notebook, joins: dict[Channel, Channel]) -> set[Node]:
    """What feeds the joined channels. Adds the joins for what those nodes sent to topics."""
    hidden = {node for channel in joins for node in channel.producer.upstream()}
    sent = {(send.topic, send.process): send.channel for send in notebook.topics.live()}
    for node in hidden:
        for channel, topic in ((each, reader) for each in node.outputs for reader in each.readers):
            if topic.kind == "topic" and (topic.name, node.qualified_name) in sent:
                joins.setdefault(channel, sent[topic.name, node.qualified_name])
    while needed := {node for node in hidden if _leaves_a_gap(node.outputs, hidden, joins)}:
        hidden -= needed
    return hidden


def _leaves_a_gap(outputs: Iterable[Channel], hidden: set[Node], joins: dict[Channel, Channel]) -> bool:
    return any(channel not in joins and not hidden.issuperset(channel.readers) for channel in outputs)


def _topic_nodes(step: Step) -> list[Node]:
    return [node for node in step.trace.nodes if node.kind == "topic"] if step.trace else []
