"""Exports a saved notebook: its page is read, and no cell is run."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from teachflow.cells import Notebook, PageCell
from teachflow.cells.place import Place
from teachflow.cells.reading.writefile import Written, written_by
from teachflow.course.notebooks import load_notebook
from teachflow.diagnostics import ScriptError, Source
from teachflow.interop.export.project import Exported, export_project


def export_notebook(path: Path, folder: Path, *, force: bool = False) -> Exported:
    saved = load_notebook(path)
    cells = saved.code_cells
    notebook = Notebook(path.absolute().parent, bare=saved.bare)
    notebook.turn_to([PageCell(str(n), cell.text, cell.meant_to_fail) for n, cell in enumerate(cells)])
    for place in notebook.page.places:
        number = int(place.part.key[0])
        place.part.label = f"code cell {number + 1}"
        place.part.counts &= not (place.is_workflow and "error" in cells[number].outputs)
    notebook.page.lay_out()
    home, written = _files_written(notebook.page.places, notebook.launch_dir)
    launch_dir = home
    with ExitStack() as stack:
        # A notebook that has not been run has not written its modules and data yet.
        if any(not file.is_file() or Source.read(file).text != text for file, text in written.items()):
            stand_in = Path(stack.enter_context(TemporaryDirectory()), "launch")
            written = {stand_in / file.relative_to(launch_dir): text for file, text in written.items()}
            _mirror(launch_dir, stand_in, written)
            stack.enter_context(_errors_name_real_folder(launch_dir, stand_in))
            launch_dir = stand_in
        notebook.launch_dir, notebook.written = launch_dir, written
        return export_project(notebook, folder.absolute(), force=force, home=home)


@contextmanager
def _errors_name_real_folder(real: Path, stand_in: Path) -> Iterator[None]:
    def renamed(text: str) -> str:
        return text.replace(str(stand_in), str(real))

    try:
        yield
    except ScriptError as error:
        error.diagnostics = [
            each._replace(message=renamed(each.message), hint=each.hint and renamed(each.hint))
            for each in error.diagnostics
        ]
        raise


def _files_written(places: Sequence[Place], launch_dir: Path) -> tuple[Path, dict[Path, str]]:
    """The launch folder that the notebook ends in, and what its cells write there."""
    written: dict[Path, str] = {}
    for cell in (place.part.cell for place in places):
        with suppress(ScriptError):
            if cell.magic == "%cd" and cell.words:
                launch_dir = Path(os.path.normpath(launch_dir / os.path.expanduser(cell.words[-1])))
            elif cell.magic == "%%writefile":
                written_by(cell, launch_dir).record(written)
    return launch_dir, {path: text for path, text in written.items() if path.is_relative_to(launch_dir)}


def _mirror(real: Path, stand_in: Path, written: Mapping[Path, str]) -> None:
    """Fills `stand_in` with links to what `real` holds, and with the files that cells would write."""
    stand_in.mkdir()
    names = {path.relative_to(stand_in).parts[0] for path in written if path.is_relative_to(stand_in)}
    for entry in real.iterdir() if real.is_dir() else ():
        if entry.name not in names:
            (stand_in / entry.name).symlink_to(entry)
    for path in (stand_in / name for name in names):
        if path in written:
            Written(path, written[path], appends=False).save()
        else:
            _mirror(real / path.name, path, written)
