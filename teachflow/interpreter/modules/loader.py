"""Reads a script and everything it includes, and checks all of it before anything runs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import UnionType
from typing import TypeAlias

from teachflow.diagnostics import CompileError, Diagnostic, ScriptError, Source, Unsupported, did_you_mean
from teachflow.interpreter.modules.provider import ModuleProvider, PluginFunction
from teachflow.syntax import Known, enables_types, parse_script, resolve
from teachflow.syntax.declarations import (
    EnumDef,
    FunctionDef,
    Include,
    ProcessDef,
    RecordDef,
    Script,
    WorkflowDef,
)
from teachflow.values import CLASSES

Definition: TypeAlias = ProcessDef | WorkflowDef | FunctionDef | RecordDef | EnumDef | PluginFunction


class Module:
    def __init__(self, script: Script, folder: Path) -> None:
        self.script = script
        self.folder = folder
        self.definitions: dict[str, Definition] = {
            declaration.name: declaration
            for declaration in script.declarations
            if isinstance(declaration, Definition) and declaration.name
        }
        self.includes: dict[Include, Module] = {}
        self.warnings: Sequence[Diagnostic] = ()  # what `nextflow lint` would show

    @property
    def typed(self) -> bool:
        return any(map(enables_types, self.script.declarations))

    def overloads(self, name: str) -> list[FunctionDef]:
        return [
            each for each in self.script.declarations if isinstance(each, FunctionDef) and each.name == name
        ]

    def included(self) -> dict[str, Definition]:
        return {
            name.alias: module.definitions[name.name]
            for include, module in self.includes.items()
            for name in include.names
            if name.name in module.definitions
        }

    def lacking(self) -> dict[str, str]:
        """The names that it includes from plugins that teachflow lacks, each with its refusal."""
        included = self.included().items()
        return {
            name: each.lacking for name, each in included if isinstance(each, PluginFunction) and each.lacking
        }


class Loader:
    """Reads each file once, and reads on past every fault."""

    def __init__(
        self, launch_dir: Path, providers: Sequence[ModuleProvider], imported: Iterable[str] = ()
    ) -> None:
        self._launch_dir, self._providers = launch_dir, providers
        self._imported = imported  # the names that the main script has from earlier cells
        self._fatal: ScriptError | None = None  # the first fault that a run would not read past
        self.by_path: dict[Path, Module] = {}
        self.problems: list[Diagnostic] = []

    def load(self, script: Source | Script) -> list[Module]:
        """The script, then what it includes. Raises one CompileError with the faults of every file."""
        modules = self.add(script)
        if self._fatal:
            raise self._fatal
        for problem in self.problems:
            if refusal := class_refusal(problem, [modules[0].folder]):
                raise refusal
        if self.problems:
            raise CompileError(self.problems)
        return modules

    def add(self, script: Source | Script) -> list[Module]:
        """Like `load`, but leaves the faults in `problems`. Empty if the script itself does not parse."""
        with self._reading_on():
            tree = parse_script(script) if isinstance(script, Source) else script
            main = self._add(tree, tree.span.source.path, self._imported)
            return [main, *(module for module in self.by_path.values() if module is not main)]
        return []

    @contextmanager
    def _reading_on(self) -> Iterator[None]:
        try:
            yield
        except ScriptError as error:
            self._fatal = self._fatal or error
            self.problems += error.diagnostics

    def _add(self, script: Script, path: Path | None, imported: Iterable[str] = ()) -> Module:
        module = Module(script, path.parent if path else self._launch_dir)
        if path:
            self.by_path[path] = module
        missing: set[str] = set()
        for include in (each for each in script.declarations if isinstance(each, Include)):
            # An empty path is a notebook's alias for one of its own definitions.
            included = None
            with self._reading_on():
                included = self._include(include, module.folder) if include.path else module
            if included:
                module.includes[include] = included
            missing |= {
                name.alias for name in include.names if not included or name.name not in included.definitions
            }
        try:
            module.warnings = resolve(script, _known(module.included(), imported))
        except CompileError as error:
            # A name that failed to be included is reported once, at its include.
            self.problems += [each for each in error.diagnostics if each.name not in missing]
        return module

    def _include(self, include: Include, folder: Path) -> Module | None:
        found = next(filter(None, (provider.find(include, folder) for provider in self._providers)), None)
        if found is None:
            raise _not_provided(include)
        if isinstance(found, Path):
            module = self._read(found, include)
        else:
            module = Module(Script(include.span, ()), folder)
            module.definitions.update(found.functions)
        for name in include.names:
            if module and name.name not in module.definitions:
                where = found if isinstance(found, Path) else include.path
                message = f"Included name '{name.name}' is not defined in module '{where}'"
                hint = did_you_mean(name.name, module.definitions)
                self.problems.append(Diagnostic("missing-include", message, include.span, hint))
        return module

    def _read(self, path: Path, include: Include) -> Module | None:
        try:
            return self.by_path.get(path) or self._add(parse_script(self.read(path)), path)
        except OSError as error:
            message, hint = f"Invalid include source: '{path}'", f"{path}: {error.strerror}"
            self.problems.append(Diagnostic("missing-module", message, include.span, hint))
        except CompileError as error:
            reported = {str(each.span) for each in self.problems}
            self.problems += [each for each in error.diagnostics if str(each.span) not in reported]
        return None

    def read(self, path: Path) -> Source:
        """The file, under its name from the launch folder. Raises OSError."""
        is_inside = path.is_relative_to(self._launch_dir)
        return Source.read(path, str(path.relative_to(self._launch_dir) if is_inside else path))


def class_refusal(problem: Diagnostic, projects: Iterable[Path]) -> Unsupported | None:
    """The refusal for an undefined name that is a class in the `lib/` of one of these folders."""
    name = f"lib/{problem.name}.groovy"
    if problem.code == "undefined-name" and any(os.path.exists(folder / name) for folder in projects):
        return Unsupported(f"load Groovy classes such as {name}", problem.span)
    return None


def _known(included: dict[str, Definition], imported: Iterable[str]) -> Known:
    def named(kind: type | UnionType) -> set[str]:
        return {name for name, definition in included.items() if isinstance(definition, kind)}

    inputs = {
        name: len(definition.inputs if isinstance(definition, ProcessDef) else definition.takes)
        for name, definition in included.items()
        if isinstance(definition, ProcessDef | WorkflowDef)
    }
    return Known(
        variables=set(imported),
        functions=named(FunctionDef | PluginFunction),
        processes=named(ProcessDef),
        workflows=named(WorkflowDef),
        types=named(RecordDef | EnumDef),
        classes=CLASSES,
        inputs=inputs,
    )


def _not_provided(include: Include) -> ScriptError:
    hint = f"The path of a local module starts with `./`, as in './{include.path}'."
    if include.path.count("/") == 1 and not include.path.endswith(".nf"):
        return Unsupported(f"download modules such as `{include.path}` from a registry", include.span, hint)
    message = (
        "Module path must start with '/', './', '../' or 'plugin/' prefix, or be a valid remote"
        f" module reference (scope/name) -- Offending module: {include.path}"
    )
    return CompileError(ScriptError("missing-module", message, include.span, hint).diagnostics)
