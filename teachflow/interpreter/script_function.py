"""A function that a script defines, as opposed to one of Nextflow's own."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.diagnostics import Span
from teachflow.interpreter.scope import Function
from teachflow.values import Value


class ScriptFunction:
    """Nextflow calls such a function in three ways."""

    def __init__(self, directly: Function, from_workflow: Function, included: Function) -> None:
        self.directly = directly
        self.from_workflow = from_workflow  # by Java's reflection, which widens no number
        self.included = included  # the same, and a lone list is not spread over the parameters

    def __call__(self, args: Sequence[Value], span: Span) -> Value:
        return self.directly(args, span)
