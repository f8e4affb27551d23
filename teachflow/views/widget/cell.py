"""What a cell shows: progress while its tasks run, and then the view of the whole run."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Sequence
from contextvars import copy_context

from teachflow.dataflow import Observer, Task, Trace
from teachflow.diagnostics import Note
from teachflow.views.static import Static, note_cards, run_picture
from teachflow.views.static.cards import progress
from teachflow.views.static.markup import muted
from teachflow.views.widget.display import Shown, show
from teachflow.views.widget.view import Rerun, View

_REFRESH_S = 0.3


class CellView(Observer):
    """Make it in the cell. A `background` run shows at once, and its view later takes that same place."""

    def __init__(self, background: bool = False) -> None:
        self._background = background
        self._context = copy_context()  # tells IPython which cell the timer's output belongs to
        self._lock = threading.Lock()
        self._statuses: dict[int, str] = {}
        self._counts: dict[str, Counter[str]] = {}
        self._timer: threading.Timer | None = None
        self._over = False
        self._view: View | None = None
        self._shown: Shown | None = show(None, _message("Starting…")) if background else None

    def on_task(self, task: Task) -> None:
        with self._lock:
            counts = self._counts.setdefault(task.node.qualified_name, Counter())
            if task.id in self._statuses:
                counts[self._statuses[task.id]] -= 1
            counts[task.status] += 1
            self._statuses[task.id] = task.status
            if self._timer is None and not self._over:
                self._timer = threading.Timer(_REFRESH_S, self._context.run, [self._show_progress])
                self._timer.daemon = True
                self._timer.start()

    def on_end(self, trace: Trace) -> None:
        self._stop_progress()

    def finish(self, trace: Trace, notes: Sequence[Note] = (), rerun: Rerun | None = None) -> None:
        self._stop_progress()
        if trace.nodes:
            self._view = View(trace, notes, rerun)
        widget = self._view and self._view.widget
        static = run_picture(trace, notes, self._view.dag) if self._view else note_cards(notes)
        if self._shown and self._background:
            self._shown.update(widget, static)
            return
        if self._shown:  # the view goes below whatever the run has printed since
            self._shown.erase()
        if trace.nodes or notes:
            show(widget, static)

    def close(self) -> None:
        self._stop_progress()
        if self._view:
            self._view.close()

    def _stop_progress(self) -> None:
        with self._lock:
            self._over = True
            self._statuses.clear()
            if self._timer:
                self._timer.cancel()

    def _show_progress(self) -> None:
        with self._lock:
            self._timer = None
            if self._over:
                return
            if self._shown:
                self._shown.update(None, progress(self._counts))
            else:
                self._shown = show(None, progress(self._counts))


def _message(text: str) -> Static:
    return Static.of(muted(text), text)
