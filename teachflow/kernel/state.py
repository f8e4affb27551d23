"""What teachflow keeps for one kernel, and what its magics are given."""

from __future__ import annotations

import gc
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, wraps
from pathlib import Path
from traceback import clear_frames
from typing import TYPE_CHECKING, Any, Literal, Protocol

from IPython.core.magic import no_var_expand

from teachflow.diagnostics import AbortError, Diagnostic, Note, ScriptError
from teachflow.kernel.errors import NextflowError, interruption
from teachflow.kernel.shell import NextflowShell
from teachflow.support.threads import Background

if TYPE_CHECKING:
    from teachflow.cells import Notebook, Result
    from teachflow.dataflow import Observer
    from teachflow.kernel.page_sources import PageSources
    from teachflow.kernel.python.sharing import Sharing
    from teachflow.kernel.running.background import BackgroundRuns

NEEDS_WSL = (
    "teachflow runs tasks in bash, as Nextflow does, so on Windows it needs WSL."
    " Run `wsl --install`, then install teachflow and start JupyterLab inside WSL."
)

_NEXTFLOW_CELL = re.compile(r"\s*%%(channel|process|workflow|params|output|config)\b")
_ITEMS_WORTH_COLLECTING = 100_000


class Closable(Protocol):
    def close(self) -> None: ...


@dataclass
class Reply:
    """What the JupyterLab extension is told about a request."""

    missing: list[str] = field(default_factory=list)  # the ids of cells to offer, which never run unasked
    problems: list[Diagnostic | Note] = field(default_factory=list)  # to underline, beside those of `last`


