"""Puts a notebook's project together, and reports what was exported."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from teachflow.cells import Notebook, Plan
from teachflow.cells.assembling.assembly import Assembly
from teachflow.cells.place import Place
from teachflow.cells.planner import plan_for
from teachflow.cells.unrun import files_written
from teachflow.diagnostics import AbortError, Source
from teachflow.interop.export.dependencies import Dependencies
from teachflow.interop.export.layout import CONFIG, MAIN, Layout, config_text
from teachflow.interop.export.requirements import Requirements, find_requirements
from teachflow.interop.export.writing import write_project
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.runtime.run import check
from teachflow.support.events import FileSetAside

REQUIREMENTS = "REQUIREMENTS.md"

_MAX_LISTED = 30


class Exported(NamedTuple):
    folder: Path
    files: Sequence[str]
    flags: Sequence[str]  # what the notebook's workflow ran with
    not_exported: Sequence[str]
    requirements: Requirements
    set_aside: Sequence[FileSetAside]

    def render(self) -> str:
        folder = os.path.relpath(self.folder)
        more = [f"… and {len(self.files) - _MAX_LISTED:,} more"] if len(self.files) > _MAX_LISTED else []
        place = shlex.quote(f"./{folder}" if folder.startswith("-") else folder)
        sections = {
            f"Exported to {folder}": [*self.files[:_MAX_LISTED], *more],
            "Not exported:": self.not_exported,
            "Set aside, since no export wrote them as they stood:": [
                f"{os.path.relpath(each.original)} is kept as {os.path.relpath(each.kept_at)}"
                for each in self.set_aside
            ],
            "It needs:": list(self.requirements.lines()),
            "To run it:": [f"cd {place}", _command(self.flags)],
        }
        return "\n\n".join("\n  ".join([title, *lines]) for title, lines in sections.items() if lines)


class _Contents(NamedTuple):
    files: dict[str, str | Path]  # each one's text, or the file to copy
    not_exported: list[str]
    requirements: Requirements


def export_project(
    notebook: Notebook, folder: str | Path, *, force: bool = False, home: Path | None = None
) -> Exported:
    """Raises ScriptError, having written nothing, unless the disk fails part-way.

    `home` is the notebook's real folder, if its launch folder is only a temporary copy.
    """
    home = home or notebook.launch_dir
    place = notebook.settled(_entry_workflow(notebook))
    target = Path(os.path.normpath(home / os.path.expanduser(folder)))
    flags = list(_lasting_flags(place.contents.flags))
    try:
        with PYTHON_LIMITS:
            contents = _contents(
                notebook,
                plan_for(place, notebook.runs, notebook.options),
                target,
                in_place=os.path.realpath(target) == os.path.realpath(home),
            )
        name = (
            f"export-{REQUIREMENTS}"
            if REQUIREMENTS.lower() in map(str.lower, contents.files)
            else REQUIREMENTS
        )
        files = {**contents.files, name: _requirements_page(contents, flags)}
        set_aside = write_project(files, target, home, force)
    except OSError as error:
        raise AbortError("export", f"Cannot export: {error.filename or target}: {error.strerror}") from None
    return Exported(target, list(files), flags, contents.not_exported, contents.requirements, set_aside)


def _entry_workflow(notebook: Notebook) -> Place:
    """The nearest above, or else the last that ran."""
    above = (each for each in notebook.page.above() if each.is_workflow and each.counts)
    found = [*(run.place for run in notebook.runs.workflows()), *above]
    for place in reversed(found):
        if place.part.cell.magic != "%pipeline":
            return place
    hint = "Write a `%%workflow` cell first: the export holds that workflow and what it needs."
    raise AbortError("nothing-to-export", "This notebook has no entry workflow to export.", None, hint)


def _command(flags: Sequence[str]) -> str:
    return shlex.join(["nextflow", "run", MAIN, *flags])


def _requirements_page(contents: _Contents, flags: Sequence[str]) -> str:
    sections = {
        "The software that its scripts name, in the versions that the notebook had:": list(
            contents.requirements.lines()
        ),
        "Files that the project does not hold:": contents.not_exported,
        "To run it:": [_command(flags)],
    }
    blocks = (f"{title}\n\n" + indent("\n".join(lines), "    ") for title, lines in sections.items() if lines)
    return "\n\n".join(["# What this pipeline needs", *blocks]) + "\n"


def _contents(notebook: Notebook, plan: Plan, target: Path, *, in_place: bool) -> _Contents:
    root = notebook.launch_dir
    options = plan.flags.options
    assembly = plan.assembly and _without_python(plan.assembly)
    modules = check(assembly.script() if assembly else plan.cell.source, options)
    last = notebook.runs.of(plan.cell_run.place)
    trace = last.trace if last else None
    made = [trace.info.work_dir, *(each.target for each in trace.published)] if trace else []
    dependencies = Dependencies(modules, options, [*made, *([] if root.is_relative_to(target) else [target])])
    for task in trace.tasks if trace else ():
        for staged in (each.source for each in task.staged if each.source.is_relative_to(root)):
            dependencies.add(staged)
    for path in {*notebook.written, *filter(Path.is_file, files_written(notebook.page.above(), root))}:
        if path.suffix != ".nf" and path.is_relative_to(root):  # a module comes along if it is included
            dependencies.add(path)
    carried = sorted({path.as_posix() for path in dependencies.files} - {CONFIG})
    if MAIN in carried:
        message = f"The workflow needs this folder's {MAIN}, which is also the name of the exported script."
        raise AbortError("export", message, None, "Give that file another name.")
    if assembly:
        scripts = Layout(assembly, root, carried).files(alone=not plan.contents.declarations)
    else:
        scripts = {MAIN: plan.cell.body.strip() + "\n"}
    on_disk = Source.read(root / CONFIG) if (root / CONFIG).is_file() else None
    config = config_text(on_disk, options.config_cell, options.preset_params, in_place=in_place)
    own = {word for path in dependencies.files for word in _importable_or_callable_as(path)}
    return _Contents(
        {**scripts, CONFIG: config, **{name: root / name for name in carried}},
        list(dependencies.not_exported),
        find_requirements(dependencies.scripts, own),
    )


def _importable_or_callable_as(path: Path) -> Sequence[str]:
    if path.suffix == ".py":
        return (path.name, path.stem, path.parent.name)
    return (path.name,) if "bin" in path.parts else ()


def _without_python(assembly: Assembly) -> Assembly:
    if assembly.from_python:
        names = ", ".join(f"`{name}`" for name in assembly.from_python)
        raise AbortError(
            "made-in-python",
            f"Cannot export the workflow: it needs {names}, made in Python.",
            None,
            "A Nextflow script cannot run a notebook's Python. Save the items to a file, read that with"
            " `channel.fromPath` in a `%%channel` cell, and export again.",
        )
    return assembly


def _lasting_flags(words: Sequence[str]) -> Iterator[str]:
    """Leaves out those that spoke only of that run, or that Nextflow does not have."""
    skipping = False
    for word in words:
        if word.startswith("-"):
            skipping = word.partition("=")[0] in ("-resume", "-bg", "-shuffle", "-name")
        if not skipping:
            yield word
