"""How much of some lessons a learner has done. Optional exercises and questions count apart."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from teachflow.course.lesson import Lesson
from teachflow.course.progress import SavedProgress


class Share(NamedTuple):
    done: int
    total: int

    @classmethod
    def of(cls, names: Sequence[str], done: Collection[str]) -> Share:
        return cls(sum(name in done for name in names), len(names))

    def __str__(self) -> str:
        return f"{self.done} of {self.total}"


class Completion(NamedTuple):
    exercises: Share
    questions: Share
    optional_exercises: Share
    optional_questions: Share

    @classmethod
    def of(
        cls, lessons: Sequence[Lesson], done: Collection[str], leaving_out: Collection[str] = ()
    ) -> Completion:
        """`done` has the IDs of the exercises that are solved and the questions that are answered rightly."""
        optional = {name for lesson in lessons for name in lesson.optional_ids}
        exercises = [name for lesson in lessons for name in lesson.exercise_ids if name not in leaving_out]
        questions = [name for lesson in lessons for name in lesson.question_ids if name not in leaving_out]
        return cls._make(
            Share.of([name for name in names if (name in optional) == is_optional], done)
            for is_optional in (False, True)
            for names in (exercises, questions)
        )

    @property
    def optional(self) -> Share:
        return Share(*map(sum, zip(self.optional_exercises, self.optional_questions, strict=True)))

    @property
    def is_done(self) -> bool:
        """Whether everything that is not optional is done."""
        return all(share.done == share.total for share in (self.exercises, self.questions))


def done_in(saved: SavedProgress) -> set[str]:
    solved = {name for name, entry in saved.exercises.items() if entry.solved}
    return solved | {name for name, entry in saved.questions.items() if entry.right}


def to_review(lessons: Sequence[Lesson], saved: SavedProgress) -> list[str]:
    missed = {name for name, entry in saved.questions.items() if entry.missed}
    return [name for lesson in lessons for name in lesson.question_ids if name in missed]