class State:
    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.cell_text = ""
        self.cell_name = "cell"
        self.cell_magics: set[str] = set()
        self.observers: list[Observer] = []  # given to every run
        self.last: Result | None = None  # of the latest cell, if it held Nextflow
        self.after_cell: list[Callable[[], object]] = []  # called once the cell's error, if any, is shown
        self.page_sent: list[tuple[str, str, bool]] | None = None  # as PageCell has it, from a front end
        self.before_python: Callable[[list[str]], None] | None = None  # given the channels that it reads
        self.reply = Reply()
        self.warming: Background | None = None
        self._cell = ""
        self._count = self._next_count = shell.execution_count
        self._is_nextflow, self._python_ran = False, True
        self._kept: dict[str, tuple[int | None, list[Closable]]] = {}
        self._items_made: dict[str, int] = {}
        self._items_released = 0
        self._depth = 0  # `%%capture` runs a cell inside a cell
        self._session = os.environ.get("JPY_SESSION_NAME") and os.path.abspath(os.environ["JPY_SESSION_NAME"])
        shell.events.register("pre_run_cell", self._begin_cell)
        shell.events.register("post_execute", self._end_cell)

    @property
    def launch_dir(self) -> Path:
        """The kernel's working folder, which follows `%cd`."""
        try:
            return Path.cwd()
        except FileNotFoundError:
            raise AbortError("launch-folder", "This notebook's folder has been deleted. Use `%cd`.") from None

    @property
    def notebook(self) -> Notebook:
        notebook = self.sharing.notebook
        notebook.launch_dir = self.launch_dir
        return notebook

    @cached_property
    def sharing(self) -> Sharing:
        self.wait_for_imports()
        from teachflow.cells import Notebook
        from teachflow.kernel.python.sharing import Sharing

        title, bare = os.path.basename(self._saved_notebook), isinstance(self.shell, NextflowShell)
        return Sharing(Notebook(Path(), title=title, bare=bare), self.shell.user_ns)

    @cached_property
    def _page(self) -> PageSources:
        from teachflow.kernel.page_sources import PageSources

        return PageSources()

    @property
    def _saved_notebook(self) -> str:
        return str(self.shell.user_ns.get("__vsc_ipynb_file__") or self._session or "")

    @cached_property
    def jobs(self) -> BackgroundRuns:
        from teachflow.kernel.running.background import BackgroundRuns

        return BackgroundRuns()

    def pull_channels(self) -> None:
        """Let the notebook see the channels that Python has made."""
        if self._python_ran:
            self.sharing.pull()
            self._python_ran = not self._is_nextflow

    def look_at_page(self, cell_id: str = "", text: str = "") -> None:
        """Shows the notebook the page, and which cell now runs. A client that sends no id has no page."""
        self.pull_channels()  # they belong to the cell before
        from teachflow.cells import PageCell

        if self.page_sent is not None:
            self._page.take([PageCell(*each) for each in self.page_sent])
        elif cell_id and self._saved_notebook:
            self._page.read_saved(Path(self._saved_notebook), cell_id)
        if cell_id:
            self._page.begin(cell_id, text, self._deleted_cells())
        self.notebook.turn_to(self._page.cells, cell_id)

    def wait_for_imports(self) -> None:
        """Waits for the warm-up thread: two threads that import a package can see it half made."""
        if sys.platform == "win32":
            raise AbortError("windows", NEEDS_WSL)
        if self.warming:
            self.warming.join()

    def keep(self, view: Closable, cell: str | None = None) -> None:
        """Close `view` when its cell, by default the running one, is run again or deleted."""
        count = None if cell else self._count
        self._kept.setdefault(cell or self._cell, (count, []))[1].append(view)

    def count_items(self, count: int) -> None:
        """Counts the items of this cell's run, to collect the garbage after a large one is replaced."""
        self._items_made[self._cell] = self._items_made.get(self._cell, 0) + count

    def add_magic(self, name: str, kind: Literal["line", "cell"], function: Callable[..., object]) -> None:
        @no_var_expand
        @wraps(function)
        def magic(*args: str) -> object:
            try:
                self.wait_for_imports()
                return function(*args)
            except ScriptError as error:
                self.reply.problems += error.diagnostics
                raise NextflowError.of(error) from None
            except NextflowError as error:
                clear_frames(error.__traceback__)  # IPython keeps the error, and these hold the whole run
                raise
            except KeyboardInterrupt:
                raise interruption() from None

        self.shell.magics_manager.magics[kind][name] = magic  # `register_function` cannot take `config`
        if kind == "cell":
            self.cell_magics.add(name)

    def _begin_cell(self, info: Any) -> None:
        if self.warming:
            self.warming.join()
        self.last = None
        self.cell_text = info.raw_cell
        self._is_nextflow = _NEXTFLOW_CELL.match(info.raw_cell) is not None
        self._count = self._next_count
        self.cell_name = f"cell [{self._count}]" if info.store_history else "cell"
        self._cell = getattr(info, "cell_id", None) or _identity(info.raw_cell)
        for cell in (self._cell, *self._deleted_cells()):
            self.release(cell)
        self._depth += 1
        if self._depth == 1:
            with suppress(ScriptError):  # the cell's own magic reports it
                self.look_at_page(getattr(info, "cell_id", None) or "", info.raw_cell)
        self._python_ran |= not self._is_nextflow

    def _deleted_cells(self) -> list[str]:
        request = getattr(self.shell, "parent_header", None) or {}
        return list(request.get("metadata", {}).get("deletedCells", ()))

    def release(self, cell: str) -> None:
        """Closes the cell's views, and lets go of its last run's outputs."""
        count, views = self._kept.pop(cell, (None, []))
        for view in views:
            view.close()
        # IPython 9 keeps every output of every run of a cell.
        getattr(self.shell.history_manager, "outputs", {}).pop(count, None)
        self._items_released += self._items_made.pop(cell, 0)
        if self._items_released > _ITEMS_WORTH_COLLECTING:
            self._items_released = 0
            gc.collect()  # a trace has cycles, and Python would let several large ones pile up

    def _end_cell(self) -> None:
        self._next_count = self.shell.execution_count  # versions of IPython agree on it only between cells
        self._depth = max(self._depth - 1, 0)
        actions, self.after_cell = self.after_cell, []
        with suppress(KeyboardInterrupt):  # the cell has failed already
            while actions:
                actions.pop(0)()


def _identity(text: str) -> str:
    """For a client that does not say which cell it runs: the name that the cell makes, or else its text."""
    match = re.match(r"\s*%%(channel[ \t]+\w+|workflow\b)", text)
    return match[1] if match else text
