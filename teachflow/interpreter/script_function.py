"""A function that a script defines, as opposed to one of Nextflow's own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from teachflow.diagnostics import Span
from teachflow.interpreter.scope import Function
from teachflow.values import Value


class ScriptFunction(NamedTuple):
    """Nextflow calls such a function in two ways."""

    directly: Function
    by_reflection: Function  # from a workflow's body, or through an `include`: no number is widened

    def __call__(self, args: Sequence[Value], span: Span) -> Value:
        return self.directly(args, span)
