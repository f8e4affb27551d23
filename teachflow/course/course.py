"""A folder of lessons, and the notebooks built from them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from teachflow.course.content.exercises import Exercise
from teachflow.course.content.tables import Table, front_matter, read_text
from teachflow.course.lesson import Lesson
from teachflow.diagnostics import AbortError, did_you_mean

if TYPE_CHECKING:
    from teachflow.course.questions.question import Question

CONTENTS = "contents.ipynb"

_PLAIN_CONTENTS = "# Contents\n\n<!-- lessons -->\n\n```{code-cell}\n%progress\n```\n"


class Course:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.contents = folder / "contents.md"
        self.notebooks = folder.parent / "notebooks"

    @classmethod
    def at(cls, folder: Path) -> Course:
        """The course in a folder that a user named."""
        course = cls(folder.resolve() if folder.name in ("", "..") else folder)
        if not course.own_lessons:
            hint = "A lesson is a folder with a `lesson.md`. `--lessons PATH` names the folder of lessons."
            raise AbortError("no-lessons", f"There are no lessons in {folder}", None, hint)
        return course

    @classmethod
    def built_in(cls) -> Course:
        package = Path(__file__).parents[1]
        packed = package / "course" / "built_in" / "lessons"
        return cls(packed if packed.is_dir() else package.parent / "lessons")  # a wheel, or a checkout

    @cached_property
    def own_lessons(self) -> list[Lesson]:
        return [Lesson(path.parent) for path in sorted(self.folder.glob("[!.]*/lesson.md"))]

    @cached_property
    def lessons(self) -> list[Lesson]:
        """With the built-in ones, if it extends them. Its own lesson of the same name replaces one."""
        inherited = Course.built_in().own_lessons if self.extends_built_in else []
        by_name = {lesson.name: lesson for lesson in (*inherited, *self.own_lessons)}
        return [by_name[name] for name in sorted(by_name)]

    @cached_property
    def contents_text(self) -> str:
        return read_text(self.contents) if self.contents.exists() else _PLAIN_CONTENTS

    @property
    def extends_built_in(self) -> bool:
        extended = self._settings.text("extends")
        if extended not in ("", "built-in"):
            raise self._settings.error("`extends` can only be `built-in`")
        return bool(extended)

    @property
    def checks(self) -> tuple[str, ...]:
        """The further checks that the course asks for."""
        checks = self._settings.texts("checks")
        if not set(checks) <= {"layout", "minutes"}:
            raise self._settings.error("`checks` can list `layout` and `minutes`")
        return checks

    @cached_property
    def _settings(self) -> Table:
        return front_matter(self.contents_text, self.contents, ("extends", "checks"))

    def lesson(self, wanted: str) -> Lesson:
        """By its folder's name or path, or by a start or part of the name that only one lesson has."""
        part = Path(wanted).name
        tests: list[Callable[[str, str], bool]] = [str.__eq__, str.startswith, str.__contains__]
        for test in tests:
            found = [lesson for lesson in self.lessons if test(lesson.name, part)]
            if len(found) == 1:
                return found[0]
            if found:
                break
        problem = "More than one lesson matches" if found else "No lesson matches"
        names = ", ".join(lesson.name for lesson in found or self.lessons)
        raise AbortError("unknown-lesson", f"{problem} `{wanted}`", None, f"Choose one of: {names}")

    def chosen(self, wanted: Sequence[str]) -> list[Lesson]:
        """Its own lessons, if none is named."""
        return list(dict.fromkeys(map(self.lesson, wanted))) or self.own_lessons

    def question(self, name: str) -> Question:
        return self.lesson_of_question(name).questions[name]

    def exercise(self, name: str) -> Exercise:
        return self.lesson_of_exercise(name).exercise(name)

    def lesson_of_question(self, name: str) -> Lesson:
        return self._lesson_with("question", name, lambda lesson: lesson.question_ids)

    def lesson_of_exercise(self, name: str) -> Lesson:
        return self._lesson_with("exercise", name, lambda lesson: lesson.exercise_ids)

    def _lesson_with(self, what: str, name: str, ids: Callable[[Lesson], list[str]]) -> Lesson:
        # The lesson that mentions it is nearly always the one, and saves reading the others.
        for lesson in sorted(self.lessons, key=lambda lesson: name not in lesson.text):
            if name in ids(lesson):
                return lesson
        hint = did_you_mean(name, [each for lesson in self.lessons for each in ids(lesson)])
        advice = "If the course has changed, `teachflow init --fresh LESSON` gives a new copy of a lesson."
        raise AbortError(f"unknown-{what}", f"This course has no {what} `{name}`", None, hint or advice)
