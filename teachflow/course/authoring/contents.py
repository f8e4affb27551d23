"""The Markdown that leads from lesson to lesson: the table of contents, and the foot of each lesson."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from urllib.parse import quote

from teachflow.course.content.tools import names_of
from teachflow.course.course import CONTENTS, Course
from teachflow.course.lesson import Lesson

_HEADER = "| | Lesson | What you learn | Minutes |\n|--:|:--|:--|--:|"
_NO_PART = "More lessons"


def table_of_contents(lessons: Sequence[Lesson]) -> str:
    """A table for each part, and then the references."""
    references = (f"{_link(lesson)}: {lesson.summary}" for lesson in lessons if not lesson.minutes)
    return "\n\n".join([*_parts([each for each in lessons if each.minutes]), *references])


def footer(course: Course, lesson: Lesson) -> str:
    later = (each for each in course.lessons if each.name > lesson.name and each.minutes and lesson.minutes)
    following = next(later, None)
    return f"---\n\n[Contents](../{CONTENTS})" + (f" · Next: {_link(following, '../')}" if following else "")


def _parts(lessons: Sequence[Lesson]) -> Iterator[str]:
    for part, members in groupby(enumerate(lessons, 1), lambda pair: pair[1].part):
        if any(lesson.part for lesson in lessons):
            yield f"## {part or _NO_PART}"
        yield "\n".join([_HEADER, *(_row(number, lesson) for number, lesson in members)])


def _row(number: int, lesson: Lesson) -> str:
    needs = f" Needs {names_of(lesson.tools)}." if lesson.tools else ""
    return f"| {number} | {_link(lesson)} | {_in_table(lesson.summary + needs)} | {lesson.minutes} |"


def _link(lesson: Lesson, prefix: str = "") -> str:
    return f"[{_in_table(lesson.title)}]({prefix}{quote(lesson.notebook.as_posix())})"


def _in_table(text: str) -> str:
    return " ".join(text.replace("|", r"\|").split())
