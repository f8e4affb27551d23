"""Draws a reopened notebook's quizzes and counts afresh, without running the notebook's text.

A cell's text only names things to look up in the course.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from filecmp import cmp
from functools import partial
from pathlib import Path

from teachflow.course.course import Course
from teachflow.course.course_folder import OPENED_COURSE, CourseFolder
from teachflow.course.files import files_under
from teachflow.kernel.state import State

_LINE = re.compile(r"%(quiz|lesson) +([\w. -]+)|%(progress)( +review)?")


def revive(state: State, cell: str, text: str) -> bool:
    """False, with nothing shown, for a cell that only the learner may run."""
    lines = [_LINE.fullmatch(line.strip()) for line in text.strip().splitlines()]
    state.wait_for_imports()
    from teachflow.course.widgets.classroom import Classroom  # only now, as another thread was importing

    if not (lines and all(lines)):
        return False
    asks = any(line and (line[1] == "quiz" or line[4]) for line in lines)
    if asks and not _is_trusted(CourseFolder.around(state.launch_dir)):
        return False
    state.release(cell)
    classroom = Classroom(state.launch_dir, partial(state.keep, cell=cell))
    magics: dict[str, Callable[[str], None]] = {
        "quiz": classroom.quiz,
        "lesson": classroom.show_lesson,
        "progress": classroom.progress,
    }
    for line in filter(None, lines):
        magics[line[1] or line[3]](line[2] or line[4] or "")
    return True


def _is_trusted(home: CourseFolder) -> bool:
    """To draw a question may run its code, and a notebook can arrive with a course of its own beside it."""
    if str(home.folder.resolve()) == os.environ.get(OPENED_COURSE):
        return True
    built_in = Course.built_in().folder
    return all(
        _is_copy(path, built_in / lesson.name / name)
        for lesson in home.course.lessons
        for name, path in files_under(lesson.folder).items()
    )


def _is_copy(path: Path, original: Path) -> bool:
    return original.is_file() and cmp(path, original, shallow=False)
