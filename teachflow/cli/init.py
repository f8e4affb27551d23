"""`teachflow init`: copies the course to a learner's folder."""

from __future__ import annotations

import argparse
import shlex
from pathlib import Path

from teachflow.course.course import Course
from teachflow.course.course_folder import default_folder, install, install_fresh
from teachflow.course.files import explaining_io


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "teachflow init", description="Copy the course to a folder, or upgrade it there. Your edits are kept."
    )
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="default: ./teachflow-course")
    parser.add_argument("--fresh", metavar="LESSON", help="put a clean copy of this lesson beside your own")
    parser.add_argument("--lessons", type=Path, metavar="PATH", help="an instructor's own lessons")
    options = parser.parse_args(argv)
    folder = options.folder or default_folder(Path.cwd())
    course = options.lessons and Course.at(options.lessons)
    with explaining_io():
        if options.fresh:
            print(f"The clean copy is {install_fresh(folder, course, options.fresh)}")
            return 0
        changes = install(folder, course)
    print("\n".join(changes.report(folder)) or f"{folder} already holds the whole course.")
    print(f"Open it with: teachflow lab {shlex.quote(str(folder.absolute()))}")
    return 0
