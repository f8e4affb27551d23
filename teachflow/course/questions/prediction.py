"""A question that asks for the lines that some code prints."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from teachflow.course.content.tables import Table
from teachflow.course.drawing.controls import Control, LinesBox
from teachflow.course.questions.near_miss import what_is_off
from teachflow.course.questions.question import Answer, Question


class Prediction(Question):
    kind = "predict"
    instruction = "Predict the output"
    keys = ("wrong",)
    reveal_label = "Show the real run"

    def read(self, table: Table) -> None:
        table.required("code")
        if self.has_blank:
            raise table.error("this kind of question has no blank")

    @property
    def answer(self) -> Answer:
        return "\n".join(self.successful_run.printout.texts())

    def accepts(self, answer: Answer) -> bool:
        printout = self.successful_run.printout
        return isinstance(answer, str) and printout.allows(
            _lines(answer), lambda a, b: _words(a) == _words(b)
        )

    def is_same_answer(self, expected: Answer, answer: Answer) -> bool:
        if _tally(expected) == _tally(self.answer):  # then its mistake is one of order alone
            return [*map(_words, _lines(expected))] == [*map(_words, _lines(answer))]
        return _tally(expected) == _tally(answer)

    def nearness(self, answer: Answer) -> str:
        typed, printed = _tally(answer), _tally(self.answer)
        if typed == printed:
            return "These are the right lines, but here Nextflow guarantees another order."
        if _words(answer) == _words(self.answer):
            return "That is the right text, but not on the right lines. Start a new line wherever it would."
        right = (typed & printed).total()
        if right == typed.total():
            return "What you have is right, but more is printed."
        if not printed - typed:
            return "Every line that it prints is here, but you have more lines than it prints."
        count = f"Lines that are right: {right} of your {typed.total()}." if right else ""
        for number, words in enumerate(map(_words, _lines(answer)), 1):
            if words in typed - printed and (off := what_is_off(words, printed - typed)):
                return (
                    f"{count} {'That' if typed.total() == 1 else f'Line {number}'} is close: {off}.".lstrip()
                )
        return count

    def control(self) -> Control:
        return LinesBox()

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        if not self.answer:
            yield "the code prints nothing; ask that as a `single` question"
        if str(self.real_run.folder) in self.real_run.printout.stdout:
            yield "the code prints an absolute path, which nobody can predict; print its `name`"


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def _words(line: str) -> tuple[str, ...]:
    """Its words, numbers and signs. Spaces and quotes do not count."""
    return tuple(re.findall(r"[\w.]+|\S", re.sub("['\"\u2018\u2019\u201c\u201d]", "", line)))


def _tally(text: str) -> Counter[tuple[str, ...]]:
    return Counter(map(_words, _lines(text)))
