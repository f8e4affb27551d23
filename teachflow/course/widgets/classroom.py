"""What each of the course's magics does."""

from __future__ import annotations

import os
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from teachflow.cells import read_cell
from teachflow.course.completion import to_review
from teachflow.course.content.tables import LessonError
from teachflow.course.content.tools import Tool, how_to_get, names_of
from teachflow.course.course_folder import CourseFolder
from teachflow.course.drawing.prose import notice
from teachflow.course.files import explaining_io
from teachflow.course.lesson import Lesson
from teachflow.course.progress import Progress
from teachflow.course.widgets.card import Card, lesson_fault, warnings_of
from teachflow.course.widgets.exercise import ExerciseCard
from teachflow.course.widgets.progress_view import course_progress, lesson_progress
from teachflow.course.widgets.quiz import Quiz
from teachflow.diagnostics import AbortError
from teachflow.support.wording import plural
from teachflow.views.static import Static
from teachflow.views.static.markup import prose
from teachflow.views.widget.display import show

_REVIEWED_AT_ONCE = 10


class Classroom:
    """Shows lessons, quizzes and exercises. `keep` is given each card, to close when its cell reruns."""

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
        self.show_lesson(lesson.name, folder)

    def show_lesson(self, name: str, folder: Path | None = None) -> None:
        """Changes nothing: neither the launch folder nor its files."""
        lesson, folder = self._course.lesson(name), folder or self._place
        show(None, lesson_progress(lesson, folder, self._progress))
        if missing := lesson.missing_tools():
            show(None, _tools_notice("This lesson", missing))
        if folder.name == lesson.name and self._home.has_newer_notebook(lesson):
            command = f"`!teachflow init --fresh {lesson.name}`"
            newer = f"You edited this notebook, so it was kept. {command} puts the new one beside it."
            show(None, notice("plain", "This lesson has a newer version.", newer))

    def quiz(self, line: str) -> None:
        if not line.split():
            raise _usage("`%quiz` takes the ID of a question, or several.")
        self._ask(line.split())

    def exercise(self, text: str, cell_name: str, elsewhere: Container[str]) -> None:
        cell = read_cell(text, cell_name)
        if len(cell.words) != 1:
            raise _usage("`%%exercise` takes one ID, and your code starts on the next line.")
        lesson = self._course.lesson_of_exercise(cell.words[0])
        with self._despite_faults(lesson):
            exercise = lesson.exercise(cell.words[0])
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
        missed = to_review(self._course.lessons, self._progress.read())
        if not missed:
            self._tell("There is nothing to review. A question that you miss comes back here.")
        self._ask(missed[:_REVIEWED_AT_ONCE], in_review=True)
        if len(missed) > _REVIEWED_AT_ONCE:
            self._tell(f"Run this cell again afterwards for the other {len(missed) - _REVIEWED_AT_ONCE}.")

    def _ask(self, names: Sequence[str], *, in_review: bool = False) -> None:
        for place, name in enumerate(names, 1):
            number = f"Question {place} of {len(names)}" if len(names) > 1 else "Question"
            lesson = self._course.lesson_of_question(name)
            with self._despite_faults(lesson):
                number += " (optional)" * (name in lesson.optional_ids)
                progress = Progress(self._home.folder)  # each card shows its own warnings
                self._show(Quiz(lesson.questions[name], number, progress, in_review=in_review))

    def _show(self, card: Quiz | ExerciseCard) -> None:
        self._keep(card)
        show(card.widget, card.static)

    @contextmanager
    def _despite_faults(self, lesson: Lesson) -> Iterator[None]:
        """A question or exercise that is itself at fault must not stop Run All."""
        try:
            with explaining_io():
                yield
        except LessonError as error:
            missing = lesson.missing_tools()
            fault = Static.of(lesson_fault(error), error.render())
            show(None, _tools_notice("This cell", missing) if missing else fault)

    def _tell(self, text: str) -> None:
        warnings = self._progress.warnings
        show(None, Static.of([warnings_of(self._progress), prose(text)], "\n".join([*warnings, text])))


def lost_exercise_line(name: str) -> None:
    advice = f"To have your answer checked, make `%%exercise {name}` the very first line of the cell."
    show(
        None,
        notice("warning", "This exercise has lost its first line, so it runs as an ordinary cell.", advice),
    )


def _tools_notice(subject: str, missing: Sequence[Tool]) -> Static:
    title = f"{subject} needs {plural(len(missing), 'program')} that this computer lacks."
    advice = [
        f"Cells that use {names_of(missing)} will fail. Install what is missing, in a terminal.",
        how_to_get(missing),
        "Then run this cell again. If nothing changes, restart `teachflow lab` from that terminal.",
    ]
    return notice("warning", title, "\n\n".join(advice))


def _usage(message: str) -> AbortError:
    return AbortError("magic-line", message)
