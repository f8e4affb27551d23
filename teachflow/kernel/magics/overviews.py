"""`%dag`, `%inspect` and `%tasks`: views over the cells above."""

from __future__ import annotations

from teachflow.cells import Notebook
from teachflow.cells.cell_traces import cell_traces, channels_by_name
from teachflow.cells.page import scope_below
from teachflow.cells.place import Place, upstream
from teachflow.cells.state.cell_run import CellRun
from teachflow.dataflow import Stored, StoredBundle
from teachflow.diagnostics import AbortError, did_you_mean
from teachflow.kernel.running import cards
from teachflow.kernel.running.cell import prepare, run_cell
from teachflow.kernel.state import State
from teachflow.support.wording import listed
from teachflow.views.widget import overviews as views


def show_dag(state: State) -> None:
    parts = cell_traces(state.notebook, _named(state), next(iter(_workflows(state.notebook)), None))
    if any(part.trace.nodes for part in parts):
        state.keep(views.show_dag(parts))
    else:
        cards.say("Nothing to draw yet. Name a channel with %%channel NAME, or run a %%workflow, above.")


def show_tasks(state: State) -> None:
    notebook = state.notebook
    parts = cell_traces(notebook, _named(state))
    parts += (part for run in _workflows(notebook)[:1] for part in cell_traces(notebook, (), run))
    if any(part.trace.tasks for part in parts):
        state.keep(views.show_tasks(parts))
    else:
        cards.say("No tasks yet: neither a named channel nor the last %%workflow above ran a process.")


def show_channel(state: State, name: str) -> None:
    state.pull_channels()
    notebook = state.notebook
    whole, _, label = name.rpartition(".")
    seen, workflows = scope_below(notebook.page.above()).variables, _workflows(notebook)
    known = [each for each in (name, f"{name}.out", whole) if each in seen]
    if not known and not any(_matches(each, name) for each in workflows):
        known = [each for each in (name, f"{name}.out", whole) if notebook.runs.has_made(each)]
    source = prepare(state, known[:1]).get(known[0]) if known else None
    variable = notebook.runs.variable(source, known[0]) if source else None
    if source is None or variable is None:
        _show_from_workflow(state, workflows, name)
    elif variable.made is None or not isinstance(variable.value, Stored | StoredBundle):
        run_cell(state, name)  # it has no history, only a value
    else:
        made = variable.made.get(label) if known[0] == whole else variable.made
        state.keep(views.show_channel(cell_traces(notebook, [source]), made))


def _show_from_workflow(state: State, workflows: list[CellRun], name: str) -> None:
    for run in workflows:
        if len(found := _matches(run, name)) > 1:
            hint = "Name one of them:\n" + "\n".join(f"  %inspect {each}" for each in found)
            raise AbortError("ambiguous-name", f"Several workflows have a `{name}`.", None, hint)
        if found and run.trace:
            channel = channels_by_name(run.trace)[found[0]]
            return state.keep(views.show_channel(cell_traces(state.notebook, (), run), channel))
    above = state.notebook.page.above()
    nearest = [each for each in above if each.is_workflow and each.counts][-1:]
    if nearest and not state.notebook.runs.of(nearest[0]):
        state.reply.missing.append(nearest[0].part.key[0])
        message = f"`{name}` may be in `{nearest[0].part.title}`, which has not run."
        raise AbortError(
            "needs-cell", message, None, "A workflow never runs unasked. Run it, and then this cell."
        )
    names = (each.split(":") for run in workflows if run.trace for each in channels_by_name(run.trace))
    tails = {":".join(each[-1 - name.count(":") :]) for each in names}
    hint = (
        did_you_mean(name, [*scope_below(above).variables, *tails]) or "Name a channel with `%%channel NAME`."
    )
    raise AbortError("unknown-name", f"There is no channel `{name}` above this cell.", None, hint)


def _matches(run: CellRun, name: str) -> list[str]:
    named = channels_by_name(run.trace) if run.trace else {}
    return [name] if name in named else [each for each in named if each.endswith(f":{name}")]


def _workflows(notebook: Notebook) -> list[CellRun]:
    """Those above that have run, the nearest first."""
    return [
        run
        for each in reversed(notebook.page.above())
        if each.is_workflow and (run := notebook.runs.of(each))
    ]


def _named(state: State) -> list[Place]:
    """The cells that make the variables above. An overview runs none, so it says which it leaves out."""
    state.pull_channels()
    notebook = state.notebook
    places = upstream(scope_below(notebook.page.above()).named())
    if unrun := [
        name for each in places if not notebook.runs.of(each) for name in each.binds if "." not in name
    ]:
        cards.say(f"Left out, since their cells have not run: {listed(unrun, most=8)}.")
    return places
