"""Views over several cells: `%dag`, `%inspect` and `%tasks`."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.cells.cell_traces import CellTrace
from teachflow.dataflow import Bundle, Channel
from teachflow.views.dag import outline, to_dot
from teachflow.views.dag.layout import lay_out
from teachflow.views.model.joined_trace import JoinedTrace
from teachflow.views.static import Static, timeline
from teachflow.views.static.pictures import dag_image, picture_of
from teachflow.views.widget.display import needs_widgets, show
from teachflow.views.widget.view import View


def show_dag(parts: Sequence[CellTrace]) -> View:
    history = JoinedTrace(parts)
    view = View(history, tabs=("dag", "flow", "tasks", "results"))
    picture = dag_image(lay_out(to_dot(outline(history))))
    _show(view, Static.of(picture, _dag_text(history)))
    return view


def show_channel(parts: Sequence[CellTrace], channel: Channel | Bundle) -> View:
    channels = channel.channels if isinstance(channel, Bundle) else [channel]
    history = JoinedTrace(parts, channels)
    view = View(
        history, opening=next((history.step_that_made(each) for each in channels if each.items), None)
    )
    _show(view, picture_of(view.payload))
    return view


def show_tasks(parts: Sequence[CellTrace]) -> View:
    view = View(JoinedTrace(parts), tabs=("tasks", "results", "flow"))
    runs = {
        part.label or f"Run {place}": part.trace for place, part in enumerate(parts, 1) if part.trace.tasks
    }
    _show(view, timeline(runs or {"This notebook": []}))
    return view


def _show(view: View, picture: Static) -> None:
    show(view.widget if needs_widgets() else None, picture, view.json)


def _dag_text(history: JoinedTrace) -> str:
    graph = outline(history)
    names = {vertex.id: ", ".join(vertex.lines) or "(end)" for vertex in graph.vertices}
    return "\n".join(
        f"{names[edge.source]} -> {names[edge.target]} [{', '.join(edge.lines)}]" for edge in graph.edges
    )
