"""Marks each student's answers against the instructor's own lessons."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.course.completion import Completion
from teachflow.course.content.exercises import Exercise
from teachflow.course.content.tables import LessonError
from teachflow.course.content.tools import names_of, program_path
from teachflow.course.course import Course
from teachflow.course.grading.answer_runner import GRACE, AnswerRunner, Stopped
from teachflow.course.grading.students import Student
from teachflow.course.lesson import Lesson
from teachflow.course.marking.judge import Judge, Verdict
from teachflow.support.wording import clip
from teachflow.support.workers import OutOfTime, WorkerFailure, in_workers, time_limit

_ANSWERS_IN_A_JOB = 12  # they share the runs of the model solution and of the known mistakes


class Mark(NamedTuple):
    passed: bool
    mistake: str = ""  # Markdown, the same for all who made it
    code: str = ""


NOT_ATTEMPTED = Mark(False, "Not attempted.")


class QuizMark(NamedTuple):
    right: bool
    right_at_first: bool
    first: object  # the first answer


class Marked(NamedTuple):
    student: Student
    exercises: dict[str, Mark]
    questions: dict[str, QuizMark]  # empty if no answers were handed in

    @property
    def done(self) -> set[str]:
        solved = {name for name, mark in self.exercises.items() if mark.passed}
        return solved | {name for name, mark in self.questions.items() if mark.right}


class Grades(NamedTuple):
    lessons: Sequence[Lesson]  # those that were set
    rows: Sequence[Marked]
    unmarked: Mapping[str, str]  # the exercises and questions that cannot be marked here, and why

    def completion(self, row: Marked, lessons: Sequence[Lesson] = ()) -> Completion:
        return Completion.of(lessons or self.lessons, row.done, leaving_out=self.unmarked)


class _MarkingJob(NamedTuple):
    lessons: Path
    exercise: str
    answers: tuple[str, ...]
    runner: AnswerRunner


class _CannotMark(NamedTuple):
    why: str
    is_fault_of_lesson: bool = False


def touched_lessons(students: Sequence[Student], course: Course) -> list[Lesson]:
    """Those in which anyone changed an exercise or answered a question."""
    answered = {name for student in students for name in student.quiz or ()}
    return [
        lesson
        for lesson in course.lessons
        if answered & set(lesson.question_ids)
        or any(_attempts(students, lesson.exercise(name)) for name in lesson.exercise_ids)
    ]


def mark_class(
    students: Sequence[Student],
    course: Course,
    lessons: Sequence[Lesson],
    runner: AnswerRunner,
    *,
    at_once: int,
    on_progress: Callable[[int, int], object],
) -> Grades:
    """Marks every answer, running equal ones once. `on_progress` is given the count and the total."""
    jobs = list(_jobs(students, course, lessons, runner))
    marks: dict[tuple[str, str], Mark] = {}
    unmarked: dict[str, str] = {}
    done, total = 0, sum(len(job.answers) for job in jobs)
    on_progress(done, total)
    seconds = 2 * (_ANSWERS_IN_A_JOB + 2) * (runner.seconds + GRACE)
    for job, result in in_workers(_mark_job, jobs, at_once=at_once, seconds=seconds):
        if isinstance(result, _CannotMark) and result.is_fault_of_lesson:
            raise LessonError(course.folder, result.why, "`teachflow check` shows more. Nothing was marked.")
        if isinstance(result, _CannotMark | WorkerFailure):
            unmarked[job.exercise] = result.why
        else:
            marks |= {(job.exercise, mark.code): mark for mark in result}
        done += len(job.answers)
        on_progress(done, total)
    exercises = [name for lesson in lessons for name in lesson.exercise_ids if name not in unmarked]
    rows = [
        Marked(student, {name: _best(student, name, marks) for name in exercises}, {}) for student in students
    ]
    for lesson in lessons:
        unmarked |= _mark_questions(rows, lesson)
    return Grades(lessons, rows, unmarked)


def _attempts(students: Sequence[Student], exercise: Exercise) -> list[str]:
    codes = (code for student in students for code in student.code_for(exercise.id))
    return [code for code in dict.fromkeys(codes) if not exercise.is_untouched(code)]


def _jobs(
    students: Sequence[Student], course: Course, lessons: Sequence[Lesson], runner: AnswerRunner
) -> Iterator[_MarkingJob]:
    for exercise in (lesson.exercise(name) for lesson in lessons for name in lesson.exercise_ids):
        answers = _attempts(students, exercise)
        for start in range(0, len(answers), _ANSWERS_IN_A_JOB):
            some = tuple(answers[start : start + _ANSWERS_IN_A_JOB])
            yield _MarkingJob(course.folder.absolute(), exercise.id, some, runner)


def _best(student: Student, exercise: str, marks: Mapping[tuple[str, str], Mark]) -> Mark:
    """Of several answers the best counts, so the order of cells and files does not matter."""
    tried = (marks[exercise, code] for code in student.code_for(exercise) if (exercise, code) in marks)
    return max(tried, default=NOT_ATTEMPTED)


def _mark_questions(rows: Sequence[Marked], lesson: Lesson) -> dict[str, str]:
    """Returns those that cannot be marked, and why."""
    quizzes = [(row, quiz) for row in rows if (quiz := row.student.quiz) is not None]
    if not quizzes:
        return {}
    missing = lesson.missing_tools()
    unmarked = {}
    for name, question in lesson.questions.items():
        if missing and question.code and question.real_run.error:
            unmarked[name] = f"this computer lacks {names_of(missing)}"
            continue
        for row, quiz in quizzes:
            first, latest = (quiz[name].first, quiz[name].latest) if name in quiz else (None, None)
            row.questions[name] = QuizMark(question.accepts(latest), question.accepts(first), first)
    return unmarked


def _mark_job(job: _MarkingJob) -> list[Mark] | _CannotMark:
    """In a worker, outside the sandbox. The model solution's results never leave it."""
    os.environ["PATH"] = program_path()
    lesson = Course(job.lessons).lesson_of_exercise(job.exercise)
    judge = Judge(lesson.exercise(job.exercise))
    try:
        for case in range(len(judge.exercise.cases)):
            judge.expected(case)
    except LessonError as error:
        missing = lesson.missing_tools()
        return (
            _CannotMark(f"this computer lacks {names_of(missing)}")
            if missing
            else _CannotMark(error.render(), True)
        )
    marks = [_mark(judge, code, job.runner) for code in job.answers]
    if not any(mark.passed for mark in marks):  # then the fault may lie with the sandbox or the time limit
        model = _mark(judge, judge.exercise.solution, job.runner)
        if not model.passed:
            return _CannotMark(
                f"the model solution itself does not pass when run as an answer. {model.mistake}"
            )
    return marks


def _mark(judge: Judge, code: str, runner: AnswerRunner) -> Mark:
    try:
        runs = runner.run(judge.exercise, code)
        with time_limit(runner.seconds + GRACE):
            verdict = judge.verdict_on(runs)
    except (Stopped, OutOfTime) as why:
        return Mark(False, f"It was stopped: {why}.", code)
    except (RecursionError, ArithmeticError):
        return Mark(False, "Its results are too deep or too large to compare.", code)
    return Mark(verdict.passed, "" if verdict.passed else _mistake(verdict), code)


def _mistake(verdict: Verdict) -> str:
    if verdict.mistake:
        return verdict.mistake.feedback
    if verdict.outcome.error:
        return f"It fails: {clip(verdict.outcome.headline, 300)}"
    if verdict.by_order:
        return "It depends on the order in which tasks end."
    if not verdict.differences:
        return "It should fail on one set of inputs, and does not."
    where = "only on unseen inputs" if verdict.case else "on the shown inputs"
    return f"It gets {verdict.differences[0].expected.title} wrong, {where}."
