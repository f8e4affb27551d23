"""How the coach gets the learner's program back with some edits made, whatever it was put together from."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from teachflow.coach.fixes.edits import edited
from teachflow.diagnostics import Diagnostic, Edit, Source
from teachflow.runtime.options import RunOptions
from teachflow.support.named_tuples import NamedTuple
from teachflow.syntax.declarations import Script
from teachflow.syntax.nodes import Node


class Program(NamedTuple):
    """What would run. With `runs` false it is only ever compiled, as by `lint` or in a cell that defines."""

    script: Source | Script
    options: RunOptions
    runs: bool = True


class Compiled(NamedTuple):
    """What the compiler made of some code. It compiles if it has no `errors`."""

    trees: Sequence[Node] = ()
    errors: Sequence[Diagnostic] = ()
    warnings: Sequence[Diagnostic] = ()
    # After edits: the program, unless an edited cell could not be read, and the texts of the edited files.
    program: Program | None = None
    files: Mapping[Path, str] = {}


# Gives the program with those edits made that lie in cells, or None if it cannot place one of them.
# Raises ScriptError if an edited cell does not compile. Edits to files are not its concern.
Rebuild: TypeAlias = Callable[[Sequence[Edit]], Program | None]


def rebuilding(program: Program) -> Rebuild:
    """For a program that is one text, with the files that it includes."""

    def rebuild(edits: Sequence[Edit]) -> Program | None:
        script, config = program.script, program.options.config_cell
        known = [script if isinstance(script, Source) else None, config]
        if any(not edit.span.source.path and edit.span.source not in known for edit in edits):
            return None
        return program._replace(
            script=edited(script, edits) if isinstance(script, Source) else script,
            options=program.options._replace(config_cell=config and edited(config, edits)),
        )

    return rebuild
