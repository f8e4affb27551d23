"""The graph of a run, as DOT, Mermaid and SVG. The browser lays out its own, so that it can fold it."""

from __future__ import annotations

from teachflow.dataflow import Trace
from teachflow.views.dag.dot import to_dot
from teachflow.views.dag.mermaid import to_mermaid
from teachflow.views.dag.outline import outline

__all__ = ["as_text", "outline", "to_dot", "to_mermaid"]


def as_text(trace: Trace) -> dict[str, str]:
    """By file extension."""
    graph = outline(trace)
    return {"dot": to_dot(graph), "mmd": to_mermaid(graph)}
