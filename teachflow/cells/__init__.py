"""The rules of notebook cells: what a name means on the page, staleness, and the assembly of one script."""

from teachflow.cells.notebook import Notebook
from teachflow.cells.page import PageCell
from teachflow.cells.plan import Plan, Result
from teachflow.cells.reading.cell import Cell, read_cell

__all__ = ["Cell", "Notebook", "PageCell", "Plan", "Result", "read_cell"]
