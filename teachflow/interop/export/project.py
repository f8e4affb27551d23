"""Puts the project together, and writes it without overwriting anything unasked."""

from __future__ import annotations

import filecmp
import os
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from teachflow.cells import Notebook, Plan
from teachflow.cells.assembly import Assembly
from teachflow.diagnostics import AbortError, Source
from teachflow.interop.export.dependencies import Cargo
from teachflow.interop.export.scripts import CONFIG, MAIN, Layout, config_text
from teachflow.interpreter.modules.loader import Loader
from teachflow.runtime.python_limits import PYTHON_LIMITS
from teachflow.support.atomic import replacing

_LISTED = 30


class Exported(NamedTuple):
    folder: Path
    files: Sequence[str]
    flags: Sequence[str]  # what the notebook's workflow ran with
    left_behind: Sequence[str]

    def render(self) -> str:
        folder = os.path.relpath(self.folder)
        more = [f"… and {len(self.files) - _LISTED:,} more"] if len(self.files) > _LISTED else []
        lines = [f"Exported to {folder}", *(f"  {name}" for name in (*self.files[:_LISTED], *more))]
        if self.left_behind:
            lines += ["", "Not exported:", *(f"  {reason}" for reason in self.left_behind)]
        place = shlex.quote(f"./{folder}" if folder.startswith("-") else folder)
        return "\n".join(
            [
                *lines,
                "",
                "To run it:",
                f"  cd {place}",
                f"  {shlex.join(['nextflow', 'run', MAIN, *self.flags])}",
            ]
        )


def export_project(notebook: Notebook, folder: str | Path, *, force: bool = False) -> Exported:
    """Raises ScriptError, having written nothing, unless the disk fails part-way."""
    plan, root = notebook.last_workflow, notebook.launch_dir
    if plan is None:
        hint = "Run a `%%workflow` cell first: the export holds that workflow and what it needs."
        raise AbortError("nothing-to-export", "This notebook has no entry workflow to export.", None, hint)
    target = Path(os.path.normpath(root / os.path.expanduser(folder)))
    try:
        with PYTHON_LIMITS:
            files, left_behind = _contents(notebook, plan, target)
        _write(files, target, force)
    except OSError as error:
        raise AbortError("export", f"Cannot export: {error.filename or target}: {error.strerror}") from None
    return Exported(target, list(files), list(_lasting_flags(plan.contents.flags)), left_behind)


def _contents(notebook: Notebook, plan: Plan, target: Path) -> tuple[dict[str, str | Path], list[str]]:
    """Each file's text, or the file to copy."""
    root = notebook.launch_dir
    options = plan.flags.options._replace(
        launch_dir=root,
        config_cell=notebook.library.config,
        preset_params=notebook.options.preset_params,
        imported={},
    )
    assembly = None if plan.contents.pasted else _assembly(notebook, plan)
    modules = Loader(options.launch_dir).load(assembly.script() if assembly else plan.cell.source)
    trace = plan.step.trace
    made = [trace.info.work_dir, *(each.target for each in trace.published)] if trace else []
    cargo = Cargo(modules, options, [*made, *([] if root.is_relative_to(target) else [target])])
    for task in trace.tasks if trace else ():
        for staged in (each.source for each in task.staged if each.source.is_relative_to(root)):
            cargo.add(staged)
    for path in notebook.written:
        if path.suffix != ".nf" and path.is_relative_to(root):  # a module comes along if it is included
            cargo.add(path)
    carried = sorted({path.as_posix() for path in cargo.files} - {CONFIG})
    if MAIN in carried:
        message = f"The workflow needs this folder's {MAIN}, which is also the name of the exported script."
        raise AbortError("export", message, None, "Give that file another name.")
    if assembly:
        scripts = Layout(assembly, root, carried).files(alone=not plan.contents.declarations)
    else:
        scripts = {MAIN: plan.cell.body.strip() + "\n"}
    on_disk = Source.read(root / CONFIG) if (root / CONFIG).is_file() else None
    config = config_text(on_disk, options.config_cell, options.preset_params)
    return {**scripts, CONFIG: config, **{name: root / name for name in carried}}, list(cargo.left_behind)


def _assembly(notebook: Notebook, plan: Plan) -> Assembly:
    assembly = notebook.assembly(plan)
    if assembly.givens:
        names = ", ".join(f"`{name}`" for name in assembly.givens)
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


def _write(files: Mapping[str, str | Path], target: Path, force: bool) -> None:
    changed = {name: content for name, content in files.items() if not _is_there(content, target / name)}
    if not force and (present := [name for name in changed if os.path.lexists(target / name)]):
        listed = ", ".join(present[:5]) + (f" and {len(present) - 5} more" if len(present) > 5 else "")
        message = f"Nothing was exported, since it would overwrite files in {target}: {listed}"
        raise AbortError(
            "export-exists", message, None, "Choose another folder, or add --force to replace them."
        )
    for name, content in changed.items():
        path = target / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with replacing(path) as draft:
                if isinstance(content, str):
                    draft.write_text(content, encoding="utf-8")
                else:
                    shutil.copy(content, draft)
        except OSError as error:
            raise AbortError("export", f"Cannot export {name} to {target}: {error.strerror}") from None


def _is_there(content: str | Path, path: Path) -> bool:
    if not path.is_file():
        return False
    return (
        path.read_bytes() == content.encode("utf-8")
        if isinstance(content, str)
        else filecmp.cmp(content, path, shallow=False)
    )
