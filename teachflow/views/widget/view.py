"""The live view of a run: one widget, and the kernel's side of its conversation with the browser."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

import anywidget
import ipywidgets
from traitlets import Unicode

from teachflow.dataflow import Node, Trace
from teachflow.diagnostics import Note, ScriptError
from teachflow.views import bundle
from teachflow.views.model.comparison import compare
from teachflow.views.model.presenter import Json, Presenter

Rerun: TypeAlias = Callable[[int], Trace]

_SEEDS_TRIED = 6  # when a replay costs next to nothing, and the first seeds happen to change nothing
_CHEAP_ITEMS = 5000


class _Library(ipywidgets.Widget):  # type: ignore[misc]
    """Carries the views' code to the browser once, since anywidget would send it with every widget."""

    script = Unicode().tag(sync=True)
    styles = Unicode().tag(sync=True)


class _Link(ipywidgets.Widget):  # type: ignore[misc]
    """Carries one view's data and messages.

    Not the anywidget itself, which goes deaf for good if a busy browser takes over two seconds to load it.
    """

    payload = Unicode().tag(sync=True)  # JSON as text, which ipywidgets then need not walk


class _Flow(anywidget.AnyWidget):
    _esm = Unicode(bundle.asset("loader.js")).tag(sync=True)
    library = Unicode().tag(sync=True)
    link = Unicode().tag(sync=True)


@cache
def _shared() -> tuple[_Library, Any]:
    return _Library(script=bundle.script(), styles=bundle.styles()), ipywidgets.Layout()


def _new_widget(link: _Link) -> _Flow:
    if _shared()[0].comm is None:  # someone closed every widget
        _shared.cache_clear()
    library, layout = _shared()
    return _Flow(library=library.model_id, layout=layout, link=link.model_id)


class View:
    """`tabs` says which views to offer, the first being open."""

    def __init__(
        self,
        trace: Trace,
        notes: Sequence[Note] = (),
        rerun: Rerun | None = None,
        *,
        tabs: Sequence[str] | None = None,
    ) -> None:
        self._rerun = rerun
        self._seed = 0
        self._presenters: dict[int, Presenter] = {}  # by seed: the run itself, and the latest replay
        self.dag: str | None = None  # as SVG, unless it is left until the browser asks
        self.link = _Link(payload=self._payload(Presenter(trace, notes), tabs))
        self.link.on_msg(self._hear)
        self.widget = _new_widget(self.link)

    def present(self, trace: Trace, tabs: Sequence[str], steps: Sequence[Node]) -> None:
        """Shows another run in the same widget."""
        self.link.payload = self._payload(Presenter(trace), tabs, steps)

    def close(self) -> None:
        """Lets go of the trace. Safe to repeat."""
        self._presenters.clear()
        self._rerun = None
        self.link.on_msg(self._hear, remove=True)
        self.widget.close()
        self.link.close()

    def answer(self, request: Json) -> object:
        presenter = self._presenters[request["seed"]]
        match request["want"]:
            case "page":
                return presenter.page(request["lane"], request["start"])
            case "family":
                return presenter.family(request["key"])
            case "details":
                return presenter.details(request["id"])
            case "files":
                return presenter.preview(request["id"])
            case "dag":
                return presenter.dag
            case "reorder" if self._rerun:
                return self._reorder(presenter, self._rerun)
        raise LookupError(request["want"])

    def _payload(
        self, presenter: Presenter, tabs: Sequence[str] | None, steps: Sequence[Node] | None = None
    ) -> str:
        self._presenters = {0: presenter}
        payload = presenter.payload(tabs, steps)
        self.dag = payload["dag"] and payload["dag"]["full"]["svg"]
        trace = presenter.trace
        reorder = {"tasks": len(trace.tasks)} if self._rerun and _order_can_differ(trace) else None
        return json.dumps({**payload, "seed": 0, "reorder": reorder}, separators=(",", ":"))

    def _hear(self, _widget: object, message: Json, _buffers: object) -> None:
        try:
            reply = {"answer": self.answer(message["request"])}
        except ScriptError as error:
            reply = {"error": error.diagnostic.message}
        except LookupError:
            reply = {"error": "The kernel no longer has this. Run the cell again."}
        self.link.send({"ticket": message["ticket"], **reply})

    def _reorder(self, first: Presenter, rerun: Rerun) -> Json:
        cheap = not first.trace.tasks and len(first.trace.values) <= _CHEAP_ITEMS
        for _ in range(_SEEDS_TRIED if cheap else 1):
            self._seed += 1
            trace = rerun(self._seed)
            differences = compare(first.trace, trace)
            if differences["changes"]:
                break
        self._presenters = {0: first, self._seed: Presenter(trace)}
        return {**self._presenters[self._seed].payload(), **differences, "seed": self._seed}


def _order_can_differ(trace: Trace) -> bool:
    return any(not channel.ordered and len(channel.items) > 1 for channel in trace.channels)


def close_widget(widget: Any) -> None:
    """Layouts and styles are widgets too. Close any `View` inside it first: its layout is shared."""
    if widget.comm is None:
        return
    for part in (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ):
        if part is not None:
            close_widget(part)
    widget.close()
