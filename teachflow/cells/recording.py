"""Records in a cell run what its result holds: the variables that it made, and what it depends on."""

from __future__ import annotations

from teachflow.cells.plan import Plan
from teachflow.cells.reading.usage import params_in
from teachflow.cells.state.cell_runs import CellRun, Variable, channels, outlets
from teachflow.cells.state.library import CONFIG
from teachflow.dataflow import Channel
from teachflow.runtime.result import RunResult


def keep_variables(cell_run: CellRun, run: RunResult | None) -> None:
    """With no run, record every name that the statements could bind."""
    places = {name: span for usage in reversed(cell_run.usages) for name, span in usage.binds.items()}
    if run is None:
        cell_run.variables = {name: Variable(name, cell_run, span) for name, span in places.items()}
        return
    cell_run.trace = run.trace
    # Changed in place, or only in a branch that was not taken.
    changed = {
        name: value
        for name, value in run.entry.imported.items()
        if name in places and name in cell_run.inputs
    }
    outputs = {f"{name}.out": bundle for name, bundle in run.entry.outputs.items()}
    made = changed | run.entry.variables | outputs
    cell_run.variables = {
        name: Variable(name, cell_run, places.get(name), value) for name, value in made.items()
    }
    given = {
        id(outlet): (name, place)
        for name, variable in cell_run.inputs.items()
        for place, outlet in enumerate(outlets(variable.value))
    }
    for node in run.trace.nodes:
        if node.kind == "stored" and id(node.details.stored) in given:
            cell_run.borrowed[node.outputs[0]] = given[id(node.details.stored)]


def borrow_for_workflow(cell_run: CellRun, run: RunResult) -> None:
    """Find the channels that the workflow rebuilt from earlier cells."""
    rebound = {name for usage in cell_run.usages for name in usage.binds}
    made = run.entry.variables | {f"{name}.out": bundle for name, bundle in run.entry.outputs.items()}
    for name in cell_run.inputs:
        found = channels(made.get(name)) if name not in rebound else _before_entry(cell_run, run, name)
        cell_run.borrowed.update({channel: (name, place) for place, channel in enumerate(found)})


def watched_keys(plan: Plan) -> set[str]:
    """The definitions, params and configuration whose change would make the cell run stale."""
    reads = {name for usage in plan.cell_run.usages for name in usage.reads}
    keys = reads | params_in(usage.statement for usage in plan.cell_run.usages)
    for definition in plan.library.needed_for(reads):
        keys |= definition.needs
        if plan.library.is_component(definition.name):
            keys.add(CONFIG)
    return keys


def _before_entry(cell_run: CellRun, run: RunResult, name: str) -> list[Channel]:
    cell = cell_run.usages[0].statement.span.source
    earlier = [
        channel
        for channel in run.trace.channels
        if name in channel.variables
        and not any(node.span and node.span.source is cell for node in channel.producer.upstream())
    ]
    return earlier[-1:]
