"""A question that shows the items before and after an operator, and asks which operator it is."""

from __future__ import annotations

from collections.abc import Iterator

from teachflow.course.content.tables import LessonError, Table
from teachflow.course.drawing.prose import BLANK, markdown
from teachflow.course.marking.evidence import Evidence
from teachflow.course.marking.trial import Trial
from teachflow.course.questions.choice import Option, SingleChoice
from teachflow.dataflow import Node
from teachflow.values import inspect
from teachflow.views.static import Static, step_picture
from teachflow.views.static.markup import tag


class PickOperator(SingleChoice):
    kind = "operator"
    instruction = "Pick the operator"

    def read(self, table: Table) -> None:
        if not self.has_blank:
            raise table.error(f"`code` needs a blank, `{BLANK}`, where the operator goes")
        super().read(table)

    def _problem_with_blank(self) -> None:
        """It needs no claim, since the right option's items decide."""

    def is_right(self, option: Option) -> bool:
        return self._items_after(self.run_with(option.code)) == self._items_after(self.successful_run)

    def statement(self) -> Static:
        run = self.real_run
        node = self._operator_in(run)
        if node is None:
            raise LessonError(f"Question `{self.id}`", f"its operator does not run\n{run.error_text}")
        picture = step_picture(run.trace, node, hide_name=True)
        content = [markdown(self.prompt), tag("div", picture.html, style="margin-top:10px")]
        return Static(tag("div", content), f"{self.prompt}\n\n{picture.text}")

    def problems(self) -> Iterator[str]:
        if self._operator_in(self.successful_run) is None:
            yield "the blank must hold an operator"
        else:
            yield from super().problems()

    def _operator_in(self, trial: Trial) -> Node | None:
        """The last one that the code in the blank added to a run that ended well."""
        start = self.code.index(BLANK)
        end = len(trial.answer.text) - len(self.code) + start + len(BLANK)
        inside = (
            node
            for node in reversed(trial.trace.nodes)
            if node.span and node.span.source is trial.answer and start < node.span.end <= end and node.inputs
        )
        return None if trial.error else next(inside, None)

    def _items_after(self, trial: Trial) -> list[list[str]] | None:
        node = self._operator_in(trial)
        if node is None:
            return None
        clean = Evidence.of(trial).clean
        outlets = [
            (each.ordered, [clean(inspect(v)) for v in trial.trace.values_in(each)]) for each in node.outputs
        ]
        return [items if ordered else sorted(items) for ordered, items in outlets]
