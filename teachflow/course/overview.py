"""What the course panel shows: every lesson's progress, and the notebook that was worked on last."""

from __future__ import annotations

import glob
import re
from functools import lru_cache
from pathlib import Path

from teachflow.course.completion import Completion, done_in, to_review
from teachflow.course.course import CONTENTS, Course
from teachflow.course.course_folder import CourseFolder
from teachflow.course.lesson import Lesson
from teachflow.course.progress import Progress

_HAS_RUN = re.compile(rb'"execution_count": ?\d')


def overview(folder: Path, root: Path) -> dict[str, object]:
    """As frontend/lab/course/api.js declares it. Paths are from `root`."""

    def from_root(path: Path) -> str:
        return "/".join(path.relative_to(root).parts)

    lessons, progress = lessons_in(folder), Progress(folder)
    saved = progress.read()
    done = done_in(saved)
    notebooks = [(path, lesson) for lesson in lessons for path in copies_of(lesson, folder)]
    newest_first = sorted(notebooks, key=lambda each: -each[0].stat().st_mtime_ns)
    worked_on = (
        {"lesson": lesson.name, "path": from_root(path)}
        for path, lesson in newest_first
        if lesson.minutes and _has_run(path, path.stat().st_mtime_ns)
    )
    return {
        "folder": from_root(folder),
        "contents": from_root(folder / CONTENTS),
        "lessons": [_row(each, done) | {"path": from_root(folder / each.notebook)} for each in lessons],
        "done": sorted(done),
        "optional": sorted(name for lesson in lessons for name in lesson.optional_ids),
        "review": len(to_review(lessons, saved)),
        "latest": next(worked_on, None),
        "warnings": progress.warnings,
    }


def lessons_in(folder: Path) -> list[Lesson]:
    """Each is read again only after it changes, since the panel asks after every cell."""
    course = CourseFolder.around(folder).course
    return _lessons(course.folder, tuple(each.source.stat().st_mtime_ns for each in course.lessons))


def copies_of(lesson: Lesson, folder: Path) -> list[Path]:
    """The learner's notebook of this lesson, and those of its fresh copies."""
    places = [folder / lesson.name, *sorted(folder.glob(f"{glob.escape(lesson.name)}-fresh*"))]
    return [path for place in places if (path := place / lesson.notebook.name).is_file()]


def _row(lesson: Lesson, done: set[str]) -> dict[str, object]:
    completion = Completion.of([lesson], done)
    return {
        "name": lesson.name,
        "title": lesson.title,
        "summary": lesson.summary,
        "part": lesson.part,
        "minutes": lesson.minutes,
        "exercises": completion.exercises._asdict(),
        "questions": completion.questions._asdict(),
    }


@lru_cache(maxsize=8)
def _lessons(folder: Path, _changed_at: tuple[int, ...]) -> list[Lesson]:
    return Course(folder).lessons


@lru_cache(maxsize=256)
def _has_run(notebook: Path, _changed_at: int) -> bool:
    return _HAS_RUN.search(notebook.read_bytes()) is not None
