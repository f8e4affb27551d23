"""Checks files without running them: compile errors, Nextflow's lint warnings, and notes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from teachflow.coach.analysis.lacking import what_teachflow_lacks
from teachflow.coach.fixes.checking import TolerantLoader, is_config_file
from teachflow.coach.program import Program, rebuilding
from teachflow.coach.reviewing import review_code
from teachflow.diagnostics import Diagnostic, Note, ScriptError, Source, Unsupported
from teachflow.interpreter.modules.loader import Module
from teachflow.runtime.options import RunOptions
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.syntax import Known, Resolution, parse_config, resolve_config
from teachflow.syntax.declarations import Config
from teachflow.syntax.nodes import Node


class Report(NamedTuple):
    """What was found in one file. A refusal is valid Nextflow that teachflow would not run."""

    name: str
    errors: list[Diagnostic]
    warnings: list[Diagnostic]
    refusals: list[Diagnostic]
    notes: list[Note]


def lint(paths: Iterable[Path], launch_dir: Path) -> list[Report]:
    """One report for each file, and for each that they include. Raises OSError."""
    linter = _Linter(launch_dir)
    with PYTHON_LIMITS:
        for path in paths:
            linter.read(Path(os.path.normpath(launch_dir / path)))
        return sorted(linter.reports(), key=lambda report: report.name)


class _Linter(TolerantLoader):
    """A loader that reads on past every fault and refusal, and reads each file once."""

    def __init__(self, launch_dir: Path) -> None:
        super().__init__(RunOptions(launch_dir))
        self._given: dict[Path | None, Source] = {}
        self._configs: dict[Source, tuple[Config, Resolution | None]] = {}

    def read(self, path: Path) -> None:
        if path in self._by_path or path in self._given:
            return
        source = self._given[path] = Source.read(path, self._name(path))
        try:
            if path.name.endswith(".config"):
                self._configs[source] = (config := parse_config(source)), None
                self._configs[source] = config, resolve_config(config, Known())
            else:
                self.add(source)
        except ScriptError as error:
            self._problems += error.diagnostics

    def reports(self) -> Iterable[Report]:
        found: dict[Path | None, dict[tuple[int, str, str], Diagnostic]] = {}
        sources = dict(self._given)
        sources.update((path, module.script.span.source) for path, module in self._by_path.items())
        lacking = (problem for module in self._by_path.values() for problem in what_teachflow_lacks(module))
        for problem in (*self._problems, *lacking):
            assert problem.span  # nothing has run, so every problem lies in the text
            path = problem.span.source.path
            source = sources.setdefault(path, problem.span.source)
            placed = problem._replace(span=problem.span._replace(source=source))
            key = problem.span.start, problem.code, problem.name
            found.setdefault(path, {})[key] = _refusing_classes(placed)
        for path, source in sources.items():
            problems = [problem for _, problem in sorted(found.get(path, {}).items())]
            yield self._report_on(source, problems)

    def _report_on(self, source: Source, problems: list[Diagnostic]) -> Report:
        module = self._by_path.get(source.path) if source.path else None
        config, resolution = self._configs.get(source, (None, module.resolution if module else None))
        trees = _with_includes(module) if module else [config] if config else []
        warnings = resolution.warnings if resolution else ()
        errors = [each for each in problems if each.code != "unsupported"]
        script = Source("", "") if is_config_file(source) else source
        program = Program(script, RunOptions(self._launch_dir), runs=False)
        notes = review_code(trees, errors, warnings, rebuilding(program), risks=True)
        return Report(
            source.name,
            errors,
            [each for each in warnings if each.code != "dropped-text"],  # it has a note instead
            [each for each in problems if each.code == "unsupported"],
            [note for note in notes if note.span and note.span.source is source],
        )


def _with_includes(module: Module) -> list[Node]:
    modules = [module]
    for each in modules:
        modules += [other for other in dict.fromkeys(each.includes.values()) if other not in modules]
    return [each.script for each in modules]


def _refusing_classes(problem: Diagnostic) -> Diagnostic:
    """A name that a class in `lib/` defines is no mistake."""
    path = problem.span and problem.span.source.path
    if problem.code == "undefined-name" and path:
        name = f"lib/{problem.name}.groovy"
        if any(os.path.exists(folder / name) for folder in path.parents):
            return Unsupported(f"load Groovy classes such as {name}", problem.span).diagnostic
    return problem
