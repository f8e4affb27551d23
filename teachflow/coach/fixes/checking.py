"""Compiles a program with some edits made, and leaves the learner's files and cells as they are."""

from __future__ import annotations

from collections.abc import Sequence

from teachflow.coach.fixes.edits import edited
from teachflow.coach.program import Compiled, Rebuild
from teachflow.diagnostics import Edit, ScriptError, Source
from teachflow.diagnostics.source import unsaved_files
from teachflow.interpreter.modules.loader import Loader
from teachflow.runtime.host import DEFAULT_HOST
from teachflow.runtime.options import RunOptions
from teachflow.syntax import Known, parse_config, resolve_config
from teachflow.syntax.declarations import Script


def compile_with(edits: Sequence[Edit], rebuild: Rebuild) -> Compiled | None:
    """None if the edits cannot be checked."""
    sources = dict.fromkeys(edit.span.source for edit in edits)
    changed = [edited(source, edits) for source in sources]
    files = {source.path: source.text for source in changed if source.path}
    with unsaved_files(files):
        try:
            if not (program := rebuild(edits)):
                return None
        except ScriptError as error:
            return Compiled(errors=error.diagnostics, files=files)
        configs = [*(source for source in changed if source.is_config), program.options.config_cell]
        parts = [compile_config(source) for source in configs if source]
        if not any(part.errors for part in parts):
            script = compile_script(program.script, program.options)
            if script.errors and edits and all(source.is_config for source in sources):
                program = program._replace(runs=False)  # the script's own faults are another matter
            else:
                parts.insert(0, script)
    trees = [tree for part in parts for tree in part.trees]
    errors = [error for part in parts for error in part.errors]
    return Compiled(trees, errors, [each for part in parts for each in part.warnings], program, files)


def compile_script(script: Source | Script, options: RunOptions) -> Compiled:
    """With all that it includes. What teachflow only refuses to run counts as no error, if it parses."""
    loader = Loader(options.launch_dir, DEFAULT_HOST.module_providers, options.imported)
    modules = loader.add(script)
    errors = [each for each in loader.problems if each.code != "unsupported" or not modules]
    return Compiled([each.script for each in modules], errors, [w for each in modules for w in each.warnings])


def compile_config(source: Source) -> Compiled:
    trees = []
    try:
        trees = [parse_config(source)]
        return Compiled(trees, (), resolve_config(trees[0], Known()))
    except ScriptError as error:
        return Compiled(trees, error.diagnostics)
