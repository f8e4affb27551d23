"""The rules of notebook cells: definitions by name, staleness, and the assembly of one script."""

from teachflow.cells.cell import NEXTFLOW_MAGICS, Cell, read_cell
from teachflow.cells.notebook import Notebook
from teachflow.cells.plan import Plan, Result

__all__ = ["NEXTFLOW_MAGICS", "Cell", "Notebook", "Plan", "Result", "read_cell"]
