"""One run of some code with its fixture, in a folder of its own."""

from __future__ import annotations

import re
import shlex
import shutil
import tempfile
import weakref
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from teachflow.coach import review, review_error
from teachflow.coach.fixes.edits import edited
from teachflow.coach.program import Program
from teachflow.course.content.fixtures import Fixture
from teachflow.course.files import copy_missing, files_under, is_program
from teachflow.course.marking.printout import Printout
from teachflow.course.marking.script import assemble
from teachflow.dataflow import Bundle, Channel, Stored, Task, Trace
from teachflow.diagnostics import Edit, Note, ScriptError, Source, Span
from teachflow.interpreter.config import Policy
from teachflow.runtime.flags import parse_flags
from teachflow.runtime.host import Host
from teachflow.runtime.options import RunOptions
from teachflow.runtime.result import RunResult
from teachflow.runtime.run import run
from teachflow.support.atomic import write_atomically
from teachflow.values import Value, from_python


class Trial:
    """Runs the code as it is made, and raises an interrupt again. Its folder lasts as long as it does."""

    def __init__(
        self,
        answer: Source,
        fixture: Fixture,
        seed: int = 0,
        answer_file: str = "",
        directives: tuple[str, ...] = (),
    ) -> None:
        """With `answer_file`, the answer is saved under that name. Each task records `directives`."""
        self.folder = Path(tempfile.mkdtemp(prefix="teachflow-")).resolve()
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        self.answer, self._fixture = answer, fixture
        self._code = Source(answer.name, "") if answer_file else answer
        self._answer_path = self.folder / answer_file
        self.printout = Printout(self.folder)
        self.run: RunResult | None = None
        self.error: ScriptError | None = None
        # The magic's line is only spaces here, but a script's `#!` or a sheet's header must come first.
        saved = {answer_file: re.sub(r"\A\s*\n", "", answer.text).rstrip() + "\n"} if answer_file else {}
        self._lay_out({**fixture.files, **saved}, fixture.copied)
        try:
            self._execute(self._code, fixture, seed, directives)
        except ScriptError as error:
            self.error = error

    @property
    def trace(self) -> Trace:
        return self.printout.trace

    @property
    def races(self) -> bool:
        """Whether another order could change anything."""
        return not all(channel.ordered for channel in self.trace.channels)

    @property
    def error_text(self) -> str:
        """All that the failure said, or nothing if there was none."""
        if self.error is None:
            return ""
        logged = [message for level, message in self.printout.logged if level == "error"]
        text = self.error.render(see_log=False)  # the folder is temporary, with no log to check
        return "\n".join([*logged, text.strip("\n")])

    @cached_property
    def notes(self) -> list[Note]:
        if self.run is not None:
            return review(self.run, self._rebuild)
        return review_error(self.error, self.answer, self._rebuild) if self.error else []

    def _rebuild(self, edits: Sequence[Edit]) -> Program | None:
        if not all(
            self.is_in_answer(edit.span) or edit.span.source.name == self.answer.name for edit in edits
        ):
            return None
        options = self.run.options if self.run else RunOptions(self.folder)
        return Program(assemble(edited(self._code, edits), self._fixture), options)

    def is_in_answer(self, span: Span) -> bool:
        return span.source is self.answer or span.source.path == self._answer_path

    def left_behind(self) -> dict[str, Path]:
        """The files that the run put outside its work folder."""
        return {
            name: path
            for name, path in files_under(self.folder, but=self.trace.info.work_dir).items()
            if name not in self._given and not name.startswith(".nextflow")
        }

    def _lay_out(self, texts: Mapping[str, str], copied: Mapping[str, Path]) -> None:
        for name, text in texts.items():
            write_atomically(self.folder / name, text.encode("utf-8", "replace"), executable=is_program(name))
        copy_missing(copied, self.folder)
        self._given = {*texts, *copied}

    def _execute(self, answer: Source, fixture: Fixture, seed: int, directives: tuple[str, ...]) -> None:
        script = assemble(answer, fixture)
        base = RunOptions(
            self.folder,
            seed=seed,
            policy=Policy(recorded_directives=directives),
            work_dir=self.folder / "work",
            config_cell=Source("given configuration", fixture.config) if fixture.config else None,
            preset_params=from_python(fixture.params),
        )
        options = parse_flags(shlex.split(fixture.flags), base).options
        if options.resume:
            finish(run(script, options._replace(resume=False)))
        self.run = finish(run(script, options, Host([self.printout])))
        self.error = self.run.error


def finish(result: RunResult) -> RunResult:
    if result.trace.interrupted:
        raise KeyboardInterrupt
    return result


def find_channel(run: RunResult, name: str, aliases: Mapping[str, Value] = {}) -> Stored | None:
    """`kept`, `parts.small` or `ALIGN.out.bam`, as the entry workflow left it."""
    head, *rest = name.split(".")
    variables = {**aliases, **run.entry.variables}
    if head in variables:
        found = variables[head]
    elif head in run.entry.outputs and rest[:1] == ["out"]:
        found, rest = run.entry.outputs[head], rest[1:]
    else:
        return None
    for label in rest:
        if not isinstance(found, Bundle) or label not in found.named:
            return None
        found = found.named[label]
    if isinstance(found, Bundle):
        if len(found.channels) != 1:
            return None
        found = found.channels[0]
    if isinstance(found, Channel):
        return Stored(list(run.trace.values_in(found)), found.is_value, found.ordered)
    return Stored([found], is_value=True)


def tasks_of(trace: Trace, process: str, *, cached: bool = False) -> list[Task]:
    """The tasks that ran, or those that were reused, without retries. An empty name means every process."""
    return [
        task
        for task in trace.tasks
        if process in ("", task.node.name, task.node.qualified_name)
        and task.attempt == 1
        and (task.status in ("cached", "stored") if cached else task.started is not None)
    ]
