"""The graph of a run, as DOT, Mermaid and SVG."""

from __future__ import annotations

from teachflow.dataflow import Trace
from teachflow.views.dag.dot import to_dot
from teachflow.views.dag.layout import lay_out
from teachflow.views.dag.mermaid import to_mermaid
from teachflow.views.dag.outline import Outline, outline

__all__ = ["Forms", "all_forms", "outline", "to_dot", "to_mermaid"]

Forms = dict[str, dict[str, str]]  # "full" and perhaps "folded", each by file extension


def all_forms(trace: Trace) -> Forms:
    kinds = {node.kind for node in trace.nodes if node.name != "view"}
    forms = {"full": _forms(outline(trace))}
    if kinds >= {"operator", "process"}:
        forms["folded"] = _forms(outline(trace, folded=True))
    return forms


def _forms(graph: Outline) -> dict[str, str]:
    dot = to_dot(graph)
    return {"dot": dot, "mmd": to_mermaid(graph), "svg": lay_out(dot)}
