"""What a cell would run if some cells were edited, for the coach to check a fix. Nothing is changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from teachflow.cells.plan import Plan
from teachflow.cells.reading.cell import Cell, CellSource, read_cell
from teachflow.cells.reading.contents import Contents, read_contents
from teachflow.cells.state.library import Library
from teachflow.coach.fixes.edits import edited
from teachflow.coach.program import Program
from teachflow.diagnostics import Source
from teachflow.diagnostics.notes import Edit


def rebuilt(
    cell: Cell, library: Library, plan_for: Callable[[Cell, Contents, Library], Plan], edits: Sequence[Edit]
) -> Program | None:
    """Of other cells, only those that hold definitions can be edited."""
    for source in dict.fromkeys(edit.span.source for edit in edits):
        if source.path or source.name == cell.source.name:
            continue
        contents = read_contents(_edited(source, edits), typed=library.typed)
        if contents.statements or contents.entry or contents.pasted:
            return None
        library = library.updated(contents)
    cell = _edited(cell.source, edits)
    return plan_for(cell, read_contents(cell, typed=library.typed), library).program


def _edited(source: Source, edits: Sequence[Edit]) -> Cell:
    typed = source.typed if isinstance(source, CellSource) else source
    return read_cell(edited(typed, edits).text, typed.name)
