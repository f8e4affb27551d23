"""The widgets that take an answer: one class for each way of answering."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import ipywidgets

from teachflow.course.drawing.elements import box, button, hide, html
from teachflow.views.static.markup import GREEN, GREY, RED, Content, muted, render, tag, tinted


class Control(ABC):
    widget: Any
    when_empty = ""  # what to tell a learner who has given no answer

    @abstractmethod
    def answer(self) -> Any:
        """None if there is none yet."""

    def restore(self, answer: Any) -> None:
        """Puts back an earlier answer, if it still fits the question."""
        self.widget.value = str(answer)

    def mark(self, right: Any) -> None:  # noqa: B027
        """Shows feedback on a wrong answer in place, if it has any. `right` is a right answer."""

    def finish(self, right: Any) -> None:
        """Takes no more answers."""
        self.widget.disabled = True


class Choice(NamedTuple):
    label: str
    html: Content
    feedback: Content


class _Choices(Control):
    """A row of HTML for each choice, with the real inputs laid over the rows."""

    when_empty = "Choose an answer first."

    def __init__(self, choices: Sequence[Choice], inputs: Sequence[Any]) -> None:
        self._choices, self._inputs = choices, inputs
        self._rows = [box(ipywidgets.HTML, str(render(each.html)), "tf-option") for each in choices]
        _one_in_each_row(self._rows)
        self.widget = box(ipywidgets.Box, [*self._rows, *inputs], "tf-options")
        self.widget.layout.grid_template_rows = f"repeat({len(choices)}, auto)"

    def mark(self, right: Any) -> None:
        self._show_feedback(_as_list(right), on=_as_list(self.answer()))

    def finish(self, right: Any) -> None:
        self._show_feedback(_as_list(right), on=[each.label for each in self._choices])
        for each in self._inputs:
            each.disabled = True

    def _show_feedback(self, right: Sequence[str], on: Sequence[str]) -> None:
        for choice, row in zip(self._choices, self._rows, strict=True):
            no = tinted(RED, "✕ No. ") if choice.label in _as_list(self.answer()) else tinted(GREY, "No. ")
            sign = tinted(GREEN, "✓ Yes. ") if choice.label in right else no
            feedback = tag("div", tag("b", sign), choice.feedback, style="margin-top:2px;font-size:13px")
            row.value = str(render([choice.html, feedback if choice.label in on else None]))


class RadioButtons(_Choices):
    def __init__(self, choices: Sequence[Choice]) -> None:
        options = [(_spoken(each), each.label) for each in choices]
        super().__init__(choices, [ipywidgets.RadioButtons(options=options, value=None)])

    def answer(self) -> Any:
        return self._inputs[0].value

    def restore(self, answer: Any) -> None:
        if any(each.label == answer for each in self._choices):
            self._inputs[0].value = answer


class Checkboxes(_Choices):
    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__(
            choices, [ipywidgets.Checkbox(description=_spoken(c), indent=False) for c in choices]
        )
        _one_in_each_row(self._inputs)

    def answer(self) -> Any:
        ticks = zip(self._choices, self._inputs, strict=True)
        return [choice.label for choice, tick in ticks if tick.value] or None

    def restore(self, answer: Any) -> None:
        for choice, tick in zip(self._choices, self._inputs, strict=True):
            tick.value = choice.label in _as_list(answer)


class NumberBox(Control):
    when_empty = "Type a whole number first."

    def __init__(self, label: str) -> None:
        # The text is sent once, as the box loses the focus, so it arrives before the click on Check.
        self.widget = ipywidgets.Text(description=label, continuous_update=False)

    def answer(self) -> Any:
        text = self.widget.value.strip()
        return int(text) if text.isdecimal() and len(text) < 10 else None


class LinesBox(Control):
    when_empty = "Type your prediction first."

    def __init__(self) -> None:
        label = "Type each line that it prints. Spaces and quotes do not count. Press Enter twice to check."
        self.widget = ipywidgets.Textarea(description=label, rows=4, continuous_update=False)

    def answer(self) -> Any:
        return self.widget.value.strip() or None


class StepSorter(Control):
    def __init__(self, steps: Sequence[tuple[str, Content]]) -> None:
        """Each step's text and its HTML."""
        self._html = dict(steps)
        self._order = [text for text, _ in steps]
        self._texts = [html() for _ in steps]
        self._movers = {
            (place, by): button(label, partial(self._move, place, by), tooltip=f"Move step {place + 1} {way}")
            for place in range(len(steps))
            for by, label, way in ((-1, "↑ Up", "up"), (1, "↓ Down", "down"))
        }
        for (place, by), mover in self._movers.items():
            mover.disabled = not 0 <= place + by < len(steps)
        rows = [
            box(ipywidgets.HBox, [text, self._movers[place, -1], self._movers[place, 1]], "tf-step")
            for place, text in enumerate(self._texts)
        ]
        self.widget = ipywidgets.VBox(rows)
        self._draw()

    def answer(self) -> Any:
        return list(self._order)

    def restore(self, answer: Any) -> None:
        if isinstance(answer, list) and sorted(answer, key=str) == sorted(self._order):
            self._order = list(answer)
            self._draw()

    def finish(self, right: Any) -> None:
        self.restore(right)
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
            text.value = str(render([muted(f"{number}.\N{EN SPACE}"), self._html[step]]))


def _spoken(choice: Choice) -> str:
    """For a screen reader."""
    return choice.label.replace("`", "")


def _as_list(answer: Any) -> list[Any]:
    return answer if isinstance(answer, list) else [answer]


def _one_in_each_row(widgets: Sequence[Any]) -> None:
    for number, widget in enumerate(widgets, 1):
        widget.layout.grid_area = f"{number} / 1"
