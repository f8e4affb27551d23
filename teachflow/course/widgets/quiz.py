"""One quiz question: live, and as a saved notebook keeps it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase

import anywidget
from traitlets import Unicode

from teachflow.course.drawing.elements import button, buttons, hide, html
from teachflow.course.drawing.prose import callout, inline
from teachflow.course.progress import Progress
from teachflow.course.questions.question import Answer, Question, answer_text
from teachflow.course.widgets.card import Card, lesson_fault, warnings_of
from teachflow.diagnostics import ScriptError
from teachflow.views.static import Static
from teachflow.views.static.markup import LINE, Content, muted, tag

_FRAME = f"max-width:860px;margin:4px 0 8px;padding:12px 16px;border:{LINE};border-radius:10px;font-size:14px"
_KEYS_SCRIPT = Path(__file__).parents[2] / "frontend" / "course" / "quiz_keys.js"


class _Keyboard(anywidget.AnyWidget):
    """Shows nothing. Its script makes the arrow keys and Enter work."""

    _esm = Unicode(_KEYS_SCRIPT.read_text(encoding="utf-8")).tag(sync=True)


class Quiz(Card):
    """A question's card, with the saved answer marked. In a review it opens blank."""

    def __init__(
        self, question: Question, number: str, progress: Progress, *, in_review: bool = False
    ) -> None:
        self._question, self._progress, self._clears_review = question, progress, in_review
        self._heading, self._statement = f"{number} · {question.instruction}", question.statement()
        self._marked: Answer = None  # the answer whose marks are on show
        saved = None if in_review else progress.read().questions.get(question.id)
        super().__init__("tf-question")
        self._ask()
        if saved and saved.latest is not None:
            self._control.restore(saved.latest)
            if self._control.answer() == saved.latest:  # it may not fit a question that has changed
                self._mark(saved.latest, "Your answer from last time.")

    @property
    def static(self) -> Static:
        """The question as it stands now, for a saved notebook."""
        lettered = list(zip(ascii_uppercase, self._question.choices(), strict=False))
        status = "Run this cell to answer."
        if self._marked is not None:
            mark = "right" if self._question.accepts(self._marked) else "not right yet"
            status = f"Your answer is {mark}: {answer_text(self._marked)}"
        content = [
            muted(self._heading),
            self._statement.html,
            [tag("div", tag("b", f"{letter}. "), row, style="margin:4px 0") for letter, (_, row) in lettered],
            tag("div", muted(status), style="margin-top:6px;white-space:pre-line"),
        ]
        choices = (f"{letter}. {text}" for letter, (text, _) in lettered)
        lines = [self._heading, self._statement.text, *choices, status]
        return Static.of(tag("div", content, style=_FRAME), "\n".join(lines))

    def _ask(self) -> None:
        self._control, self._feedback, self._marked = self._question.control(), html(), None
        self._control.widget.add_class("tf-answer")
        check = button("Check", partial(self._on_click, self._check), primary=True).add_class("tf-check")
        self._buttons = buttons(
            [check, button(self._question.reveal_label, partial(self._on_click, self._reveal))]
        )
        top, keyboard = (
            html(muted(self._heading), self._statement.html),
            _Keyboard(layout={"display": "none"}),
        )
        self.fill(top, self._control.widget, self._buttons, self._feedback, keyboard)
        self._say()

    def _on_click(self, action: Callable[[], None]) -> None:
        if self._buttons.layout.display != "none":  # a second click may have been on its way
            try:
                action()
            except ScriptError as error:
                self._say(lesson_fault(error))

    def _check(self) -> None:
        question, answer = self._question, self._control.answer()
        if answer is None:
            self._say(callout("plain", self._control.when_empty))
            return
        if answer != self._marked:  # to press Enter once more is not another try
            right = question.accepts(answer)
            self._progress.answer(question.id, answer, right=right, reviewed=self._clears_review)
        self._clears_review = False
        self._mark(answer)

    def _mark(self, answer: Answer, remark: str = "") -> None:
        question, self._marked = self._question, answer
        below = tag("div", muted(remark)) if remark else None
        if question.accepts(answer):
            self._end(answer, callout("right", "Right.", question.conclusion(), below))
        else:
            self._control.mark(question.answer)
            self._say(
                callout("wrong", "Not yet.", inline(question.feedback_on(answer) or "Try again."), below)
            )

    def _reveal(self) -> None:
        later = tag("div", muted("This question will come back in your review."))
        told = callout("plain", "Here is the answer.", self._question.conclusion(), later)
        self._progress.answer(self._question.id, None, right=False)
        self._end(self._question.answer, told)

    def _end(self, right: Answer, told: Content) -> None:
        self._control.finish(right)
        hide(self._buttons)
        self._say(told)
        self.widget.children += (buttons([button("Answer it again", self._ask)]),)
        if self._question.code:
            run = self._question.real_run
            self.add_run("The real run", run, run.notes, error=run.error_text)

    def _say(self, *content: Content) -> None:
        self._feedback.value = str(tag("div", content, warnings_of(self._progress), role="status"))
