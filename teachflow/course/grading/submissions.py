"""Finds and reads what a class handed in. Only the cells' text is read, never a saved output."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from teachflow.course.course import CONTENTS, Course
from teachflow.course.lesson import Lesson
from teachflow.course.progress import HAND_IN_SUFFIX, Answered, parse_record
from teachflow.diagnostics import AbortError

_EXERCISE = re.compile(r"\s*%%exercise[ \t]+([^\s]+)[^\n]*\n?(.*)", re.DOTALL)


@dataclass
class Submission:
    """One row of the gradebook: a notebook, or quiz answers that belong to none."""

    path: Path
    student: str = ""
    lessons: list[Lesson] = field(default_factory=list)
    exercises: dict[str, list[str]] = field(default_factory=dict)  # the text of each cell with that ID
    quiz: dict[str, Answered] | None = None
    problems: list[str] = field(default_factory=list)


def read_submissions(paths: Sequence[Path], course: Course) -> list[Submission]:
    files = list(dict.fromkeys(Path(os.path.abspath(file)) for path in paths for file in _files_in(path)))
    named = [file for file in files if file.name.endswith(HAND_IN_SUFFIX)]
    notebooks = [_read_notebook(file, course) for file in files if file not in named]
    notebooks = [each for each in notebooks if each.problems or each.lessons]
    claimed = _attach_answers(notebooks, named)
    submissions = [*notebooks, *(_lone_answers(file, course) for file in named if file not in claimed)]
    if not submissions:
        raise AbortError("nothing-to-grade", "There is no notebook of this course there")
    root = Path.cwd()
    if not all(each.path.is_relative_to(root) for each in submissions):
        root = Path(os.path.commonpath([each.path.parent for each in submissions]))
    for submission in submissions:
        submission.student = os.fsencode(submission.path.relative_to(root)).decode(
            "utf-8", "backslashreplace"
        )
    return sorted(submissions, key=lambda each: each.student)


def _files_in(path: Path) -> Iterator[Path]:
    if not os.path.lexists(path):
        raise AbortError("no-such-file", f"There is no file or folder {path}")
    if not path.is_dir():
        yield path
        return
    for parent, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".")]
        wanted = (name for name in names if name.endswith((".ipynb", HAND_IN_SUFFIX)) and name != CONTENTS)
        yield from (Path(parent, name) for name in wanted if not name.startswith("."))


def _read_notebook(path: Path, course: Course) -> Submission:
    submission = Submission(path)
    try:
        cells = json.loads(path.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except OSError as error:
        submission.problems.append(f"it cannot be read: {error.strerror}")
        return submission
    except (ValueError, TypeError, KeyError, RecursionError):
        submission.problems.append("it is not a readable notebook")
        return submission
    for found in filter(None, map(_EXERCISE.fullmatch, texts)):
        submission.exercises.setdefault(found[1], []).append(found[2].replace("\r\n", "\n"))
    opened = {name for text in texts for name in re.findall(r"^%lesson +(\S+)", text, re.MULTILINE)}
    held = [
        each
        for each in course.lessons
        if each.name in opened or submission.exercises.keys() & each.exercise_ids
    ]
    submission.lessons = [each for each in held if each.exercise_ids or each.question_ids]
    known = {name for lesson in held for name in lesson.exercise_ids}
    if unknown := sorted(submission.exercises.keys() - known):
        submission.problems.append(f"the course has no exercise {', '.join(unknown)}")
    elif not held:
        submission.problems.append("it holds no exercise of this course")
    return submission


def _attach_answers(notebooks: Sequence[Submission], named: Sequence[Path]) -> set[Path]:
    """Gives each notebook the answers with its own name, or else the only ones in its student's folder."""
    owners = {
        each.path: file for each in notebooks if (file := each.path.with_suffix(HAND_IN_SUFFIX)).is_file()
    }
    folders = {file.parent for file in named} | {_own_folder(each) for each in notebooks}
    for folder in sorted(folders, key=lambda each: -len(each.parts)):
        files = [file for file in folder.glob(f"[!.]*{HAND_IN_SUFFIX}") if file not in owners.values()]
        inside = [each for each in notebooks if each.path.is_relative_to(folder)]
        if len(files) == 1 and _could_be_one_students(inside):
            owners = {each.path: files[0] for each in inside} | owners
    for notebook in (each for each in notebooks if each.path in owners):
        _read_answers(owners[notebook.path], notebook)
    return set(owners.values())


def _own_folder(notebook: Submission) -> Path:
    folder = notebook.path.parent
    in_course = any(folder.name.startswith(lesson.name) for lesson in notebook.lessons)
    return folder.parent if in_course else folder


def _could_be_one_students(notebooks: Sequence[Submission]) -> bool:
    originals = (each for each in notebooks if "-fresh" not in each.path.parent.name)
    return all(
        count == 1 for count in Counter(lesson for each in originals for lesson in each.lessons).values()
    )


def _lone_answers(path: Path, course: Course) -> Submission:
    submission = Submission(path)
    _read_answers(path, submission)
    answered = submission.quiz or {}
    submission.lessons = [each for each in course.lessons if answered.keys() & each.question_ids]
    return submission


def _read_answers(path: Path, submission: Submission) -> None:
    try:
        submission.quiz = parse_record(path.read_bytes()).questions
    except (OSError, ValueError) as error:
        submission.problems.append(f"{path.name} cannot be read: {getattr(error, 'strerror', error)}")
