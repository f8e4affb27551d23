"""`teachflow grade`: marks a class's notebooks."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from teachflow.course.course import Course
from teachflow.course.files import explaining_io
from teachflow.course.grading.gradebook import gradebook
from teachflow.course.grading.marks import mark_class
from teachflow.course.grading.submissions import read_submissions
from teachflow.course.grading.summary import summary
from teachflow.support.atomic import write_atomically
from teachflow.support.wording import plural


def main(argv: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(argv)
    if options.output.suffix.lower() != ".csv":
        parser.error("the gradebook's name must end in .csv")
    if not 0 < options.time_limit <= 86_400 or options.jobs < 1:
        parser.error("--time-limit must be above 0 and at most a day, and --jobs at least 1")
    course = Course.at(options.lessons) if options.lessons else Course.built_in()
    submissions = read_submissions(options.notebook, course)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=Console(stderr=True)) as bar:
        task = bar.add_task("Marking answers")
        rows = mark_class(
            submissions,
            course,
            seconds=options.time_limit,
            at_once=options.jobs,
            on_progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    page = options.output.with_suffix(".html")
    with explaining_io():
        write_atomically(options.output, gradebook(rows, course))
        write_atomically(page, summary(rows, course))
    for row in (each for each in rows if each.problems):
        print(f"{row.student}: {'; '.join(row.problems)}", file=sys.stderr)
    print(f"Marked {plural(len(rows), 'submission')}. Wrote {options.output} and {page}")
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "teachflow grade",
        description="Mark the %%exercise cells of each notebook, and handed-in quiz answers.",
        epilog="This runs the students' code, and their bash, with your rights.",
    )
    parser.add_argument("notebook", nargs="+", type=Path, metavar="NOTEBOOK", help="or a folder of them")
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
        "--time-limit", type=float, default=30, metavar="SECONDS", help="for one answer (default: 30)"
    )
    parser.add_argument(
        "-j", "--jobs", type=int, default=2, metavar="N", help="answers at a time (default: 2)"
    )
    return parser
