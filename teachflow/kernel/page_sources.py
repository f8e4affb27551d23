"""Where the page comes from: the JupyterLab extension, else the saved notebook, else the cells run so far."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from teachflow.cells import PageCell
from teachflow.course.notebooks import load_notebook
from teachflow.diagnostics import ScriptError

_VS_CODE = "vscode-notebook-cell:"  # starts the ids that VS Code sends, which are not those that it saves
_UNMATCHED = "saved cell "  # starts the id of a saved cell that no request has been matched with


class PageSources:
    def __init__(self) -> None:
        self.cells: list[PageCell] = []
        self._saved_at: int | None = None
        self._run_at: dict[str, int] = {}
        self._previous = ""

    def take(self, cells: Sequence[PageCell]) -> None:
        """The page as a front end sent it, which is newer than any that is saved."""
        self.cells, self._saved_at = list(cells), time.time_ns()

    def read_saved(self, path: Path, cell_id: str) -> None:
        """Cells that have run since the notebook was saved stay as they ran."""
        with suppress(OSError, ScriptError):
            if (saved_at := path.stat().st_mtime_ns) == self._saved_at:
                return
            saved = load_notebook(path).code_cells
            known, self._saved_at = self.cells, saved_at
            ids_match = not cell_id.startswith(_VS_CODE)
            self.cells = [
                PageCell((ids_match and cell.id) or f"{_UNMATCHED}{number}", cell.text, cell.meant_to_fail)
                for number, cell in enumerate(saved)
            ]
            self._previous, previous = "", self._previous
            for cell in (each for each in known if each.id in self._run_at):
                if self._run_at[cell.id] > saved_at:
                    self._put(cell.id, cell.text)
                elif (place := self._find(cell.id, cell.text)) is not None:
                    self.cells[place] = self.cells[place]._replace(id=cell.id)
                self._previous = cell.id
            self._previous = previous

    def begin(self, cell_id: str, text: str, deleted: Collection[str]) -> None:
        """The cell that now runs has this text, whatever the page said."""
        if deleted:
            self.cells = [cell for cell in self.cells if cell.id not in deleted]
        self._put(cell_id, text)
        self._previous, self._run_at[cell_id] = cell_id, time.time_ns()

    def _put(self, cell_id: str, text: str) -> None:
        """A cell that is not saved yet goes below the one that ran before it, or else at the bottom."""
        if (place := self._find(cell_id, text)) is not None:
            self.cells[place] = self.cells[place]._replace(id=cell_id, text=text)
        else:
            after = self._find(self._previous) if self._saved_at else None
            self.cells.insert(len(self.cells) if after is None else after + 1, PageCell(cell_id, text))

    def _find(self, cell_id: str, text: str | None = None) -> int | None:
        """By its id, or else by its text: the first such cell below the one that ran before, or above it."""
        ids = [cell.id for cell in self.cells]
        if cell_id in ids:
            return ids.index(cell_id)
        if text is None:
            return None
        start = ids.index(self._previous) if self._previous in ids else 0
        free = [
            place for place in (*range(start, len(ids)), *range(start)) if ids[place].startswith(_UNMATCHED)
        ]
        texts = [self.cells[place].text for place in free]
        like = [text] if text in texts else get_close_matches(text, texts, 1, 0.8)
        return free[texts.index(like[0])] if like else None
