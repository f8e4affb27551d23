"""`teachflow build`: lessons to notebooks."""

from __future__ import annotations

import argparse
from pathlib import Path

from teachflow.course.authoring.build import build
from teachflow.course.course import Course
from teachflow.course.files import explaining_io


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "teachflow build", description="Build notebooks/ from the lessons beside it."
    )
    add_lesson_choice(parser)
    options = parser.parse_intermixed_args(argv)
    course = Course.at(options.lessons)
    with explaining_io():
        changed = build(course, course.chosen(options.lesson))
    for path, kept in changed.items():
        print(f"Wrote {path}")
        if kept:
            print(f"  It had been edited. That version is now {kept.name}. Move the edits to lesson.md.")
    if not changed:
        print("The notebooks are up to date.")
    return 0


def add_lesson_choice(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lesson", nargs="*", metavar="LESSON", help="a lesson's name, or part of it (default: all)"
    )
    parser.add_argument(
        "--lessons", type=Path, default=Path("lessons"), metavar="PATH", help="default: ./lessons"
    )
