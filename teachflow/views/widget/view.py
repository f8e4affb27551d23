"""The live view of a run: one widget, and the kernel's side of its conversation with the browser."""

from __future__ import annotations

import gzip
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Protocol, TypeAlias
from uuid import uuid4

import anywidget
import ipywidgets
from traitlets import Bytes, Unicode

from teachflow.dataflow import Node, Trace
from teachflow.diagnostics import Note
from teachflow.views import bundle
from teachflow.views.model.entities import to_json
from teachflow.views.model.presenter import Presenter
from teachflow.views.model.schema import CellEdits, FixActions, FixOutcome, Payload, Replay, Tab
from teachflow.views.model.task_details import read_log
from teachflow.views.widget.requests import Message, answerers, reply_to

Rerun: TypeAlias = Callable[[int], Trace]

_SEEDS_TRIED = 6  # when a replay costs next to nothing, and the first seeds happen to change nothing
_CHEAP_SECONDS = 1


class Fixes(Protocol):
    """Acts on the fixes of one run's notes. Raises ScriptError if the code has changed since."""

    def actions(self, note: Note) -> FixActions: ...
    def try_out(self, note: Note) -> FixOutcome: ...
    def cell_edits(self, note: Note) -> list[CellEdits]: ...


class _Library(ipywidgets.Widget):  # type: ignore[misc]
    """Carries the views' code to the browser once, since anywidget would send it with every widget."""

    packed = Bytes().tag(sync=True)  # the modules and the styles, as gzipped JSON


class _Link(ipywidgets.Widget):  # type: ignore[misc]
    """Carries one view's data and messages.

    Not the anywidget itself, which goes deaf for good if a busy browser takes over two seconds to load it.
    """

    payload = Unicode().tag(sync=True)  # JSON as text, which ipywidgets then need not walk


class _Flow(anywidget.AnyWidget):
    _esm = Unicode(bundle.source("loader.js")).tag(sync=True)
    library = Unicode().tag(sync=True)
    link = Unicode().tag(sync=True)


@cache
def _shared() -> tuple[_Library, Any]:
    packed = gzip.compress(to_json([bundle.modules(), bundle.styles()]).encode(), compresslevel=3)
    return _Library(packed=packed), ipywidgets.Layout()


def _new_widget(link: _Link) -> _Flow:
    if _shared()[0].comm is None:  # someone closed every widget
        _shared.cache_clear()
    library, layout = _shared()
    return _Flow(library=library.model_id, layout=layout, link=link.model_id)


def new_view_id() -> str:
    return uuid4().hex


class View:
    """The live view of one run. The first of `tabs` is open, and `opening` is the step shown first."""

    def __init__(
        self,
        trace: Trace,
        notes: Sequence[Note] = (),
        rerun: Rerun | None = None,
        *,
        tabs: Sequence[Tab] | None = None,
        id: str | None = None,
        fixes: Fixes | None = None,
        opening: Node | None = None,
    ) -> None:
        self._id = id or new_view_id()
        self._rerun, self._notes, self._fixes = rerun, notes, fixes
        self._seed = 0
        self._presenters: dict[int, Presenter] = {}  # by seed: the run itself, and the latest replay
        self.payload = self._first_payload(Presenter(trace, notes), tabs)
        if opening and opening.id in self.payload["flow"]:
            self.payload["opening"] = opening.id
        for note, card in zip(notes, self.payload["notes"], strict=True):
            if fixes and note.edits:
                card["actions"] = fixes.actions(note)
        self.json = to_json(self.payload)
        self._widgets: list[Any] = []
        answerers[self._id] = self.answer

    @cached_property
    def link(self) -> _Link:
        link = _Link(payload=self.json)
        link.on_msg(_hear)
        self._widgets.append(link)
        return link

    @cached_property
    def widget(self) -> _Flow:
        """Made only if it is wanted: the JupyterLab extension draws the payload without one."""
        self._widgets.insert(0, widget := _new_widget(self.link))
        return widget

    def present(self, trace: Trace, tabs: Sequence[Tab], steps: Sequence[Node]) -> None:
        """Shows another run in the same widget."""
        self.payload = self._first_payload(Presenter(trace), tabs, steps)
        self.json = self.link.payload = to_json(self.payload)

    def close(self) -> None:
        """Lets go of the trace. Safe to repeat."""
        answerers.pop(self._id, None)
        self._presenters.clear()
        self._rerun, self._notes, self._fixes = None, (), None
        for widget in self._widgets:
            widget.close()

    def answer(self, request: Message) -> object:
        presenter = self._presenters[request.get("seed", 0)]
        match request["want"]:
            case "presence":
                return True
            case "latest":
                return self.json
            case "rows":
                return presenter.rows(request["lanes"])
            case "matches":
                return presenter.search(request["lanes"], request["text"])
            case "family":
                return presenter.family(request["key"], request["path"])
            case "part":
                return presenter.part(request["key"], request["path"], request["start"])
            case "details":
                return presenter.details(request["id"], request.get("listed"))
            case "log":
                return read_log(presenter.trace.tasks[request["id"]], request["name"], request["end"])
            case "preview":
                return presenter.files.preview(request["id"])
            case "exports":
                from teachflow.views.dag import as_text  # loads graphviz

                return as_text(presenter.trace)
            case "reorder" if self._rerun:
                return self._reorder(self._presenters[0], self._rerun)
            case "trial" if self._fixes:
                return self._fixes.try_out(self._notes[request["note"]])
            case "edits" if self._fixes:
                return self._fixes.cell_edits(self._notes[request["note"]])
        raise LookupError(request["want"])

    def _first_payload(
        self, presenter: Presenter, tabs: Sequence[Tab] | None, steps: Sequence[Node] | None = None
    ) -> Payload:
        self._presenters = {0: presenter}
        trace = presenter.trace
        can_differ = any(not channel.ordered and len(channel.items) > 1 for channel in trace.channels)
        reorder = len(trace.tasks) if self._rerun and can_differ else None
        return {**presenter.payload(tabs, steps), "view": self._id, "reorder": reorder}

    def _reorder(self, first: Presenter, rerun: Rerun) -> Replay:
        from teachflow.views.model import comparison  # few cells need it

        if verdict := comparison.changed_inputs(first.trace):
            return {"verdict": verdict, "payload": None}
        may_differ = comparison.steps_that_order_can_change(first.trace)
        for _ in range(_SEEDS_TRIED):
            self._seed += 1
            trace = rerun(self._seed)
            verdict = comparison.compare(first.trace, trace)
            is_cheap = (trace.ended or trace.started) - trace.started < _CHEAP_SECONDS
            is_telling = verdict["outcome"] != "same" or (
                not may_differ and (verdict["lanes"] or trace.tasks)
            )
            if is_telling or not is_cheap:
                break
        assert verdict is not None
        self._presenters = {0: first, self._seed: Presenter(trace)}
        payload = self._presenters[self._seed].payload()
        return {"verdict": verdict, "payload": {**payload, "view": self._id, "seed": self._seed}}


def _hear(link: _Link, message: Message, _buffers: object) -> None:
    link.send(reply_to(message))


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
