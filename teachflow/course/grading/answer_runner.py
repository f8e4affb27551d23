"""Runs a student's answer in a process of its own, which is told the inputs and nothing of the solution."""

from __future__ import annotations

import os
import pickle
import site
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.course.content.exercises import Exercise
from teachflow.course.content.tools import program_path
from teachflow.course.course import Course
from teachflow.course.files import copy_missing
from teachflow.course.grading import answer_process
from teachflow.course.grading.outcome_json import from_json
from teachflow.course.marking.runs import RecordedRuns
from teachflow.diagnostics import AbortError
from teachflow.support.sandbox import NoSandbox, Sandbox
from teachflow.support.subprocesses import Finished, run_command

GRACE = 15  # seconds for the process to start, and to stop after its time is up

_PACKAGE = Path(__file__).parents[2]
_LARGEST_RESULT = 50 * 2**20
_PASSED_ON = ("LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH")


class Stopped(Exception):
    """The answer gave no result. Its text says why."""


class AnswerRunner(NamedTuple):
    sandbox: Sandbox | None  # None if the answers are trusted
    seconds: float

    @classmethod
    def confined(cls, course: Course, hand_ins: Sequence[Path], seconds: float) -> AnswerRunner:
        """Raises AbortError if this computer has no sandbox that works."""
        lessons = (course.folder, Course.built_in().folder)
        private = [Path.home(), Path.cwd(), Path(tempfile.gettempdir()), *lessons, *hand_ins]
        runner = cls(Sandbox([*_python_paths(), *_tool_paths(course)], private), seconds)
        try:
            with _new_folder() as folder:
                tried = runner._python(["-c", f"import {answer_process.__name__}"], Path(folder).resolve())
            why = "" if tried.status == 0 else f"The sandbox does not work here: {tried.last_error}"
        except NoSandbox as missing:
            why = str(missing)
        if why:
            hint = "If you trust every student, `--trusted` runs their code with your own rights."
            raise AbortError(
                "no-sandbox", f"Nothing was marked, since answers need a sandbox.\n{why}", None, hint
            )
        return runner

    def run(self, exercise: Exercise, code: str) -> RecordedRuns:
        with _new_folder() as name:
            folder = Path(name).resolve()
            request = pickle.dumps((_inputs_only(exercise, folder), code, self.seconds))
            done = self._python(["-m", answer_process.__name__], folder, request)
        if done.status in (None, answer_process.OUT_OF_TIME):
            raise Stopped(f"it did not end within {self.seconds:g} s")
        try:
            return from_json(done.output, exercise)
        except ValueError:
            too_big = len(done.output) == _LARGEST_RESULT
            raise Stopped(
                "its results are too large" if too_big else "the process that ran it died"
            ) from None

    def _python(self, words: Sequence[str], folder: Path, stdin: bytes = b"") -> Finished:
        command = [sys.executable, "-P", *words]
        environ = dict(os.environ)
        if self.sandbox:
            command = self.sandbox.wrap(command, folder)
            environ = {name: environ[name] for name in _PASSED_ON if name in environ} | {"HOME": str(folder)}
        modules = os.pathsep.join(map(str, [_PACKAGE.parent, *_site_folders()]))
        environ |= {"PATH": program_path(), "PYTHONPATH": modules, "TMPDIR": str(folder)}
        seconds = self.seconds + GRACE
        return run_command(
            command, folder, seconds=seconds, most_bytes=_LARGEST_RESULT, stdin=stdin, environ=environ
        )


def _new_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="teachflow-", ignore_cleanup_errors=True)


def _inputs_only(exercise: Exercise, folder: Path) -> Exercise:
    """Without all that hints at the right results, and with the lesson's files copied to `folder`."""
    cases = []
    for number, fixture in enumerate(exercise.cases):
        inputs = folder / "inputs" / str(number)
        copy_missing(fixture.copied, inputs)
        cases.append(fixture._replace(raises="", copied={name: inputs / name for name in fixture.copied}))
    return exercise._replace(
        solution="", explanation="", hints=(), also_right=(), wrong=(), cases=tuple(cases)
    )


def _site_folders() -> list[Path]:
    own = {*site.getsitepackages(), site.getusersitepackages()}
    return [
        Path(each) for each in sys.path if each in own or each.endswith(("site-packages", "dist-packages"))
    ]


def _python_paths() -> list[Path]:
    """Not all of a virtual environment's folder, which may be the instructor's own."""
    python, settings = Path(sys.executable), Path(sys.prefix, "pyvenv.cfg")
    return [Path(sys.base_prefix), python.parent, python.resolve(), settings, *_site_folders(), _PACKAGE]


def _tool_paths(course: Course) -> Iterator[Path]:
    """Each tool that a lesson declares, with the whole of its Conda environment if it is in one."""
    for name in filter(None, (tool.path() for lesson in course.lessons for tool in lesson.tools)):
        prefix = Path(name).resolve().parents[1]
        yield prefix if (prefix / "conda-meta").is_dir() else Path(name)
