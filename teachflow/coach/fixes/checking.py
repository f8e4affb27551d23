"""Compiles a program with some edits made, and leaves the learner's files and cells as they are."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.coach.fixes.edits import edited
from teachflow.coach.program import Program, Rebuild
from teachflow.diagnostics import Diagnostic, ScriptError, Source
from teachflow.diagnostics.notes import Edit
from teachflow.diagnostics.source import unsaved_files
from teachflow.interpreter.modules.loader import Loader, Module
from teachflow.runtime.host import DEFAULT_HOST
from teachflow.runtime.options import RunOptions
from teachflow.syntax import Known, parse_config, parse_script, resolve_config
from teachflow.syntax.declarations import Include, Script
from teachflow.syntax.nodes import Node


class Compiled(NamedTuple):
    """The program after some edits. It compiles if it has no `errors`."""

    program: Program | None  # None if an edited cell could not be read
    files: Mapping[Path, str]  # the texts of the edited files, for `unsaved_files`
    trees: Sequence[Node] = ()
    errors: Sequence[Diagnostic] = ()
    warnings: Sequence[Diagnostic] = ()

    @property
    def size(self) -> int:
        """How many characters were read."""
        return sum(len(tree.span.source.text) for tree in self.trees)


def compile_with(edits: Sequence[Edit], rebuild: Rebuild) -> Compiled | None:
    """None if the edits cannot be checked. What teachflow only refuses to run counts as no error."""
    sources = dict.fromkeys(edit.span.source for edit in edits)
    changed = [edited(source, edits) for source in sources if source.path]
    files = {source.path: source.text for source in changed if source.path}
    configs = [source for source in changed if is_config_file(source)]
    program = None
    with unsaved_files(files):
        try:
            if not (program := rebuild(edits)):
                return None
            configs += filter(None, [program.options.config_cell])
            settings = [parse_config(source) for source in configs]
            warnings = [each for tree in settings for each in resolve_config(tree, Known()).warnings]
        except ScriptError as error:
            return Compiled(program, files, errors=error.diagnostics)
        loader = TolerantLoader(program.options)
        try:
            loader.add(program.script)
        except ScriptError as error:
            loader.problems.extend(error.diagnostics)
    errors = [each for each in loader.problems if each.code != "unsupported"]
    if errors and edits and all(map(is_config_file, sources)):  # the script's own faults are another matter
        return Compiled(program._replace(runs=False), files, settings, (), warnings)
    warnings += (
        each for module in loader.modules if module.resolution for each in module.resolution.warnings
    )
    trees = [*(module.script for module in loader.modules), *settings]
    return Compiled(program, files, trees, errors, warnings)


def is_config_file(source: Source) -> bool:
    return source.path is not None and source.path.name.endswith(".config")


class TolerantLoader(Loader):
    """Reads on past an include that fails or is refused, and keeps every problem."""

    def __init__(self, options: RunOptions) -> None:
        super().__init__(options.launch_dir, DEFAULT_HOST.module_providers, options.imported)
        self._added: list[Module] = []

    def add(self, script: Source | Script) -> None:
        """Raises CompileError if the script itself does not parse."""
        tree = parse_script(script) if isinstance(script, Source) else script
        self._added.append(self._add(tree, tree.span.source.path, self._imported))

    @property
    def modules(self) -> list[Module]:
        """Those that were added, then those that they include."""
        return list(dict.fromkeys([*self._added, *self._by_path.values()]))

    @property
    def problems(self) -> list[Diagnostic]:
        return self._problems

    def _include(self, include: Include, folder: Path) -> Module | None:
        try:
            return super()._include(include, folder)
        except ScriptError as error:
            self._problems += error.diagnostics
            return None
