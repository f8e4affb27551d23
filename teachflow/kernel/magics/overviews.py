"""`%dag`, `%inspect` and `%tasks`: views over every live cell."""

from __future__ import annotations

from teachflow.cells.advice import stale_note
from teachflow.cells.cell_traces import CellTrace, cell_traces, channels_by_name
from teachflow.dataflow import Stored, StoredBundle
from teachflow.diagnostics import AbortError, did_you_mean
from teachflow.kernel.running import cards
from teachflow.kernel.running.cell import run_cell
from teachflow.kernel.state import State
from teachflow.views.widget import overviews as views


def show_dag(state: State) -> None:
    parts = _parts(state)
    if any(part.trace.nodes for part in parts):
        state.keep(views.show_dag(parts))
    else:
        cards.say("Nothing to draw yet. Name a channel with %%channel NAME, or run a %%workflow.")


def show_tasks(state: State) -> None:
    parts = _parts(state, repeats=True)
    if any(part.trace.tasks for part in parts):
        state.keep(views.show_tasks(parts))
    else:
        cards.say("No tasks yet: neither a named channel nor the last %%workflow ran a process.")


def show_channel(state: State, name: str) -> None:
    state.pull_channels()
    notebook = state.notebook
    whole, _, label = name.rpartition(".")
    variable = (
        notebook.variables.get(name) or notebook.variables.get(f"{name}.out") or notebook.variables.get(whole)
    )
    if variable is None:
        _show_from_workflow(state, name)
    elif variable.cell_run.source is None or not isinstance(variable.value, Stored | StoredBundle):
        run_cell(state, name)  # it has no history, only a value
    else:
        made = variable.made.get(label) if variable.name == whole else variable.made
        notebook.look_at_disk()
        if variable.cell_run.stale:
            cards.show_notes([stale_note(variable, notebook.namespace)])
        state.keep(views.show_channel(_parts(state), made))


def _show_from_workflow(state: State, name: str) -> None:
    notebook = state.notebook
    cell_run = notebook.last_workflow.cell_run if notebook.last_workflow else None
    named = channels_by_name(cell_run.trace) if cell_run and cell_run.trace else {}
    found = [name] if name in named else [each for each in named if each.endswith(f":{name}")]
    if len(found) > 1:
        hint = "Name one of them:\n" + "\n".join(f"  %inspect {each}" for each in found)
        raise AbortError("ambiguous-name", f"Several workflows have a `{name}`.", None, hint)
    if not found:
        tails = {":".join(each.split(":")[-1 - name.count(":") :]) for each in named}
        hint = did_you_mean(name, [*notebook.variables, *tails]) or "Name a channel with `%%channel NAME`."
        raise AbortError("unknown-name", f"There is no channel `{name}` in this notebook.", None, hint)
    state.keep(views.show_channel(_parts(state, repeats=True)[-1:], named[found[0]]))


def _parts(state: State, *, repeats: bool = False) -> list[CellTrace]:
    state.pull_channels()
    return cell_traces(state.notebook, repeats=repeats)
