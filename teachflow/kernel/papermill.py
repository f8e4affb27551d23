"""Lets papermill set a notebook's params and pass its deliberate failures. An entry point imports this."""

from __future__ import annotations

import json
from typing import Any

import nbformat
from papermill.engines import NBClientEngine, papermill_engines
from papermill.models import Parameter
from papermill.translators import papermill_translators


class Engine(NBClientEngine):  # type: ignore[misc]  # papermill is untyped
    """papermill runs past a `raises-exception` cell, but then fails for any error that it finds saved."""

    @classmethod
    def execute_notebook(cls, nb: Any, kernel_name: str, **options: Any) -> Any:
        executed = super().execute_notebook(nb, kernel_name, **options)
        if kernel_name == "teachflow":
            for cell in executed.cells:
                if cell.cell_type == "code" and "raises-exception" in cell.metadata.get("tags", ()):
                    cell.outputs = [_as_text(output) for output in cell.outputs]
        return executed


def _as_text(output: Any) -> Any:
    if output.output_type != "error":
        return output
    new_output: Any = nbformat.v4.new_output  # nbformat leaves it untyped
    return new_output("stream", name="stderr", text="\n".join([*output.traceback, ""]))


class NextflowTranslator:
    """Parameters go as JSON, which keeps their types and needs no quoting."""

    @classmethod
    def codify(cls, parameters: dict[str, Any], comment: str = "") -> str:
        return f"%%params --papermill\n{json.dumps(parameters, indent=4, ensure_ascii=False, default=str)}\n"

    @classmethod
    def inspect(cls, parameters_cell: Any) -> list[Parameter]:
        from teachflow.cells import read_cell
        from teachflow.cells.library import declared_params
        from teachflow.cells.reading.contents import read_contents
        from teachflow.diagnostics import ScriptError

        try:
            contents = read_contents(read_cell(parameters_cell["source"], "parameters"), typed=False)
        except ScriptError:
            return []  # running the cell will report it
        return [
            Parameter(
                param.name,
                param.type.span.text if param.type else "None",
                param.default.span.text if param.default else "None",
                "",
            )
            for param in declared_params(contents.declarations)
        ]


papermill_engines.register(None, Engine)  # the default; it changes nothing for other kernels
papermill_translators.register("teachflow", NextflowTranslator)
papermill_translators.register("nextflow", NextflowTranslator)
