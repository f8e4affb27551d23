"""A question that asks how many tasks some code runs."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.course.content.claims import ALL_PROCESSES, Claims
from teachflow.course.content.tables import Table
from teachflow.course.drawing.controls import Control, NumberBox
from teachflow.course.marking.evidence import Evidence
from teachflow.course.marking.trial import tasks_of
from teachflow.course.questions.question import Answer, Question
from teachflow.support.wording import plural
from teachflow.views.static.markup import Content


class TaskCount(Question):
    kind = "tasks"
    instruction = "Count the tasks"
    keys = ("wrong", "process")
    reveal_label = "Show the real run"

    def read(self, table: Table) -> None:
        table.required("code")
        if self.has_blank:
            raise table.error("this kind of question has no blank")
        self.process = table.get("process", ALL_PROCESSES)

    def read_answer(self, table: Table) -> Answer:
        return table.get("answer", 0)

    @property
    def answer(self) -> Answer:
        return len(tasks_of(self.successful_run.trace, self.process))

    def control(self) -> Control:
        return NumberBox("Number of tasks")

    def conclusion(self) -> Content:
        return [f"It runs {plural(self.answer, 'task')}. ", super().conclusion()]

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        yield from Evidence.of(self.real_run).against(Claims(tasks={self.process: self.answer}))
