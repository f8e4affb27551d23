"""Displays a widget together with the forms that a saved notebook keeps."""

from __future__ import annotations

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from teachflow.views.presave import MARK, WIDGET_MIME
from teachflow.views.static import Static

PAYLOAD_MIME = "application/vnd.teachflow.view"  # JSON as one string, which the JupyterLab extension mounts

_display: Any = display  # IPython leaves both untyped
_shell: Any = get_ipython


def needs_widgets() -> bool:
    """Whether the cell now running came from a front end without teachflow's JupyterLab extension."""
    request = getattr(_shell(), "parent_header", None) or {}
    return MARK not in request.get("metadata", {})


class Shown:
    """One output, which can be replaced in place."""

    def __init__(self, forms: dict[str, object]) -> None:
        self._handle = _display(forms, raw=True, metadata={MARK: {}}, display_id=True)

    def update(self, widget: Any, fallback: Static, payload: str | None = None) -> None:
        self._handle.update(_forms(widget, fallback, payload), raw=True, metadata={MARK: {}})

    def erase(self) -> None:
        self._handle.update({"text/plain": ""}, raw=True)


def show(widget: Any, fallback: Static, payload: str | None = None) -> Shown:
    """`widget` is any ipywidget, or None for the other forms alone."""
    return Shown(_forms(widget, fallback, payload))


def _forms(widget: Any, fallback: Static, payload: str | None) -> dict[str, object]:
    forms: dict[str, object] = {**fallback._repr_mimebundle_()}
    if payload is not None:
        forms[PAYLOAD_MIME] = payload
    if widget is not None:
        forms[WIDGET_MIME] = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return forms
