"""A question that asks for steps, in words or as lines of code, to be put in order."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from teachflow.course.content.tables import Table
from teachflow.course.drawing.controls import Control, StepSorter
from teachflow.course.drawing.prose import BLANK, code_line, inline
from teachflow.course.questions.question import Answer, Question, bears_out, has_same_items, shuffled
from teachflow.views.static.markup import Content

_SHUFFLES = 20
_LINES_QUOTED = 8


class StepOrder(Question):
    kind = "steps"
    instruction = "Put the steps in order"
    keys = ("wrong", "steps")

    def read(self, table: Table) -> None:
        self.steps = table.texts("steps")
        if len(set(self.steps)) < 2:
            raise table.error("`steps` must list at least two steps")
        if self.code and not self.has_blank:
            raise table.error(f"`code` needs a blank, `{BLANK}`, for the steps")

    def read_answer(self, table: Table) -> Answer:
        return list(table.texts("answer"))

    def fillings(self) -> list[str]:
        return ["\n".join(self.steps)]

    @property
    def answer(self) -> Answer:
        return list(self.steps)

    def accepts(self, answer: Answer) -> bool:
        """Lines of code may be in any order that does the same."""
        if answer == self.answer:
            return True
        if not (self.has_blank and has_same_items(answer, self.steps)):
            return False
        trial, model = self.run_with("\n".join(answer)), self.successful_run.printout
        prints_the_same = trial.error is None and model.allows(trial.printout.texts(), str.__eq__)
        return prints_the_same and bears_out(trial, self.claims)

    def nearness(self, answer: Answer) -> str:
        if not self.has_blank:
            return f"Steps in the right place: {sum(map(str.__eq__, answer, self.steps))} of {len(answer)}."
        trial = self.run_with("\n".join(answer))
        if trial.error:
            return "In that order the run fails. What does each step get from the one before it?"
        printed = ", then ".join(f"`` {line} ``" for line in trial.printout.texts()[:_LINES_QUOTED])
        return f"In that order it prints {printed or 'nothing'}."

    @cached_property
    def starting_order(self) -> list[str]:
        """One that is not right already."""
        orders = (shuffled(self.steps, f"{self.id}{attempt}") for attempt in range(_SHUFFLES))
        return next((order for order in orders if not self.accepts(order)), list(self.steps))

    def choices(self) -> list[tuple[str, Content]]:
        return [(step, code_line(step) if self.has_blank else inline(step)) for step in self.starting_order]

    def control(self) -> Control:
        return StepSorter(self.choices())

    def texts(self) -> list[str]:
        return [*super().texts(), *(() if self.has_blank else self.steps)]

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if self.accepts(self.starting_order):
            yield "the steps give the same result in any order; the code must print what they do"
