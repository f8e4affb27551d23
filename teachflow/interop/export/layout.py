"""Lays an assembled script out as main.nf, a module for each process, and nextflow.config."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from teachflow.cells.assembling.assembly import Assembly, Borrowed
from teachflow.cells.library import Definition, needs_of
from teachflow.diagnostics import Source
from teachflow.interop.export.source_text import (
    INDENT,
    comments_around,
    declaration_text,
    entry_text,
    statement_text,
)
from teachflow.syntax import nodes as n
from teachflow.syntax.declarations import ProcessDef
from teachflow.values import Value, inspect

MAIN = "main.nf"
CONFIG = "nextflow.config"

_TYPED = "nextflow.enable.types = true"
_IN_A_MODULE = {"moduleDir": "projectDir"}  # in a cell, both are the launch folder
_ADDED_START = "// From the notebook. The next export replaces these lines."
_ADDED_END = "// End of the notebook's settings."
_ADDED_BEFORE = re.compile(rf"{re.escape(_ADDED_START)}.*?{re.escape(_ADDED_END)}\s*", re.DOTALL)


class Layout:
    def __init__(self, assembly: Assembly, launch_dir: Path, taken: Collection[str]) -> None:
        """`taken` are the files that the project carries as they are."""
        self._assembly = assembly
        self._launch_dir = launch_dir
        self._definitions = {each.name: each for each in assembly.definitions}
        self._files_by_name: dict[str, str] = {}
        used = {name.casefold() for name in taken}  # as a Mac's disk compares them
        shared = _free_name("modules/functions", used)
        for each in (each for each in assembly.definitions if not each.include):
            folder = {"process": "modules", "workflow": "workflows"}.get(each.kind)
            self._files_by_name[each.name] = _free_name(f"{folder}/{each.name}", used) if folder else shared

    def files(self, *, alone: bool) -> dict[str, str]:
        """The text of each script, by its path. `alone` is false if the entry's cell has declarations."""
        modules: dict[str, list[Definition]] = {}
        for name, home in self._files_by_name.items():
            modules.setdefault(home, []).append(self._definitions[name])
        return {MAIN: self._main(alone)} | {home: self._module(home, each) for home, each in modules.items()}

    def _main(self, alone: bool) -> str:
        assembly, library = self._assembly, self._assembly.library
        # Params come before any include, so what their defaults need must stand in this file.
        inline = [each for each in library.needed_for(needs_of(library.params)) if not each.include]
        code: list[n.Node] = [assembly.entry_workflow(), *library.params, *filter(None, [assembly.output])]
        names = needs_of(code) | {need for each in inline for need in each.needs}
        direct = {name: name for name in sorted(names - {each.name for each in inline})}
        borrowed = [_borrowed_text(part) for part in assembly.borrowed]
        return _file(
            "\n".join(declaration_text(flag, {}) for flag in library.flags.values()),
            "\n".join(declaration_text(each, {}) for each in library.params),
            self._includes(
                MAIN, direct | {alias: name for alias, name in assembly.aliases.items() if alias in names}
            ),
            *(declaration_text(node, {}) for each in inline for node in each.nodes),
            entry_text(assembly.entry, assembly.spelling, borrowed, alone=alone),
            declaration_text(assembly.output, {}) if assembly.output else "",
        )

    def _module(self, home: str, definitions: list[Definition]) -> str:
        nodes = [node for each in definitions for node in each.nodes]
        typed = nodes[0].typed if isinstance(nodes[0], ProcessDef) else self._assembly.library.typed
        needs = sorted(
            {need for each in definitions for need in each.needs if self._files_by_name.get(need) != home}
        )
        return _file(
            _TYPED if typed else "",
            self._includes(home, {name: name for name in needs}),
            *(declaration_text(node, _IN_A_MODULE) for node in nodes),
        )

    def _includes(self, home: str, names: Mapping[str, str]) -> str:
        """`names` gives the definition behind each name that the file uses."""
        clauses: dict[str, list[str]] = {}
        comments: dict[str, str] = {}
        for alias, each in (
            (alias, self._definitions[name]) for alias, name in names.items() if name in self._definitions
        ):
            original = each.include.names[0].name if each.include else each.name
            path = self._path_from(
                home, each.include.path if each.include else self._files_by_name[each.name]
            )
            clauses.setdefault(path, []).append(alias if alias == original else f"{original} as {alias}")
            comments.setdefault(path, comments_around(each.include.span) if each.include else "")
        return "\n".join(
            f"{comments[path]}include {{ {'; '.join(listed)} }} from {inspect(path)}"
            for path, listed in clauses.items()
        )

    def _path_from(self, home: str, target: str) -> str:
        target = posixpath.normpath(target)
        if target.startswith(("/", "../")):  # it stays where it is
            return str((self._launch_dir / target).resolve())
        path = posixpath.relpath(f"/{target}", f"/{posixpath.dirname(home)}")
        return path if path.startswith("../") else f"./{path}"


def config_text(
    on_disk: Source | None, cell: Source | None, presets: Mapping[str, Value], *, in_place: bool
) -> str:
    """The folder's own file, then the notebook's settings, which win as they did in the notebook.

    An export `in_place` writes the file that the next export reads, so it marks what it added.
    """
    own = on_disk.text if on_disk else ""
    given = "\n".join(
        line for name, value in presets.items() for line in _assignments(f"params.{name}", value)
    )
    added = _file(cell.text.strip() if cell else "", given)
    marked = added and f"{_ADDED_START}\n{added}{_ADDED_END}"
    if in_place or (marked and marked in own):
        own = _ADDED_BEFORE.sub("", own)
    return (
        _file(own.strip(), marked if in_place else added.strip())
        or "// Settings for this pipeline go here.\n"
    )


def _assignments(name: str, value: Value) -> Iterator[str]:
    if isinstance(value, dict) and value and all(key.isidentifier() for key in value):
        for key, inner in value.items():
            yield from _assignments(f"{name}.{key}", inner)
    else:
        yield f"{name} = {inspect(value)}"


def _borrowed_text(part: Borrowed) -> str:
    copies = (f"{INDENT}{new} = {old}" for new, old in part.copies.items())
    return "\n".join([*copies, *(statement_text(each, part.spelling, 1) for each in part.statements)])


def _free_name(stem: str, used: set[str]) -> str:
    names: Iterable[str] = (f"{stem}{'_' * count}.nf" for count in range(len(used) + 1))
    name = next(name for name in names if name.casefold() not in used)
    used.add(name.casefold())
    return name


def _file(*blocks: str) -> str:
    text = "\n\n".join(filter(None, blocks))
    return text and f"{text}\n"
