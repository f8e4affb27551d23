"""What each of the course's magics does."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from teachflow.cells import read_cell
from teachflow.course.content.tables import LessonError
from teachflow.course.course_folder import CourseFolder
from teachflow.course.files import explaining_io
from teachflow.course.progress import Progress
from teachflow.course.widgets.card import Card, lesson_fault, warnings_of
from teachflow.course.widgets.exercise import ExerciseCard
from teachflow.course.widgets.progress_view import Completion, course_progress, lesson_progress
from teachflow.course.widgets.quiz import Quiz
from teachflow.diagnostics import AbortError
from teachflow.views.static import Static
from teachflow.views.static.cards import prose
from teachflow.views.widget.display import show

_REVIEWED_AT_ONCE = 10


class Classroom:
    """`keep` is handed each card, to close it when its cell is rerun."""

    def __init__(self, place: Path, keep: Callable[[Card], object]) -> None:
        self._place, self._keep = place, keep
        self._home = CourseFolder.around(place)
        self._course = self._home.course
        self._progress = Progress(self._home.folder)

    def lesson(self, line: str) -> None:
        if not line.strip():
            raise _usage("`%lesson` takes the name of a lesson's folder.")
        lesson = self._course.lesson(line.strip())
        with explaining_io():
            folder = self._home.launch_folder(lesson, self._place)
            os.chdir(folder)
        show(None, lesson_progress(lesson, folder, self._progress))

    def quiz(self, line: str) -> None:
        if not line.split():
            raise _usage("`%quiz` takes the ID of a question, or several.")
        self._ask(line.split())

    def exercise(self, text: str, cell_name: str, elsewhere: Container[str]) -> None:
        cell = read_cell(text, cell_name)
        if len(cell.words) != 1:
            raise _usage("`%%exercise` takes one ID, and your code starts on the next line.")
        with self._despite_faults():
            exercise = self._course.exercise(cell.words[0])
            self._show(ExerciseCard(exercise, cell.source, self._progress, elsewhere))

    def progress(self, line: str) -> None:
        match line.split(maxsplit=1):
            case []:
                show(None, course_progress(self._course, self._progress))
            case ["review"]:
                self._review()
            case ["export", *name]:
                target = self._progress.export("".join(name).strip().strip("'\"") or "quiz")
                self._tell(f"Your quiz answers are in `{target}`. Hand it in with your notebooks.")
            case _:
                raise _usage("`%progress` stands alone, or takes `review` or `export [NAME]`.")

    def _review(self) -> None:
        missed = Completion.of(self._course.lessons, self._progress.read()).to_review
        if not missed:
            self._tell("There is nothing to review. A question that you miss comes back here.")
        self._ask(missed[:_REVIEWED_AT_ONCE], in_review=True)
        if len(missed) > _REVIEWED_AT_ONCE:
            self._tell(f"Run this cell again afterwards for the other {len(missed) - _REVIEWED_AT_ONCE}.")

    def _ask(self, names: Sequence[str], *, in_review: bool = False) -> None:
        for place, name in enumerate(names, 1):
            number = f"Question {place} of {len(names)}" if len(names) > 1 else "Question"
            with self._despite_faults():
                question = self._course.question(name)
                self._show(Quiz(question, number, Progress(self._home.folder), in_review=in_review))

    def _show(self, card: Quiz | ExerciseCard) -> None:
        self._keep(card)
        show(card.widget, card.static)

    @contextmanager
    def _despite_faults(self) -> Iterator[None]:
        """A question or exercise that is itself at fault must not stop Run All."""
        try:
            with explaining_io():
                yield
        except LessonError as error:
            show(None, Static.of(lesson_fault(error), error.render()))

    def _tell(self, text: str) -> None:
        warnings = self._progress.warnings
        show(None, Static.of([warnings_of(self._progress), prose(text)], "\n".join([*warnings, text])))


def _usage(message: str) -> AbortError:
    return AbortError("magic-line", message)
