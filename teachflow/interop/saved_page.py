"""Reads the page of a saved notebook, for the kernel and for export."""

from __future__ import annotations

from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from teachflow.cells import PageCell
from teachflow.diagnostics import AbortError
from teachflow.support.text import read_text

_nbformat: Any = nbformat  # it leaves its functions untyped


class SavedPage(NamedTuple):
    cells: list[PageCell]  # with the id "" in a notebook too old to have ids
    bare: bool  # whether a cell without a magic is Nextflow
    failed: set[int]  # the places of the cells that were saved with an error


def read_saved_page(path: Path) -> SavedPage:
    try:
        document = _nbformat.convert(_nbformat.reader.reads(read_text(path)), 4)
        kernel = document.metadata.get("kernelspec", {})
        code = [cell for cell in document.cells if cell.cell_type == "code"]
        return SavedPage(
            [
                PageCell(each.get("id", ""), each.source, "raises-exception" in each.metadata.get("tags", ()))
                for each in code
            ],
            kernel.get("language", "nextflow") == "nextflow" or kernel.get("name") == "teachflow",
            {
                place
                for place, each in enumerate(code)
                if any(out.output_type == "error" for out in each.get("outputs", ()))
            },
        )
    except OSError as error:
        raise AbortError("notebook", f"Cannot read {path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError, nbformat.ValidationError):
        raise AbortError("notebook", f"{path} is not a Jupyter notebook.") from None
