"""What a cell shows: progress while its tasks run, and then the view of the whole run."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextvars import copy_context

from teachflow.dataflow import Observer, Task, Trace
from teachflow.diagnostics import Note
from teachflow.support.threads import call_later
from teachflow.views.model.entities import to_json
from teachflow.views.model.schema import VERSION, Progress
from teachflow.views.static import Static, note_cards
from teachflow.views.static.cards import progress
from teachflow.views.static.markup import muted
from teachflow.views.static.pictures import picture_of
from teachflow.views.widget.display import Shown, needs_widgets, show
from teachflow.views.widget.requests import Message, answerers
from teachflow.views.widget.view import Fixes, Rerun, View, new_view_id

_REFRESH_S = 0.3


class CellView(Observer):
    """One cell's progress and view. Make it in the cell. A `background` run holds its place at once."""

    def __init__(self, background: bool = False) -> None:
        self._background = background
        self._needs_widget = needs_widgets()
        self._context = copy_context()  # tells IPython which cell the timer's output belongs to
        self._lock = threading.Lock()
        self._statuses: dict[int, str] = {}
        self._counts: dict[str, Counter[str]] = {}
        self._waits: dict[str, str] = {}
        self._call_off: Callable[[], None] | None = None  # set while the next drawing is due
        self._over = False
        self._view: View | None = None
        self._id = new_view_id()
        self._shown: Shown | None = None
        if background:  # a page that is reloaded no longer hears updates, so it asks
            answerers[self._id] = self._answer
            self._shown = show(None, _message("Starting…"), self._progress_payload())

    def on_task(self, task: Task) -> None:
        with self._lock:
            counts = self._counts.setdefault(task.node.qualified_name, Counter())
            if task.id in self._statuses:
                counts[self._statuses[task.id]] -= 1
            counts[task.status] += 1
            self._statuses[task.id] = task.status
            if task.status == "waiting":
                self._waits[task.node.qualified_name] = task.waiting_for
            if self._call_off is None and not self._over:
                self._call_off = self._context.run(call_later, _REFRESH_S, self._show_progress)

    def on_end(self, trace: Trace) -> None:
        self._stop_progress()

    def finish(
        self, trace: Trace, notes: Sequence[Note] = (), rerun: Rerun | None = None, fixes: Fixes | None = None
    ) -> None:
        self._stop_progress()
        forms: tuple[object, Static, str | None]
        if trace.nodes or (fixes and any(note.edits for note in notes)):
            view = self._view = View(trace, notes, rerun, id=self._id, fixes=fixes)
            picture = picture_of(view.payload, notes) if trace.nodes else note_cards(notes)
            forms = view.widget if self._needs_widget else None, picture, view.json
        else:
            answerers.pop(self._id, None)
            forms = None, note_cards(notes), None
        if self._shown and self._background:
            self._shown.update(*forms)
            return
        if self._shown:  # the view goes below whatever the run has printed since
            self._shown.erase()
        if trace.nodes or notes:
            show(*forms)

    def close(self) -> None:
        self._stop_progress()
        answerers.pop(self._id, None)
        if self._view:
            self._view.close()

    def _answer(self, _request: Message) -> str | None:
        with self._lock:
            return self._progress_payload()

    def _progress_payload(self) -> str | None:
        processes = [(name, {**+counts}) for name, counts in self._counts.items()]
        return (
            to_json(Progress(version=VERSION, view=self._id, processes=processes))
            if self._background
            else None
        )

    def _stop_progress(self) -> None:
        with self._lock:
            self._over = True
            self._statuses.clear()
            if self._call_off:
                self._call_off()

    def _show_progress(self) -> None:
        with self._lock:
            self._call_off = None
            if self._over:
                return
            if self._shown:
                self._shown.update(None, progress(self._counts, self._waits), self._progress_payload())
            else:
                self._shown = show(None, progress(self._counts, self._waits))


def _message(text: str) -> Static:
    return Static.of(muted(text), text)
