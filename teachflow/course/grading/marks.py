"""Marks submissions against the instructor's own lessons."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.course.content.exercises import Exercise
from teachflow.course.content.tables import LessonError
from teachflow.course.course import Course
from teachflow.course.grading.submissions import Submission
from teachflow.course.marking.judge import Judge, LiveVerdict
from teachflow.course.marking.printout import scrub
from teachflow.course.questions.question import Answer, Question
from teachflow.course.workers import OutOfTime, WorkerFailure, in_workers, time_limit
from teachflow.diagnostics import Source

_GRACE = 15  # seconds for a worker to run the model solution, and to stop after its time is up


class Mark(NamedTuple):
    passed: bool
    mistake: str = ""  # Markdown, the same for all who made it
    code: str = ""
    is_fault_of_lesson: bool = False


NOT_ATTEMPTED = Mark(False, "Not attempted.")


class QuizMark(NamedTuple):
    right: bool
    right_at_first: bool
    first: Answer


class Row(NamedTuple):
    student: str
    exercises: dict[str, Mark]
    questions: dict[str, QuizMark]
    problems: list[str]


class _Job(NamedTuple):
    lessons: Path
    exercise: str
    code: str
    seconds: float


def mark_class(
    submissions: Sequence[Submission],
    course: Course,
    *,
    seconds: float,
    at_once: int,
    on_progress: Callable[[int, int], object],
) -> list[Row]:
    """`on_progress` is told how many answers are marked, of how many. Equal answers run only once."""
    lessons = dict.fromkeys(lesson for each in submissions for lesson in each.lessons)
    exercises = {name: lesson.exercise(name) for lesson in lessons for name in lesson.exercise_ids}
    keys = {name: question for lesson in lessons for name, question in lesson.questions.items()}
    jobs = dict.fromkeys(
        _Job(course.folder.absolute(), name, code, seconds)
        for submission in submissions
        for name, codes in submission.exercises.items()
        for code in codes
        if name in exercises and not exercises[name].is_untouched(code)
    )
    marks: dict[tuple[str, str], Mark] = {}
    on_progress(0, len(jobs))
    for job, mark in in_workers(_mark, jobs, at_once=at_once, seconds=seconds + _GRACE):
        if isinstance(mark, Mark) and mark.is_fault_of_lesson:
            raise LessonError(
                course.folder, mark.mistake, "`teachflow check` shows more. Nothing was marked."
            )
        marks[job.exercise, job.code] = (
            _stopped(mark.why, job.code) if isinstance(mark, WorkerFailure) else mark
        )
        on_progress(len(marks), len(jobs))
    return [_row(submission, marks, keys) for submission in submissions]


def _row(submission: Submission, marks: dict[tuple[str, str], Mark], keys: dict[str, Question]) -> Row:
    row = Row(submission.student, {}, {}, submission.problems)
    for lesson in submission.lessons:
        for name in lesson.exercise_ids if submission.path.suffix != ".json" else ():
            # Of several cells for one exercise the best counts, so their order does not matter.
            tried = [
                marks[name, code] for code in submission.exercises.get(name, ()) if (name, code) in marks
            ]
            row.exercises[name] = max(tried, default=NOT_ATTEMPTED)
        for name in lesson.question_ids if submission.quiz is not None else ():
            given = (submission.quiz or {}).get(name)
            first, latest = (given.first, given.latest) if given else (None, None)
            row.questions[name] = QuizMark(keys[name].accepts(latest), keys[name].accepts(first), first)
    return row


def _mark(job: _Job) -> Mark:
    exercise = Course(job.lessons).exercise(job.exercise)
    judge = Judge(exercise)
    try:
        for case in range(len(exercise.cases)):
            judge.expected(case)
    except LessonError as error:
        return Mark(False, error.render(), is_fault_of_lesson=True)
    try:
        with time_limit(job.seconds):
            verdict = judge.verdict(Source("answer", job.code))
    except OutOfTime as error:
        return _stopped(str(error), job.code)
    return Mark(verdict.passed, "" if verdict.passed else _mistake(exercise, verdict), job.code)


def _stopped(why: str, code: str) -> Mark:
    return Mark(False, f"It was stopped: {why}.", code)


def _mistake(exercise: Exercise, verdict: LiveVerdict) -> str:
    trial = verdict.trial
    if verdict.mistake:
        return verdict.mistake.feedback
    if trial.error:
        message = scrub(trial.error.diagnostic.message, trial.trace).partition("\n")[0]
        return "It fails: " + re.sub(r" \([^()]*\)`", "`", message)  # without the task's number
    if verdict.by_order:
        return "It depends on the order in which tasks end."
    if not verdict.differences:
        return f"It should fail with `{exercise.cases[verdict.case].raises}`, and does not."
    where = "only on unseen inputs" if verdict.case else "on the shown inputs"
    return f"It gets {verdict.differences[0].expected.title} wrong, {where}."
