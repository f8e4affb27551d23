"""The marks as a table for a spreadsheet, with a row for each student."""

from __future__ import annotations

import csv
import io
import re

from teachflow.course.completion import Share
from teachflow.course.grading.marks import Grades, Marked

_START = "student,exercises_solved,"


def gradebook(grades: Grades) -> bytes:
    rows = [_row(grades, row) for row in grades.rows]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, rows[0]))
    writer.writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in rows
    )
    return text.getvalue().encode("utf-8-sig", "backslashreplace")  # the mark tells Excel that it is UTF-8


def is_gradebook(content: bytes) -> bool:
    return content.decode("utf-8-sig", "replace").startswith(_START)


def _row(grades: Grades, row: Marked) -> dict[str, object]:
    """Quiz cells are empty where no answers were handed in, and any cell where nothing could be marked."""
    total, done = grades.completion(row), row.done
    core = [name for lesson in grades.lessons for name in lesson.core(lesson.question_ids)]
    at_first = sum(row.questions[name].right_at_first for name in core if name in row.questions)
    cells: dict[str, object] = {
        "student": row.student.name,
        "exercises_solved": total.exercises.done,
        "exercises_set": total.exercises.total,
        "questions_right": total.questions.done,
        "questions_right_at_first": at_first,
        "questions_set": total.questions.total,
        "optional_exercises_solved": total.optional_exercises.done,
        "optional_exercises_set": total.optional_exercises.total,
        "optional_questions_right": total.optional_questions.done,
        "optional_questions_set": total.optional_questions.total,
    }
    if not row.questions:
        cells |= {name: "" for name in cells if "questions" in name}
    cells["problems"] = "; ".join(row.student.problems)
    cells |= {f"{each.name} %": _percent(grades.completion(row, [each]).exercises) for each in grades.lessons}
    for lesson in grades.lessons:
        for name in (*lesson.exercise_ids, *lesson.question_ids):
            cells.setdefault(
                name, int(name in done) if name in row.exercises or name in row.questions else ""
            )
    return cells


def _percent(share: Share) -> object:
    return round(100 * share.done / share.total) if share.total else ""


def _as_text(cell: str) -> str:
    """A spreadsheet runs what starts like a formula, and some split cells at `;` or a tab."""
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", cell)
