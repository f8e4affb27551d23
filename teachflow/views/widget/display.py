"""Displays a widget together with the static form that a saved notebook keeps."""

from __future__ import annotations

from typing import Any

from IPython.display import display

from teachflow.views.presave import MARK, WIDGET_MIME
from teachflow.views.static import Static

_display: Any = display  # IPython leaves it untyped


class Shown:
    """One output, which can be replaced in place."""

    def __init__(self, widget: Any, fallback: Static) -> None:
        self._handle = _display(_bundle(widget, fallback), raw=True, metadata={MARK: {}}, display_id=True)

    def update(self, widget: Any, fallback: Static) -> None:
        self._handle.update(_bundle(widget, fallback), raw=True, metadata={MARK: {}})

    def erase(self) -> None:
        self._handle.update({"text/plain": ""}, raw=True)


def show(widget: Any, fallback: Static) -> Shown:
    """`widget` is any ipywidget, or None for the static form alone."""
    return Shown(widget, fallback)


def _bundle(widget: Any, fallback: Static) -> dict[str, object]:
    live = (
        {}
        if widget is None
        else {WIDGET_MIME: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}
    )
    return {**fallback._repr_mimebundle_(), **live}
