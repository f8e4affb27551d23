"""Questions that are answered by choosing one option, or several."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from teachflow.course.content.claims import CLAIM_KEYS, Claims, read_claims
from teachflow.course.content.tables import Table
from teachflow.course.drawing.controls import Checkboxes, Choice, Control, RadioButtons
from teachflow.course.drawing.prose import BLANK, code_line, inline
from teachflow.course.marking.evidence import Evidence
from teachflow.course.questions.question import Answer, Question, bears_out, has_same_items, shuffled
from teachflow.views.static.markup import Content

_OPTION_KEYS = ("text", "code", "correct", "feedback", *CLAIM_KEYS)


class Option(NamedTuple):
    text: str
    code: str
    correct: bool
    feedback: str
    claims: Claims

    @classmethod
    def read(cls, table: Table) -> Option:
        code = table.text("code")
        text = table.text("text") if code else table.required("text")
        return cls(text, code, table.get("correct", False), table.required("feedback"), read_claims(table))

    @property
    def label(self) -> str:
        """What an answer records, so that it outlasts a change in the order of the options."""
        return self.text or self.code

    @property
    def html(self) -> Content:
        return inline(self.text) if self.text else code_line(self.code)


class SingleChoice(Question):
    kind = "single"
    instruction = "Choose one"
    keys = ("options", "shuffle")

    def read(self, table: Table) -> None:
        self.options = tuple(map(Option.read, table.tables("options", _OPTION_KEYS)))
        self._shown = shuffled(self.options, self.id) if table.get("shuffle", True) else self.options
        if len(self.options) < 2:
            raise table.error("`options` must list at least two")
        if len({option.label for option in self.options}) < len(self.options):
            raise table.error("two options are the same")
        if problem := self._problem_with_correct() or self._problem_with_claims():
            raise table.error(problem)

    def _problem_with_correct(self) -> str | None:
        count = sum(option.correct for option in self.options)
        return None if count == 1 else "exactly one option must have `correct = true`"

    def _problem_with_claims(self) -> str | None:
        claiming = sum(option.claims.made for option in self.options)
        if self.has_blank:
            if claiming or not all(option.code for option in self.options):
                return "where `code` has a blank, every option needs `code` for it and makes no claims"
            return self._problem_with_blank()
        if claiming and (claiming < len(self.options) or not self.code):
            return "if one option makes claims, every option must, and the question needs `code`"
        if self.code and not claiming and not self.claims.made:
            return "make claims about `code`, or move code that is only to be read into the prompt"
        return None

    def _problem_with_blank(self) -> str | None:
        needed = f"say with a claim, such as `prints`, what the code must do once `{BLANK}` is filled"
        return None if self.claims.made else needed

    def fillings(self) -> list[str]:
        options = sorted(self.options, key=lambda option: not option.correct)
        return [option.code for option in options] if self.has_blank else [""]

    @cached_property
    def right_labels(self) -> list[str]:
        return [option.label for option in self.options if self.is_right(option)]

    def is_right(self, option: Option) -> bool:
        """The code decides where it can, and otherwise the writer."""
        if self.has_blank:
            return bears_out(self.run_with(option.code), self.claims)
        return bears_out(self.real_run, option.claims) if option.claims.made else option.correct

    @property
    def answer(self) -> Answer:
        return self.right_labels[0] if len(self.right_labels) == 1 else self.right_labels

    def choices(self) -> list[tuple[str, Content]]:
        return [(option.label, option.html) for option in self._shown]

    def control(self) -> Control:
        return RadioButtons(self._rows())

    def _rows(self) -> list[Choice]:
        return [Choice(option.label, option.html, inline(option.feedback)) for option in self._shown]

    def texts(self) -> list[str]:
        return [*super().texts(), *(text for each in self.options for text in (each.text, each.feedback))]

    def expected_notes(self) -> Sequence[str]:
        of_options = (code for each in self.options if each.correct for code in each.claims.notes or ())
        return [*super().expected_notes(), *of_options]

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        for option in self.options:
            if option.correct and option.label not in self.right_labels:
                claims = self.claims if self.has_blank else option.claims
                why = "\n".join(Evidence.of(self.run_with(option.code)).against(claims))
                yield f"the option {option.label!r} is marked correct, but {why}"
            elif not option.correct and option.label in self.right_labels:
                yield f"the option {option.label!r} is not marked correct, but the engine finds it right"


class MultipleChoice(SingleChoice):
    kind = "multiple"
    instruction = "Choose all that apply"

    def _problem_with_correct(self) -> str | None:
        has_one = any(option.correct for option in self.options)
        return None if has_one else "at least one option must have `correct = true`"

    @property
    def answer(self) -> Answer:
        return self.right_labels

    def accepts(self, answer: Answer) -> bool:
        return has_same_items(answer, self.right_labels)

    def nearness(self, answer: Answer) -> str:
        return "Those you chose are right, but there is more." if set(answer) < set(self.answer) else ""

    def control(self) -> Control:
        return Checkboxes(self._rows())
