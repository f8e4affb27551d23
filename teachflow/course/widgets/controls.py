"""The controls that take an answer: one class for each way of answering."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any, Protocol

import anywidget
import ipywidgets
from traitlets import Unicode

from teachflow.course.marking.answer_key import Answer, AnswerKey
from teachflow.course.widgets.card import box, button, hide, html
from teachflow.course.widgets.prose import inline
from teachflow.course.widgets.statement import option_html, step_html
from teachflow.views.static.markup import GREEN, GREY, RED, Content, muted, render, tag, tinted


class Control(Protocol):
    widget: Any
    when_empty: str  # what to tell a learner who has given no answer

    def answer(self) -> Answer:
        """None if there is none yet."""

    def restore(self, answer: Answer) -> None:
        """Puts back an earlier answer, if it still fits the question."""

    def mark(self, *, is_over: bool) -> None:
        """Shows feedback in place. Once the question is over, the control takes no more."""


def control_for(key: AnswerKey) -> Control:
    if key.question.options:
        return Choices(key)
    return Steps(key) if key.question.kind == "steps" else Typed(key)


class _ArrowKeys(anywidget.AnyWidget):
    """Shows nothing. Its script lets the arrow keys move between radio buttons."""

    _esm = Unicode(Path(__file__).with_name("radios.js").read_text(encoding="utf-8")).tag(sync=True)


class Choices:
    when_empty = "Choose an answer first."

    def __init__(self, key: AnswerKey) -> None:
        self._key = key
        self._several = key.question.kind == "multiple"
        self._labels = [option.label for option in key.options]
        self._rows = [
            box(ipywidgets.HTML, str(render(option_html(each))), "tf-option") for each in key.options
        ]
        spoken = [label.replace("`", "") for label in self._labels]
        if self._several:
            self._inputs = [ipywidgets.Checkbox(description=label, indent=False) for label in spoken]
        else:
            self._inputs = [
                ipywidgets.RadioButtons(options=list(zip(spoken, self._labels, strict=True)), value=None)
            ]
        for in_rows in (self._rows, self._inputs if self._several else []):
            for number, widget in enumerate(in_rows, 1):
                widget.layout.grid_area = f"{number} / 1"
        keys = [] if self._several else [_ArrowKeys(layout={"display": "none"})]
        self.widget = box(ipywidgets.Box, [*self._rows, *self._inputs, *keys], "tf-options")
        self.widget.layout.grid_template_rows = f"repeat({len(self._rows)}, auto)"

    def answer(self) -> Answer:
        return (self._chosen() or None) if self._several else self._inputs[0].value

    def restore(self, answer: Answer) -> None:
        if self._several and isinstance(answer, list):
            for label, tick in zip(self._labels, self._inputs, strict=True):
                tick.value = label in answer
        elif not self._several and answer in self._labels:
            self._inputs[0].value = answer

    def mark(self, *, is_over: bool) -> None:
        right = self._key.answer if isinstance(self._key.answer, list) else [self._key.answer]
        for option, row in zip(self._key.options, self._rows, strict=True):
            is_chosen = option.label in self._chosen()
            no = tinted(RED, "✕ No. ") if is_chosen else tinted(GREY, "No. ")
            sign = tinted(GREEN, "✓ Yes. ") if option.label in right else no
            feedback = tag(
                "div", tag("b", sign), inline(option.feedback), style="margin-top:2px;font-size:13px"
            )
            row.value = str(render([option_html(option), feedback if is_over or is_chosen else None]))
        for each in self._inputs:
            each.disabled = is_over

    def _chosen(self) -> list[str]:
        if not self._several:
            return [self._inputs[0].value]
        return [label for label, tick in zip(self._labels, self._inputs, strict=True) if tick.value]


class Typed:
    def __init__(self, key: AnswerKey) -> None:
        self._counts = key.question.kind == "tasks"
        # Sent once, as the box loses the focus, so that it reaches the kernel before the click on Check.
        if self._counts:
            self.when_empty = "Type a whole number first."
            self.widget = ipywidgets.Text(description="Number of tasks", continuous_update=False)
        else:
            self.when_empty = "Type your prediction first."
            self.widget = ipywidgets.Textarea(
                description="Type each line that it prints. Spaces and quotes do not count.",
                rows=4,
                continuous_update=False,
            )

    def answer(self) -> Answer:
        text = self.widget.value.strip()
        if self._counts:
            return int(text) if text.isdecimal() and len(text) < 10 else None
        return text or None

    def restore(self, answer: Answer) -> None:
        self.widget.value = str(answer)

    def mark(self, *, is_over: bool) -> None:
        self.widget.disabled = is_over


class Steps:
    when_empty = ""

    def __init__(self, key: AnswerKey) -> None:
        self._key = key
        self._order = list(key.jumbled_steps)
        self._texts = [html() for _ in self._order]
        self._movers = {
            (place, by): button(label, partial(self._move, place, by), tooltip=f"Move step {place + 1} {way}")
            for place in range(len(self._order))
            for by, label, way in ((-1, "↑ Up", "up"), (1, "↓ Down", "down"))
        }
        for (place, by), mover in self._movers.items():
            mover.disabled = not 0 <= place + by < len(self._order)
        rows = [
            box(ipywidgets.HBox, [text, self._movers[place, -1], self._movers[place, 1]], "tf-step")
            for place, text in enumerate(self._texts)
        ]
        self.widget = ipywidgets.VBox(rows)
        self._draw()

    def answer(self) -> Answer:
        return list(self._order)

    def restore(self, answer: Answer) -> None:
        if isinstance(answer, list) and sorted(answer, key=str) == sorted(self._order):
            self._order = list(answer)
            self._draw()

    def mark(self, *, is_over: bool) -> None:
        if is_over:
            if not self._key.accepts(self._order):
                self.restore(self._key.answer)
            for mover in self._movers.values():
                hide(mover)

    def _move(self, place: int, by: int) -> None:
        order, there = self._order, place + by
        order[place], order[there] = order[there], order[place]
        self._draw()
        onward = self._movers[there, by]
        (self._movers[there, -by] if onward.disabled else onward).focus()  # the keyboard follows the step

    def _draw(self) -> None:
        for number, (step, text) in enumerate(zip(self._order, self._texts, strict=True), 1):
            content: Content = [muted(f"{number}.\N{EN SPACE}"), step_html(self._key.question, step)]
            text.value = str(render(content))
