"""`teachflow check`: proves a course."""

from __future__ import annotations

import argparse

from teachflow.cli.build import add_lesson_choice
from teachflow.course.authoring.check import check_course
from teachflow.course.authoring.findings import Finding, lesson_report, tally
from teachflow.course.course import Course
from teachflow.kernel.headless import new_shell


def main(argv: list[str]) -> int:
    options = _parser().parse_intermixed_args(argv)
    course = Course.at(options.lessons)
    everything: list[Finding] = []
    checks = check_course(
        course,
        options.lesson,
        new_shell,
        quick=options.quick,
        only=options.only,
        at_once=max(1, options.jobs),
    )
    for name, findings in checks:
        print("\n".join(lesson_report(name, findings, show=options.show)), flush=True)
        everything += findings
    failed = any(finding.problems for finding in everything)
    print(f"{'Failed' if failed else 'Passed'}: {tally(everything)}")
    return int(failed)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "teachflow check", description="Prove a course's cells, questions and exercises."
    )
    add_lesson_choice(parser)
    parser.add_argument("--quick", action="store_true", help="leave out papermill and the built notebooks")
    parser.add_argument("--show", action="store_true", help="print what everything really gave")
    parser.add_argument("--only", metavar="ID", help="one question or exercise, or `cells`; implies --quick")
    parser.add_argument(
        "-j", "--jobs", type=int, default=2, metavar="N", help="checks at a time (default: 2)"
    )
    return parser
