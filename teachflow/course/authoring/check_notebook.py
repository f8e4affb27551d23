"""Proves with papermill that a built notebook runs to its end in a real kernel."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import papermill

from teachflow.course.authoring.build import Cell
from teachflow.course.authoring.findings import TIME_LIMIT
from teachflow.course.marking.evidence import contradicted_output
from teachflow.course.marking.printout import scrub_folder


def problems_in_kernel(notebook: Path, cells: Sequence[Cell]) -> Iterator[str]:
    """`notebook` is in its launch folder, and was built from `cells`."""
    logging.disable(logging.CRITICAL)
    executed = notebook.with_name(f".executed-{notebook.name}")
    try:
        papermill.execute_notebook(
            notebook,
            executed,
            engine_name="nbclient",  # which keeps deliberate failures as errors
            cwd=notebook.parent,
            progress_bar=False,
            request_save_on_cell_execute=False,
            store_widget_state=False,
            execution_timeout=TIME_LIMIT,
            extra_arguments=["--log-level=ERROR", "--HistoryManager.enabled=False"],
        )
    except papermill.PapermillExecutionError:
        pass  # the cell that failed is found below
    except Exception as fault:  # a kernel that is missing, dies or hangs
        yield f"papermill could not run it: {type(fault).__name__}: {fault}"
        return
    ran = papermill.iorw.load_notebook_node(str(executed)).cells
    ran = [each for each in ran if "papermill-error-cell-tag" not in each.metadata.get("tags", ())]
    for cell, result in zip(cells, ran, strict=True):
        if cell.is_code and result.execution_count is not None:
            error = scrub_folder(_error_in(result.outputs), notebook.parent)
            for problem in contradicted_output(cell.claims._replace(shows=()), "", error):
                yield f"{cell.where}: {problem}"


def _error_in(outputs: Sequence[Any]) -> str:
    errors = (each for each in outputs if each.output_type == "error")
    text = "\n".join("\n".join(each.traceback) or f"{each.ename}: {each.evalue}" for each in errors)
    return re.sub(r"\x1b\[[\d;]*m", "", text)
