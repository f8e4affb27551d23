"""Exports a saved notebook: its cells are read in order, and none is run."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat

from teachflow.cells import NEXTFLOW_MAGICS, Notebook, read_cell
from teachflow.cells.reading.escapes import pieces
from teachflow.cells.reading.writefile import Written, written_by
from teachflow.dataflow import Stored
from teachflow.diagnostics import AbortError, ScriptError, Source
from teachflow.interop.export.project import Exported, export_project
from teachflow.support.text import read_text

_nbformat: Any = nbformat  # it leaves its functions untyped
_PYTHON_CHANNEL = re.compile(r"^\s*(\w+)\s*=\s*(?:\w+\.)?channel\(", re.MULTILINE)


class _Code(NamedTuple):
    source: Source
    is_python: bool
    failed: bool  # as it was meant to, or as its saved output shows


def export_notebook(path: Path, folder: Path, *, force: bool = False) -> Exported:
    found = list(_read(path))
    home, written = _files_written(found, path.absolute().parent)
    launch_dir = home
    with ExitStack() as stack:
        # A notebook that has not been run has not written its modules and data yet.
        if any(not file.is_file() or Source.read(file).text != text for file, text in written.items()):
            stand_in = Path(stack.enter_context(TemporaryDirectory()), "launch")
            written = {stand_in / file.relative_to(launch_dir): text for file, text in written.items()}
            _mirror(launch_dir, stand_in, written)
            stack.enter_context(_errors_name_real_folder(launch_dir, stand_in))
            launch_dir = stand_in
        notebook = Notebook(launch_dir, dry=True)
        _replay(notebook, found)
        notebook.written = written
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


def _read(path: Path) -> Iterator[_Code]:
    try:
        document = _nbformat.convert(_nbformat.reader.reads(read_text(path)), 4)
        kernel = document.metadata.get("kernelspec", {})
        bare = kernel.get("language", "nextflow") == "nextflow" or kernel.get("name") == "teachflow"
        cells = [
            (
                cell.source,
                "raises-exception" in cell.metadata.get("tags", ())
                or any(output.output_type == "error" for output in cell.get("outputs", ())),
            )
            for cell in document.cells
            if cell.cell_type == "code"
        ]
    except OSError as error:
        raise AbortError("export", f"Cannot read {path}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, AttributeError, nbformat.ValidationError):
        raise AbortError("export", f"{path} is not a Jupyter notebook.") from None
    for number, (text, failed) in enumerate(cells, 1):
        name = f"code cell {number}"
        if text.lstrip().startswith("%%"):
            yield _Code(Source(name, text), read_cell(text, name).magic == "%%python", failed)
        elif bare:
            yield from (
                _Code(Source(name, piece.text), False, failed)
                for piece in pieces(text)
                if piece.is_nextflow or piece.text[0] == "%"
            )
        else:
            yield _Code(Source(name, text), True, failed)
            yield from (
                _Code(Source(name, line), False, failed) for line in re.findall(r"^%\w.*", text, re.MULTILINE)
            )


def _files_written(found: list[_Code], launch_dir: Path) -> tuple[Path, dict[Path, str]]:
    """The launch folder that the notebook ends in, and what its cells write there."""
    written: dict[Path, str] = {}
    for piece in found:
        cell = read_cell(piece.source.text, piece.source.name)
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


def _replay(notebook: Notebook, found: list[_Code]) -> None:
    """A cell with a fault changes nothing, as in the notebook. In the last workflow, it stops the export."""
    fault: ScriptError | None = None
    skipped: dict[str, ScriptError] = {}
    for piece in (piece for piece in found if not piece.failed):
        magic = read_cell(piece.source.text, piece.source.name).magic
        if piece.is_python:
            for name in _PYTHON_CHANNEL.findall(piece.source.text):
                notebook.give(name, Stored([]))
        elif magic == "%forget" or (magic.startswith("%%") and magic[2:] in NEXTFLOW_MAGICS):
            before = notebook.last_workflow
            error = notebook.execute(piece.source).error
            if error and (
                magic == "%%workflow" or re.search(r"^\s*workflow\s*\{", piece.source.text, re.MULTILINE)
            ):
                fault = _cause_of(error, skipped)
            elif error:
                skipped[piece.source.text] = error
            elif notebook.last_workflow is not before:
                fault = None
    if fault:
        raise fault


def _cause_of(error: ScriptError, skipped: Mapping[str, ScriptError]) -> ScriptError:
    """A name may be missing only because the cell that would have made it has a fault."""
    if error.diagnostic.code == "undefined-name":
        return next(
            (fault for text, fault in skipped.items() if error.diagnostic.name in re.findall(r"\w+", text)),
            error,
        )
    return error
