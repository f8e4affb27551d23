"""Estimates how long a lesson's core path takes a learner who is new to Nextflow."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable

from teachflow.course.content.instructions import fixture_blocks
from teachflow.course.content.outline import Section, read_sections
from teachflow.course.lesson import Lesson

# The minutes for one of each. docs/writing-lessons.md states them too.
_RATES = {"words": 1 / 120, "lines of code": 1 / 15, "cells": 0.5, "questions": 1.5, "exercises": 5}
_STEP = 5


class Workload(Counter[str]):
    """How many there are of each thing that takes time."""

    @classmethod
    def of_core(cls, lesson: Lesson) -> Workload:
        load = cls()
        load._add(section for section in lesson.sections if not section.optional)
        for name in lesson.core(lesson.exercise_ids):
            exercise = lesson.exercise(name)
            load._add(read_sections("\n\n".join([exercise.prompt, *fixture_blocks(exercise.cases[0])])))
            load.update({"exercises": 1, "lines of code": _lines(exercise.starter)})
        for name in lesson.core(lesson.question_ids):
            question = lesson.questions[name]
            load._add(read_sections("\n\n".join([question.prompt, *fixture_blocks(question.fixture)])))
            load.update({"questions": 1, "lines of code": _lines(question.code)})
        return load

    @property
    def minutes(self) -> float:
        return sum(self[thing] * rate for thing, rate in _RATES.items())

    @property
    def fair_minutes(self) -> tuple[int, int]:
        """What a lesson may state: the estimate rounded up, or one step more."""
        least = math.ceil(self.minutes / _STEP) * _STEP
        return least, least + _STEP

    def __str__(self) -> str:
        parts = (f"{self[thing] * rate:.0f} for {self[thing]:,} {thing}" for thing, rate in _RATES.items())
        return f"{math.ceil(self.minutes)} minutes: {', '.join(parts)}"

    def _add(self, sections: Iterable[Section]) -> None:
        for section in sections:
            cells = [cell for cell in section.cells if not cell.startswith(("%quiz", "%%exercise"))]
            listings = [text for language, text in section.listings if language != "mermaid"]
            words = " ".join([section.title, *section.prose]).split()
            self["words"] += sum(any(map(str.isalnum, word)) for word in words)
            self["lines of code"] += sum(map(_lines, [*cells, *listings]))
            self["cells"] += len(cells)


def _lines(code: str) -> int:
    """Those with something to read: not a blank one, nor a lone bracket."""
    return sum(any(map(str.isalnum, line)) for line in code.splitlines())
