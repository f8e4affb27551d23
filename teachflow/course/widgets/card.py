"""The frame around a question or an exercise. It closes its widgets when they are replaced."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets

from teachflow.course.drawing.elements import box, html
from teachflow.course.drawing.prose import callout, code_block
from teachflow.course.marking.trial import Trial
from teachflow.course.progress import Progress
from teachflow.diagnostics import Diagnostic, Note, ScriptError
from teachflow.views.static.markup import Content, muted, tag
from teachflow.views.widget.view import View, close_widget


class Card:
    problems: Sequence[Diagnostic | Note] = ()  # in the learner's own code

    def __init__(self, *classes: str) -> None:
        self.widget = box(ipywidgets.VBox, [], "tf-course", *classes)
        self._sheet = box(ipywidgets.HTML, f"<style>{_styles()}</style>", "tf-sheet")
        self._inspector: View | None = None
        self._trial: Trial | None = None
        self.fill()

    def fill(self, *children: Any) -> None:
        """Closes what the card held before."""
        earlier, self.widget.children = self.widget.children[1:], [self._sheet, *children]
        if self._inspector:
            self._inspector.close()
        for widget in earlier:
            close_widget(widget)
        self._inspector = self._trial = None

    def add_run(self, title: str, trial: Trial, notes: Sequence[Note], *, error: str = "") -> None:
        """Ends the card with what a run printed, its inspector and its notes."""
        self._trial = trial  # its folder must last while its files can be previewed
        printed = printed_by(trial)
        if error:
            printed = [printed, code_block(error, is_nextflow=False)]
        if trial.trace.nodes or notes:
            self._inspector = View(trial.trace, notes)
        if printed or self._inspector:
            self.widget.children += (html(tag("div", tag("b", title), style="margin-top:8px"), printed),)
        if self._inspector:
            self.widget.children += (self._inspector.widget,)

    def close(self) -> None:
        self.fill()
        close_widget(self.widget)


def printed_by(trial: Trial) -> Content:
    printout = trial.printout
    order = "" if printout.in_one_order else ", in one of the orders that Nextflow allows"
    parts = {f"It printed{order}:": printout.texts(), "Nextflow's log said:": printout.remarks}
    return [
        [tag("div", muted(title)), code_block("\n".join(lines), is_nextflow=False)]
        for title, lines in parts.items()
        if lines
    ]


def lesson_fault(error: ScriptError) -> Content:
    said = "This cannot be checked here. The fault is the lesson's, not yours."
    return callout("warning", said, code_block(error.render(), is_nextflow=False))


def warnings_of(progress: Progress) -> Content:
    return [callout("warning", "Progress:", warning) for warning in progress.warnings]


@cache
def _styles() -> str:
    return Path(__file__).with_name("course.css").read_text(encoding="utf-8")
