"""A script with no workflow runs its first process, with each input taken from the param of that name."""

from __future__ import annotations

from teachflow.dataflow import Events
from teachflow.diagnostics import ScriptError, Unsupported
from teachflow.syntax import nodes
from teachflow.syntax.declarations import ProcessDef, WorkflowDef
from teachflow.values import Value, call_method

_HINT = "Call the process from an entry workflow: `workflow { ... }`."


def entry_for(params: Value, events: Events, process: ProcessDef) -> WorkflowDef:
    if process.typed:
        raise Unsupported("run a typed process without an entry workflow", process.span, _HINT)
    args = tuple(
        _argument(params, events, each.expr) for each in process.inputs if isinstance(each, nodes.ExprStmt)
    )
    call = nodes.Call(process.span, None, process.name, process.span, args)
    return WorkflowDef(process.span, None, (nodes.ExprStmt(process.span, call),))


def _argument(params: Value, events: Events, declared: nodes.Expr) -> nodes.Expr:
    span = declared.span
    match declared:
        case nodes.Call(name="tuple", args=parts):
            return nodes.ListExpr(span, tuple(_argument(params, events, part) for part in parts))
        case nodes.Call(name="val" | "path" | "file" as qualifier, args=[nodes.Name(name=name)]):
            param = nodes.Property(span, nodes.Name(span, "params"), name, span)
            if call_method(params, "containsKey", [name]):
                return param if qualifier == "val" else nodes.Call(span, None, "file", span, (param,))
            if qualifier == "val":
                raise ScriptError("missing-param", f"Missing required parameter: --{name}", span, _HINT)
            events.warn(f"Path input '--{name}' not provided, defaulting to empty list")
            return nodes.ListExpr(span, ())
    raise ScriptError("bad-input", "This input is not supported by implicit process entry", span, _HINT)
