"""One quiz question, live."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from teachflow.course.content.questions import Question
from teachflow.course.marking.answer_key import AnswerKey
from teachflow.course.progress import Answered, Progress
from teachflow.course.widgets.card import Card, broken, button, buttons, hide, html, warnings_of
from teachflow.course.widgets.controls import control_for
from teachflow.course.widgets.prose import callout, inline
from teachflow.course.widgets.statement import heading, statement, static_question
from teachflow.diagnostics import ScriptError
from teachflow.support.wording import plural
from teachflow.views.static.markup import AMBER, GREEN, Content, muted, tag, tinted


class Quiz(Card):
    """In the review, the earlier answer is not put back, and a right first try takes the question off it."""

    def __init__(
        self, question: Question, number: str, progress: Progress, *, in_review: bool = False
    ) -> None:
        self._key = AnswerKey(question)
        self.static = static_question(self._key, number)
        super().__init__("tf-question")
        self._progress = progress
        self._clears_review = in_review
        earlier = None if in_review else progress.read().questions.get(question.id)
        self._control = control_for(self._key)
        if earlier and earlier.latest is not None:
            self._control.restore(earlier.latest)
        self._feedback = html()
        reveal = "Show the real run" if question.kind in ("predict", "tasks") else "Show the answer"
        self._buttons = buttons(
            [
                button("Check", partial(self._on_click, self._check), primary=True),
                button(reveal, partial(self._on_click, self._reveal)),
            ]
        )
        top = html(muted(heading(question, number)), _standing(earlier), statement(self._key).html)
        self.fill(top, self._control.widget, self._buttons, self._feedback)
        self._say()

    def _on_click(self, action: Callable[[], None]) -> None:
        if self._buttons.layout.display != "none":  # a second click may have been on its way
            try:
                action()
            except ScriptError as error:
                self._say(broken(error))

    def _check(self) -> None:
        answer = self._control.answer()
        if answer is None:
            self._say(callout("plain", self._control.when_empty))
            return
        right = self._key.accepts(answer)
        self._progress.answer(self._key.question.id, answer, right=right, reviewed=self._clears_review)
        self._clears_review = False
        if right:
            self._end(callout("right", "Right.", self._explanation()))
        else:
            self._control.mark(is_over=False)
            self._say(callout("wrong", "Not yet.", inline(self._key.feedback_on(answer) or "Try again.")))

    def _reveal(self) -> None:
        later = tag("div", muted("This question will come back in your review."))
        told = callout("plain", "Here is the answer.", self._explanation(), later)
        self._progress.answer(self._key.question.id, None, right=False)
        self._end(told)

    def _explanation(self) -> Content:
        question = self._key.question
        count = f"It runs {plural(self._key.answer, 'task')}. " if question.kind == "tasks" else None
        return [count, inline(question.explanation)]

    def _end(self, told: Content) -> None:
        self._control.mark(is_over=True)
        hide(self._buttons)
        self._say(told)
        if self._key.question.code:
            run = self._key.real_run
            self.add_run("The real run", run, run.notes, error=run.error_text)

    def _say(self, *content: Content) -> None:
        self._feedback.value = str(tag("div", content, warnings_of(self._progress), role="status"))


def _standing(earlier: Answered | None) -> Content:
    if earlier is None:
        return None
    if earlier.right:
        return muted(" · ", tinted(GREEN, "✓ You answered this earlier"))
    return muted(" · ", tinted(AMBER, "You have tried this, but not yet got it right"))
