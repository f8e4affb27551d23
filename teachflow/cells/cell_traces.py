"""The notebook's live runs in order, and how their graphs join up: what `%dag` draws."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from teachflow.cells.notebook import Notebook
from teachflow.cells.place import Place, upstream
from teachflow.cells.state.cell_run import CellRun
from teachflow.cells.state.stored import channels
from teachflow.dataflow import Bundle, Channel, Node, Trace


class CellTrace(NamedTuple):
    """One cell's part of the notebook's graph. The nodes that a workflow repeats are `hidden`."""

    trace: Trace
    label: str = ""
    stale: bool = False
    links: Mapping[Node, Channel] = {}  # for a `stored` node, the earlier part's channel that it replays
    hidden: frozenset[Node] = frozenset()
    joins: Mapping[Channel, Channel] = {}  # for a hidden node's channel, the earlier one that stands for it


def cell_traces(
    notebook: Notebook, ends: Iterable[Place], workflow: CellRun | None = None
) -> list[CellTrace]:
    """The runs behind `ends`, and then a workflow, without the steps of theirs that it repeated."""
    runs, settled = notebook.runs, notebook.runs.settler(notebook.launch_dir)
    behind = upstream(map(settled, ends), lambda place: map(settled, place.inputs.values()))
    shown = [(place, run, run.trace) for place in behind if (run := runs.of(place)) and run.trace]
    if workflow and workflow.trace and workflow.trace.nodes:
        shown.append((workflow.place, workflow, workflow.trace))
    stale = runs.stale(notebook.launch_dir)
    read = {node.name for _, _, trace in shown for node in trace.nodes if node.kind == "topic" and node.span}
    sent = {(each.topic, each.items.sender): each.channel for _, run, _ in shown for each in run.topics.sent}
    drawn = {place.part.key for place in behind}
    from_python: dict[object, Channel] = {}
    found = []
    for place, run, trace in shown:
        origins = {}
        for channel, (name, number) in run.borrowed.items():
            source = place.inputs.get(name)
            variable = runs.variable(source, name) if source and source.part.key in drawn else None
            if source and variable and source.part.kind == "python":  # the first cell to read it draws it
                if (origin := from_python.setdefault((source.part, number), channel)) is not channel:
                    origins[channel] = origin
            elif variable and number < len(channels(variable.made)):
                origins[channel] = channels(variable.made)[number]
        links, is_stale = dict(run.topics.heard), place.part.key in stale
        hidden = {
            node for node in trace.nodes if node.kind == "topic" and node.name in read and not node.span
        }
        if run is workflow:
            hidden = _repeated(origins, sent)
        elif is_stale:  # its items are not those of the channels that now have these names
            hidden.update(channel.producer for channel in origins)
        else:
            links.update({channel.producer: origin for channel, origin in origins.items()})
        found.append(CellTrace(trace, run.place.part.label, is_stale, links, frozenset(hidden), origins))
    return found


def channels_by_name(trace: Trace) -> dict[str, Channel | Bundle]:
    """Every name in a run: `reads`, `A:B:reads`, the process `A:B:ALIGN` and its `A:B:ALIGN.out.bam`."""
    named: dict[str, Channel | Bundle] = {}
    for node in (node for node in trace.nodes if node.kind == "process"):
        labelled = {channel.label: channel for channel in node.outputs if channel.label}
        named[node.qualified_name] = Bundle(node.outputs or node.inputs, labelled)
    for name, made in (trace.named | named).items():
        named[name] = made
        if isinstance(made, Bundle):
            for stem in (name, f"{name}.out"):
                named |= {stem: made} | {f"{stem}.{label}": each for label, each in made.named.items()}
    return named


def _repeated(joins: dict[Channel, Channel], sent: Mapping[tuple[str, str], Channel]) -> set[Node]:
    """What feeds the joined channels. Adds the joins for what those nodes sent to topics."""
    hidden = {node for channel in joins for node in channel.producer.upstream()}
    for node in hidden:
        for channel, topic in ((each, reader) for each in node.outputs for reader in each.readers):
            if topic.kind == "topic" and (topic.name, node.qualified_name) in sent:
                joins.setdefault(channel, sent[topic.name, node.qualified_name])
    while needed := {node for node in hidden if _leaves_a_gap(node.outputs, hidden, joins)}:
        hidden -= needed
    return hidden


def _leaves_a_gap(outputs: Iterable[Channel], hidden: set[Node], joins: dict[Channel, Channel]) -> bool:
    return any(channel not in joins and not hidden.issuperset(channel.readers) for channel in outputs)
