"""Runs the rules, then silences and folds their notes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from teachflow.coach.analysis.code import Code, read_any
from teachflow.coach.context import RuleContext
from teachflow.coach.rule import Rule
from teachflow.coach.rules import rules_for
from teachflow.diagnostics import Diagnostic, Note, ScriptError, Source
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.result import RunResult
from teachflow.syntax.nodes import Node
from teachflow.values import RuntimeContext, activate


def review(run: RunResult, *, strict: bool = False) -> list[Note]:
    """The notes on a finished run. A faulty rule only loses its own note, unless `strict`."""
    if run.trace.interrupted:
        return []
    error = run.trace.failure.error if run.trace.failure else None
    errors = error.diagnostics if error else []
    warnings = [each for module in run.modules if module.resolution for each in module.resolution.warnings]
    trees: list[Node] = [module.script for module in run.modules]
    if not trees:
        trees = _trees_behind(errors) if isinstance(run.script, Source) else [run.script]
    return _review(
        RuleContext(Code(trees), [*errors, *warnings], run, error=error), run.options.launch_dir, strict
    )


def review_error(error: ScriptError, source: Source, *, strict: bool = False) -> list[Note]:
    """The notes on a file or cell that failed before anything could run."""
    code = Code(_trees_behind(error.diagnostics, source))
    return _review(RuleContext(code, error.diagnostics, error=error), Path(), strict)


def review_code(
    trees: Sequence[Node], problems: Sequence[Diagnostic], *, risks: bool = False, strict: bool = False
) -> list[Note]:
    """The notes on code that has not run, given its errors and warnings. `risks` is for `lint`."""
    return _review(RuleContext(Code(trees), problems, linting=risks), Path(), strict)


def _trees_behind(errors: Iterable[Diagnostic], *more: Source) -> list[Node]:
    sources = dict.fromkeys([*(error.span.source for error in errors if error.span), *more])
    with PYTHON_LIMITS:
        return list(filter(None, map(read_any, sources)))


def _review(context: RuleContext, launch_dir: Path, strict: bool) -> list[Note]:
    found: list[tuple[Rule, Note]] = []
    with activate(RuntimeContext(launch_dir, write=lambda _: None)), PYTHON_LIMITS:
        for rule in rules_for(context):
            try:
                for note in rule.find(context):
                    nodes = note.nodes or tuple(node.id for node in context.steps_at(note.span))
                    context.notes.append(note._replace(code=rule.code, nodes=nodes))
                    found.append((rule, context.notes[-1]))
            except Exception:
                if strict:
                    raise
    if not found:
        return []
    from teachflow.coach.presenting import present  # a clean run never loads it

    return present(found)
