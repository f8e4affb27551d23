"""The variables that code at some place can read."""

from __future__ import annotations

from teachflow.coach.analysis import ports
from teachflow.coach.analysis.code import Code, assigned, parameters
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import FunctionDef, ProcessDef, Script, WorkflowDef


def visible_names(code: Code, node: n.Node) -> set[str]:
    names: set[str] = set()
    for outer in code.ancestors(node):
        if isinstance(outer, n.ClosureExpr) and outer.params is None:
            names.add("it")
        elif isinstance(outer, ProcessDef):
            names |= {"task", *(each.name for each in ports.inputs_of(outer).values() if each.kind != "env")}
        if isinstance(outer, ProcessDef | WorkflowDef | FunctionDef | Script):
            body = outer.statements if isinstance(outer, Script) else [outer]
            return names | parameters(*body) | assigned(*body)
    return names
