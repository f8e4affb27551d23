"""Checks files without running them: compile errors, Nextflow's lint warnings, and notes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from teachflow.coach.analysis.flow import reachable
from teachflow.coach.analysis.lacking import what_teachflow_lacks
from teachflow.coach.fixes.checking import compile_config
from teachflow.coach.program import Compiled, Program, rebuilding
from teachflow.coach.reviewing import review_code
from teachflow.diagnostics import Diagnostic, Note, Source
from teachflow.interpreter.modules.loader import Loader, class_refusal
from teachflow.runtime.host import DEFAULT_HOST
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS


class Report(NamedTuple):
    """What was found in one file. A refusal is valid Nextflow that teachflow would not run."""

    name: str
    errors: list[Diagnostic]
    warnings: list[Diagnostic]
    refusals: list[Diagnostic]
    notes: list[Note]


def lint(paths: Iterable[Path], launch_dir: Path) -> list[Report]:
    """One report for each file, and for each that they include. Raises OSError."""
    loader = Loader(launch_dir, DEFAULT_HOST.module_providers)
    files: dict[Source, Compiled] = {}
    with PYTHON_LIMITS:
        for path in dict.fromkeys(Path(os.path.normpath(launch_dir / each)) for each in paths):
            if path not in loader.by_path:
                source = loader.read(path)
                files[source] = compile_config(source) if source.is_config else Compiled()
                if not source.is_config:
                    loader.add(source)
        problems = [*loader.problems, *(error for each in files.values() for error in each.errors)]
        for module in loader.by_path.values():
            trees = [each.script for each in reachable([module], lambda each: each.includes.values())]
            files[module.script.span.source] = Compiled(trees, (), module.warnings)
            problems += what_teachflow_lacks(module)
        found = _by_file(files, map(_refusing_classes, problems))
        reports = [_report(each, files.get(each, Compiled()), found[each], launch_dir) for each in found]
    return sorted(reports, key=lambda report: report.name)


def _by_file(sources: Iterable[Source], problems: Iterable[Diagnostic]) -> dict[Source, list[Diagnostic]]:
    """In reading order, and once each: a file that does not parse is read again for each `include`."""
    by_path = {source.path: source for source in sources}
    found: dict[Source, dict[tuple[int, str, str], Diagnostic]] = {source: {} for source in by_path.values()}
    for problem in problems:
        assert problem.span  # nothing has run, so every problem lies in the text
        span = problem.span._replace(source=by_path.setdefault(problem.span.source.path, problem.span.source))
        found.setdefault(span.source, {})[span.start, problem.code, problem.name] = problem._replace(
            span=span
        )
    return {source: [each[key] for key in sorted(each)] for source, each in found.items()}


def _report(source: Source, compiled: Compiled, problems: list[Diagnostic], launch_dir: Path) -> Report:
    errors = [each for each in problems if each.code != "unsupported"]
    program = Program(Source("", "") if source.is_config else source, RunOptions(launch_dir), runs=False)
    notes = review_code(compiled._replace(errors=errors), rebuilding(program), risks=True)
    return Report(
        source.name,
        errors,
        [each for each in compiled.warnings if each.code != "dropped-text"],  # it has a note instead
        [each for each in problems if each.code == "unsupported"],
        [note for note in notes if note.span and note.span.source is source],
    )


def _refusing_classes(problem: Diagnostic) -> Diagnostic:
    """A module may be checked alone, so any folder above it may be its project."""
    path = problem.span and problem.span.source.path
    refusal = class_refusal(problem, path.parents if path else ())
    return refusal.diagnostic if refusal else problem
