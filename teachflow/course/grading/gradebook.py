"""The marks as a table for a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence

from teachflow.course.course import Course
from teachflow.course.grading.marks import Row

_TOTALS = (
    "exercises_solved",
    "exercises_set",
    "questions_right",
    "questions_right_at_first",
    "questions_set",
)


def gradebook(rows: Sequence[Row], course: Course) -> bytes:
    """1 or 0 for each exercise and question, and nothing where it was not set or handed in."""
    marked = {name for row in rows for name in (*row.exercises, *row.questions)}
    columns = [
        name
        for lesson in course.lessons
        for name in (*lesson.exercise_ids, *lesson.question_ids)
        if name in marked
    ]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", *_TOTALS, "problems", *map(_as_text, columns)])
    for row in rows:
        scores = {name: int(mark.passed) for name, mark in row.exercises.items()}
        solved = sum(scores.values())
        scores |= {name: int(mark.right) for name, mark in row.questions.items()}
        at_first = sum(mark.right_at_first for mark in row.questions.values())
        quiz = [sum(scores.values()) - solved, at_first, len(row.questions)] if row.questions else [""] * 3
        problems = _as_text("; ".join(row.problems))
        marks = [scores.get(name, "") for name in columns]
        writer.writerow([_as_text(row.student), solved, len(row.exercises), *quiz, problems, *marks])
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # the mark tells Excel that it is UTF-8


def _as_text(cell: str) -> str:
    """A spreadsheet runs what starts like a formula, and some split cells at `;` or a tab."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", cell)
