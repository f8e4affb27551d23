"""`teachflow grade`: marks a class's notebooks."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from teachflow.course.course import Course
from teachflow.course.files import explaining_io
from teachflow.course.grading.answer_runner import AnswerRunner
from teachflow.course.grading.gradebook import gradebook, is_gradebook
from teachflow.course.grading.marks import Grades, mark_class, touched_lessons
from teachflow.course.grading.students import Download, read_download
from teachflow.course.grading.summary import is_summary, summary
from teachflow.diagnostics import AbortError
from teachflow.support.atomic import write_atomically
from teachflow.support.wording import one_line, plural

_STRAYS_LISTED = 10


def main(argv: list[str]) -> int:
    options = _options(argv)
    course = Course.at(options.lessons) if options.lessons else Course.built_in()
    table, page = options.output, options.output.with_suffix(".html")
    with explaining_io():
        _refuse_to_replace(table, is_gradebook)
        _refuse_to_replace(page, is_summary)
        download = read_download(options.path, course)
        _report_files(download)
        grades = _mark(download, course, options)
        write_atomically(table, gradebook(grades))
        write_atomically(page, summary(grades, download.strays))
    for name, why in grades.unmarked.items():
        _warn(f"{name} was not marked: {why}")
    lessons = (
        ", ".join(lesson.name for lesson in grades.lessons) or "no lesson, since nobody answered anything"
    )
    print(f"Marked {plural(len(grades.rows), 'student')} on {lessons}.")
    print(f"Wrote {table} and {page}, which also lists every file.")
    return int(bool(grades.unmarked))


def _mark(download: Download, course: Course, options: argparse.Namespace) -> Grades:
    students, seconds = download.students, options.time_limit
    if not students:
        raise AbortError("nothing-to-grade", "There is no notebook of this course there")
    runner = (
        AnswerRunner(None, seconds)
        if options.trusted
        else AnswerRunner.confined(course, options.path, seconds)
    )
    lessons = course.chosen(options.only) if options.only else touched_lessons(students, course)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        task = bar.add_task("Marking answers")
        return mark_class(
            students,
            course,
            lessons,
            runner,
            at_once=options.jobs,
            on_progress=lambda done, total: bar.update(task, completed=done, total=total),
        )


def _refuse_to_replace(path: Path, is_ours: Callable[[bytes], bool]) -> None:
    if path.exists() and (content := path.read_bytes()) and not is_ours(content):
        message = f"{path} is there already, and `teachflow grade` did not write it"
        raise AbortError("in-the-way", message, None, "Move it, or give `-o` another name.")


def _report_files(download: Download) -> None:
    for student in download.students:
        for problem in student.problems:
            _warn(f"{student.name}: {problem}")
    for file in download.strays[:_STRAYS_LISTED]:
        _warn(f"{file.path}: {file.reason}")
    if len(download.strays) > _STRAYS_LISTED:
        _warn(f"and {len(download.strays) - _STRAYS_LISTED} more that are nobody's")


def _warn(text: str) -> None:
    print(one_line(text, 400), file=sys.stderr)  # a file's name may hold codes that a terminal would obey


def _options(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "teachflow grade",
        description="Mark each student's exercises and quiz answers. Their code runs in a sandbox.",
    )
    parser.add_argument(
        "path", nargs="+", type=Path, metavar="PATH", help="a zip or folder of hand-ins, or a notebook"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("grades.csv"),
        metavar="FILE.csv",
        help="the gradebook; the summary is FILE.html (default: grades.csv)",
    )
    parser.add_argument(
        "--lessons", type=Path, metavar="PATH", help="your own lessons (default: the built-in course)"
    )
    parser.add_argument(
        "--only",
        type=lambda text: text.split(","),
        action="extend",
        metavar="LESSON,...",
        help="the lessons that you set (default: those that anyone worked on)",
    )
    parser.add_argument(
        "--trusted", action="store_true", help="use no sandbox: run the students' code with your own rights"
    )
    parser.add_argument(
        "--time-limit", type=float, default=30, metavar="SECONDS", help="for one answer (default: 30)"
    )
    parser.add_argument(
        "-j", "--jobs", type=int, default=2, metavar="N", help="answers at a time (default: 2)"
    )
    options = parser.parse_intermixed_args(argv)
    if options.output.suffix.lower() != ".csv":
        parser.error("the gradebook's name must end in .csv")
    if not 0 < options.time_limit <= 86_400 or options.jobs < 1:
        parser.error("--time-limit must be above 0 and at most a day, and --jobs at least 1")
    return options
