"""Gathers the files that were handed in into one set of answers for each student."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.course.course import Course
from teachflow.course.grading.downloads import files_in
from teachflow.course.grading.hand_ins import HandIn, read_hand_in
from teachflow.course.grading.owners import Owner, find_owners
from teachflow.course.progress import Answered

_FAULTS_LISTED = 5


class Student(NamedTuple):
    name: str
    files: list[HandIn]
    doubts: list[str]  # about whose the files are

    def code_for(self, exercise: str) -> list[str]:
        return list(dict.fromkeys(code for file in self.files for code in file.code.get(exercise, ())))

    @property
    def quiz(self) -> dict[str, Answered] | None:
        """None if no answers were handed in. For each question, the file with most tries counts."""
        quizzes = [file.quiz for file in self.files if file.quiz is not None]
        entries = sorted((entry for quiz in quizzes for entry in quiz.items()), key=lambda e: e[1].attempts)
        return dict(entries) if quizzes else None

    @property
    def problems(self) -> list[str]:
        has_work = any(not file.reason for file in self.files)
        shown = [file for file in self.files if not (has_work and file.is_routine)]
        faults = [f"{file.parts[-1]}: {why}" for file in shown if (why := file.reason or file.problem)]
        more = [f"and {len(faults) - _FAULTS_LISTED} more"] if len(faults) > _FAULTS_LISTED else []
        return [*self.doubts, *faults[:_FAULTS_LISTED], *more]


class Download(NamedTuple):
    students: list[Student]
    strays: list[HandIn]  # the files that are nobody's


def read_download(paths: Sequence[Path], course: Course) -> Download:
    unique = {}
    for found in files_in(paths):
        unique[found.parts, hash(found.content)] = read_hand_in(found, course)  # a zip may repeat a name
    files = list(unique.values())
    owners = find_owners(files, course)
    by_name: defaultdict[str, list[tuple[HandIn, Owner]]] = defaultdict(list)
    for file, owner in owners.items():
        by_name[owner.name].append((file, owner))
    students = [
        Student(name, [file for file, _ in owned], sorted({owner.doubt for _, owner in owned} - {""}))
        for name, owned in sorted(by_name.items(), key=lambda pair: pair[0].casefold())
    ]
    return Download(students, [file for file in files if file not in owners])
