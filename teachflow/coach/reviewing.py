"""Runs the rules, then silences and folds their notes, and checks each fix."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from teachflow.coach.analysis.code import parse_sources_of
from teachflow.coach.context import RuleContext
from teachflow.coach.program import Compiled, Program, Rebuild, rebuilding
from teachflow.coach.rule import Rule
from teachflow.coach.rules import rules_for
from teachflow.diagnostics import Edit, Note, ScriptError, Source
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.result import RunResult
from teachflow.support.events import FileSetAside
from teachflow.values import RuntimeContext, activate


def review(run: RunResult, rebuild: Rebuild | None = None) -> list[Note]:
    """The notes on a finished run. A script that was assembled from cells needs its `rebuild`."""
    if run.trace.interrupted and not run.trace.events(FileSetAside):
        return []
    rebuild = rebuild or rebuilding(Program(run.script, run.options))
    return _review(RuleContext.of_run(run, partial(_compile, rebuild)))


def review_error(error: ScriptError, source: Source, rebuild: Rebuild) -> list[Note]:
    """The notes on a cell that failed before anything could run."""
    return review_code(Compiled(parse_sources_of(error.diagnostics, source), error.diagnostics), rebuild)


def review_code(compiled: Compiled, rebuild: Rebuild, *, risks: bool = False) -> list[Note]:
    """The notes on code that has not run. `risks` is for `lint`."""
    return _review(RuleContext(compiled, partial(_compile, rebuild), linting=risks))


def _compile(rebuild: Rebuild, edits: Sequence[Edit]) -> Compiled | None:
    from teachflow.coach.fixes.checking import compile_with  # a clean run never loads it

    return compile_with(edits, rebuild)


def _review(context: RuleContext) -> list[Note]:
    launch_dir = context.options.launch_dir
    with activate(RuntimeContext(launch_dir, write=lambda _: None)), PYTHON_LIMITS:
        if not (found := _apply_rules(context, launch_dir)):
            return []
        from teachflow.coach import presenting  # a clean run never loads it

        def find(after: RuleContext) -> list[Note]:
            return [note for _, note in _apply_rules(after, launch_dir)]

        shown = []
        for rule, note, places in presenting.folded(found):
            if edits := note.edits:
                from teachflow.coach.fixes.proving import proven

                note = note._replace(edits=())
                with _logging_faults(note.code, launch_dir):
                    note = proven(note._replace(edits=edits), places, context, find)
            if note.edits or not (edits and rule.needs_fix):
                shown.append(presenting.with_fix(note))
        return shown if context.compiles else presenting.without_consequences(shown)


def _apply_rules(context: RuleContext, launch_dir: Path) -> list[tuple[Rule, Note]]:
    found: list[tuple[Rule, Note]] = []
    for rule in rules_for(context):
        with _logging_faults(rule.codes[0], launch_dir):
            for note in rule.find(context):
                nodes = note.nodes or tuple(node.id for node in context.steps_at(note.span))
                context.notes.append(note._replace(code=note.code or rule.codes[0], nodes=nodes))
                found.append((rule, context.notes[-1]))
    return found


@contextmanager
def _logging_faults(code: str, launch_dir: Path) -> Iterator[None]:
    """The fault is not the learner's, so it goes to the log. The tests name a log that must stay empty."""
    try:
        yield
    except Exception:
        import traceback  # only a fault pays for this import

        path = launch_dir / os.environ.get("TEACHFLOW_COACH_LOG", ".nextflow.log")
        with suppress(OSError), path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"The rule for note[{code}] failed.\n{traceback.format_exc()}")
