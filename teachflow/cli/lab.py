"""`teachflow lab`: copies the course, and opens JupyterLab on it."""

from __future__ import annotations

import argparse
from pathlib import Path

from teachflow.course.course import Course
from teachflow.course.course_folder import default_folder, install
from teachflow.course.files import explaining_io
from teachflow.course.lab import split_folder, start_lab


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "teachflow lab",
        usage="%(prog)s [DIR] [--lessons PATH] [JUPYTERLAB OPTION...]",
        description="Copy the course to DIR (default: ./teachflow-course), keeping your edits, and open it.",
        epilog="Other options go to JupyterLab, such as --no-browser, --port 8899 and --allow-root.",
        allow_abbrev=False,
    )
    parser.add_argument("--lessons", type=Path, metavar="PATH", help="an instructor's own lessons")
    options, others = parser.parse_known_args(argv)
    named, passed_on = split_folder(others)
    folder = Path(named) if named else default_folder(Path.cwd())
    with explaining_io():
        changes = install(folder, options.lessons and Course.at(options.lessons))
    for line in changes.report(folder):
        print(line)
    print(f"Your course is in {folder.absolute()}. Press Ctrl-C twice here to stop JupyterLab.", flush=True)
    start_lab(folder, passed_on)
    return 0
