"""Lets papermill set a notebook's params. Its entry point for engines imports this module."""

from __future__ import annotations

import json
from typing import Any

from papermill.engines import NBClientEngine
from papermill.models import Parameter
from papermill.translators import papermill_translators

Engine = NBClientEngine  # papermill has no entry point for a translator alone


class NextflowTranslator:
    """Parameters go as JSON, which keeps their types and needs no quoting."""

    @classmethod
    def codify(cls, parameters: dict[str, Any], comment: str = "") -> str:
        return f"%%params --papermill\n{json.dumps(parameters, indent=4, ensure_ascii=False, default=str)}\n"

    @classmethod
    def inspect(cls, parameters_cell: Any) -> list[Parameter]:
        from teachflow.cells import read_cell
        from teachflow.cells.contents import read_contents
        from teachflow.cells.library import declared_params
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


papermill_translators.register("teachflow", NextflowTranslator)
papermill_translators.register("nextflow", NextflowTranslator)
