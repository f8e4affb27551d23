"""Short ways to make the ipywidgets that the course's cards are built from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from teachflow.views.static.markup import Content, render


def box(kind: Any, content: Any, *classes: str) -> Any:
    widget = kind(content)
    for name in classes:
        widget.add_class(name)
    return widget


def html(*content: Content) -> Any:
    return ipywidgets.HTML(str(render(content)))


def button(
    label: str, action: Callable[[], None], *, primary: bool = False, tooltip: str | None = None
) -> Any:
    widget = ipywidgets.Button(description=label, button_style="primary" if primary else "", tooltip=tooltip)
    widget.on_click(lambda _: action())
    return widget


def buttons(children: Sequence[Any]) -> Any:
    return box(ipywidgets.HBox, children, "tf-buttons")


def hide(widget: Any) -> None:
    widget.layout.display = "none"
