"""The notebook's live runs in order, and how their graphs join up: what `%dag` draws."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from teachflow.cells.notebook import Notebook
from teachflow.cells.state.cell_runs import CellRun, Variable, channels, in_order
from teachflow.dataflow import Bundle, Channel, Node, Trace


class CellTrace(NamedTuple):
    """One cell's part of the notebook's graph. The nodes that a workflow repeats are `hidden`."""

    trace: Trace
    label: str = ""
    stale: bool = False
    links: Mapping[Node, Channel] = {}  # for a `stored` node, the earlier part's channel that it replays
    hidden: frozenset[Node] = frozenset()
    joins: Mapping[Channel, Channel] = {}  # for a hidden node's channel, the earlier one that stands for it


def cell_traces(notebook: Notebook, *, repeats: bool = False) -> list[CellTrace]:
    """The last workflow reran the statements of earlier cells. Only `repeats` shows those a second time."""
    notebook.look_at_disk()
    cell_runs = _live_cell_runs(notebook)
    workflows = [notebook.last_workflow.cell_run] if notebook.last_workflow and not repeats else []
    read = {
        node.name for cell_run in (*cell_runs, *workflows) for node in _topic_nodes(cell_run) if node.span
    }
    from_python: dict[tuple[Variable, int], Channel] = {}
    found = []
    for cell_run in cell_runs:
        assert cell_run.trace
        origins = _origins(notebook, cell_run, from_python)
        links = dict(cell_run.heard)
        hidden = {node for node in _topic_nodes(cell_run) if node.name in read and not node.span}
        if cell_run.stale:  # its items are not those of the channels that now have these names
            hidden.update(channel.producer for channel in origins)
        else:
            links.update({channel.producer: origin for channel, origin in origins.items()})
        found.append(
            CellTrace(cell_run.trace, cell_run.label, bool(cell_run.stale), links, frozenset(hidden), origins)
        )
    if (
        notebook.last_workflow
        and (cell_run := notebook.last_workflow.cell_run).trace
        and cell_run.trace.nodes
    ):
        joins = {} if repeats else _origins(notebook, cell_run, from_python)
        hidden = _repeated(notebook, joins)
        found.append(
            CellTrace(cell_run.trace, cell_run.label, bool(cell_run.stale), {}, frozenset(hidden), joins)
        )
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


def _live_cell_runs(notebook: Notebook) -> list[CellRun]:
    needs: dict[CellRun, list[CellRun]] = {}
    pending = [variable.cell_run for variable in notebook.variables.values()]
    while pending:
        cell_run = pending.pop()
        if cell_run.trace and cell_run not in needs:
            inputs = (notebook.namespace.current_for(cell_run, name) for name in cell_run.inputs)
            needs[cell_run] = [each.cell_run for each in inputs if each and each.cell_run.trace]
            pending += needs[cell_run]
    return list(dict.fromkeys([*in_order(needs), *needs]))


def _origins(
    notebook: Notebook, cell_run: CellRun, from_python: dict[tuple[Variable, int], Channel]
) -> dict[Channel, Channel]:
    origins = {}
    for channel, (name, place) in cell_run.borrowed.items():
        variable = notebook.namespace.current_for(cell_run, name)
        if variable and variable.cell_run.source is None:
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


def _topic_nodes(cell_run: CellRun) -> list[Node]:
    return [node for node in cell_run.trace.nodes if node.kind == "topic"] if cell_run.trace else []
