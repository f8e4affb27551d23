"""Reads the cells of a notebook that someone else saved."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from teachflow.course.cell_ids import ids_from_text


class NotANotebook(ValueError):
    pass


class SavedCell(NamedTuple):
    id: str
    is_code: bool
    text: str
    has_outputs: bool = False


class SavedNotebook(NamedTuple):
    cells: list[SavedCell]
    built_digest: str  # what `teachflow build` recorded of its cells, if anything

    @property
    def digest(self) -> str:
        return digest_of(self.cells)

    @property
    def is_edited(self) -> bool:
        """Since it was built. 0.1.0 recorded no digest, but each cell's ID shows the text that it had."""
        if self.built_digest:
            return self.built_digest != self.digest
        return [cell.id for cell in self.cells] != list(ids_from_text(cell.text for cell in self.cells))


def read_notebook(raw: bytes) -> SavedNotebook:
    """It need not be valid in every detail, since many programs write notebooks."""
    import nbformat  # it takes a second, and a lesson's first cell has no need of it

    untyped: Any = nbformat
    try:
        notebook = untyped.convert(untyped.reader.reads(raw), 4)
        cells = [
            SavedCell(
                str(cell.get("id", "")), cell.cell_type == "code", cell.source, bool(cell.get("outputs"))
            )
            for cell in notebook.cells
        ]
        cells = [cell._replace(text=cell.text.replace("\r\n", "\n")) for cell in cells]
        return SavedNotebook(cells, notebook.metadata.get("teachflow", {}).get("digest", ""))
    except (nbformat.ValidationError, ValueError, TypeError, AttributeError, KeyError, RecursionError):
        raise NotANotebook from None


def digest_of(cells: Iterable[SavedCell]) -> str:
    """Running a notebook does not change it, nor does the empty cell that JupyterLab adds at the end."""
    texts = [(cell.is_code, cell.text) for cell in cells if cell.text.strip()]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
