"""Checks a course: its declarations in this process, and all code that runs in worker processes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from teachflow.course.authoring.build import contents_cells, holds, lesson_cells, notebook_text
from teachflow.course.authoring.check_cells import NewShell, check_cells
from teachflow.course.authoring.check_exercises import check_exercise
from teachflow.course.authoring.check_layout import check_layout
from teachflow.course.authoring.check_links import check_links
from teachflow.course.authoring.check_notebook import problems_in_kernel
from teachflow.course.authoring.check_questions import check_question
from teachflow.course.authoring.findings import TIME_LIMIT, Finding
from teachflow.course.authoring.minutes import Workload
from teachflow.course.content.tables import LessonError
from teachflow.course.content.tools import how_to_get, names_of
from teachflow.course.course import CONTENTS, Course
from teachflow.course.course_folder import scratch_course_folder
from teachflow.course.lesson import Lesson
from teachflow.diagnostics import AbortError, ScriptError
from teachflow.support.atomic import write_atomically
from teachflow.support.workers import OutOfTime, WorkerFailure, in_workers, time_limit

Part: TypeAlias = Literal["cells", "answers", "notebook"]

CELLS = "cells"  # what `--only` calls a lesson's own cells
_LONGEST_JOB = 15 * 60


class CheckJob(NamedTuple):
    lessons: Path
    lesson: str  # or the contents notebook's name
    part: Part
    only: str | None
    new_shell: NewShell


def check_course(
    course: Course, wanted: Sequence[str], new_shell: NewShell, *, quick: bool, only: str | None, at_once: int
) -> Iterator[tuple[str, list[Finding]]]:
    """Each lesson's name and findings, as soon as all of its checks have ended."""
    lessons = course.chosen(wanted)
    if only not in (None, CELLS):
        lessons = [each for each in lessons if only in (*each.question_ids, *each.exercise_ids)]
        if not lessons:
            raise AbortError("unknown-id", f"No question or exercise here has the ID `{only}`")
    quick = quick or only is not None
    found: dict[str, list[Finding]] = {}
    jobs: list[CheckJob] = []
    job = partial(CheckJob, course.folder.absolute(), only=only, new_shell=new_shell)
    parts = _parts(quick, only)
    for lesson in lessons:
        try:
            found[lesson.name] = [] if only not in (None, CELLS) else list(_of_source(course, lesson, quick))
        except LessonError as error:
            yield lesson.name, [Finding("lesson", "its source", [error.render()])]
            continue
        if found[lesson.name] and lesson.missing_tools():
            yield lesson.name, found[lesson.name]
        else:
            jobs += [job(lesson.name, part) for part in parts]
    if not quick and not wanted and len(found) == len(lessons):
        found[CONTENTS] = list(_of_contents(course))
        jobs.append(job(CONTENTS, "notebook"))
    yield from _gathered(jobs, found, at_once)


def _parts(quick: bool, only: str | None) -> list[Part]:
    if only is not None:
        return ["cells" if only == CELLS else "answers"]
    return ["cells", "answers"] if quick else ["cells", "answers", "notebook"]


def _gathered(
    jobs: Sequence[CheckJob], found: dict[str, list[Finding]], at_once: int
) -> Iterator[tuple[str, list[Finding]]]:
    done: dict[CheckJob, list[Finding]] = {}
    for job, result in in_workers(run_job, jobs, at_once=at_once, seconds=_LONGEST_JOB):
        done[job] = (
            [Finding("lesson", f"its {job.part}", [result.why])]
            if isinstance(result, WorkerFailure)
            else result
        )
        parts = [each for each in jobs if each.lesson == job.lesson]
        if all(each in done for each in parts):
            yield job.lesson, [*found[job.lesson], *(finding for each in parts for finding in done[each])]


def _of_source(course: Course, lesson: Lesson, quick: bool) -> Iterator[Finding]:
    text = notebook_text(lesson_cells(course, lesson), lesson)
    if not quick:
        yield from _if_stale(lesson.built_notebook, text)
    if "layout" in course.checks:
        yield from check_layout(lesson)
    if lesson.minutes:
        yield _of_minutes(lesson, is_held="minutes" in course.checks)
    if missing := lesson.missing_tools():
        problem = f"nothing was run, since this computer lacks {names_of(missing)}\n{how_to_get(missing)}"
        yield Finding("lesson", "its tools", [problem])
    users = defaultdict(list)
    for each in course.lessons:
        with suppress(LessonError):  # another lesson's fault is reported under its own name
            for name in (*each.question_ids, *each.exercise_ids):
                users[name].append(each.name)
    for name in dict.fromkeys([*lesson.question_ids, *lesson.exercise_ids]):
        if len(users[name]) > 1:
            yield Finding(
                "lesson", f"the ID {name}", [f"it is used more than once: in {' and '.join(users[name])}"]
            )


def _of_minutes(lesson: Lesson, *, is_held: bool) -> Finding:
    workload = Workload.of_core(lesson)
    least, most = workload.fair_minutes
    advice = f"State {least} or {most}, or change the core."
    problem = f"it states {lesson.minutes}, but its core takes {workload}\n{advice}"
    is_unfair = is_held and not least <= lesson.minutes <= most
    return Finding("lesson", "its minutes", [problem] if is_unfair else [], str(workload))


def _of_contents(course: Course) -> Iterator[Finding]:
    yield from _if_stale(course.notebooks / CONTENTS, notebook_text(contents_cells(course)))
    for path in sorted(course.notebooks.glob("*/*.ipynb")):
        if path.stem == path.parent.name and not (course.folder / path.stem).is_dir():
            yield Finding("lesson", str(path), ["no lesson builds it any more; delete it"])


def _if_stale(path: Path, text: str) -> Iterator[Finding]:
    if not holds(path, text):
        yield Finding("lesson", str(path), ["it is not up to date; run `teachflow build`"])


def run_job(job: CheckJob) -> list[Finding]:
    """In a worker, whose working folder is empty and its own."""
    course = Course(job.lessons)
    if job.part == "answers":
        return list(_of_answers(course.lesson(job.lesson), job.only))
    home = scratch_course_folder(Path.cwd() / "course", course)
    lesson = None if job.lesson == CONTENTS else course.lesson(job.lesson)
    if lesson is None:
        cells, notebook = contents_cells(course), home.folder / CONTENTS
    else:
        cells, notebook = (
            lesson_cells(course, lesson),
            home.launch_folder(lesson, home.folder) / lesson.notebook.name,
        )
    write_atomically(notebook, notebook_text(cells).encode())
    if job.part == "cells":
        return [
            *check_cells(cells, notebook.parent, job.new_shell),
            *check_links(course, lesson, home.folder),
        ]
    ran = Finding("notebook", "its notebook, under papermill", list(problems_in_kernel(notebook, cells)))
    return [ran] if lesson else [ran, *check_links(course, None, home.folder)]


def _of_answers(lesson: Lesson, only: str | None) -> Iterator[Finding]:
    for name in (each for each in lesson.question_ids if only in (None, each)):
        yield _guarded("question", name, lambda name: check_question(lesson.questions[name]))
    for name in (each for each in lesson.exercise_ids if only in (None, each)):
        yield _guarded("exercise", name, lambda name: check_exercise(lesson.exercise(name)))


def _guarded(sort: str, name: str, check: Callable[[str], Finding]) -> Finding:
    try:
        with time_limit(TIME_LIMIT):
            return check(name)
    except (ScriptError, OutOfTime) as error:
        return Finding(
            sort, f"{sort} {name}", [error.render() if isinstance(error, ScriptError) else str(error)]
        )
