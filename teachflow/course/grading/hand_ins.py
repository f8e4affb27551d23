"""Reads the answers in one file that was handed in. No saved output or recorded mark is believed."""

from __future__ import annotations

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from teachflow.course.cell_ids import EXERCISE_CELL
from teachflow.course.course import CONTENTS, Course
from teachflow.course.grading.downloads import HIDDEN, NOT_WORK, Found
from teachflow.course.notebooks import NotANotebook, SavedNotebook, read_notebook
from teachflow.course.progress import Answered, Damaged, TooNew, parse_progress

_EXERCISE_LINE = re.compile(r"^[ \t]*%%exercise[ \t]+(\S+).*\n?", re.MULTILINE)
_NOTHING_TO_MARK = "it is a page of the course that has nothing to mark"


@dataclass(eq=False)
class HandIn:
    parts: tuple[str, ...]
    reason: str = ""  # why it is not marked
    is_notebook: bool = False
    lessons: set[str] = field(default_factory=set)  # those that a notebook is for
    code: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by exercise
    quiz: dict[str, Answered] | None = None
    problem: str = ""  # with a part of it

    @property
    def path(self) -> str:
        return "/".join(self.parts[1:] or self.parts)

    @property
    def is_routine(self) -> bool:
        """Whether it is the sort of file that comes along with work, and was never meant to be marked."""
        return self.reason in (NOT_WORK, HIDDEN, _NOTHING_TO_MARK)


def read_hand_in(found: Found, course: Course) -> HandIn:
    hand_in, name = HandIn(found.parts, found.reason), found.parts[-1].lower()
    if found.reason:
        return hand_in
    with suppress(NotANotebook):
        _read_notebook(hand_in, read_notebook(found.content), course)
        return hand_in
    try:
        saved = parse_progress(found.content)
    except TooNew:
        hand_in.reason = "a newer teachflow wrote it" if "answers" in name or "progress" in name else NOT_WORK
    except Damaged:
        meant = (
            "a readable notebook" if ".ipynb" in name else "readable answers" if ".answers" in name else ""
        )
        hand_in.reason = f"it is not {meant}" if meant else NOT_WORK
    else:
        hand_in.quiz = saved.questions
        hand_in.code.update({name: [entry.code] for name, entry in saved.exercises.items() if entry.code})
    return hand_in


def _read_notebook(hand_in: HandIn, notebook: SavedNotebook, course: Course) -> None:
    cells = notebook.code_cells
    for cell in cells:
        if line := _EXERCISE_LINE.search(cell.text):
            hand_in.code[line[1]].append(cell.text[: line.start()] + cell.text[line.end() :])
        elif cell.id.startswith(EXERCISE_CELL):
            hand_in.code[cell.id.removeprefix(EXERCISE_CELL)].append(cell.text)
    opened = {name for cell in cells for name in re.findall(r"^%lesson +(\S+)", cell.text, re.MULTILINE)}
    held = [each for each in course.lessons if each.name in opened or hand_in.code.keys() & each.exercise_ids]
    hand_in.is_notebook = True
    hand_in.lessons = {lesson.name for lesson in held if lesson.exercise_ids or lesson.question_ids}
    unknown = hand_in.code.keys() - {name for lesson in held for name in lesson.exercise_ids}
    problem = f"the course has no exercise {', '.join(sorted(unknown))}" if unknown else ""
    if not notebook.is_edited:  # its starters may be those of an earlier version
        hand_in.code.clear()
    if hand_in.lessons:
        hand_in.problem = problem
    elif held or hand_in.parts[-1].endswith(CONTENTS):
        hand_in.reason = _NOTHING_TO_MARK
    else:
        hand_in.reason = problem or "it holds no exercise of this course"
