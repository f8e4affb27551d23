"""Decides whether an answer to a quiz question is right. Where code decides, it is run."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeAlias, TypeVar

from teachflow.course.content.claims import Claims
from teachflow.course.content.questions import BLANK, Option, Question
from teachflow.course.content.tables import LessonError
from teachflow.course.marking.evidence import Evidence
from teachflow.course.marking.trial import Trial, tasks_of
from teachflow.dataflow import Node
from teachflow.diagnostics import Source
from teachflow.values import inspect

_T = TypeVar("_T")

# As JSON holds it: an option's label, a list of labels or of steps, predicted lines as one text, or a count.
Answer: TypeAlias = Any

_SHUFFLES = 20
_LINES_QUOTED = 8


class AnswerKey:
    def __init__(self, question: Question, seed: int = 0) -> None:
        self.question = question
        self._seed = seed
        self._trials: dict[str, Trial] = {}

    def run_with(self, filling: str = "") -> Trial:
        """The question's code, with this in its blank if it has one."""
        code = self.question.filled(filling)
        if code not in self._trials:
            self._trials[code] = Trial(Source("question", code), self.question.givens, self._seed)
        return self._trials[code]

    @property
    def real_run(self) -> Trial:
        """The run with the writer's answer in place."""
        question = self.question
        code = next((option.code for option in question.options if option.correct), "\n".join(question.steps))
        return self.run_with(code)

    @property
    def races(self) -> bool:
        """Whether another task order could change any run made so far."""
        return any(trial.races for trial in self._trials.values())

    @cached_property
    def options(self) -> list[Option]:
        """In the order in which they are shown."""
        question = self.question
        return _shuffled(question.options, question.id) if question.shuffle else list(question.options)

    @cached_property
    def jumbled_steps(self) -> list[str]:
        """An order to start from that is not right already."""
        steps = self.question.steps
        orders = (_shuffled(steps, f"{self.question.id}{attempt}") for attempt in range(_SHUFFLES))
        return next((order for order in orders if not self.accepts(order)), list(steps))

    @cached_property
    def answer(self) -> Answer:
        """A right answer."""
        question = self.question
        if question.kind == "steps":
            return list(question.steps)
        if question.kind == "predict":
            return "\n".join(self._sound_run.printout.texts())
        if question.kind == "tasks":
            return len(tasks_of(self._sound_run.trace, question.process))
        labels = [option.label for option in question.options if self._holds(option)]
        return labels if question.kind == "multiple" or len(labels) != 1 else labels[0]

    def accepts(self, answer: Answer) -> bool:
        question = self.question
        if question.kind == "predict":
            return isinstance(answer, str) and self._sound_run.printout.allows(_lines(answer), _same_line)
        if question.kind == "steps" and answer != self.answer:
            complete = _same_choices(answer, self.answer)
            return complete and question.has_blank and self._prints_the_same(self.run_with("\n".join(answer)))
        if question.kind == "multiple":
            return _same_choices(answer, self.answer)
        return type(answer) is type(self.answer) and bool(answer == self.answer)

    def feedback_on(self, answer: Answer) -> str:
        """For a wrong answer: the writer's words if they foresaw it, or else how near it came."""
        question = self.question
        foreseen = next((slip.feedback for slip in question.wrong if self._is_same(slip.answer, answer)), "")
        if foreseen or question.kind not in ("predict", "multiple", "steps"):
            return foreseen
        if question.kind == "steps":
            return self._on_order(answer)
        if question.kind == "multiple":
            return "Those you chose are right, but there is more." if set(answer) < set(self.answer) else ""
        typed, printed = _tally(answer), _tally(self.answer)
        if typed == printed:
            return "These are the right lines, but here Nextflow guarantees another order."
        if _bare(answer) == _bare(self.answer):
            return "That is the right text, but not on the right lines. Start a new line wherever it would."
        right = (typed & printed).total()
        if right == typed.total():
            return "What you have is right, but more is printed."
        return f"Lines that are right: {right} of your {typed.total()}." if right else ""

    def _on_order(self, steps: list[str]) -> str:
        if not self.question.has_blank:
            in_place = sum(map(str.__eq__, steps, self.answer))
            return f"Steps in the right place: {in_place} of {len(steps)}."
        trial = self.run_with("\n".join(steps))
        if trial.error:
            return "In that order the run fails. What does each step get from the one before it?"
        printed = ", then ".join(f"`` {line} ``" for line in trial.printout.texts()[:_LINES_QUOTED])
        return f"In that order it prints {printed or 'nothing'}."

    def step_at_blank(self, trial: Trial) -> Node | None:
        """The last step that the code in the blank wired."""
        start = self.question.code.index(BLANK)
        end = len(trial.answer.text) - len(self.question.code) + start + len(BLANK)
        inside = (
            node
            for node in reversed(trial.trace.nodes)
            if node.span and node.span.source is trial.answer and start < node.span.end <= end and node.inputs
        )
        return next(inside, None)

    @property
    def _sound_run(self) -> Trial:
        trial = self.real_run
        if trial.error is not None:
            raise LessonError(f"Question `{self.question.id}`", f"its code fails\n{trial.error.render()}")
        return trial

    def _is_same(self, foreseen: Answer, answer: Answer) -> bool:
        if self.question.kind != "predict":
            return bool(foreseen == answer)
        if _tally(foreseen) == _tally(self.answer):  # a slip of order alone
            return [*map(_bare, _lines(foreseen))] == [*map(_bare, _lines(answer))]
        return _tally(foreseen) == _tally(answer)

    def _holds(self, option: Option) -> bool:
        if self.question.kind == "operator":
            return self._after(self.run_with(option.code)) == self._after(self._sound_run)
        if self.question.has_blank:
            return self._bears_out(self.run_with(option.code), self.question.claims)
        return self._bears_out(self.real_run, option.claims) if option.claims.made else option.correct

    def _after(self, trial: Trial) -> list[list[str]] | None:
        node = None if trial.error else self.step_at_blank(trial)
        if node is None:
            return None
        clean = Evidence.of(trial).clean
        outlets = [
            (each.ordered, [clean(inspect(v)) for v in trial.trace.values_in(each)]) for each in node.outputs
        ]
        return [items if ordered else sorted(items) for ordered, items in outlets]

    def _prints_the_same(self, trial: Trial) -> bool:
        model = self._sound_run.printout
        same = trial.error is None and model.allows(trial.printout.texts(), str.__eq__)
        return same and self._bears_out(trial, self.question.claims)

    @staticmethod
    def _bears_out(trial: Trial, claims: Claims) -> bool:
        return next(Evidence.of(trial).against(claims), None) is None


def _shuffled(things: Sequence[_T], seed: str) -> list[_T]:
    return Random(seed).sample(things, len(things))


def _same_choices(answer: Answer, right: list[str]) -> bool:
    return isinstance(answer, list) and sorted(answer, key=str) == sorted(right)


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _bare(line: str) -> str:
    return " ".join(re.findall(r"[\w.]+|\S", re.sub("['\"\u2018\u2019\u201c\u201d]", "", line)))


def _tally(text: str) -> Counter[str]:
    return Counter(map(_bare, _lines(text)))


def _same_line(typed: str, printed: str) -> bool:
    return _bare(typed) == _bare(printed)
