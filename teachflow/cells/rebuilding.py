"""What a cell would run if some cells were edited, for the coach to check a fix."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from teachflow.cells.page import Page
from teachflow.cells.place import Place, upstream
from teachflow.cells.planner import plan_for
from teachflow.cells.state.runs import Runs
from teachflow.coach.fixes.edits import edited
from teachflow.coach.program import Program
from teachflow.diagnostics import Edit
from teachflow.interpreter.config import FRAGMENT
from teachflow.runtime.options import RunOptions
from teachflow.syntax.declarations import WorkflowDef


def rebuilt(
    page: Page, runs: Runs, options: RunOptions, place: Place, edits: Sequence[Edit]
) -> Program | None:
    """None if an edit lies in no cell above. Nothing is changed."""
    parts = (each.part for each in (*page.places[: place.position], place))
    owners = {source: part for part in parts for source in (part.cell.source, part.cell.arguments.source)}
    sources = {edit.span.source for edit in edits if not edit.span.source.path}
    if not sources <= owners.keys():
        return None
    texts = {owners[each]: edited(owners[each].cell.arguments.source, edits).text for each in sources}
    place = runs.settled(page.edited(texts, place), options.launch_dir)
    if place.is_workflow or not any(
        runs.why_stale(each) for each in upstream(place.inputs.values()) if each.part.kind == "nextflow"
    ):
        return plan_for(place, runs, options).program
    # The cells behind it must not run now, so their code goes into one workflow with its own.
    whole = copy(place)
    entry = WorkflowDef(place.part.cell.source.whole, None, place.contents.statements)
    whole.contents = place.contents._replace(statements=(), sections=entry.main, entry=entry)
    program = plan_for(whole, runs, options).program
    return program._replace(options=program.options._replace(policy=FRAGMENT))
