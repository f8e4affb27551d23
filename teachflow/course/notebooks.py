"""Reads the cells of a notebook that someone else saved."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from teachflow.course.cell_ids import ids_from_text
from teachflow.diagnostics import AbortError
from teachflow.support.text import read_text


class NotANotebook(ValueError):
    pass


class SavedCell(NamedTuple):
    id: str  # empty in a notebook too old to have ids
    is_code: bool
    text: str
    outputs: Sequence[str] = ()  # the type of each, such as `stream` or `error`
    meant_to_fail: bool = False  # it is tagged `raises-exception`


class SavedNotebook(NamedTuple):
    cells: list[SavedCell]
    built_digest: str  # what `teachflow build` recorded of its cells, if anything
    bare: bool  # whether a cell without a magic is Nextflow

    @property
    def code_cells(self) -> list[SavedCell]:
        return [cell for cell in self.cells if cell.is_code]

    @property
    def digest(self) -> str:
        return digest_of(self.cells)

    @property
    def is_edited(self) -> bool:
        """Whether its text has changed since the build. In one from 0.1.0, the cells' IDs tell."""
        if self.built_digest:
            return self.built_digest != self.digest
        return [cell.id for cell in self.cells] != list(ids_from_text(cell.text for cell in self.cells))


def read_notebook(raw: bytes | str) -> SavedNotebook:
    """Raises NotANotebook. It skips nbformat's validation, since many programs write notebooks."""
    import nbformat  # it takes a second, and a lesson's first cell has no need of it

    untyped: Any = nbformat
    try:
        notebook = untyped.convert(untyped.reader.reads(raw), 4)
        kernel = notebook.metadata.get("kernelspec", {})
        return SavedNotebook(
            list(map(_saved_cell, notebook.cells)),
            notebook.metadata.get("teachflow", {}).get("digest", ""),
            kernel.get("language", "nextflow") == "nextflow" or kernel.get("name") == "teachflow",
        )
    except (nbformat.ValidationError, ValueError, TypeError, AttributeError, KeyError, RecursionError):
        raise NotANotebook from None


def load_notebook(path: Path) -> SavedNotebook:
    try:
        return read_notebook(read_text(path))
    except OSError as error:
        raise AbortError("notebook", f"Cannot read {path}: {error.strerror}") from None
    except NotANotebook:
        raise AbortError("notebook", f"{path} is not a Jupyter notebook.") from None


def _saved_cell(cell: Any) -> SavedCell:
    return SavedCell(
        str(cell.get("id", "")),
        cell.cell_type == "code",
        cell.source.replace("\r\n", "\n"),
        [output.get("output_type") for output in cell.get("outputs") or ()],
        "raises-exception" in (cell.get("metadata", {}).get("tags") or ()),
    )


def digest_of(cells: Iterable[SavedCell]) -> str:
    """A hash of the cells' text. Outputs do not count, nor the empty cell that JupyterLab adds."""
    texts = [(cell.is_code, cell.text) for cell in cells if cell.text.strip()]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
