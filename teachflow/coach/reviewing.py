"""Runs the rules, then silences and folds their notes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from teachflow.coach.analysis.code import Code, try_parse
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Rule
from teachflow.coach.rules import rules_for
from teachflow.diagnostics import Diagnostic, Note, ScriptError, Source
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.result import RunResult
from teachflow.syntax.nodes import Node
from teachflow.values import RuntimeContext, activate


def review(run: RunResult) -> list[Note]:
    """The notes on a finished run."""
    if run.trace.interrupted:
        return []
    error = run.trace.failure.error if run.trace.failure else None
    errors = error.diagnostics if error else []
    warnings = [each for module in run.modules if module.resolution for each in module.resolution.warnings]
    trees: list[Node] = [module.script for module in run.modules]
    if not trees:
        trees = _parse_sources_of(errors) if isinstance(run.script, Source) else [run.script]
    return _review(RuleContext(Code(trees), [*errors, *warnings], run, error=error), run.options.launch_dir)


def review_error(error: ScriptError, source: Source) -> list[Note]:
    """The notes on a file or cell that failed before anything could run."""
    code = Code(_parse_sources_of(error.diagnostics, source))
    return _review(RuleContext(code, error.diagnostics, error=error), Path())


def review_code(trees: Sequence[Node], problems: Sequence[Diagnostic], *, risks: bool = False) -> list[Note]:
    """The notes on code that has not run, given its errors and warnings. `risks` is for `lint`."""
    return _review(RuleContext(Code(trees), problems, linting=risks), Path())


def _parse_sources_of(errors: Iterable[Diagnostic], *more: Source) -> list[Node]:
    sources = dict.fromkeys([*(error.span.source for error in errors if error.span), *more])
    with PYTHON_LIMITS:
        return list(filter(None, map(try_parse, sources)))


def _review(context: RuleContext, launch_dir: Path) -> list[Note]:
    """A rule that raises loses only its own notes."""
    found: list[tuple[Rule, Note]] = []
    with activate(RuntimeContext(launch_dir, write=lambda _: None)), PYTHON_LIMITS:
        for rule in rules_for(context):
            try:
                for note in rule.find(context):
                    nodes = note.nodes or tuple(node.id for node in context.steps_at(note.span))
                    context.notes.append(note._replace(code=rule.code, nodes=nodes))
                    found.append((rule, context.notes[-1]))
            except Exception:
                _log_fault(rule, launch_dir)
    if not found:
        return []
    from teachflow.coach.presenting import present  # a clean run never loads it

    return present(found)


def _log_fault(rule: Rule, launch_dir: Path) -> None:
    """The fault is not the learner's, so it goes to the log. The tests name a log that must stay empty."""
    import traceback  # only a fault pays for this import

    path = launch_dir / os.environ.get("TEACHFLOW_COACH_LOG", ".nextflow.log")
    with suppress(OSError), path.open("a", encoding="utf-8", errors="replace") as log:
        log.write(f"The rule for note[{rule.code}] failed.\n{traceback.format_exc()}")
