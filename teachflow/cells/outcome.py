"""Reads a finished run: its fault, its notes, the variables it made and what it depends on."""

from __future__ import annotations

from teachflow.cells.library import CONFIG
from teachflow.cells.plan import Plan
from teachflow.cells.steps import Step, Variable, channels, outlets
from teachflow.cells.usage import params_in
from teachflow.dataflow import Channel
from teachflow.runtime.result import RunResult


def keep_variables(step: Step, run: RunResult | None) -> None:
    """With no run, record every name that the statements could bind."""
    places = {name: span for usage in reversed(step.usages) for name, span in usage.binds.items()}
    if run is None:
        step.variables = {name: Variable(name, step, span) for name, span in places.items()}
        return
    step.trace = run.trace
    # Changed in place, or only in a branch that was not taken.
    changed = {
        name: value for name, value in run.entry.imported.items() if name in places and name in step.inputs
    }
    outputs = {f"{name}.out": bundle for name, bundle in run.entry.outputs.items()}
    made = changed | run.entry.variables | outputs
    step.variables = {name: Variable(name, step, places.get(name), value) for name, value in made.items()}
    given = {
        id(outlet): (name, place)
        for name, variable in step.inputs.items()
        for place, outlet in enumerate(outlets(variable.value))
    }
    for node in run.trace.nodes:
        if node.kind == "stored" and id(node.details.stored) in given:
            step.borrowed[node.outputs[0]] = given[id(node.details.stored)]


def borrow_for_workflow(step: Step, run: RunResult) -> None:
    """Find the channels that the workflow rebuilt from earlier cells."""
    rebound = {name for usage in step.usages for name in usage.binds}
    made = run.entry.variables | {f"{name}.out": bundle for name, bundle in run.entry.outputs.items()}
    for name in step.inputs:
        found = channels(made.get(name)) if name not in rebound else _before_entry(step, run, name)
        step.borrowed.update({channel: (name, place) for place, channel in enumerate(found)})


def watched_keys(plan: Plan) -> set[str]:
    """The definitions, params and configuration whose change would make the step stale."""
    reads = {name for usage in plan.step.usages for name in usage.reads}
    keys = reads | params_in(usage.statement for usage in plan.step.usages)
    for definition in plan.library.needed_for(reads):
        keys |= definition.needs
        if plan.library.is_component(definition.name):
            keys.add(CONFIG)
    return keys


def _before_entry(step: Step, run: RunResult, name: str) -> list[Channel]:
    cell = step.usages[0].statement.span.source
    earlier = [
        channel
        for channel in run.trace.channels
        if name in channel.variables
        and not any(node.span and node.span.source is cell for node in channel.producer.upstream())
    ]
    return earlier[-1:]
