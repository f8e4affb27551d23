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
from teachflow.course.progress import Answered, Progress
from teachflow.course.questions.question import Answer, Question
from teachflow.course.widgets.card import Card, lesson_fault, warnings_of
from teachflow.diagnostics import ScriptError
from teachflow.views.static import Static
from teachflow.views.static.markup import AMBER, GREEN, LINE, Content, muted, tag, tinted

_FRAME = f"max-width:860px;margin:4px 0 8px;padding:12px 16px;border:{LINE};border-radius:10px;font-size:14px"


class _Keyboard(anywidget.AnyWidget):
    """Shows nothing. Its script lets the arrow keys move between radio buttons."""

    _esm = Unicode(Path(__file__).with_name("radios.js").read_text(encoding="utf-8")).tag(sync=True)


class Quiz(Card):
    """In the review, the earlier answer is not put back, and a right first try takes the question off it."""

    def __init__(
        self, question: Question, number: str, progress: Progress, *, in_review: bool = False
    ) -> None:
        self._question, self._progress, self._clears_review = question, progress, in_review
        heading, statement = f"{number} · {question.instruction}", question.statement()
        self.static = _static_form(question, heading, statement)
        super().__init__("tf-question")
        earlier = None if in_review else progress.read().questions.get(question.id)
        self._control = question.control()
        if earlier and earlier.latest is not None:
            self._control.restore(earlier.latest)
        self._feedback = html()
        self._buttons = buttons(
            [
                button("Check", partial(self._on_click, self._check), primary=True),
                button(question.reveal_label, partial(self._on_click, self._reveal)),
            ]
        )
        top = html(muted(heading), _history(earlier), statement.html)
        self.fill(
            top, self._control.widget, self._buttons, self._feedback, _Keyboard(layout={"display": "none"})
        )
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
        right = question.accepts(answer)
        self._progress.answer(question.id, answer, right=right, reviewed=self._clears_review)
        self._clears_review = False
        if right:
            self._end(answer, callout("right", "Right.", question.conclusion()))
        else:
            self._control.mark(question.answer)
            self._say(callout("wrong", "Not yet.", inline(question.feedback_on(answer) or "Try again.")))

    def _reveal(self) -> None:
        later = tag("div", muted("This question will come back in your review."))
        told = callout("plain", "Here is the answer.", self._question.conclusion(), later)
        self._progress.answer(self._question.id, None, right=False)
        self._end(self._question.answer, told)

    def _end(self, right: Answer, told: Content) -> None:
        self._control.finish(right)
        hide(self._buttons)
        self._say(told)
        if self._question.code:
            run = self._question.real_run
            self.add_run("The real run", run, run.notes, error=run.error_text)

    def _say(self, *content: Content) -> None:
        self._feedback.value = str(tag("div", content, warnings_of(self._progress), role="status"))


def _static_form(question: Question, heading: str, statement: Static) -> Static:
    lettered = list(zip(ascii_uppercase, question.choices(), strict=False))
    advice = "Run this cell to answer."
    content = [
        muted(heading),
        statement.html,
        [tag("div", tag("b", f"{letter}. "), shown, style="margin:4px 0") for letter, (_, shown) in lettered],
        tag("div", muted(advice), style="margin-top:6px"),
    ]
    lines = [heading, statement.text, *(f"{letter}. {text}" for letter, (text, _) in lettered), advice]
    return Static.of(tag("div", content, style=_FRAME), "\n".join(lines))


def _history(earlier: Answered | None) -> Content:
    if earlier is None:
        return None
    if earlier.right:
        return muted(" · ", tinted(GREEN, "✓ You answered this earlier"))
    return muted(" · ", tinted(AMBER, "You have tried this, but not yet got it right"))
